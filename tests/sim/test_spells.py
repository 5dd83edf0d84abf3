"""The numbers and shapes of the spells."""

from typing import NamedTuple

import pytest
from support.duel import Duel, cast, casting, foe, frames_of, hero, timed

from riftrune.content.loader import built_in_catalog
from riftrune.sim.events import Cast, Hit, Released, StatusApplied, Swing, TileCracked


class Row(NamedTuple):
    mode: str
    motion: str
    startup: int
    cooldown_s: float
    damage: int = 0
    reach: float = 0  # to the centre of the farthest foe ahead, who is 0.375 tiles in radius
    status: str = ""


SPELLS = {
    "fireball": Row("R", "↓→", 8, 2.0, 22, 14.7, "burn"),
    "ice_shield": Row("R", "↓←", 2, 2.5),
    "lightning_strike": Row("R", "→↓→", 13, 2.5, 36, 3.3, "stun"),
    "earth_stomp": Row("R", "←→", 14, 2.0, 20, 2.8, "armour_break"),
    "shadow_jump": Row("R", "↑↓", 3, 2.5),
    "light_beam": Row("R", "↑→", 18, 2.5, 20, 16.3, "blind"),
    "steam_cloud": Row("L", "↑↓", 8, 6.0),
    "plasma_bolt": Row("L", "↑→", 9, 2.5, 16, 16.5),
    "seismic_pulse": Row("L", "→←", 24, 2.5, 20, 8.3),
    "frost_wall": Row("L", "↓←", 8, 2.0),
    "mirror_clone": Row("L", "↗↙", 6, 6.0),
    "heal_field": Row("L", "↙←", 24, 2.5),
    "meteor": Row("B", "←↓→", 24, 2.5, 45, 9.3, "burn"),
    "glacier": Row("B", "→↓←", 24, 2.5, 35, 6.3, "freeze"),
    "thunderstorm": Row("B", "↑→↓", 24, 2.5, 40, 8.3),
    "rift_fissure": Row("B", "↓↑↓", 24, 2.5, 40, 11.3),
    "shadow_storm": Row("B", "←→←", 24, 2.5, 38, 4.3),
    "sun_lance": Row("B", "←↑→", 24, 2.5, 42, 20.3, "blind"),
}
HARMFUL = [spell for spell, row in SPELLS.items() if row.damage]


def test_every_spell_has_its_row_with_its_motion():
    motions = {spell.id: (spell.mode, spell.motion) for spell in built_in_catalog().spells.values()}
    assert motions == {spell: row[:2] for spell, row in SPELLS.items()}


@pytest.mark.parametrize("spell", SPELLS)
def test_a_spell_is_cast_on_b_and_has_its_start_up_and_recovery(spell):
    row, finish = SPELLS[spell], frames_of(cast(spell))
    duel = Duel(hero(cast(spell) + " none:7" + " B:1 none:1" * 30))
    assert duel.when(Cast, spell=spell, perfect=False) == [finish]
    assert duel.when(Released, move=spell) == [finish + row.startup]
    recovery = 24 if row.mode == "B" or spell in ("lightning_strike", "shadow_jump") else 12
    assert duel.when(Swing)[0] == finish + row.startup + recovery


@pytest.mark.parametrize("spell", SPELLS)
def test_a_spell_is_ready_again_after_its_cooldown(spell):
    cooldown = round(SPELLS[spell].cooldown_s * 60)
    script = timed(1, cast(spell), cooldown - 2, cast(spell))
    # On the plateau, where no spell breaks the floor.
    first, second = Duel(hero(script, at=(0, 0)), ticks=cooldown + 40).when(Cast)
    assert second - first == cooldown


@pytest.mark.parametrize("spell", HARMFUL)
def test_a_spell_deals_its_damage_and_status_as_far_as_it_reaches(spell):
    row = SPELLS[spell]
    duel = casting(spell, foe(row.reach))
    assert duel.hits() == [row.damage]
    given = [event.status for event in duel.all(StatusApplied)]
    assert [status for status in given if status != "shrouded"] == row.status.split()  # by darkness
    assert casting(spell, foe(row.reach + 0.2)).hits() == []


@pytest.mark.parametrize("spell", HARMFUL)
def test_a_perfect_cast_adds_a_fifth_up_to_50(spell):
    row = SPELLS[spell]
    duel = casting(spell, foe(row.reach - 0.5), frames=2)
    assert duel.hits() == [pytest.approx(min(50, row.damage * 1.2))]


@pytest.mark.parametrize("spell", HARMFUL)
def test_no_spell_hurts_its_caster_or_a_teammate(spell):
    duel = casting(spell, foe(SPELLS[spell].reach - 0.5, team=1), team=1)
    assert duel.all(Hit) == []


@pytest.mark.parametrize(("spell", "speed"), [("fireball", 520), ("plasma_bolt", 900)])
def test_a_shot_flies_at_its_speed_and_stops_at_the_first_foe(spell, speed):
    (near,), (far,) = (casting(spell, foe(ahead)).when(Hit) for ahead in (2, 14))
    assert far - near == pytest.approx(12 * 32 * 60 / speed, abs=1)
    assert casting(spell, foe(3), foe(5)).hits(2) == []


@pytest.mark.parametrize(
    ("spell", "inside", "outside"),
    [
        ("earth_stomp", (-2.8, 0), (0, -3)),
        ("lightning_strike", (2, 0.9), (-1, 0)),
        ("light_beam", (8, 0.8), (8, -1)),
        ("seismic_pulse", (6, 2.3), (3.5, 0)),
        ("meteor", (9.3, 0), (2.5, 0)),
        ("glacier", (4, -3), (1, 3)),
        ("thunderstorm", (-5, 0), (0, 8.5)),
        ("rift_fissure", (5, 1.3), (5, -1.5)),
        ("shadow_storm", (-4.3, 0), (0, 4.5)),
        ("sun_lance", (10, 1.2), (-1, 0)),
    ],
)
def test_an_area_has_its_shape(spell, inside, outside):
    for (ahead, aside), hits in ((inside, 1), (outside, 0)):
        assert len(casting(spell, foe(ahead, aside=aside)).hits()) == hits


@pytest.mark.parametrize(
    ("spell", "breaks"),
    [(s, s in ("earth_stomp", "seismic_pulse", "meteor", "rift_fissure")) for s in SPELLS],
)
def test_only_the_earth_spells_and_the_meteor_break_tiles(spell, breaks):
    assert bool(casting(spell, ticks=60).all(TileCracked)) == breaks
