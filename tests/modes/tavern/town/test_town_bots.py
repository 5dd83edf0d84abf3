"""What bots do with the treasury."""

import pytest
from support.tavern_harness import guest
from support.town_harness import TownHarness

from riftrune.modes.tavern.bots.bot import TavernBot
from riftrune.sim.units import FPS


def with_bot(*others, never=()):
    game = TownHarness(guest(), *others).fund(300)
    game.session.players[0] = TavernBot(0, "normal", 1, never)
    return game


@pytest.mark.slow
def test_a_bot_mends_the_tavern_takes_a_quest_and_builds():
    game = with_bot()
    game.tavern.hp //= 2
    game.play_until(lambda: game.town.defences and game.town.quests, 40 * FPS)
    assert 10 * game.tavern.hp > 7 * game.tavern.max_hp


@pytest.mark.slow
def test_a_bot_that_may_not_build_only_shops():
    game = with_bot(never=("build",)).play(20 * FPS)
    assert game.town.spent
    assert not game.town.defences


def test_a_bot_leaves_the_treasury_and_the_board_to_people():
    game = with_bot(guest(at=(-3, 5)))
    game.tavern.hp //= 2
    game.play(4 * FPS)
    assert (game.gold.spent, game.town.quests) == (0, [])
