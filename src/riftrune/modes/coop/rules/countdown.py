"""The seconds before a run, in which nobody can act."""

from collections.abc import Sequence
from typing import Final

from riftrune.modes.coop.rules.events import CountdownTicked
from riftrune.sim.state import InputState
from riftrune.sim.units import FPS
from riftrune.sim.world import World

COUNTDOWN_FRAMES: Final = 3 * FPS


def is_counting(world: World, inputs: Sequence[int], frames: int, is_skipped: bool) -> bool:
    """One frame of it, after so many. A button held through it is no press afterwards."""
    left = COUNTDOWN_FRAMES - frames
    if left % FPS == 0 and not is_skipped:
        world.emit(CountdownTicked(left // FPS))
    if left <= 0:
        return False
    for fighter, bits in zip(world.state.fighters, inputs, strict=True):
        fighter.input_state = InputState(bits)
    return True
