"""Validates offers and stations from a save or a peer, and fits them to changed content."""

from collections.abc import Callable, Iterator

from riftrune.modes.tavern.rules.heroes.state import Item, Offer, party_of
from riftrune.modes.tavern.rules.offers import posting
from riftrune.modes.tavern.rules.offers.sources import SOURCES
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.validation.ranges import LAST_TICK, check_ids, check_place, check_range, require
from riftrune.sim.world import World


def check(world: World, check_item: Callable[[Catalog, Item], None]) -> None:
    party = party_of(world)
    check_range("stations", len(party.stations), 0, posting.MOST_STATIONS)
    for station in party.stations:
        check_range("a station's floor", station.floor, 0, len(world.state.floors) - 1)
        check_place(world, "a station", station.at)
    for hero in party.heroes:
        check_range("offers", len(hero.offers), 0, posting.MOST_QUEUED)
        if (menu := hero.menu) and menu.offer:
            check_range("choices", menu.choices, 0, LAST_TICK)
            is_posted = menu.station in party.stations or (
                not menu.station and menu.offer in hero.offers
            )
            require(is_posted, "an open offer")
    for offer in _all_offers(world):
        check_ids("source", [offer.source], SOURCES)
        for item in offer.items:
            check_item(world.catalog, item)
        require(SOURCES[offer.source].is_valid(world, offer), f"an offer of {offer.source}")


def migrate(world: World, fitted: Callable[[Item], Item]) -> None:
    """Call it after the state that the sources read has been migrated."""
    party = party_of(world)

    def is_valid(offer: Offer) -> bool:
        return offer.source in SOURCES and SOURCES[offer.source].is_valid(world, offer)

    for hero in party.heroes:
        hero.menu = None if hero.menu and hero.menu.offer else hero.menu
        for offer in hero.offers:
            offer.items = [fitted(item) for item in offer.items]
        hero.offers = [offer for offer in hero.offers if is_valid(offer)]
    for player in range(len(party.heroes)):
        posting.withdraw_finds(world, player)
    party.stations = [station for station in party.stations if is_valid(station.offer)]


def _all_offers(world: World) -> Iterator[Offer]:
    party = party_of(world)
    yield from (station.offer for station in party.stations)
    for hero in party.heroes:
        yield from hero.offers
        yield from filter(None, [hero.menu and hero.menu.offer])
