"""A Tavern bot's place in its party: whom it follows, who leads, and for whom a leader waits."""

from typing import Final

from riftrune.modes.coop.bots.perception import Sight
from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.definitions import ROLES
from riftrune.modes.tavern.rules.state import state_of
from riftrune.sim.geometry import Vector, gap_between
from riftrune.sim.rows import ALIVE
from riftrune.sim.world import World

RESTED_PERCENT: Final = 60


def person_to_follow(world: World, player: int) -> int | None:
    """The nearest human player, preferring one on the same floor."""
    people = [
        number
        for number, seat in enumerate(state_of(world).seats)
        if seat.is_present and not seat.is_bot and number != player
    ]
    if not people:
        return None
    bodies, floor = world.bodies.at, floors.of(world, player)
    return min(
        people,
        key=lambda seat: (
            floors.of(world, seat) != floor,
            gap_between(bodies[seat], bodies[player]),
        ),
    )


def tactic_of(world: World, seat: int) -> str:
    return world.catalog[ROLES][state_of(world).party.heroes[seat].role].tactic


def is_tank(world: World, seat: int) -> bool:
    return tactic_of(world, seat) == "lead"


def leader_on(world: World, floor: int) -> int:
    """The hero who goes first on a floor: the tank, if there is one."""
    return min(floors.heroes_on(world, floor), key=lambda seat: not is_tank(world, seat))


def is_in_lair(world: World, floor: int) -> bool:
    lair, bodies = floors.lair_of(world, floor), world.bodies.at
    return any(lair.holds(bodies[one].x, bodies[one].y) for one in floors.heroes_on(world, floor))


def place_to_gather(sight: Sight, floor: int, leash: int) -> Vector | None:
    """A leader fetches those who lag, and waits for the fallen, the busy and the hurt.

    It does not wait for those who are on the land during a raid.
    """
    world, state, bodies = sight.world, state_of(sight.world), sight.world.bodies.at
    last = max((bodies[seat] for seat in floors.heroes_on(world, floor)), key=sight.gap_to)
    if sight.gap_to(last) > leash:
        return last.x, last.y
    has_healer = any(tactic_of(world, seat) == "heal" for seat in state.present)
    for seat in state.present:
        body, there = bodies[seat], floors.of(world, seat)
        is_hurt = has_healer and body.hp * 100 < body.max_hp * RESTED_PERCENT
        is_here = there == floor and body.traits & ALIVE
        is_coming = (there == floors.LAND and not state.assaults.raid) or not body.traits & ALIVE
        if is_coming or (is_here and (is_hurt or state.party.heroes[seat].menu)):
            return sight.at
    return None
