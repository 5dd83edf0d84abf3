"""The parts of a saved run that are particular to Survival."""

from typing import Final

from riftrune.modes.coop.rules.saving import SaveSchema
from riftrune.modes.survival.rules import build, migration, waves
from riftrune.modes.survival.rules.mode import empty_world, survival_of
from riftrune.modes.survival.rules.setup import SurvivalSetup
from riftrune.modes.survival.rules.state import SurvivalState
from riftrune.sim.world import World


def _derive(world: World) -> None:
    state = survival_of(world).state
    for player in range(len(state.survivors)):
        build.derive(world, state, player)
    world.state.horde_modifiers = waves.toughness(world.catalog, state)


SCHEMA: Final = SaveSchema(
    SurvivalSetup,
    SurvivalState,
    empty_world,
    migration.migrate_setup,
    migration.migrate_run,
    _derive,
)
