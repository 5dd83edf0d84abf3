"""Bots solve and use the special rooms."""

import pytest
from support.special_rooms import RoomHarness
from support.survival_harness import CATALOG

from riftrune.match.session import SyncTestSession
from riftrune.modes.tavern.bots.bot import TavernBot
from riftrune.modes.tavern.bots.special_rooms import HELPING_FRAMES
from riftrune.modes.tavern.rules.heroes import gold
from riftrune.modes.tavern.rules.special_rooms.sections import SPECIALS
from riftrune.modes.tavern.rules.special_rooms.state import SpecialSolved
from riftrune.sim.units import FPS


@pytest.mark.slow
@pytest.mark.parametrize("name", CATALOG[SPECIALS])
def test_a_bot_solves_the_room_and_takes_a_deal(name):
    game = RoomHarness(name)
    gold.earn(game.world, 0, 60)
    game.session.players[0] = TavernBot(0, "expert", 1)
    room = game.room
    game.play_until(lambda: room.state.purchases if room.rules.deals else not room.step, 40 * FPS)
    assert game.is_alive()
    game.world.mode.check(game.world)


def test_a_bot_leaves_a_person_time_to_solve_a_room_and_then_helps():
    game = RoomHarness("spiders_larder", heroes=2)
    game.place(1, game.spot("stand")).session.players[1] = TavernBot(1, "beginner", 1)
    assert game.play(FPS + FPS // 2).steps_done == 0

    game.room.state.waited_frames = HELPING_FRAMES
    assert game.play_until(lambda: game.steps_done, 6 * FPS).steps_done == 1


@pytest.mark.slow
def test_a_room_is_solved_alike_through_rollbacks():
    game = RoomHarness("spiders_larder")
    session = SyncTestSession(game.world, [TavernBot(0, "expert", 1)])
    assert any(isinstance(e, SpecialSolved) for _ in range(6 * FPS) for e in session.tick())
