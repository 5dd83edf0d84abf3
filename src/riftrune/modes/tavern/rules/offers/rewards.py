"""The sources "reward", a boss's three items, and "find", whether to wear a new item."""

from typing import Final

from msgspec.structs import replace

from riftrune.modes.tavern.rules.definitions import ITEMS
from riftrune.modes.tavern.rules.heroes import handling, items, loot, sheet
from riftrune.modes.tavern.rules.heroes.state import Hero, Item, Offer, party_of
from riftrune.modes.tavern.rules.offers import posting
from riftrune.modes.tavern.rules.offers.options import Option, Source
from riftrune.sim.world import World


def _reward_options(world: World, player: int, offer: Offer) -> list[Option]:
    return [Option(item.id, item=item) for item in offer.items]


def _take_reward(world: World, player: int, offer: Offer, option: Option) -> Offer | None:
    """Gear goes on at once, unless it is worse, or the hero has to say what it replaces."""
    assert option.item
    catalog, hero, item = world.catalog, party_of(world).heroes[player], replace(option.item)
    comparison = sheet.compare(catalog, hero, item)
    if not comparison:
        loot.give(world, player, item)
        return None
    old, is_relic = comparison.replaced, catalog[ITEMS][item.id].relic
    is_plain = old and not catalog[ITEMS][old.id].relic and len(items.slots_for(catalog, item)) == 1
    if not old or (is_plain and (comparison.gain_percent > 0 or (is_relic and not old.rune))):
        loot.wear(world, player, item, comparison.slot)
        return None
    loot.give(world, player, item, asks=False)
    return posting.find_offer(item) if any(one is item for one in hero.bag) else None


def _found(hero: Hero, offer: Offer) -> Item | None:
    return next((one for one in hero.bag if posting.find_offer(one) == offer), None)


def _find_options(world: World, player: int, offer: Offer) -> list[Option]:
    """To wear it, in each slot that it fits, and to leave it in the bag."""
    catalog, hero = world.catalog, party_of(world).heroes[player]
    if not (item := _found(hero, offer)) or not (slots := items.slots_for(catalog, item)):
        return []
    free = [slot for slot in slots if not hero.worn[slot]]
    options = [
        Option("wear", "find", item, ref=slot, refusal=handling.binding(catalog, hero, slot))
        for slot in free[:1] or slots
    ]
    return [*options, Option("keep", "find", hero.worn[slots[0]] if slots[1:] == [] else None)]


def _take_find(world: World, player: int, offer: Offer, option: Option) -> None:
    if option.id == "wear" and option.item:
        handling.equip(world, player, option.item, option.ref)


REWARD: Final = Source(_reward_options, _take_reward, is_valid=lambda _, offer: bool(offer.items))
FIND: Final = Source(_find_options, _take_find)
