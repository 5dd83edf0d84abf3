"""Training, as crash reports see it."""

from typing import Final

from riftrune.match import mode_specs
from riftrune.modes.training.rules.mode import Aids, Lab, lab_of
from riftrune.modes.versus.rules.rounds import new_world
from riftrune.modes.versus.rules.state import VersusSetup
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.world import World


def _empty_world(catalog: Catalog, setup: VersusSetup, aids: mode_specs.Aids) -> World:
    world = new_world(catalog, Lab(setup))
    lab_of(world).aids = Aids(*map(tuple, aids))
    return world


SPEC: Final = mode_specs.PracticeSpec(
    stage="lab",
    setup_type=VersusSetup,
    rules_type=Lab,
    empty_world=_empty_world,
    aids_of=lambda world: lab_of(world).aids,
)
