"""How much a bot wants each option, by the offer's source."""

from collections.abc import Callable
from typing import Final

from riftrune.modes.tavern.rules.heroes import sheet
from riftrune.modes.tavern.rules.heroes.state import Offer, party_of
from riftrune.modes.tavern.rules.offers.options import Option
from riftrune.sim.world import World

# A bot takes the option with the highest rating. At a station it has to be above 0.
Rating = Callable[[World, int, Offer, Option], int]


def item_gain(world: World, player: int, offer: Offer, option: Option) -> int:
    """By how many percent the option's item would make the hero better."""
    hero = party_of(world).heroes[player]
    comparison = option.item and sheet.compare(world.catalog, hero, option.item)
    return comparison.gain_percent if comparison else 0


# A source that is not listed is rated by `item_gain`.
RATINGS: Final[dict[str, Rating]] = {}
