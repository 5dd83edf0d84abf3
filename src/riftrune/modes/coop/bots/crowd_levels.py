"""How well each level of bot plays against crowds, beyond its reaction, aim and motions."""

from typing import Final, NamedTuple

from riftrune.bots.levels import BotLevel
from riftrune.sim.rng import Rng


class CrowdLevel(NamedTuple):
    decision_frames: int  # from one look at the crowd to the next
    heed_percent: int  # of the marks and shots are noticed
    hop_error_frames: int  # early or late, at most
    spell_pause_frames: int  # after each cast
    card_whim: int  # how far a liking for a card strays from its worth


TEMPERS: Final[dict[BotLevel, CrowdLevel]] = {
    "beginner": CrowdLevel(24, 60, 9, 0, 100),
    "normal": CrowdLevel(14, 85, 6, 90, 50),
    "expert": CrowdLevel(8, 95, 4, 30, 20),
    "master": CrowdLevel(5, 100, 0, 0, 1),
}


def whim(seed: int, subject: int, span: int) -> int:
    """From 0 to below `span`, and the same whenever it is asked: a bot need not remember it."""
    return Rng(seed + subject).draw() % span
