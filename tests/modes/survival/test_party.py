"""Co-op: falling and being revived, and joining or leaving a run that is under way."""

import pytest
from support.survival_harness import CATALOG, PACING, SurvivalHarness, survivor, tough

from riftrune.modes.coop.rules import joining
from riftrune.modes.coop.rules.mode import Joined, Left
from riftrune.modes.survival.rules import levels, seats
from riftrune.modes.survival.rules.state import Revived
from riftrune.sim import buttons, events
from riftrune.sim.commands import input_with
from riftrune.sim.crowd import update as crowd_update
from riftrune.sim.rng import Rng
from riftrune.sim.validation.world_checks import check_world

LOADOUT = {"workshop": {"health": 2, "power": 5}, "cards": ("echo",), "ultimate": "time_stop"}


def with_a_fallen_friend():
    game = SurvivalHarness(tough(at=(-6, 0)), survivor(hp=1))
    game.put("spider", 1)
    game.play_until(lambda: game.all(events.Death))
    crowd_update.dismiss(game.world)
    return game


def sending(inputs, then=0):
    queue = iter(inputs)
    return lambda world: next(queue, then)


def with_an_empty_seat(level=1):
    game = SurvivalHarness(
        tough(at=(9, 9)), survivor(sending([], buttons.VACANT), vacant=True), online=True
    )
    levels.gain(game.play(1).world, game.run, sum(map(levels.cost_of, range(1, level))))
    return game


def arrival():
    return seats.arrival(CATALOG, survivor(weapon="cannon", **LOADOUT)[1])


def test_a_friend_who_stands_by_revives_the_fallen_with_half_their_health():
    game = with_a_fallen_friend().play(300)
    assert (game.hp(1), game.run.phase) == (0, "wave")
    game.press("right:38").play(PACING.revive_frames)
    assert game.hp(1) == 0
    assert (game.play(40).all(Revived), game.hp(1)) == ([Revived(1, 0)], 50)
    game.swarm("spider", 10, 0)
    assert game.play(100).hp(1) == 50


def test_walking_away_undoes_a_revival():
    game = with_a_fallen_friend().press("right:38 none:60 left:38").play(136)
    assert game.run.survivors[1].revive_frames > 0
    assert game.play(100).run.survivors[1].revive_frames == 0


def test_friends_do_not_hurt_each_other():
    game = SurvivalHarness(survivor("B:60 Y:30", skills={"aura": 5}), survivor(at=(1, 0))).play(100)
    assert (game.used().count("nova"), game.lost(1)) == (1, 0)


def test_an_empty_seat_is_not_hunted_and_does_not_keep_a_run_alive():
    game = with_an_empty_seat()
    game.body().hp = 1
    game.put("spider", 0)
    game.play_until(lambda: game.run.phase == "game_over")
    assert game.all(events.Hit, target=1) == []


@pytest.mark.parametrize("repeats", [1, 3])
def test_a_newcomer_enters_beside_the_party_with_their_own_equipment_and_catches_up(repeats):
    game = with_an_empty_seat(level=11)
    game.press(sending([bits for bits in arrival() for _ in range(repeats)]), player=1)
    newcomer = game.play_until(lambda: game.all(Joined)).play(5).run.survivors[1]
    assert (game.fighter(1).weapon, newcomer.loadout) == ("cannon", survivor(**LOADOUT)[1].loadout)
    assert (game.gap(1) <= 3.1, game.lost(1), game.hp(1) > 100) == (True, 0, True)
    assert sum(newcomer.skills.values()) - len(PACING.first_skills) + newcomer.picks == 10
    assert (newcomer.picks, len(game.all(Joined))) == (seats.OWN_PICKS, 1)


def test_whoever_steps_out_keeps_their_skills_and_their_wounds():
    game = SurvivalHarness(tough(), survivor(at=(3, 0), hp=40, skills={"aura": 2}), online=True)
    game.press(sending([buttons.VACANT] * 30), player=1).play(30)
    assert (game.all(Left), game.body(1).traits) == ([Left(1)], 0)
    assert (game.play(1).hp(1), game.run.survivors[1].skills["aura"]) == (40, 2)


def test_any_joining_commands_leave_a_valid_run():
    game, rng = with_an_empty_seat(level=5), Rng(1)

    def noise(world):
        kind = rng.pick([joining.ClearSeat, joining.BringUpgrade, joining.BringCard, joining.Join])
        command = kind(*(rng.between(0, 20) // rng.between(1, 9) for _ in kind.__struct_fields__))
        return input_with(rng.pick([0, buttons.VACANT]), *[command] * rng.chance(80))

    game.press(noise, player=1)
    for _ in range(150):
        check_world(game.play(3).world)
    assert len(game.all(Joined)) > 5
