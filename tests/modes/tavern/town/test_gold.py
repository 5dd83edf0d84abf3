"""Gold is found below, carried, and banked at home. None is made or lost on the way."""

import pytest
from support.tavern_harness import guest
from support.town_harness import TownHarness

from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.heroes import gold
from riftrune.modes.tavern.rules.heroes.gold_state import GoldBanked
from riftrune.modes.tavern.rules.town import dungeon_gold
from riftrune.modes.tavern.rules.town.state import config_of
from riftrune.sim.combat import health
from riftrune.sim.rows import FIRST_OF_CROWD


def test_a_pile_is_carried_until_the_hero_walks_home():
    game = TownHarness(guest(at=(6.5, 0)))
    gold.drop(game.world, game.point(8, 0), 30)
    game.play(gold.SETTLE_FRAMES + gold.CHECK_FRAMES)
    assert (game.gold.carried[0], game.gold.banked, game.gold.piles) == (30, 0, [])

    game.press("left:30").play(30)
    assert (game.gold.carried[0], game.gold.banked) == (0, 30)
    assert game.all(GoldBanked) == [GoldBanked(0, 30)]


def test_a_floor_has_gold_in_its_rooms_on_its_enemies_and_on_its_boss_and_more_further_down():
    game = TownHarness(guest(dungeon=1))
    config = config_of(game.world)
    in_rooms = game.gold.found
    assert in_rooms >= config.room_gold

    for row in game.creatures(1):
        if row >= FIRST_OF_CROWD:
            health.apply_damage(game.world, row, 100 * game.body(row).hp, 0)
    dropped = config.most_kill_gold - game.play(1).town.visits[0].kill_gold
    assert 0 < dropped <= game.gold.found - in_rooms

    before = game.gold.found
    game.slay(game.dungeon().boss.body).play(2)
    assert game.gold.found - before >= config.boss_gold

    game.portal().depth, before = 3, game.gold.found
    dungeon_gold.stock_floor(game.world, 1, game.dungeon())
    assert game.gold.found - before > 2 * config.room_gold


def test_what_is_left_on_a_floor_is_counted_as_lost_and_gold_from_nowhere_is_refused():
    game = TownHarness().clear()
    assert game.gold.lost > 0
    assert game.gold.found == game.gold.accounted

    game.gold.banked += 1
    with pytest.raises(ValueError, match="the sum of the gold"):
        game.world.mode.check(game.world)


def test_with_too_many_piles_more_gold_joins_the_nearest_on_its_own_floor():
    game = TownHarness()
    for number in range(gold.MOST_PILES + 10):
        gold.drop(game.world, game.point(number % 20 + 6, number // 20 - 3), 1)
    assert len(game.gold.piles) == gold.MOST_PILES
    assert sum(pile.amount for pile in game.gold.piles) == gold.MOST_PILES + 10

    below = game.dungeon(floors.RED).stairs
    gold.drop(game.world, below, 7)
    assert game.gold.piles[-1].amount == 7 and floors.at(game.gold.piles[-1].y) == floors.RED
    game.world.mode.check(game.world)
