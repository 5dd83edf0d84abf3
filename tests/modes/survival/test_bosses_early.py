"""The golem, the kraken and the minotaur."""

from itertools import pairwise
from math import dist

import pytest
from support.duel import cast
from support.fray import tough
from support.lair import Lair

from riftrune.modes.coop.rules.bosses.state import BossDazed, BossEnraged, BossLanded
from riftrune.sim import events
from riftrune.sim.combat import health
from riftrune.sim.geometry import degrees
from riftrune.sim.units import FPS, TILE


def against(boss, move, at, script=""):
    """The script begins when the move's first mark shows."""
    return Lair(boss, tough(at=at), only=[move]).until_marked(move).press(script)


@pytest.mark.parametrize(("script", "hits"), [("", 1), ("none:15 down:30", 0), ("none:42 A:1", 1)])
def test_the_golems_slam_is_left_on_foot_and_a_hop_into_it_does_not_help(script, hits):
    lair = against("golem", "golem_slam", (0, 3.5), script).stand(0, 3.5).play(60)
    assert len(lair.taken("golem_slam")) == hits


@pytest.mark.parametrize(("script", "hits"), [("", 1), ("none:15 right:100", 0)])
def test_the_golems_rock_lands_where_the_player_stood(script, hits):
    lair = against("golem", "golem_rock", (0, 9), script)
    assert lair.spot(lair.marks("golem_rock")[0]) == pytest.approx((0, 9), abs=0.01)
    assert len(lair.play(60).taken("golem_rock")) == hits


@pytest.mark.parametrize(("script", "hits"), [("", 1), ("up+A:1", 0)])
def test_a_hop_clears_the_golems_ring(script, hits):
    lair = against("golem", "golem_ring", (0, 8))
    lair.play_until(lambda: any(z.shape.radius > 6 * TILE for z in lair.fields("golem_ring")))
    assert len(lair.press(script).play(60).taken("golem_ring")) == hits


@pytest.mark.parametrize("boss", ["kraken", "spider_queen"])
def test_the_kraken_and_the_queen_stay_in_the_centre(boss):
    lair = Lair(boss, tough("up:60 " + cast("earth_stomp") + " left:200", at=(0, 4)))
    assert set(lair.trace(600, lambda: lair.at(lair.row))) == {(0, 0)}


def test_ink_leaves_a_puddle_that_slows_hurts_and_darkens_until_it_is_left():
    lair = against("kraken", "kraken_ink", (0, 6))
    speed = lair.body().speed
    lair.play(120).allow()
    assert len(lair.fields("kraken_ink")) == 3
    assert {"slow", "inked"} <= set(lair.statuses())
    assert lair.body().speed < speed and lair.taken("kraken_ink")
    lair.press("right:60").play(200)
    assert lair.fields("kraken_ink") and not lair.statuses()


def test_five_marks_snap_together_and_pull_a_helpless_player_in_once():
    lair = against("kraken", "kraken_grab", (0, 10))
    lair.play_until(lambda: len(lair.marks("kraken_grab")) == 5)
    marks = lair.marks("kraken_grab")
    assert (len({mark.born for mark in marks}), len({mark.until for mark in marks})) == (5, 1)
    lair.play_until(lambda: "pull" in lair.statuses()).press("down+B:28").play(28)
    assert lair.at()[1] < 3.5
    assert len(lair.taken("kraken_grab")) == 1 and not lair.all(events.Swing)


def test_the_grab_misses_whoever_leaves_its_marks():
    lair = against("kraken", "kraken_grab", (0, 10), "none:70 right:30").play(120)
    assert len(lair.all(events.Burst, move="kraken_grab")) == 5
    assert not lair.taken("kraken_grab")


@pytest.mark.parametrize(("script", "hits"), [("", 1), ("right+A:1", 0)])
def test_the_sweep_circles_the_kraken_and_a_hop_clears_it(script, hits):
    players = tough(at=(0, 6)), tough(at=(-7, 0)), tough(at=(0, -7))
    lair = Lair("kraken", *players, only=["kraken_sweep"])
    lair.play_until(lambda: lair.fields("kraken_sweep")).play(33).press(script).play(150)
    assert len(lair.taken("kraken_sweep")) == hits
    (west,), (north,) = (lair.when(events.Hit, target=player) for player in (1, 2))
    assert north - west == pytest.approx(45, abs=1)


@pytest.mark.parametrize(("share", "sweeps"), [(0.31, 1), (0.29, 2)])
def test_below_30_percent_the_kraken_is_enraged_and_sweeps_twice(share, sweeps):
    lair = Lair("kraken", only=["kraken_sweep"]).leave_hp(share).play(400)
    assert len(lair.all(BossEnraged)) == sweeps - 1
    assert len(lair.taken("kraken_sweep")) == sweeps


def test_an_enraged_kraken_rests_less():
    calm, enraged = (Lair("kraken").leave_hp(share) for share in (1, 0.2))
    rests = [max(one.play(150).trace(900, lambda: one.foe.rest_frames)) for one in (calm, enraged)]  # noqa: B023
    assert rests[1] < rests[0] / 2


@pytest.mark.parametrize(("at", "is_hurt"), [((0, 2), False), ((2, 0), False), ((0, -2), True)])
def test_the_minotaur_is_hurt_only_from_behind(at, is_hurt):
    lair = Lair("minotaur", tough(at=at), only=[]).stand(*at).press("B:1").play(10)
    assert bool(lair.lost(lair.row)) == is_hurt
    assert bool(lair.all(events.Blocked, guard="front")) != is_hurt


@pytest.mark.parametrize("spell", ["fireball", "lightning_strike", "earth_stomp", "light_beam"])
def test_no_spell_gets_past_the_minotaurs_front(spell):
    lair = Lair("minotaur", tough("R:1 none:1 " + cast(spell), at=(0, 4)), only=[]).play(120)
    assert lair.all(events.Blocked, guard="front") and not lair.lost(lair.row)


def test_lightning_that_jumps_from_another_does_not_get_past_it_either():
    lair = Lair("minotaur", tough(at=(0, 4), skills={"chain_lightning": 1}), only=[])
    lair.dummy(1.5, 3)
    lair.press("Y+up:1").play(10)
    assert lair.dealt("chain_lightning") and lair.all(events.Blocked, guard="front")
    assert not lair.lost(lair.row)


def test_the_minotaur_takes_over_two_seconds_to_turn_round():
    lair = Lair("minotaur", tough(at=(0, -9)), only=[]).play(FPS)
    assert abs(degrees(lair.boss.face_x, lair.boss.face_y) - 90) == pytest.approx(80, abs=2)


@pytest.mark.parametrize(("script", "hits"), [("", 1), ("none:15 right:20", 0)])
def test_the_dash_runs_down_its_lane_into_a_wall_which_cracks_and_dazes(script, hits):
    lair = against("minotaur", "minotaur_dash", (0, 7), script)
    end = lair.in_tiles(lair.marks("minotaur_dash")[0].shape.end)
    lair.until_event(BossDazed)
    assert len(lair.taken("minotaur_dash")) == hits
    assert lair.at(lair.row) == pytest.approx(end, abs=0.05)
    assert (lair.tile(0.5, 11.5), lair.tile(5, 11.5)) == ("cracked_wall", "wall")


def test_hugging_the_wall_beside_the_minotaur_is_no_way_to_make_it_crash():
    lair = Lair("minotaur", tough(at=(5, 5)), only=[]).stand(5, 10.6)
    health.place(lair.world, lair.boss, lair.point(-8, 9.8))
    lair.play(70).allow("minotaur_dash").play(130)
    assert lair.taken("minotaur_dash") and not lair.all(BossDazed)


def test_a_frost_wall_stops_the_dash_and_shatters():
    lair = Lair("minotaur", tough(at=(0, 9)), only=[])
    lair.press("R:1 none:1 " + cast("frost_wall")).play(45).allow("minotaur_dash")
    broken = lair.until_event(BossDazed).all(events.BlockHit)
    assert {(hit.kind, hit.broke) for hit in broken} == {("frost_wall", True)}
    assert not lair.taken("minotaur_dash")


def test_a_dazed_minotaur_shows_its_back_long_enough_to_be_hit():
    lair = against("minotaur", "minotaur_dash", (0, 7), "right:16").until_event(BossDazed)
    lair.allow("minotaur_axe", "minotaur_leap").press("left:16 down:5 " + "B:1 none:26 " * 4)
    lair.play(160)
    assert len(lair.cuts()) == 4 and len(lair.all(events.WoundUp)) == 1
    assert lair.play(20).foe.stance == "ground"


@pytest.mark.parametrize(("share", "dashes"), [(0.41, 1), (0.39, 2)])
def test_below_40_percent_a_dash_that_meets_no_wall_is_followed_by_a_second(share, dashes):
    lair = Lair("minotaur", tough(at=(0, 3.5)), only=["minotaur_dash"]).leave_hp(share)
    lair.play(1).press("right:25").play(120)
    assert len(lair.starts("minotaur_dash")) == dashes and not lair.all(BossDazed)


@pytest.mark.parametrize(("script", "hits"), [("", 1), ("none:37 left+A:1", 0)])
def test_a_hop_clears_the_axe(script, hits):
    lair = against("minotaur", "minotaur_axe", (0, 2.5), script).play(42)
    assert lair.gap(lair.row) < 4 and len(lair.taken("minotaur_axe")) == hits


def test_the_leap_comes_down_on_its_mark_stuns_and_brings_down_rocks():
    lair = against("minotaur", "minotaur_leap", (12, 7))  # behind a pillar
    assert max(lair.trace(60, lambda: lair.foe.altitude)) > 0 and not lair.lost()
    lair.until_event(BossLanded)
    assert dist(lair.at(lair.row), (12, 7)) < 0.05 and "stun" in lair.statuses()
    rocks = lair.play(130).when(events.Burst, move="minotaur_rocks")
    assert len(rocks) == 8 and all(first < second for first, second in pairwise(rocks))
