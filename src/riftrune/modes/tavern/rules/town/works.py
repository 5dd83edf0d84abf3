"""What a plot offers: building on it, and upgrading, mending or removing what stands there."""

from typing import Final

from riftrune.modes.tavern.rules.heroes.state import Offer
from riftrune.modes.tavern.rules.offers.options import Option, Source
from riftrune.modes.tavern.rules.town import defences, house, people
from riftrune.modes.tavern.rules.town.definitions import BUILDINGS, Building
from riftrune.modes.tavern.rules.town.plots import PLOTS
from riftrune.modes.tavern.rules.town.state import (
    Defence,
    DefenceBuilt,
    DefenceMended,
    DefenceRemoved,
    config_of,
    town_of,
)
from riftrune.sim.world import World

UPGRADE: Final = "add_rank"
MEND: Final = "mend_defence"
REMOVE: Final = "pull_down"


def mending_price(world: World, defence: Defence) -> int:
    full = defences.rank_of(world, defence).hp
    return -(-defence.paid * config_of(world).repair_percent * (full - defence.hp) // (100 * full))


def mend(world: World, defence: Defence) -> None:
    if defence.hp < (full := defences.rank_of(world, defence).hp):
        defence.hp = full
        world.emit(DefenceMended(defence.plot, defence.building))


def is_unlocked(world: World, building: Building) -> bool:
    return not building.needs or people.is_resident(world, building.needs)


def build(world: World, plot: int, building: str) -> Defence:
    """Put it up without paying."""
    first = world.catalog[BUILDINGS][building].ranks[0]
    defence = Defence(plot, PLOTS[plot].at(world), building, first.hp, first.price)
    town_of(world).defences.append(defence)
    world.emit(DefenceBuilt(plot, building, defence.rank))
    return defence


def _refund(world: World, defence: Defence) -> int:
    share = config_of(world).refund_percent * defence.hp
    return defence.paid * share // (100 * defences.rank_of(world, defence).hp)


def _priced(world: World, name: str, kind: str, price: int, refusal: str = "") -> Option:
    refusal = refusal or house.refusal_for(world, price)
    return Option(name, kind, price=price, currency="bank", refusal=refusal)


def _options(world: World, player: int, offer: Offer) -> list[Option]:
    if not (defence := defences.on_plot(world, offer.ref)):
        fitting = [o for o in world.catalog[BUILDINGS].values() if o.plot == PLOTS[offer.ref].kind]
        fitting.sort(key=lambda one: (not is_unlocked(world, one), one.ranks[0].price))
        return [
            _priced(
                world, o.id, "building", o.ranks[0].price, "captive" * (not is_unlocked(world, o))
            )
            for o in fitting
        ]
    ranks, listed = world.catalog[BUILDINGS][defence.building].ranks, []
    if defence.hp < ranks[defence.rank - 1].hp:
        listed.append(_priced(world, MEND, "works", mending_price(world, defence)))
    if defence.hp and defence.rank < len(ranks):
        listed.append(_priced(world, UPGRADE, "works", ranks[defence.rank].price))
    return [*listed, Option(REMOVE, "works", values=(("gold", _refund(world, defence)),))]


def _take(world: World, player: int, offer: Offer, option: Option) -> None:
    house.pay(world, option.price, is_for_defence=True)
    if not (defence := defences.on_plot(world, offer.ref)):
        build(world, offer.ref, option.id)
    elif option.id == MEND:
        mend(world, defence)
    elif option.id == UPGRADE:
        lost = defences.rank_of(world, defence).hp - defence.hp
        defence.rank, defence.paid = defence.rank + 1, defence.paid + option.price
        defence.hp = max(1, defences.rank_of(world, defence).hp - lost)
        world.emit(DefenceBuilt(defence.plot, defence.building, defence.rank))
    else:
        house.refund_defence(world, _refund(world, defence))
        town_of(world).defences.remove(defence)
        world.emit(DefenceRemoved(defence.plot, defence.building))


SOURCE: Final = Source(_options, _take, is_valid=lambda world, offer: 0 <= offer.ref < len(PLOTS))
