"""A run as plain data, to be stored and resumed."""

from typing import Final

from riftrune.modes.coop import saving
from riftrune.modes.tavern.heroes import band
from riftrune.modes.tavern.rules import empty_world, tavern_of
from riftrune.modes.tavern.setup import TavernSetup
from riftrune.sim import sources
from riftrune.sim.catalog import Catalog
from riftrune.sim.plain import Plain
from riftrune.sim.world import World

VERSION: Final = 1


def to_plain(world: World) -> Plain:
    return saving.to_plain(world, tavern_of(world).setup, VERSION)


def from_plain(catalog: Catalog, data: object) -> World:
    """Raises ValueError, with the reason, for anything that `to_plain` could not have made."""
    world, is_same_content = saving.from_plain(catalog, data, VERSION, TavernSetup, empty_world)
    for player, seat in enumerate(tavern_of(world).state.seats):
        band.derive(world, player)
        if seat.is_present and not is_same_content:
            sources.refresh(world, player)
    return world
