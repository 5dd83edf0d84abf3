"""A run as plain data, to be stored and resumed."""

from typing import Final

from riftrune.modes.coop.rules import saving
from riftrune.modes.survival.rules import build, migration, waves
from riftrune.modes.survival.rules.mode import empty_world, survival_of
from riftrune.modes.survival.rules.setup import SurvivalSetup
from riftrune.modes.survival.rules.state import SurvivalState
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.serialization import Plain
from riftrune.sim.world import World

VERSION: Final = 1


def to_plain(world: World) -> Plain:
    return saving.to_plain(world, survival_of(world).setup, VERSION)


def load(catalog: Catalog, data: object) -> saving.LoadedRun:
    """Raises as `saving.load` does."""
    return saving.load(catalog, data, _SCHEMA)


def _derive(world: World) -> None:
    state = survival_of(world).state
    for player in range(len(state.survivors)):
        build.derive(world, state, player)
    world.state.horde_modifiers = waves.toughness(world.catalog, state)


_SCHEMA: Final = saving.SaveSchema(
    VERSION,
    SurvivalSetup,
    SurvivalState,
    empty_world,
    migration.migrate_setup,
    migration.migrate_run,
    _derive,
)
