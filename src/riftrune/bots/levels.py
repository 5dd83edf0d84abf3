"""How well each level of bot plays."""

from typing import Final, Literal, NamedTuple

from riftrune.sim.rng import Rng
from riftrune.sim.units import FPS

BotLevel = Literal["beginner", "normal", "expert", "master"]

VARIANCE_PERCENT: Final = 20


class Skill(NamedTuple):
    reaction_ms: int
    accuracy_percent: int  # of attacks are aimed and ranged well
    combos: Literal["none", "simple", "all", "perfect"]
    crafting: Literal["no", "sometimes", "active", "optimal"]
    pause_percent: int  # after each move, of the time that the move took
    heed_percent: int  # of the attacks that it sees coming are answered
    cunning: bool  # leads its shots, punishes openings, minds edges and plays for them

    @property
    def reaction_frames(self) -> int:
        return (self.reaction_ms * FPS + 500) // 1000


# Weakest first.
SKILLS: Final[dict[BotLevel, Skill]] = {
    "beginner": Skill(600, 40, "none", "no", 350, 20, cunning=False),
    "normal": Skill(350, 65, "simple", "sometimes", 100, 50, cunning=False),
    "expert": Skill(150, 85, "all", "active", 35, 75, cunning=True),
    "master": Skill(80, 95, "perfect", "optimal", 0, 100, cunning=True),
}


def varied(rng: Rng, frames: int) -> int:
    """A timing as a hand keeps it: a little early or late."""
    return (frames * rng.between(100 - VARIANCE_PERCENT, 100 + VARIANCE_PERCENT) + 50) // 100
