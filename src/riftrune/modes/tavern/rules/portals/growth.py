"""A portal that is left standing grows."""

from typing import Final

from riftrune.modes.tavern.rules.events import PortalEvent
from riftrune.modes.tavern.rules.state import Portal
from riftrune.sim.world import World

MOST_GROWTH: Final = 3


class PortalGrew(PortalEvent, frozen=True):
    growth: int


def grow(world: World, portal: Portal) -> None:
    if portal.growth < MOST_GROWTH:
        portal.growth += 1
        world.emit(PortalGrew(portal.floor, portal.at, portal.growth))
