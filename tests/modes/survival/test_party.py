"""Co-op: falling and being revived, and joining or leaving a run that is under way."""

import pytest
from support.fray import CATALOG, PACING, Fray, survivor, tough

from riftrune.modes.coop.rules.events import Joined, Left
from riftrune.modes.survival.rules import levels, seats
from riftrune.modes.survival.rules.state import Revived
from riftrune.sim import buttons, events
from riftrune.sim.crowd import update as crowd_update
from riftrune.sim.rng import Rng
from riftrune.sim.validation import check_world

LOADOUT = {"workshop": {"health": 2, "power": 5}, "cards": ("echo",), "ultimate": "time_stop"}


def with_a_fallen_friend():
    fray = Fray(tough(at=(-6, 0)), survivor(hp=1))
    fray.put("spider", 1)
    fray.play_until(lambda: fray.all(events.Death))
    crowd_update.dismiss(fray.world)
    return fray


def sending(orders, then=0):
    queue = iter(orders)
    return lambda world: next(queue, then)


def with_an_empty_seat(level=1):
    fray = Fray(tough(at=(9, 9)), survivor(sending([], buttons.VACANT), vacant=True), online=True)
    levels.gain(fray.play(1).world, fray.run, sum(map(levels.cost_of, range(1, level))))
    return fray


def arrival():
    return seats.arrival(CATALOG, survivor(weapon="cannon", **LOADOUT)[1])


def test_a_friend_who_stands_by_revives_the_fallen_with_half_their_health():
    fray = with_a_fallen_friend().play(300)
    assert (fray.hp(1), fray.run.phase) == (0, "wave")
    fray.press("right:38").play(PACING.revive_frames)
    assert fray.hp(1) == 0
    assert (fray.play(40).all(Revived), fray.hp(1)) == ([Revived(1, 0)], 50)
    fray.swarm("spider", 10, 0)
    assert fray.play(100).hp(1) == 50


def test_walking_away_undoes_a_revival():
    fray = with_a_fallen_friend().press("right:38 none:60 left:38").play(136)
    assert fray.run.survivors[1].revive_frames > 0
    assert fray.play(100).run.survivors[1].revive_frames == 0


def test_friends_do_not_hurt_each_other():
    fray = Fray(survivor("B:60 Y:30", skills={"aura": 5}), survivor(at=(1, 0))).play(100)
    assert (fray.used().count("nova"), fray.lost(1)) == (1, 0)


def test_an_empty_seat_is_not_hunted_and_does_not_keep_a_run_alive():
    fray = with_an_empty_seat()
    fray.body().hp = 1
    fray.put("spider", 0)
    fray.play_until(lambda: fray.run.phase == "game_over")
    assert fray.all(events.Hit, target=1) == []


@pytest.mark.parametrize("repeats", [1, 3])
def test_a_newcomer_enters_beside_the_party_with_their_own_equipment_and_catches_up(repeats):
    fray = with_an_empty_seat(level=11)
    fray.press(sending([bits for bits in arrival() for _ in range(repeats)]), player=1)
    newcomer = fray.play_until(lambda: fray.all(Joined)).play(5).run.survivors[1]
    assert (fray.fighter(1).weapon, newcomer.loadout) == ("cannon", survivor(**LOADOUT)[1].loadout)
    assert (fray.gap(1) <= 3.1, fray.lost(1), fray.hp(1) > 100) == (True, 0, True)
    assert sum(newcomer.skills.values()) - len(PACING.first_skills) + newcomer.picks == 10
    assert (newcomer.picks, len(fray.all(Joined))) == (seats.OWN_PICKS, 1)


def test_whoever_steps_out_keeps_their_skills_and_their_wounds():
    fray = Fray(tough(), survivor(at=(3, 0), hp=40, skills={"aura": 2}), online=True)
    fray.press(sending([buttons.VACANT] * 30), player=1).play(30)
    assert (fray.all(Left), fray.body(1).traits) == ([Left(1)], 0)
    assert (fray.play(1).hp(1), fray.run.survivors[1].skills["aura"]) == (40, 2)


def test_any_orders_leave_a_valid_run():
    fray, rng = with_an_empty_seat(level=5), Rng(1)

    def noise(world):
        order = (rng.between(0, 5) << 10 | rng.between(0, 20)) << 10 | rng.between(0, 20)
        return rng.pick([0, buttons.VACANT, *[buttons.ORDER | order << buttons.ORDER_SHIFT] * 5])

    fray.press(noise, player=1)
    for _ in range(150):
        check_world(fray.play(3).world)
    assert len(fray.all(Joined)) > 5
