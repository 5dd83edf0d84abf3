"""The merchant, the shrines, the dice and the fountain."""

from support.special_rooms import RoomHarness
from support.survival_harness import CATALOG

from riftrune.modes.tavern.rules.heroes import gold
from riftrune.modes.tavern.rules.heroes.state import Refused
from riftrune.modes.tavern.rules.special_rooms import deals
from riftrune.modes.tavern.rules.special_rooms.sections import DEALS
from riftrune.modes.tavern.rules.special_rooms.state import DealMade
from riftrune.sim.combat import statuses
from riftrune.sim.units import FPS, TILE


def at_the_counter(name, **rules):
    return RoomHarness(name, **rules).walk_to("counter", within=3 * TILE // 2)


def test_the_pedlar_takes_carried_gold_and_not_the_treasurys():
    game, price = at_the_counter("pedlars_camp"), CATALOG[DEALS]["pedlar_potion"].gold
    potions = game.loot.count("healing_potion")
    gold.grant(game.world, 500)
    banked = gold.treasury(game.world)
    assert game.buy(0).all(Refused, reason="gold")

    gold.earn(game.world, 0, price + 1)
    assert game.buy(0).loot.count("healing_potion") == potions + 1
    assert (gold.carried(game.world, 0), gold.treasury(game.world)) == (1, banked)
    gold.check(game.world)


def test_each_hero_has_a_stock_of_their_own():
    game = at_the_counter("hidden_library", heroes=2).buy(1)
    assert game.buy(0).loot.count("rune_scroll") == 1 and "upgrade_scroll" not in game.loot
    assert [len(deals.deals_left(game.room, hero)) for hero in (0, 1)] == [
        0,
        len(game.room.rules.deals),
    ]


def test_the_blood_shrine_takes_health_but_never_the_last_of_it():
    game, deal = at_the_counter("blood_shrine"), CATALOG[DEALS]["blood_blessing"]
    body = game.body()
    body.hp = body.max_hp // 2
    assert game.buy(2).all(Refused, reason="health")

    game.buy(0)
    assert 100 * body.hp // body.max_hp == 50 - deal.health_percent
    blessing = statuses.instance_of(game.world, 0, deal.reward.status)
    assert blessing.frames_left > deal.reward.status_frames - FPS


def test_the_shrine_of_hours_takes_time_off_the_wave_while_there_is_enough():
    game, deal = at_the_counter("hourglass_shrine"), CATALOG[DEALS]["hours_gold"]
    game.run.frames_left = deal.clock_frames + deals.SPARE_FRAMES
    assert game.buy(1).all(Refused, reason="clock")

    game.run.frames_left, tick = 200 * FPS, game.tick
    assert gold.carried(game.buy(1).world, 0) == deal.reward.gold
    assert game.run.frames_left == 200 * FPS - deal.clock_frames - (game.tick - tick)


def test_the_dice_keep_the_stake_and_pay_only_a_win():
    deal, outcomes = CATALOG[DEALS]["small_bet"], []
    for seed in (1, 2):
        game = at_the_counter("dice_den", seed=seed)
        gold.earn(game.world, 0, deal.stock * deal.gold)
        for _ in range(deal.stock):
            game.buy(0)
        wins = [made.has_paid_off for made in game.all(DealMade)]
        assert gold.carried(game.world, 0) == sum(wins) * deal.reward.gold
        outcomes += wins
    assert len(outcomes) == 2 * deal.stock and set(outcomes) == {True, False}


def test_the_fountain_heals_once():
    game = at_the_counter("fountain")
    body = game.body()
    body.hp = 1
    assert game.buy(0).body().hp == body.max_hp
    body.hp = 1
    assert game.buy(0).body().hp == 1
