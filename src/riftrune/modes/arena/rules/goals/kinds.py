"""Finds the rules that a goal's data names."""

from typing import Final

from riftrune.modes.arena.rules.goals.ball import RiftBall
from riftrune.modes.arena.rules.goals.definition import GOALS, GoalKind
from riftrune.modes.arena.rules.goals.elimination import Elimination
from riftrune.modes.arena.rules.goals.goal import Goal
from riftrune.modes.arena.rules.goals.knockouts import Knockouts
from riftrune.modes.arena.rules.goals.rune import HoldTheRune
from riftrune.modes.arena.rules.goals.sumo import Sumo
from riftrune.modes.arena.rules.state import ArenaSetup
from riftrune.sim.definitions.catalog import Catalog

_KINDS: Final[dict[GoalKind, type[Goal]]] = {
    "elimination": Elimination,
    "knockouts": Knockouts,
    "sumo": Sumo,
    "rune": HoldTheRune,
    "ball": RiftBall,
}


def new_goal(catalog: Catalog, setup: ArenaSetup) -> Goal:
    definition = catalog[GOALS][setup.goal]
    return _KINDS[definition.rules](definition, setup)
