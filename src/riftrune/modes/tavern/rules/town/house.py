"""The tavern's body: its damage and repair, and its growth with what is spent on defences."""

from typing import Final

from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.definitions import STRUCTURES
from riftrune.modes.tavern.rules.events import TavernRepaired
from riftrune.modes.tavern.rules.garrison import doubled
from riftrune.modes.tavern.rules.heroes import gold
from riftrune.modes.tavern.rules.heroes.state import Struck
from riftrune.modes.tavern.rules.heroes.upkeep import MOST_THREAT
from riftrune.modes.tavern.rules.state import PLAYERS, TavernState, state_of
from riftrune.modes.tavern.rules.town.definitions import EXTENSIONS
from riftrune.modes.tavern.rules.town.state import HouseGrew, town_of
from riftrune.sim.combat import health
from riftrune.sim.crowd import ai_states
from riftrune.sim.rows import ALIVE, NOBODY, Body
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
        if extension.spent <= town.spent_on_defences and extension.id not in town.extensions:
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


def build(world: World, state: TavernState) -> None:
    hp = doubled(world.catalog[STRUCTURES]["tavern"].hp, state.level)
    state.tavern = health.spawn_creature(world, "tavern", world.state.floors[0].centre, hp)
    world.bodies.at[state.tavern].team = PLAYERS
    ai = ai_states.give(world, state.tavern, floors.LAND)
    if state.campaign:  # then only a taunt draws its attackers off from afar
        ai.threat = MOST_THREAT + 1


def repair(world: World, state: TavernState, percent: int) -> None:
    tavern = world.bodies.at[state.tavern]
    before = tavern.hp
    health.heal(world, state.tavern, tavern.max_hp * percent // 100)
    if gained := (tavern.hp - before) * 100 // tavern.max_hp:
        world.emit(TavernRepaired(gained))


def hurt(world: World, state: TavernState, damage: int) -> None:
    """It is killed here, since this frame's deaths are over."""
    tavern = world.bodies.at[state.tavern]
    if damage and tavern.traits & ALIVE:
        dealt = health.apply_damage(world, state.tavern, damage, NOBODY)
        at = tavern.x, tavern.y
        world.emit(Struck(NOBODY, state.tavern, dealt, "magic", False, False, at))
        for row in world.dying:
            health.kill(world, row)
        world.dying.clear()
