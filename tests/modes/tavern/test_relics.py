"""What each relic and each curse does."""

import pytest
from support.duel import LOCK, cast
from support.elements import surface
from support.hero_harness import OPEN, HeroHarness, hero, locks, taps
from support.survival_harness import CATALOG, HOTBAR

from riftrune.modes.tavern.rules.definitions import ITEMS
from riftrune.modes.tavern.rules.heroes.state import Missed, Refused, Struck
from riftrune.sim import events
from riftrune.sim.combat import health, statuses
from riftrune.sim.units import ONE


def wearing(relic, script="", *places, role="healer", status=None):
    """The hero, and a foe at each place."""
    game = HeroHarness(hero(script, role, [relic]))
    rows = [game.foe(*place) for place in places]
    for row in rows * bool(status):
        statuses.apply(game.world, row, status)
    return game, *rows


def given(game, row, status, frames=70):
    return game.play_until(lambda: game.has(row, status), frames)


def kill(game, row):
    health.apply_damage(game.world, row, 10 * game.body(row).hp, 0)


def test_the_ring_of_three_flames_adds_two_fireballs():
    game, _ = wearing("triple_ring", cast("fireball"), (6, 0))
    assert sorted(game.play(90).blows()) == [16, 16, 22]


def test_the_raincallers_ring_makes_lightning_electrocute():
    game, _ = wearing("rain_ring", cast("lightning_strike"), (2, 0))
    assert game.play(55).all(events.Reacted, reaction="electrocute")


def test_the_hedgehog_ring_chills_ahead_and_behind():
    game, ahead, behind = wearing("hedgehog_ring", cast("ice_shield"), (2, 0), (-2, 0))
    assert given(game, ahead, "chill").play(3).has(behind, "chill")


def test_the_burning_glass_lays_flames_under_a_beams_victim():
    game, row = wearing("burning_glass", cast("light_beam"), (5, 0))
    assert surface(given(game, row, "burn"), *game.at(row)) == "flames"


def test_the_ring_of_parting_explodes_where_the_jump_began():
    game, row = wearing("parting_ring", cast("shadow_jump"), (-2, 0))
    assert game.play(60).at()[0] > 3 and not game.lost(row)
    assert game.play(40).lost(row) == 42


def test_the_lodestone_ring_drags_foes_toward_a_stomp():
    game, row = wearing("lodestone_ring", cast("earth_stomp"), (5.5, 0))
    assert min(game.trace(60, lambda: game.gap(row))) < 3


@pytest.mark.parametrize(
    ("relic", "spell", "status", "at"),
    [
        ("kettle_ring", "fireball", "freeze", (3, 2)),
        ("splinter_ring", "glacier", "wet", (-1.2, 0)),
        ("copper_coil", "lightning_strike", "wet", (2, -1)),
    ],
)
def test_a_reaction_sets_off_its_ring(relic, spell, status, at):
    game, first, _ = wearing(relic, cast(spell), (2, 0), at)
    game.play(20)
    statuses.apply(game.world, first, status)
    game.play_until(lambda: game.all(events.Reacted), 90)
    (effect,) = CATALOG.abilities[relic].effects
    game.play_until(lambda: effect.hit_def.damage / ONE in game.blows(), 60)
    assert game.used().count(relic) == 1


def test_the_alembic_ring_pays_back_the_spell_that_caused_a_reaction():
    left = []
    for ring in ("alembic_ring", "accuracy_ring"):
        game, _ = wearing(ring, cast("lightning_strike"), (2, 0), status="wet")
        left.append(game.play(50).magic())
    assert left[0] >= left[1] + 30


def test_the_blood_signet_pays_for_spells_with_health_but_never_kills():
    game, row = wearing("blood_signet", cast("ice_shield"), (5, 0))
    full = game.magic()
    assert (game.play(70).lost(), game.magic(), game.lost(row)) == (4, full, 30)
    game.body(0).hp = ONE
    assert 0 < game.press(cast("fireball")).play(35).hp() < 1


def test_the_pyre_ring_blows_up_a_kill_and_its_bearer_burns_easily():
    game, victim, other = wearing("pyre_ring", "", (6, 0), (7.5, 0))
    kill(game, victim)
    assert given(game, other, "burn", 5).lost(other) >= 26
    assert (game.stat("fire_resistance"), game.stat("damage_taken", 100)) == (-75, 115)


def test_thunder_mail_answers_only_the_hit_that_breaks_the_shield():
    game, row = wearing("thunder_mail", "", (2, 0))
    while game.body(0).shield:
        assert not game.lost(row)
        game.bite(row)
        game.play(2)
    assert game.has(row, "stun")


def test_the_rime_coat_freezes_at_a_hop():
    game, row = wearing("rime_coat", "A:1", (-1.5, 0))
    assert given(game, row, "freeze", 5).lost(row) == 10


def test_the_duelists_cape_answers_a_miss():
    game, row = wearing("duelist_cape", "", (3, 0))
    while not any(isinstance(event, Missed) for event in game.bite(row, damage=1)):
        assert not game.play(1).lost(row)
    assert game.play(2).lost(row) == 22


@pytest.mark.parametrize(("second", "shield"), [("light_beam", 10), ("ice_shield", 0)])
def test_the_weavers_robe_shields_when_the_element_changes(second, shield):
    (game,) = wearing("weaver_robe", f"{cast('frost_wall')} none:30 {cast(second)}", role="damage")
    before = game.body(0).shield
    assert game.play(100).spells[1:] and game.body(0).shield - before == shield * ONE


def test_gravestone_plate_stuns_with_an_ability_and_is_heavy():
    game, row = wearing("gravestone_plate", HOTBAR[0], (2, 0))
    given(game, row, "stun", 5)
    assert game.stat("dodge_cooldown", 100) > 2 * HeroHarness().stat("dodge_cooldown", 100)


def test_the_war_drum_cuts_all_around_after_an_ability():
    game, *rows = wearing("war_drum", HOTBAR[0], (1.75, 0), (-1.75, 0))
    game.play(70)
    assert all(game.lost(row) for row in rows)


def test_the_cracked_hourglass_hastens_abilities_at_a_kill():
    game, row = wearing("cracked_hourglass", HOTBAR[0], (5, 0))
    slot = next(slot for slot in game.play(2).fighter().ability_slots if slot.frames_left)
    before = slot.frames_left
    kill(game, row)
    game.play(2)
    assert slot.frames_left == before - 62


def test_the_bone_whistle_raises_a_kill_as_an_ally():
    game, row = wearing("bone_whistle", "", (5, 0))
    kill(game, row)
    game.play(3)
    skeleton = CATALOG.creature_number["skeleton"]
    bodies = map(game.body, range(game.world.state.body_count))
    assert [body.team for body in bodies if body.kind == skeleton] == [game.body(0).team]


def test_the_comet_shard_answers_the_third_spell():
    spells = " none:30 ".join(map(cast, ("ice_shield", "light_beam", "fireball")))
    game, row = wearing("comet_shard", spells, (-5, 0))
    game.play_until(lambda: game.lost(row), 200)
    assert len(game.spells) == 3 and game.blows() == [18]


def test_the_sun_censer_makes_a_heal_hurt_and_blind():
    game, row = wearing("sun_censer", HOTBAR[0], (-4, 0))
    assert given(game, row, "blind", 5).lost(row) == 26


def test_the_gaolers_chain_hauls_in_the_taunted():
    game, row = wearing("gaoler_chain", HOTBAR[0], (6.5, 0), role="tank")
    assert given(game, row, "root", 5).play(20).gap(row) < 3


def test_the_powder_horn_reaches_beyond_the_blast():
    game, _, far = wearing("powder_horn", f"{LOCK} {HOTBAR[0]}", (3, 0), (6.2, 0), role="damage")
    assert given(game, far, "burn", 45).lost(far) == 17.5  # one charge, and not the blast


def test_the_hollow_crown_gathers_foes_and_takes_a_third_of_the_health():
    game, row = wearing("hollow_crown", cast("ice_shield"), (4, 2.5))
    assert abs(game.play(80).at(row)[1]) < 1.5 and game.lost(row)
    assert game.body(0).max_hp / ONE == pytest.approx(66.67)


def test_the_leech_heart_heals_by_spells_and_leaves_no_shield():
    game, _ = wearing("leech_heart", cast("fireball"), (4, 0), role="damage")
    game.body(0).hp = 50 * ONE
    assert game.play(60).hp() == pytest.approx(50 + game.blows()[0] / 5) and not game.stat("shield")


@pytest.mark.parametrize("name", [n for n, kind in CATALOG[ITEMS].items() if kind.ignores_armour])
def test_a_weapon_that_ignores_armour_does_its_full_roll(name):
    game, kind = HeroHarness(hero(locks, wears=[name])), CATALOG[ITEMS][name]
    game.foe(5 if kind.kind == "ranged" else 1.1, enemy="maze_guard")
    game.play_until(lambda: game.blows(), 300)
    assert game.blows()[0] in range(kind.damage[0], kind.damage[1] + 1)


def test_the_ghost_blades_phantom_runs_through_a_row():
    game, *rows = wearing("ghost_blade", f"{LOCK} {HOTBAR[0]}", (4, 0), (7, 0))
    game.play(40)
    assert [game.lost(row) for row in rows] == [22, 22]


def hit_once(relic, distance=1.1, status=None):
    game, row = wearing(relic, locks, (distance, 0), status=status)
    return game.play_until(lambda: game.all(Struck), 300).play(2), row


def test_the_siege_pick_drives_rock_only_through_the_chilled():
    assert hit_once("siege_pick", status="chill")[0].blows(type="earth") == [24]
    assert not hit_once("siege_pick")[0].blows(type="earth")


@pytest.mark.parametrize(
    ("relic", "distance", "status"), [("needle_gun", 5, "armour_break"), ("tide_trident", 2, "wet")]
)
def test_a_weapon_readies_its_victim_for_more(relic, distance, status):
    game, row = hit_once(relic, distance)
    assert game.has(row, status)


def test_the_spellthief_refills_magic_by_a_sneak_attack():
    game, _ = wearing("spellthief", locks, (0.8, 0))
    statuses.apply(game.world, 0, "invisibility")
    game.fighter().magic = 0
    assert game.play_until(lambda: game.all(Struck, sneak=True), 60).play(2).magic() >= 120


def test_the_reapers_axe_slays_the_weak_whose_soul_hunts_and_abilities_cost_health():
    game, weak, other = wearing("reaper_axe", locks, (1.1, 0), (7, 0))
    game.body(weak).hp = game.body(weak).max_hp // 4
    assert game.play_until(lambda: game.lost(other), 300).lost(other) == 20
    assert game.press(HOTBAR[0]).play(2).lost() == 8


@pytest.mark.parametrize("presses", [("B",), ("L",), ("R", "R"), ("down", "B")])
@pytest.mark.parametrize("is_home", [False, True])
def test_a_cursed_item_comes_off_only_at_the_tavern(presses, is_home):
    game = HeroHarness(hero(OPEN + taps(*presses), wears=["reaper_axe"], carries=["club"]))
    game.run.at_home = [0] * is_home
    assert (game.play(40).worn()[0] != "reaper_axe") == is_home
    assert bool(game.all(Refused, reason="cursed")) != is_home
