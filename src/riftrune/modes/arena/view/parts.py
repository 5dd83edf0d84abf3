"""Lists the parts of the picture that a setup's optional rules need."""

from riftrune.modes.arena.rules.goals.goal import Goal
from riftrune.modes.arena.rules.state import ArenaSetup
from riftrune.modes.arena.view.chests import ChestsView
from riftrune.modes.arena.view.ghosts import GhostsView
from riftrune.modes.arena.view.goals.parts import goal_parts
from riftrune.modes.arena.view.handicaps import HandicapsView
from riftrune.modes.arena.view.spawn_markers import SpawnMarkers
from riftrune.modes.arena.view.variants.darkness import DarknessView
from riftrune.modes.arena.view.variants.field import VariantsField
from riftrune.modes.arena.view.variants.hud import VariantsHud
from riftrune.presentation.view_part import ViewPart


def view_parts(setup: ArenaSetup, goal: Goal) -> list[ViewPart]:
    """Later parts are drawn over earlier ones."""
    parts: list[ViewPart] = [SpawnMarkers()]
    # The arena's devices.

    # The goal.
    parts += goal_parts(goal)

    # Chests and ghosts.
    if setup.chests:
        parts.append(ChestsView())
    if setup.ghosts:
        parts.append(GhostsView())

    # Variants.
    if setup.variants or setup.drawn_variants:
        # Darkness lies beneath all the others, so that a goal or a chest still shines.
        parts = [DarknessView(), *parts, VariantsField(), VariantsHud()]
    if setup.comeback or any(setup.handicaps):
        parts.append(HandicapsView(setup))

    return parts
