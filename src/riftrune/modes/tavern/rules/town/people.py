"""Who lives in town, and who is still to be rescued."""

from riftrune.modes.tavern.rules.town.definitions import PEOPLE
from riftrune.modes.tavern.rules.town.state import Rescued, town_of
from riftrune.sim.world import World


def captives(world: World) -> list[str]:
    """The people whom a dungeon's cell may still hold."""
    rescued = town_of(world).rescued
    return [o.id for o in world.catalog[PEOPLE].values() if o.is_captive and o.id not in rescued]


def rescue(world: World, person: str) -> bool:
    """Move a captive into town. False if they live there already."""
    if person not in captives(world):
        return False
    town_of(world).rescued.append(person)
    world.emit(Rescued(person))
    return True
