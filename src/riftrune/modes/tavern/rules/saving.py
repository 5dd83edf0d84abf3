"""A run as plain data, to be stored and resumed."""

from typing import Final

from riftrune.modes.coop.rules import saving
from riftrune.modes.tavern.rules import migration
from riftrune.modes.tavern.rules.heroes import band
from riftrune.modes.tavern.rules.mode import empty_world, tavern_of
from riftrune.modes.tavern.rules.setup import TavernSetup
from riftrune.modes.tavern.rules.state import TavernState
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.serialization import Plain
from riftrune.sim.world import World

VERSION: Final = 1


def to_plain(world: World) -> Plain:
    return saving.to_plain(world, tavern_of(world).setup, VERSION)


def load(catalog: Catalog, data: object) -> saving.LoadedRun:
    """Raises as `saving.load` does."""
    return saving.load(catalog, data, _SCHEMA)


def _derive(world: World) -> None:
    for fighter in world.state.fighters:
        band.derive(world, fighter.index)


_SCHEMA: Final = saving.SaveSchema(
    VERSION,
    TavernSetup,
    TavernState,
    empty_world,
    migration.migrate_setup,
    migration.migrate_run,
    _derive,
)
