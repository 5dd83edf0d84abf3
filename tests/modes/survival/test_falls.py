"""Survival's floor breaks and grows back, and the crowd and the players fall through it."""

import pytest
from support.duel import cast, timed
from support.survival_harness import CATALOG, PACING, SurvivalHarness, survivor, tough

from riftrune.match.session import SyncTestSession
from riftrune.modes.survival.rules.floor.state import ClimbedOut, StreakReached
from riftrune.modes.survival.rules.summary import damage_chart
from riftrune.modes.survival.spec import SPEC
from riftrune.sim import events, spatial, terrain
from riftrune.sim.combat import statuses
from riftrune.sim.rows import ALIVE, CRUMBLING, FOOTING, NOBODY
from riftrune.sim.units import ONE


def frames_of(tile):
    return CATALOG.tiles[CATALOG.tile_number[tile]].lasts_frames


def tiles_of(run, columns, rows):
    spots = (run.point(x + 0.5, y + 0.5) for x in columns for y in rows)
    return [spatial.tile_at(run.world, *spot) for spot in spots]


def dig(run, columns, rows):
    for tile in tiles_of(run, columns, rows):
        terrain.set_ground(run.world, tile, "rift", NOBODY)
    return run


def flags(run, x, y):
    return spatial.flags_at(run.world, *run.point(x, y))


def test_a_fissure_cracks_opens_grows_back_and_then_holds_for_a_while():
    run = SurvivalHarness(tough(cast("rift_fissure"), at=(0.5, 0.5)))
    run.play_until(lambda: flags(run, 4.5, 0.5) & CRUMBLING)
    run.play_until(lambda: not flags(run, 4.5, 0.5) & FOOTING)
    assert run.frames_while(lambda: not flags(run, 4.5, 0.5)) == pytest.approx(
        frames_of("rift"), abs=3
    )
    run.press(cast("rift_fissure")).play(150)
    assert len(run.all(events.Released, move="rift_fissure")) == 2
    assert flags(run, 4.5, 0.5) == FOOTING


def test_a_fall_is_a_kill_that_gives_xp_to_the_move_that_broke_the_floor():
    run = SurvivalHarness(tough(cast("rift_fissure"), at=(0.5, 0.5)), earns_xp=True)
    run.play_until(lambda: flags(run, 6.5, 0.5) & CRUMBLING)
    run.put("turret", 6.5, 0.5, hp=100)
    run.play_until(lambda: not run.enemies())
    (fell,) = run.all(events.CrowdFell)
    assert (fell.player, fell.source, fell.count) == (0, "rift_fissure", 1)
    assert run.run.kills == {"turret": 1} and run.run.xp > 0
    assert damage_chart(run.world, 0) == [("spell", "rift_fissure", 100 * ONE)]
    assert SPEC.summary(run.world)["fallen"] == 1


def test_a_blow_that_throws_one_in_gets_the_credit_and_a_slime_does_not_split():
    run = dig(SurvivalHarness(tough(cast("plasma_bolt"), at=(0.5, 0.5))), range(4, 8), range(-3, 4))
    statuses.apply(run.world, run.put("slime", 3.6, 0.5, hp=1000), "root")
    run.play(70)
    assert [fell.source for fell in run.all(events.CrowdFell)] == ["plasma_bolt"]
    assert not run.enemies()


def test_a_few_walk_round_a_chasm():
    run = dig(SurvivalHarness(tough()), range(3, 5), range(-5, 5))
    run.swarm("spider", 6, 8)
    run.play(330)
    assert run.run.floor.fallen == 0 and all(run.gap(row) < 2 for row in run.enemies())


def test_a_throng_pours_in():
    run = dig(SurvivalHarness(tough()), range(3, 5), range(-5, 5))
    run.swarm("spider", 200, 10, spread=4)
    run.play(300)
    assert run.run.floor.fallen > 150 and run.run.floor.best_streak == run.run.floor.fallen


def test_what_cannot_be_pushed_stands_its_ground_in_a_throng():
    run = dig(SurvivalHarness(tough()), range(3, 5), range(-5, 5))
    run.swarm("spider", 100, 9, spread=3)
    run.dummy(6)
    assert run.play(200).run.floor.fallen and run.enemies("turret")


def test_a_thousand_pour_into_one_fissure():
    run = SurvivalHarness(tough(cast("rift_fissure"), at=(0.5, 0.5), skills={"sorcery": 15}))
    run.swarm("spider", 1800, 20, spread=12)
    run.play_until(lambda: run.all(StreakReached, count=1000), 700)
    assert run.dealt("rift_fissure") >= 1000 * CATALOG.enemies["spider"].hp / ONE


def test_a_reaction_on_a_whole_crowd_is_one_event():
    run = SurvivalHarness(tough(cast("lightning_strike"), at=(0.5, 0.5)))
    for x in range(2, 6):
        statuses.apply(run.world, run.dummy(x, 0.5), "wet")
    assert len(run.play(70).all(events.Reacted)) == 1 and all(map(run.lost, run.enemies()))


@pytest.mark.slow
def test_rolling_back_5000_enemies_on_a_breaking_floor_changes_nothing():
    player = tough(cast("earth_stomp", frames=2), skills={"sorcery": 15})
    run = SurvivalHarness(player, scene={"spider": 4500, "frog": 300, "bat": 200}, wave=61).play(75)
    run.session = SyncTestSession(run.world, run.session.players)
    assert run.play(25).run.floor.fallen and run.world.state.crowd_count > 4000


@pytest.mark.parametrize("enemy", ["bat", "ghost", "frog"])
def test_fliers_and_leapers_cross_a_moat(enemy):
    run = SurvivalHarness(tough())
    for columns, rows in ((range(-4, 4), (-4, -3, 2, 3)), ((-4, -3, 2, 3), range(-4, 4))):
        dig(run, columns, rows)
    walker, row = run.put("spider", 8), run.put(enemy, 8, 1)
    run.play_until(lambda: run.gap(row) < 1.5, 400)
    assert run.gap(walker) > 3 and run.run.floor.fallen == 0


@pytest.mark.parametrize(("surface", "fallen"), [("ice", 1), ("water", 0)])
def test_a_walker_on_ice_cannot_stop_at_the_edge(surface, fallen):
    run = SurvivalHarness(tough())
    for tile in tiles_of(run, range(5, 9), range(-9, 9)):
        terrain.set_surface(run.world, tile, surface, 0)
    row = run.put("spider", 10)
    run.play_until(lambda: run.at(row)[0] < 5.6)
    assert dig(run, range(3, 5), range(-9, 9)).play(60).run.floor.fallen == fallen


def test_a_player_stops_at_an_edge_and_hops_a_fissure_again_and_again():
    script = timed(1, "right:60 right+A:1 right:20", 150, "left:60 left+A:1 left:20")
    run = dig(SurvivalHarness(survivor(script)), range(3, 6), range(-9, 9))
    assert 2.5 < run.play(59).at()[0] < 3
    assert run.play(40).at()[0] > 6 and run.play(150).at()[0] < 3
    assert not run.all(events.WentOverEdge) and not run.lost()


@pytest.mark.parametrize(("hp", "left"), [(100, 100 - PACING.fall_percent), (5, 1)])
def test_a_players_fall_costs_health_but_never_the_last(hp, left):
    run = dig(SurvivalHarness(survivor("right:30 right+A:1", hp=hp)), range(3, 13), range(-9, 9))
    run.play_until(lambda: run.all(ClimbedOut))
    assert run.all(events.WentOverEdge) and run.all(events.Fall) and not run.all(events.Death)
    assert run.play(60).hp() == left and run.body().traits == ALIVE
    assert flags(run, *run.at()) == FOOTING
