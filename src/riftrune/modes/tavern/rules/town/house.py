"""Paying in town, and the house that grows with what is spent there."""

from typing import Final

from riftrune.modes.tavern.rules.garrison import doubled
from riftrune.modes.tavern.rules.heroes import gold
from riftrune.modes.tavern.rules.state import state_of
from riftrune.modes.tavern.rules.town.definitions import EXTENSIONS
from riftrune.modes.tavern.rules.town.state import HouseGrew, town_of
from riftrune.sim.rows import Body
from riftrune.sim.world import World

MOST_HP: Final = 1 << 32  # at the first level


def body_of(world: World) -> Body:
    return world.bodies.at[state_of(world).tavern]


def refusal_for(world: World, price: int) -> str:
    return "bank" * (price > gold.treasury(world))


def pay(world: World, price: int, is_for_defence: bool = False) -> None:
    """The caller has made sure that the treasury holds enough."""
    town = town_of(world)
    gold.spend(world, price)
    town.spent += price
    town.spent_on_defences += price * is_for_defence
    for extension in world.catalog[EXTENSIONS].values():
        if extension.spent <= town.spent and extension.id not in town.extensions:
            town.extensions.append(extension.id)
            fortify(world, extension.hp_percent)
            world.emit(HouseGrew(extension.id))


def refund_defence(world: World, amount: int) -> None:
    town = town_of(world)
    amount = min(amount, town.spent_on_defences)
    gold.refund(world, amount)
    town.spent, town.spent_on_defences = town.spent - amount, town.spent_on_defences - amount


def fortify(world: World, percent: int) -> None:
    body = body_of(world)
    room = max(0, doubled(MOST_HP, state_of(world).tavern_level) - body.max_hp)
    gain = min(room, body.max_hp * percent // 100)
    body.hp, body.max_hp = body.hp + gain, body.max_hp + gain
