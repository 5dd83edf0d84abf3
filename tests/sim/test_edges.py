"""Pushes that grow, getting back from an edge, and who is credited with a fall."""

import pytest
from support.duel import LOCK, Duel, cast, foe, hero, motion, timed
from support.survival_harness import CATALOG, SurvivalHarness, survivor

from riftrune.match.report import describe
from riftrune.sim import spatial, terrain
from riftrune.sim.combat import health, knockback
from riftrune.sim.events import (
    Death,
    Dodge,
    Fall,
    Hit,
    Recovered,
    TileDestroyed,
    TileRebuilt,
    WentOverEdge,
)
from riftrune.sim.fighter.edges import COOLDOWN_FRAMES, EDGE_FRAMES
from riftrune.sim.geometry import Shape
from riftrune.sim.rows import NOBODY
from riftrune.sim.units import ONE, TILE

CANYON = {"arena": "rift_canyon"}  # the drop is between x = -3 and x = 3
REACTION_FRAMES = 18


def pushed_off(script="", hp=100, follow_up="", ticks=150):
    """A heavy blow on tick 13 sends a fighter who stands at the canyon's edge over it."""
    attacker = hero(f"RT:1 {follow_up}", at=(-4.5, 0), weapon="staff")
    return Duel(attacker, {"at": (-3.2, 0), "input": script, "hp": hp}, ticks=ticks, **CANYON)


@pytest.mark.parametrize(("hp", "tiles"), [(100, 2.5), (70, 5.125), (40, 7.75)])
def test_a_push_grows_with_the_health_lost_as_predicted(hp, tiles):
    duel = Duel(hero("RT:1"), foe(1.5, hp=hp), ticks=0)
    predicted = knockback.push_of(duel.world, 1, 5 * TILE // 2, hp * ONE) / TILE
    assert duel.until(60).at(1)[0] + 8.5 == pytest.approx(tiles, abs=0.01) == predicted


def test_whoever_does_nothing_falls_after_the_moment_and_dies_18_frames_later():
    duel = pushed_off()
    (over,), (fall,) = duel.when(WentOverEdge), duel.when(Fall, attacker=0)
    assert (fall - over, duel.when(Death, killer=0)) == (EDGE_FRAMES - 1, [fall + 18])


def test_a_dodge_without_a_direction_leads_back():
    duel = pushed_off(timed(45, "A:1"))
    (recovered,) = duel.all(Recovered)
    assert describe(duel.world, recovered) == {"type": "recover", "player": 1}
    assert duel.all(Fall) == []


def test_walking_does_not_lead_back():
    assert pushed_off(timed(35, "left:60")).all(Fall)


def test_a_far_push_is_too_far_for_a_dodge_but_not_for_a_slow_shadow_jump():
    (over,) = pushed_off(hp=50).when(WentOverEdge)
    dodged = pushed_off(timed(45, "left+A:1"), hp=50)
    jumped = pushed_off(timed(over + REACTION_FRAMES, cast("shadow_jump", 8)), hp=50)
    assert (len(dodged.all(Dodge)), len(dodged.all(Fall))) == (1, 1)
    assert (len(jumped.all(Recovered)), jumped.all(Fall)) == (1, [])


def test_floor_that_appears_saves():
    duel = pushed_off(ticks=50)
    body = duel.body(1)
    terrain.set_ground(duel.world, spatial.tile_at(duel.world, body.x, body.y), "bridge", NOBODY)
    assert (duel.until(150).when(Recovered), duel.all(Fall)) == ([51], [])


@pytest.mark.parametrize("spell", ["fireball", "ice_shield"])
def test_there_is_time_to_react_to_charge_ice_and_to_cast_a_bridge(spell):
    (over,) = pushed_off(hp=25).when(WentOverEdge)
    charge, draw = "L+down:5 L+Y:3", motion("R", CATALOG.spells[spell].motion, lead=3)
    duel = pushed_off(timed(over + REACTION_FRAMES, f"{charge} {draw}"), hp=25)
    assert (len(duel.all(Recovered)), duel.all(Fall)) == (1, [])


def test_a_boss_does_not_fall():
    game = SurvivalHarness()
    boss = next(one for one in CATALOG.creatures if "steady" in one.traits and not one.is_structure)
    row = health.spawn_creature(game.world, boss.id, game.point(9, 0), 100 * ONE)
    for tile in spatial.tiles_in(game.world, Shape(*game.point(9, 0), 4 * TILE)):
        terrain.set_ground(game.world, tile, "hole", NOBODY)
    game.body(row).step_x = TILE // 16
    assert game.play(30).at(row)[0] > 10 and game.all(Fall) == []


def test_the_dodge_back_can_be_struck():
    duel = pushed_off(timed(58, "A:1"), follow_up="none:54 B:1")
    assert duel.when(Dodge)[0] < duel.when(Hit)[1] < duel.when(Dodge)[0] + 10
    assert duel.all(Fall)


@pytest.mark.parametrize(("wait", "recoveries"), [(60, 1), (COOLDOWN_FRAMES, 2)])
def test_the_chance_comes_back_only_after_a_while(wait, recoveries):
    slip = "right:30 none:10 A:1"
    duel = Duel(hero(f"{slip} none:{wait} {slip}", at=(-4, 0)), ticks=wait + 120, **CANYON)
    assert (len(duel.all(Recovered)), len(duel.all(Fall))) == (recoveries, 2 - recoveries)


def test_a_round_is_not_won_from_over_an_edge():
    shooter = hero(f"{LOCK} B:1 right:30", at=(-3, 0), weapon="cannon")
    duel = Duel(shooter, {"at": (5, 0), "hp": 1}, ticks=150, **CANYON)
    assert [death.body for death in duel.all(Death)] == [1, 0]
    assert duel.match.round_winner == NOBODY


@pytest.mark.parametrize(("later", "killer"), [(300, 0), (700, NOBODY)])
def test_a_fall_is_credited_to_the_foe_who_lately_broke_the_tile(later, killer):
    victim = {"at": (0, -12), "hp": 1000, "input": timed(later, "up:1")}
    duel = Duel(hero(cast("meteor"), at=(-6, -12)), victim, ticks=later + 80)
    assert [death.killer for death in duel.all(Death)] == [killer]


def test_a_fall_into_ones_own_hole_is_nobodys_kill():
    duel = Duel(hero(f"{cast('meteor')} none:150 right:90", at=(-6, -12)), ticks=330)
    assert [death.killer for death in duel.all(Death)] == [NOBODY]


def test_holes_stay_in_the_arena():
    duel = Duel(hero(cast("meteor")), ticks=1400)
    assert duel.all(TileDestroyed) and not duel.all(TileRebuilt)


def test_a_hop_leads_back_and_holes_close_again_in_survival():
    game = SurvivalHarness(survivor(f"{cast('meteor')} none:150"))
    broken = game.play(200).all(TileDestroyed)
    game.press("right:60 right+A:1").play_until(lambda: game.all(WentOverEdge))
    game.press("none:20 A:1").play(700)
    assert (len(game.all(Recovered)), game.all(Fall)) == (1, [])
    assert {tile.at for tile in game.all(TileRebuilt)} == {tile.at for tile in broken} != set()
