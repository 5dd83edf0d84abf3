"""What is counted of one player in a Survival run, for the challenges and for their pay."""

from msgspec import field

from riftrune.sim.state import Record


class FeatTally(Record):
    counts: dict[str, int] = field(default_factory=dict)  # by feat, as in "casts.spell.meteor"
    # The frames of the run that others played without them.
    absent_frames: int = 0
    idle_frames: int = 0
    steering: int = 0  # the directions and the aim of their last input
    # For so many more frames they count as steering, and as helping.
    steering_frames: int = 0
    helping_frames: int = 0
    unhurt_frames: int = 0
    is_flawless: bool = False  # unhurt since the last boss appeared
    perfects_in_row: int = 0
