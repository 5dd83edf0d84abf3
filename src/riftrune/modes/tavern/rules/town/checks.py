"""Validates the town from a save or a peer, and fits it to content that has changed."""

from collections.abc import Callable, Collection, Iterable
from typing import Final

from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.heroes.state import Item
from riftrune.modes.tavern.rules.state import TavernState
from riftrune.modes.tavern.rules.town import defences, house, quests, update
from riftrune.modes.tavern.rules.town.definitions import (
    BUILDINGS,
    EXTENSIONS,
    PEOPLE,
    QUESTS,
    WARES,
)
from riftrune.modes.tavern.rules.town.plots import PLOTS
from riftrune.modes.tavern.rules.town.state import Defence
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.validation.ranges import LAST_TICK, check_counts, check_ids, check_range, require
from riftrune.sim.world import World

MOST_QUESTS: Final = 16  # on the board and taken
MOST_SALES: Final = 400  # of one ware


def check(world: World, state: TavernState, check_item: Callable[[Catalog, Item], None]) -> None:
    town, catalog = state.town, world.catalog
    listed = *town.notices, *town.quests
    check_range("quests", len(listed), 0, MOST_QUESTS)
    check_range("visits", len(town.visits), len(floors.DUNGEONS), len(floors.DUNGEONS))
    _check_distinct("person", town.rescued, catalog[PEOPLE])
    _check_distinct("extension", town.extensions, catalog[EXTENSIONS])
    _check_distinct("quest", [quest.id for quest in listed], catalog[QUESTS])
    check_range("stock", len(town.stock), 0, 2 * len(catalog[WARES]))
    check_ids("ware", [stock.ware for stock in town.stock], catalog[WARES])
    for record in (town, *listed, *town.visits, *town.defences):
        check_counts(record, LAST_TICK)
    require(
        town.spent_on_defences <= min(town.spent, state.party.gold.spent), "the town's spending"
    )
    subjects = {"", *catalog.entries["haunt"], *catalog.enemies, *catalog.elements}
    check_ids("subject", [quest.subject for quest in listed], subjects)
    for stock in town.stock:
        check_range("buyers", len(stock.buyers), 0, MOST_SALES)
        if stock.item:
            check_item(catalog, stock.item)
    for hero in state.party.heroes:
        _check_distinct("ware", hero.brews, catalog[WARES])
    require(len({one.plot for one in town.defences}) == len(town.defences), "a defence's plot")
    for defence in town.defences:
        check_range("a defence's plot", defence.plot, 0, len(PLOTS) - 1)
        require(_fits(world, defence) and defence.at == PLOTS[defence.plot].at(world), "a defence")
        check_range("a rank", defence.rank, 1, len(catalog[BUILDINGS][defence.building].ranks))
        check_range("a defence's health", defence.hp, 0, defences.rank_of(world, defence).hp)


def migrate(world: World, state: TavernState, fitted: Callable[[Item], Item]) -> list[str]:
    """Returns the addresses of what is gone. A building that is gone is refunded in full."""
    town, catalog, gone = state.town, world.catalog, list[str]()

    def kept(section: str, names: Iterable[str]) -> list[str]:
        gone.extend(f"{section}.{name}" for name in names if name not in catalog.entries[section])
        return [name for name in names if name in catalog.entries[section]]

    town.rescued, town.extensions = kept("person", town.rescued), kept("extension", town.extensions)
    town.quests = [quest for quest in town.quests if kept("quest", [quest.id])]
    town.notices = [quest for quest in town.notices if quest.id in catalog[QUESTS]]
    town.stock = [stock for stock in town.stock if stock.ware in catalog[WARES]]
    for stock in town.stock:
        stock.item = stock.item and fitted(stock.item)
    for hero in state.party.heroes:
        hero.brews = kept("ware", hero.brews)
    for defence in [one for one in town.defences if 0 <= one.plot < len(PLOTS)]:
        if _fits(world, defence):
            ranks = catalog[BUILDINGS][defence.building].ranks
            defence.rank = min(max(1, defence.rank), len(ranks))
            defence.hp = min(defence.hp, ranks[defence.rank - 1].hp)
        else:
            gone.append(f"building.{defence.building}")
            town.defences.remove(defence)
            house.refund_defence(world, defence.paid)
    quests.keep_possible(world, state)
    if town.wave:
        update.post_stations(world, state)
    return gone


def _fits(world: World, defence: Defence) -> bool:
    building = world.catalog[BUILDINGS].get(defence.building)
    return bool(building and building.plot == PLOTS[defence.plot].kind)


def _check_distinct(what: str, names: list[str], known: Collection[str]) -> None:
    check_ids(what, names, known)
    require(len(set(names)) == len(names), f"a repeated {what}")
