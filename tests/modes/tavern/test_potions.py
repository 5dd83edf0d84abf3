"""A hero carries few potions."""

from support.survival_harness import CATALOG
from support.tavern_harness import TavernHarness

from riftrune.modes.tavern.rules.heroes import loot, loot_rolls
from riftrune.modes.tavern.rules.heroes.state import Item, Offer, Refused, loot_config_of
from riftrune.modes.tavern.rules.town import shops

MOST, POTION = loot_config_of(CATALOG).most_potions, "healing_potion"


def stocked(count):
    game = TavernHarness().play(1)
    hero = game.run.party.heroes[0]
    hero.bag, hero.chosen = [Item(POTION, count=count)], POTION
    return game, hero


def test_a_potion_too_many_lies_on_the_ground_until_one_is_drunk():
    game, hero = stocked(MOST)
    loot.give(game.world, 0, Item(POTION))
    assert game.play(loot.CHECK_FRAMES).all(Refused, reason="potions")
    assert hero.bag[0].count == MOST and len(game.run.party.ground_items) == 1
    game.body(0).hp = 1
    game.press("Y:2").play(3 * loot.CHECK_FRAMES)
    assert hero.bag[0].count == MOST and not game.run.party.ground_items


def test_a_hero_finds_only_potions_of_a_kind_that_they_lack():
    game, hero = stocked(1)
    assert POTION not in {
        item.id for _ in range(30) if (item := loot_rolls.roll_for(game.world, 0))
    }
    hero.bag = []
    assert POTION in {item.id for _ in range(30) if (item := loot_rolls.roll_for(game.world, 0))}


def test_the_alchemist_sells_no_potion_that_cannot_be_carried():
    game, _ = stocked(MOST)
    options = shops.SOURCE.options(game.world, 0, Offer("shop", key="alchemist"))
    assert {one.refusal for one in options if one.item and one.item.id == POTION} == {"potions"}
