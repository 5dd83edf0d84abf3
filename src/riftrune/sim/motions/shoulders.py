"""Tells a tap of a shoulder button from a mode."""

from enum import Enum, auto
from typing import Final

from riftrune.sim import buttons
from riftrune.sim.state import InputState

MODE_FRAMES: Final = 12
CHORD_FRAMES: Final = 5
MODE_B_GRACE_FRAMES: Final = 6


class Tap(Enum):
    NEAREST = auto()
    CLOCKWISE = auto()
    COUNTERCLOCKWISE = auto()


def read_shoulders(input_state: InputState, bits: int) -> Tap | None:
    """Update the mode, and return the tap that ended on this frame, if any."""
    down = bits & buttons.SHOULDERS
    if input_state.mode == "B":
        input_state.grace_frames = 0 if down == buttons.SHOULDERS else input_state.grace_frames + 1
        if input_state.grace_frames <= MODE_B_GRACE_FRAMES:
            down = buttons.SHOULDERS
        else:
            input_state.grace_frames = 0

    was_left, was_right = input_state.left_frames, input_state.right_frames
    left = input_state.left_frames = was_left + 1 if down & buttons.L else 0
    right = input_state.right_frames = was_right + 1 if down & buttons.R else 0
    input_state.mode = mode_of(left >= MODE_FRAMES, right >= MODE_FRAMES)
    shorter = left if left < right else right
    if shorter == 1 and abs(left - right) <= CHORD_FRAMES:
        input_state.chord = True

    tap = None
    if input_state.chord:
        tap = None if down else Tap.NEAREST
    elif not (input_state.mode and bits & buttons.NO_SWITCH_IN_MODE):
        if not right and 0 < was_right < MODE_FRAMES:
            tap = Tap.CLOCKWISE
        elif not left and 0 < was_left < MODE_FRAMES:
            tap = Tap.COUNTERCLOCKWISE
    if input_state.tap_spent or (input_state.finish and len(input_state.strokes) > 1):
        tap = None
    if not down or (input_state.mode and not 0 < shorter < MODE_FRAMES):
        input_state.chord = input_state.tap_spent = False
    return tap


def mode_of(left: bool, right: bool) -> str:
    return ("", "R", "L", "B")[2 * left + right]
