"""A run as plain data, to be stored and resumed."""

from typing import Final

from riftrune.modes.coop import saving
from riftrune.modes.survival import build, waves
from riftrune.modes.survival.rules import empty_world, survival_of
from riftrune.modes.survival.setup import SurvivalSetup
from riftrune.sim.catalog import Catalog
from riftrune.sim.plain import Plain
from riftrune.sim.world import World

VERSION: Final = 1


def to_plain(world: World) -> Plain:
    return saving.to_plain(world, survival_of(world).setup, VERSION)


def from_plain(catalog: Catalog, data: object) -> World:
    """Raises ValueError, with the reason, for anything that `to_plain` could not have made."""
    world, is_same_content = saving.from_plain(catalog, data, VERSION, SurvivalSetup, empty_world)
    mode = survival_of(world)
    for player in range(len(mode.setup.entrants)):
        (build.derive if is_same_content else build.equip)(world, mode.state, player)
    world.state.horde_modifiers = waves.toughness(catalog, mode.state)
    if not is_same_content:
        waves.harden(world, mode.state)
    return world
