"""What sets each spell apart."""

import pytest
from support.duel import LOCK, Duel, cast, casting, foe, hero, timed

from riftrune.sim.events import Blocked, BlockHit, Death, Fizzle, Healed, Hit, Released, TileCracked
from riftrune.sim.rows import NOBODY


def test_the_ice_shield_blocks_one_hit_and_chills_the_attacker():
    duel = casting("ice_shield", foe(1.5, timed(30, "B:1", 60, "B:1")))
    assert (len(duel.all(Blocked)), duel.hits(0)) == (1, [10])
    assert duel.statuses(1) == ["chill"]


def test_the_ice_shield_stops_a_spell_with_its_status():
    duel = casting("ice_shield", foe(6, cast("fireball"), aside=-0.65))
    assert (duel.hp(), duel.statuses(), duel.statuses(1)) == (100, [], ["chill"])


@pytest.mark.parametrize(
    ("move", "statuses"),
    [
        ("B:1", []),
        (cast("fireball"), []),
        (cast("frost_wall"), ["ice_shield"]),
        ("A:1", ["ice_shield"]),
    ],
    ids=["swing", "shot", "wall", "dodge"],
)
def test_the_ice_shield_ends_when_its_bearer_attacks(move, statuses):
    assert Duel(hero(timed(1, cast("ice_shield"), 45, move)), ticks=75).statuses() == statuses


def test_lightning_chains_once_for_half():
    duel = casting("lightning_strike", foe(2), foe(5), foe(8))
    assert [duel.hits(target) for target in (1, 2, 3)] == [[36], [18], []]


def test_blocked_lightning_does_not_chain():
    duel = casting("lightning_strike", foe(2, cast("ice_shield", 1)), foe(5))
    assert (len(duel.all(Blocked)), duel.all(Hit)) == (1, [])


def test_a_dodging_foe_does_not_shelter_the_one_behind():
    duel = casting("lightning_strike", foe(2, timed(35, "A:1")), foe(3))
    assert (duel.hits(1), duel.hits(2)) == ([], [36])


def test_the_stomp_spares_its_caster_a_way_back():
    duel = Duel(hero(f"{cast('earth_stomp')} none:110 left:40", at=(0.5, -10.5)), ticks=200)
    assert [duel.tile(x, -10.5) for x in (-1.5, 0.5, 1.5, 2.5)] == ["floor"] * 2 + ["hole"] * 2
    assert duel.all(Death) == []


def test_a_stomp_that_is_hit_lands_late_and_spares_where_its_caster_was_thrown():
    thrower = {"at": (0.5, -11.9), "facing": "down", "input": timed(4, cast("fireball", 1))}
    duel = Duel(hero(cast("earth_stomp"), at=(0.5, -10.5), hp=50), thrower, ticks=140)
    assert set(duel.when(TileCracked)) == set(duel.when(Released, player=0)) == {23 + 14 + 6}
    assert duel.at()[1] > -9.1
    assert duel.tile(*duel.at()) == "floor"


@pytest.mark.parametrize(("frames", "distance"), [(5, 4), (2, 4.8)])
def test_shadow_jump_goes_4_tiles_and_hides(frames, distance):
    duel = casting("shadow_jump", frames=frames, ticks=40)
    assert (duel.at(), duel.statuses()) == (pytest.approx((distance - 10, -10)), ["invisibility"])


def test_shadow_jump_crosses_a_pillar_and_stops_at_a_wall_or_a_drop():
    def lands(at, **settings):
        return Duel(hero(cast("shadow_jump"), at=at), **settings).at()[0]

    assert lands((-8, -6)) == -4
    assert 15.4 < lands((14, -10)) <= 15.625
    assert -3.2 < lands((-5, 0), arena="rift_canyon") < -3


@pytest.mark.parametrize("spell", ["light_beam", "sun_lance"])
def test_a_beam_pierces_foes_but_not_a_pillar(spell):
    assert len(casting(spell, foe(3), foe(6), foe(9)).all(Hit)) == 3
    assert Duel(hero(cast(spell), at=(-10, -5.8)), {"at": (-3, -6)}).hits() == []


def test_steam_breaks_and_prevents_locks_for_4_seconds():
    taps = timed(1, LOCK, 100, LOCK, 272, LOCK)
    duel = casting("steam_cloud", foe(9, taps), ticks=20)
    targets = [duel.until(tick).fighter(1).target for tick in (30, 33, 271, 275)]
    assert targets == [0, NOBODY, NOBODY, 0]


@pytest.mark.parametrize(
    ("aside", "frames", "locked"), [(2.9, 5, NOBODY), (3.1, 5, 2), (3.5, 2, NOBODY)]
)
def test_steam_has_a_radius_of_3_tiles_or_a_fifth_more(aside, frames, locked):
    watcher = foe(-2, timed(40, LOCK), aside=-aside, team=1)
    duel = casting("steam_cloud", watcher, foe(5.5, aside=-aside), frames=frames, team=1)
    assert duel.fighter(1).target == locked


@pytest.mark.parametrize(
    ("spell", "ahead", "damage"), [("seismic_pulse", 3, 20), ("meteor", 11, 45)]
)
def test_a_thrown_area_lands_on_the_locked_target(spell, ahead, damage):
    assert Duel(hero(cast(spell)), foe(ahead)).hits() == []
    assert Duel(hero(f"{LOCK} {cast(spell)}"), foe(ahead)).hits() == [damage]


def test_the_seismic_pulse_follows_a_lock_no_farther_than_6_tiles():
    assert Duel(hero(f"{LOCK} {cast('seismic_pulse')}"), foe(8.5)).hits() == []


def wall_tiles(duel):
    spots = [(x + 0.5, y + 0.5) for x in range(-16, 16) for y in range(-16, 16)]
    return [spot for spot in spots if duel.tile(*spot) == "frost_wall"]


@pytest.mark.parametrize(("frames", "tiles"), [(5, 5), (2, 6)])
def test_the_frost_wall_is_5_by_1_tiles_across_the_aim(frames, tiles):
    wall = wall_tiles(casting("frost_wall", frames=frames))
    assert (len(wall), len({x for x, _ in wall})) == (tiles, 1)


def test_frost_walls_from_opposite_spawns_stand_opposite():
    first = Duel(hero(cast("frost_wall", 1)))
    second = Duel(hero(cast("frost_wall", 1), at=(10, 10), facing="left"))
    assert (first.at(), second.at()) == ((-10, -10), (10, 10))
    assert wall_tiles(first) == sorted((-x, -y) for x, y in wall_tiles(second))


def test_the_frost_wall_melts_after_5_seconds():
    duel = casting("frost_wall", ticks=340)
    assert set(duel.when(BlockHit, broke=True)) == {31 + 300}


def test_the_frost_wall_stops_walkers_and_shots_until_it_has_taken_40():
    gunner = foe(7, "none:35" + " B:1 none:44" * 5, weapon="cannon")
    duel = casting("frost_wall", gunner, ticks=180)
    assert (len(wall_tiles(duel)), duel.hits(0)) == (5, [])
    assert (wall_tiles(duel.until(270)), duel.hits(0)) == ([], [12])
    assert Duel(hero(f"{cast('frost_wall')} none:20 right:60")).at()[0] == -8.375


def test_the_frost_wall_buries_nobody():
    duel = casting("frost_wall", foe(2))
    assert duel.tile(*duel.at(1)) == "floor"
    assert wall_tiles(duel)


def test_the_mirror_clone_draws_a_lock_for_3_seconds():
    duel = casting("mirror_clone", foe(8, LOCK), ticks=40)
    assert duel.body(duel.fighter(1).target).owner == 0 != duel.fighter(1).target
    assert duel.until(300).when(Death) == [29 + 180]
    assert duel.match.phase == "combat"


def test_the_mirror_clone_takes_one_shot_for_its_caster():
    duel = casting("mirror_clone", foe(8, timed(1, LOCK, 40, "B:1"), weapon="cannon"))
    assert (duel.hits(0), duel.hits(2)) == ([], [12])
    assert duel.all(Death, body=2) and duel.fighter(1).target != 2


def test_the_heal_field_gives_3_a_second_to_the_team_within_2_tiles():
    near, far, enemy = foe(2.3, team=1, hp=50), foe(-2.5, team=1, hp=50), foe(0, aside=1, hp=50)
    duel = casting("heal_field", near, far, enemy, team=1, hp=95, ticks=47 + 600)
    assert [duel.hp(player) for player in range(4)] == [100, 80, 50, 50]


def test_a_caster_has_one_heal_field():
    script = timed(1, cast("heal_field"), 160, cast("heal_field"))
    duel = Duel(hero(script, hp=10), ticks=240)
    before = duel.hp()
    assert duel.until(360).hp() - before == 6


def test_the_heal_field_pauses_for_2_seconds_after_damage():
    duel = casting("heal_field", foe(1.5, timed(80, "B:1")), hp=50, ticks=260)
    (hurt,) = duel.when(Hit)
    assert 120 < min(tick for tick in duel.when(Healed) if tick > hurt) - hurt <= 150


def test_the_thunderstorm_strikes_three():
    assert len(casting("thunderstorm", foe(7), foe(-3), foe(0, aside=4)).all(Hit)) == 3


def test_the_shadow_storm_pulls():
    assert casting("shadow_storm", foe(4)).at(1) == pytest.approx((-9, -10), abs=0.01)


def test_the_sun_lance_heals_its_caster_10():
    assert casting("sun_lance", hp=50).hp() == 60


def test_a_hit_interrupts_a_mode_b_start_up_and_no_other():
    duel = casting("sun_lance", foe(1.5, timed(30, "B:1")), hp=50)
    assert (duel.all(Fizzle), duel.hits(), duel.hp()) == ([Fizzle(0, "interrupted")], [], 40)
    assert casting("light_beam", foe(1.5, timed(25, "B:1"))).hits() == [20]
