"""How much of a run a player took part in, which decides their share of its rewards.

A player takes part while they steer and help the party. The time in which only others do is idle.
How much damage they deal does not matter.
"""

from collections.abc import Sequence
from typing import Final

from riftrune.sim import buttons
from riftrune.sim.state import Record
from riftrune.sim.units import FPS, ONE

STEERING_FRAMES: Final = 5 * FPS  # for which a new direction counts
HELPING_FRAMES: Final = 15 * FPS  # for which a hit, a spell, a pickup or a revival counts
FULL_PART_PERCENT: Final = 60  # of the time; whoever takes part for so long gets everything
_STEERING: Final = (
    buttons.DIRECTIONS
    | buttons.DIRECTIONS << buttons.WALK_SHIFT
    | (buttons.AIM_STEPS - 1) << buttons.AIM_SHIFT
)


class Participation(Record):
    # The frames of the run that others played without them.
    absent_frames: int = 0
    idle_frames: int = 0
    steering: int = 0  # the directions and the aim of their last input
    # For so many more frames they count as steering, and as helping.
    steering_frames: int = 0
    helping_frames: int = 0


def count_absence(part: Participation, frames: int = 1) -> None:
    """A newcomer has time to find the fight."""
    part.absent_frames += frames
    part.steering_frames, part.helping_frames = STEERING_FRAMES, HELPING_FRAMES


def follow_input(part: Participation, bits: int, has_foes: bool, frames: int = 1) -> None:
    has_turned, part.steering = bits & _STEERING != part.steering, bits & _STEERING
    part.steering_frames = STEERING_FRAMES if has_turned else max(0, part.steering_frames - frames)
    part.helping_frames = max(0, part.helping_frames - frames) if has_foes else HELPING_FRAMES


def count_idling(present: Sequence[Participation], frames: int = 1) -> None:
    idle = [part for part in present if not (part.steering_frames and part.helping_frames)]
    for part in idle if len(idle) < len(present) else ():
        part.idle_frames += frames


def share_of(part: Participation, run_frames: int, since_arrival: bool = False) -> int:
    """The share of the run's rewards that a player gets, in fixed point."""
    active = max(0, run_frames - part.absent_frames - part.idle_frames)
    frames = active + part.idle_frames + (0 if since_arrival else part.absent_frames)
    return min(ONE, active * ONE * 100 // (frames * FULL_PART_PERCENT)) if frames else ONE
