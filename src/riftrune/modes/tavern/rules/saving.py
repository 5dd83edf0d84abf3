"""The parts of a saved run that are particular to the Tavern."""

from typing import Final

from riftrune.modes.coop.rules.saving import SaveSchema
from riftrune.modes.tavern.rules import migration
from riftrune.modes.tavern.rules.heroes import party
from riftrune.modes.tavern.rules.mode import empty_world
from riftrune.modes.tavern.rules.setup import TavernSetup
from riftrune.modes.tavern.rules.state import TavernState
from riftrune.sim.world import World


def _derive(world: World) -> None:
    for fighter in world.state.fighters:
        party.derive(world, fighter.index)


SCHEMA: Final = SaveSchema(
    TavernSetup,
    TavernState,
    empty_world,
    migration.migrate_setup,
    migration.migrate_run,
    _derive,
)
