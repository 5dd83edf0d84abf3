"""Queues an offer for a hero, and puts up and takes down stations."""

from collections.abc import Callable
from typing import Final

from riftrune.modes.tavern.rules.heroes import menus
from riftrune.modes.tavern.rules.heroes.state import Item, Offer, Station, party_of
from riftrune.modes.tavern.rules.offers.options import OfferQueued
from riftrune.sim.world import World

MOST_QUEUED: Final = 200
MOST_STATIONS: Final = 200


def queue(world: World, player: int, offer: Offer) -> bool:
    """It waits until the hero asks for it. False if the queue is full."""
    waiting = party_of(world).heroes[player].offers
    if len(waiting) >= MOST_QUEUED:
        return False
    waiting.append(offer)
    world.emit(OfferQueued(player, offer.source))
    return True


def withdraw_finds(world: World, player: int) -> None:
    """Take back the offers to wear an item that is no longer in the bag."""
    hero = party_of(world).heroes[player]
    valid, shown = [find_offer(item) for item in hero.bag], hero.menu and hero.menu.offer
    hero.offers = [one for one in hero.offers if one.source != "find" or one in (*valid, shown)]


def find_offer(item: Item) -> Offer:
    return Offer("find", item.upgrades, item.id, [item.rune])


def add_station(world: World, station: Station) -> None:
    if len(stations := party_of(world).stations) < MOST_STATIONS:
        stations.append(station)


def remove_stations(world: World, is_gone: Callable[[Station], bool]) -> None:
    """The panel of a hero who is using one closes."""
    party = party_of(world)
    gone = [station for station in party.stations if is_gone(station)]
    party.stations = [station for station in party.stations if station not in gone]
    for player, hero in enumerate(party.heroes):
        if hero.menu and hero.menu.station in gone:
            menus.close(world, player)


def clear_floor(world: World, floor: int) -> None:
    remove_stations(world, lambda station: station.floor == floor)
