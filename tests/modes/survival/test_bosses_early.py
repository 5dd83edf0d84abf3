"""The golem, the kraken and the minotaur."""

from itertools import pairwise
from math import dist

import pytest
from support.boss_harness import BossHarness
from support.duel import cast
from support.survival_harness import tough

from riftrune.modes.coop.rules.bosses.state import BossDazed, BossEnraged, BossLanded
from riftrune.sim import events
from riftrune.sim.combat import health
from riftrune.sim.geometry import degrees
from riftrune.sim.units import FPS, TILE


def against(boss, move, at, script=""):
    """The script begins when the move's first mark shows."""
    return BossHarness(boss, tough(at=at), only=[move]).until_marked(move).press(script)


@pytest.mark.parametrize(("script", "hits"), [("", 1), ("none:15 down:30", 0), ("none:42 A:1", 1)])
def test_the_golems_slam_is_left_on_foot_and_a_hop_into_it_does_not_help(script, hits):
    game = against("golem", "golem_slam", (0, 3.5), script).stand(0, 3.5).play(60)
    assert len(game.taken("golem_slam")) == hits


@pytest.mark.parametrize(("script", "hits"), [("", 1), ("none:15 right:100", 0)])
def test_the_golems_rock_lands_where_the_player_stood(script, hits):
    game = against("golem", "golem_rock", (0, 9), script)
    assert game.spot(game.marks("golem_rock")[0]) == pytest.approx((0, 9), abs=0.01)
    assert len(game.play(60).taken("golem_rock")) == hits


@pytest.mark.parametrize(("script", "hits"), [("", 1), ("up+A:1", 0)])
def test_a_hop_clears_the_golems_ring(script, hits):
    game = against("golem", "golem_ring", (0, 8))
    game.play_until(lambda: any(z.shape.radius > 6 * TILE for z in game.fields("golem_ring")))
    assert len(game.press(script).play(60).taken("golem_ring")) == hits


@pytest.mark.parametrize("boss", ["kraken", "spider_queen"])
def test_the_kraken_and_the_queen_stay_in_the_centre(boss):
    game = BossHarness(boss, tough("up:60 " + cast("earth_stomp") + " left:200", at=(0, 4)))
    assert set(game.trace(600, lambda: game.at(game.row))) == {(0, 0)}


def test_ink_leaves_a_puddle_that_slows_hurts_and_darkens_until_it_is_left():
    game = against("kraken", "kraken_ink", (0, 6))
    speed = game.body().speed
    game.play(120).allow()
    assert len(game.fields("kraken_ink")) == 3
    assert {"slow", "inked"} <= set(game.statuses())
    assert game.body().speed < speed and game.taken("kraken_ink")
    game.press("right:60").play(200)
    assert game.fields("kraken_ink") and not game.statuses()


def test_five_marks_snap_together_and_pull_a_helpless_player_in_once():
    game = against("kraken", "kraken_grab", (0, 10))
    game.play_until(lambda: len(game.marks("kraken_grab")) == 5)
    marks = game.marks("kraken_grab")
    assert (len({mark.born for mark in marks}), len({mark.until for mark in marks})) == (5, 1)
    game.play_until(lambda: "pull" in game.statuses()).press("down+B:28").play(28)
    assert game.at()[1] < 3.5
    assert len(game.taken("kraken_grab")) == 1 and not game.all(events.Swing)


def test_the_grab_misses_whoever_leaves_its_marks():
    game = against("kraken", "kraken_grab", (0, 10), "none:70 right:30").play(120)
    assert len(game.all(events.Burst, move="kraken_grab")) == 5
    assert not game.taken("kraken_grab")


@pytest.mark.parametrize(("script", "hits"), [("", 1), ("right+A:1", 0)])
def test_the_sweep_circles_the_kraken_and_a_hop_clears_it(script, hits):
    players = tough(at=(0, 6)), tough(at=(-7, 0)), tough(at=(0, -7))
    game = BossHarness("kraken", *players, only=["kraken_sweep"])
    game.play_until(lambda: game.fields("kraken_sweep")).play(33).press(script).play(150)
    assert len(game.taken("kraken_sweep")) == hits
    (west,), (north,) = (game.when(events.Hit, target=player) for player in (1, 2))
    assert north - west == pytest.approx(45, abs=1)


@pytest.mark.parametrize(("share", "sweeps"), [(0.31, 1), (0.29, 2)])
def test_below_30_percent_the_kraken_is_enraged_and_sweeps_twice(share, sweeps):
    game = BossHarness("kraken", only=["kraken_sweep"]).leave_hp(share).play(400)
    assert len(game.all(BossEnraged)) == sweeps - 1
    assert len(game.taken("kraken_sweep")) == sweeps


def test_an_enraged_kraken_rests_less():
    calm, enraged = (BossHarness("kraken").leave_hp(share) for share in (1, 0.2))
    rests = [max(one.play(150).trace(900, lambda: one.foe.rest_frames)) for one in (calm, enraged)]  # noqa: B023
    assert rests[1] < rests[0] / 2


@pytest.mark.parametrize(("at", "is_hurt"), [((0, 2), False), ((2, 0), False), ((0, -2), True)])
def test_the_minotaur_is_hurt_only_from_behind(at, is_hurt):
    game = BossHarness("minotaur", tough(at=at), only=[]).stand(*at).press("B:1").play(10)
    assert bool(game.lost(game.row)) == is_hurt
    assert bool(game.all(events.Blocked, guard="front")) != is_hurt


@pytest.mark.parametrize("spell", ["fireball", "lightning_strike", "earth_stomp", "light_beam"])
def test_no_spell_gets_past_the_minotaurs_front(spell):
    game = BossHarness("minotaur", tough("R:1 none:1 " + cast(spell), at=(0, 4)), only=[]).play(120)
    assert game.all(events.Blocked, guard="front") and not game.lost(game.row)


def test_lightning_that_jumps_from_another_does_not_get_past_it_either():
    game = BossHarness("minotaur", tough(at=(0, 4), skills={"chain_lightning": 1}), only=[])
    game.dummy(1.5, 3)
    game.press("Y+up:1").play(10)
    assert game.dealt("chain_lightning") and game.all(events.Blocked, guard="front")
    assert not game.lost(game.row)


def test_the_minotaur_takes_over_two_seconds_to_turn_round():
    game = BossHarness("minotaur", tough(at=(0, -9)), only=[]).play(FPS)
    assert abs(degrees(game.boss.face_x, game.boss.face_y) - 90) == pytest.approx(80, abs=2)


@pytest.mark.parametrize(("script", "hits"), [("", 1), ("none:15 right:20", 0)])
def test_the_dash_runs_down_its_lane_into_a_wall_which_cracks_and_dazes(script, hits):
    game = against("minotaur", "minotaur_dash", (0, 7), script)
    end = game.in_tiles(game.marks("minotaur_dash")[0].shape.end)
    game.until_event(BossDazed)
    assert len(game.taken("minotaur_dash")) == hits
    assert game.at(game.row) == pytest.approx(end, abs=0.05)
    assert (game.tile(0.5, 11.5), game.tile(5, 11.5)) == ("cracked_wall", "wall")


def test_hugging_the_wall_beside_the_minotaur_is_no_way_to_make_it_crash():
    game = BossHarness("minotaur", tough(at=(5, 5)), only=[]).stand(5, 10.6)
    health.place(game.world, game.boss, game.point(-8, 9.8))
    game.play(70).allow("minotaur_dash").play(130)
    assert game.taken("minotaur_dash") and not game.all(BossDazed)


def test_a_frost_wall_stops_the_dash_and_shatters():
    game = BossHarness("minotaur", tough(at=(0, 9)), only=[])
    game.press("R:1 none:1 " + cast("frost_wall")).play(45).allow("minotaur_dash")
    broken = game.until_event(BossDazed).all(events.BlockHit)
    assert {(hit.kind, hit.broke) for hit in broken} == {("frost_wall", True)}
    assert not game.taken("minotaur_dash")


def test_a_dazed_minotaur_shows_its_back_long_enough_to_be_hit():
    game = against("minotaur", "minotaur_dash", (0, 7), "right:16").until_event(BossDazed)
    game.allow("minotaur_axe", "minotaur_leap").press("left:16 down:5 " + "B:1 none:26 " * 4)
    game.play(160)
    assert len(game.cuts()) == 4 and len(game.all(events.WoundUp)) == 1
    assert game.play(20).foe.stance == "ground"


@pytest.mark.parametrize(("share", "dashes"), [(0.41, 1), (0.39, 2)])
def test_below_40_percent_a_dash_that_meets_no_wall_is_followed_by_a_second(share, dashes):
    game = BossHarness("minotaur", tough(at=(0, 3.5)), only=["minotaur_dash"]).leave_hp(share)
    game.play(1).press("right:25").play(120)
    assert len(game.starts("minotaur_dash")) == dashes and not game.all(BossDazed)


@pytest.mark.parametrize(("script", "hits"), [("", 1), ("none:37 left+A:1", 0)])
def test_a_hop_clears_the_axe(script, hits):
    game = against("minotaur", "minotaur_axe", (0, 2.5), script).play(42)
    assert game.gap(game.row) < 4 and len(game.taken("minotaur_axe")) == hits


def test_the_leap_comes_down_on_its_mark_stuns_and_brings_down_rocks():
    game = against("minotaur", "minotaur_leap", (12, 7))  # behind a pillar
    assert max(game.trace(60, lambda: game.foe.altitude)) > 0 and not game.lost()
    game.until_event(BossLanded)
    assert dist(game.at(game.row), (12, 7)) < 0.05 and "stun" in game.statuses()
    rocks = game.play(130).when(events.Burst, move="minotaur_rocks")
    assert len(rocks) == 8 and all(first < second for first, second in pairwise(rocks))
