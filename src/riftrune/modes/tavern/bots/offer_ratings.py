"""How much a bot wants each option, by the offer's source."""

from collections.abc import Callable, Collection
from typing import Final

from riftrune.bots.levels import Forbidden
from riftrune.modes.tavern.bots import talent_plans, town
from riftrune.modes.tavern.bots.special_rooms import rate_deal
from riftrune.modes.tavern.rules.heroes import sheet, talents
from riftrune.modes.tavern.rules.heroes.state import Offer, party_of
from riftrune.modes.tavern.rules.offers.options import Option
from riftrune.sim.world import World

PERCENT_PER_SCROLL: Final = 6

# A bot takes the option with the highest rating. At a station it has to be above 0.
Rating = Callable[[World, int, Offer, Option], int]


def item_gain(world: World, player: int, offer: Offer, option: Option) -> int:
    """By how many percent the option's item would make the hero better."""
    hero = party_of(world).heroes[player]
    comparison = option.item and sheet.compare(world.catalog, hero, option.item)
    return comparison.gain_percent if comparison else 0


def _rate_find(world: World, player: int, offer: Offer, option: Option) -> int:
    """Doubled, so that keeping what is worn wins a tie."""
    if option.id != "wear" or not option.item:
        return 1
    hero = party_of(world).heroes[player]
    comparison = sheet.compare(world.catalog, hero, option.item, slot=option.ref)
    return 2 * comparison.gain_percent if comparison else 0


def _rate_reward(world: World, player: int, offer: Offer, option: Option) -> int:
    if option.item and option.item.count > 1:
        return PERCENT_PER_SCROLL * option.item.count
    return item_gain(world, player, offer, option)


# A source that is not listed is rated by `item_gain`.
RATINGS: Final[dict[str, Rating]] = {
    talents.SOURCE_NAME: talent_plans.rating,
    "find": _rate_find,
    "reward": _rate_reward,
    "stall": town.rate_ware,
    "plot": town.rate_work,
    "board": town.rate_quest,
    "special": rate_deal,
}


def ratings_for(never: Collection[Forbidden]) -> dict[str, Rating]:
    """A bot that may not build spends the defences' share on other things."""
    if "build" in never:
        return RATINGS | {"stall": town.rate_ware_alone, "plot": lambda *_: 0}
    return RATINGS
