"""Joining a run that is under way. A newcomer's equipment is spelled out in their inputs.

Each order can be repeated without harm, as a peer that predicts inputs will do.
"""

from collections.abc import Iterable
from enum import IntEnum
from typing import Final

from msgspec.structs import replace

from riftrune.modes.coop.rules.definitions import CARDS, UPGRADES
from riftrune.modes.coop.rules.loadout import EQUIPPED_CARDS, Loadout
from riftrune.sim import buttons
from riftrune.sim.definitions.catalog import Catalog

_SPAN: Final = 1 << 10  # of each of an order's two numbers


class Order(IntEnum):
    WEAPON = 0  # comes first, and clears the seat
    UPGRADE = 1
    CARD = 2
    ULTIMATE = 3
    ENTER = 4
    ROLE = 5


def arrival(
    catalog: Catalog, weapon: str, loadout: Loadout, more: Iterable[tuple[Order, int, int]] = ()
) -> list[int]:
    upgrades, cards = list(catalog[UPGRADES]), list(catalog[CARDS])
    orders = [
        (Order.WEAPON, list(catalog.weapons).index(weapon), 0),
        *((Order.UPGRADE, upgrades.index(name), at) for name, at in loadout.workshop.items() if at),
        *((Order.CARD, cards.index(name), 0) for name in loadout.cards),
        (Order.ULTIMATE, catalog.ultimates.index(loadout.ultimate), 0),
        *more,
        (Order.ENTER, 0, 0),
    ]
    payloads = [(order * _SPAN + number) * _SPAN + level for order, number, level in orders]
    return [buttons.ORDER | payload << buttons.ORDER_SHIFT for payload in payloads]


def read(bits: int) -> tuple[int, int, int]:
    """An order, the number of what it names, and a level."""
    payload = bits >> buttons.ORDER_SHIFT
    return payload // _SPAN**2, payload // _SPAN % _SPAN, payload % _SPAN


def applied(catalog: Catalog, loadout: Loadout, order: int, number: int, level: int) -> Loadout:
    """The loadout after an order. One that names nothing known changes nothing."""
    if order == Order.UPGRADE and number < len(catalog[UPGRADES]):
        upgrade = list(catalog[UPGRADES].values())[number]
        workshop = loadout.workshop | {upgrade.id: min(level, upgrade.levels)}
        return replace(loadout, workshop=workshop)
    if order == Order.CARD and number < len(catalog[CARDS]):
        cards = dict.fromkeys([*loadout.cards, list(catalog[CARDS])[number]])
        return replace(loadout, cards=tuple(cards)[:EQUIPPED_CARDS])
    if order == Order.ULTIMATE and number < len(catalog.ultimates):
        return replace(loadout, ultimate=catalog.ultimates[number])
    return loadout
