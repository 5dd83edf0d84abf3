"""Running over a foe's ice or cracks."""

import pytest
from support.duel import Duel, cast, foe, hero, timed
from support.elements import charged, reactions

from riftrune.sim import events
from riftrune.sim.rows import HIDDEN

REACTION_FRAMES = 15


def lane(element, script, own="", ticks=190, ahead=12, aside=0, **more):
    """The hero lays a lane of an element to the right. The other's script begins on tick 100."""
    maker = hero(timed(1, charged(element, "fireball"), 100, own or "none:1"), team=1)
    runner = foe(ahead, timed(100, script), aside=aside, **{"team": 2} | more)
    return Duel(maker, runner, foe(0, aside=20, team=3), ticks=ticks)


@pytest.mark.parametrize("element", ["ice", "earth"])
def test_whoever_runs_along_a_foes_lane_trips_and_lies_a_second_each_time(element):
    duel = lane(element, "left:200", ticks=100)
    assert duel.frames_while(lambda: "tripped" in duel.statuses(1)) == 60
    assert len(duel.until(230).all(events.Tripped, player=0, target=1)) == 2


def test_its_maker_and_their_friends_keep_their_footing():
    duel = lane("ice", "left:40", own="right:30", team=1)
    assert duel.at(1)[0] < duel.at()[0] + 6 and not duel.all(events.Tripped)


@pytest.mark.parametrize(
    ("script", "aside"),
    [("up:35", 2), ("left:10 none:10 " * 4, 0), ("left:8 left+A:1 left:11", 0)],
    ids=["across", "in short steps", "by a dodge"],
)
def test_a_careful_foe_gets_over(script, aside):
    duel = lane("ice", script, ahead=8, aside=aside)
    assert duel.body(1).hp and not duel.all(events.Tripped)


def test_a_trip_gives_the_invisible_away():
    duel = lane("ice", f"{cast('shadow_jump')} left:90", ticks=135)
    assert duel.body(1).traits & HIDDEN
    assert duel.until(185).all(events.Tripped) and not duel.body(1).traits & HIDDEN


@pytest.mark.parametrize("follows_at", [80, 160])
def test_a_person_has_time_to_melt_the_bridge_under_a_follower(follows_at):
    def played(script, follower):
        across = {"at": (5, 0.5), "facing": "left", "input": follower}
        return Duel(hero(script, at=(-5, 0.5)), across, arena="rift_canyon", ticks=follows_at + 300)

    freeze = charged("ice", "fireball")
    unmelted = played(freeze, timed(follows_at, "left:200"))
    trips = zip(unmelted.when(events.Tripped), unmelted.all(events.Tripped), strict=True)
    tripped = next(tick for tick, trip in trips if unmelted.in_tiles(trip.at)[0] < 3)
    melt = timed(1, freeze, tripped + REACTION_FRAMES, cast("fireball"))
    run = f"left:{tripped - follows_at + 1} none:50 " + "A:1 none:1 " * 60
    duel = played(melt, timed(follows_at, run))
    assert "sink" in reactions(duel, player=0)
    assert duel.all(events.Death, body=1, killer=0, fell=True)
