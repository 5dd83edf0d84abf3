"""Who lives in town, and who is still to be rescued."""

from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.town.definitions import PEOPLE, Person
from riftrune.modes.tavern.rules.town.state import Rescued, town_of
from riftrune.sim.geometry import Vector
from riftrune.sim.world import World


def residents(world: World) -> list[Person]:
    rescued = town_of(world).rescued
    return [o for o in world.catalog[PEOPLE].values() if not o.is_captive or o.id in rescued]


def is_resident(world: World, person: str) -> bool:
    known = world.catalog[PEOPLE].get(person)
    return bool(known and (not known.is_captive or person in town_of(world).rescued))


def captives(world: World) -> list[str]:
    """The people whom a dungeon's cell may still hold."""
    return [person for person in world.catalog[PEOPLE] if not is_resident(world, person)]


def rescue(world: World, person: str) -> bool:
    """Move a captive into town. False if they live there already."""
    if person not in captives(world):
        return False
    town_of(world).rescued.append(person)
    world.emit(Rescued(person))
    return True


def stall_of(world: World, person: Person) -> Vector:
    return floors.from_tavern(world, person.at, 1)
