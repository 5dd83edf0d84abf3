"""The heroes whom this screen follows, and so the floors whose messages it shows."""

from collections.abc import Sequence

from riftrune.modes.tavern.rules import floors
from riftrune.presentation.hud.layout import Scene


def watched(scene: Scene) -> Sequence[int]:
    """The people at this screen, or everyone for a spectator."""
    return scene.layout.people or range(len(scene.style.looks))


def is_on_screen(scene: Scene, floor: int) -> bool:
    return any(floors.of(scene.world, player) == floor for player in watched(scene))
