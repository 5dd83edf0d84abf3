"""Lists the parts of the picture that a setup's optional rules need."""

from riftrune.modes.arena.rules.goals.goal import Goal
from riftrune.modes.arena.rules.state import ArenaSetup
from riftrune.modes.arena.view.chests import ChestsView
from riftrune.modes.arena.view.ghosts import GhostsView
from riftrune.modes.arena.view.goals.parts import goal_parts
from riftrune.presentation.view_part import ViewPart


def view_parts(setup: ArenaSetup, goal: Goal) -> list[ViewPart]:
    """Later parts are drawn over earlier ones."""
    parts: list[ViewPart] = []
    # The arena's devices.

    # The goal.
    parts += goal_parts(goal)

    # Chests and ghosts.
    if setup.chests:
        parts.append(ChestsView())
    if setup.ghosts:
        parts.append(GhostsView())

    # Variants.

    return parts
