"""What is counted of one player in a Survival run, for the challenges and for their pay."""

from msgspec import field

from riftrune.modes.coop.rules.participation import Participation


class FeatTally(Participation):
    counts: dict[str, int] = field(default_factory=dict)  # by feat, as in "casts.spell.meteor"
    unhurt_frames: int = 0
    is_flawless: bool = False  # unhurt since the last boss appeared
    perfects_in_row: int = 0
