"""The profile's record for each character and depth, and the depths that its wins have opened."""

from typing import Final, NamedTuple

from riftrune.modes.coop.rewards import BEST_FEAT
from riftrune.modes.coop.rules.challenge_definitions import MAX_DEPTH
from riftrune.profile.career.goals import DEPTHS_WON_KEY
from riftrune.profile.progress import Progress

_WAVE: Final = "survival.record."  # and a depth, a dot and a character
_WINS: Final = "survival.wins"  # a set of the same
_CHOSEN: Final = "survival.depth"
_BOSSES_OF_FIRST_RELEASE: Final = 7  # it stored no wins, but whoever beat so many had won


class DepthRecord(NamedTuple):
    wave: int  # the furthest, or 0 without a run
    is_won: bool


def records_of(progress: Progress, character: str) -> list[DepthRecord]:
    """One for each depth, from 0."""
    keys, wins = (f"{depth}.{character}" for depth in range(MAX_DEPTH + 1)), progress.marks(_WINS)
    return [DepthRecord(progress.peak(_WAVE + key), key in wins) for key in keys]


def best_wave(progress: Progress, depth: int) -> int:
    """Of any character."""
    return max(progress.peaks(f"{_WAVE}{depth}.").values(), default=0)


def add_record(progress: Progress, character: str, depth: int, record: DepthRecord) -> None:
    progress.reach(f"{_WAVE}{depth}.{character}", record.wave)
    if record.is_won:
        progress.mark(_WINS, f"{depth}.{character}")
        progress.reach(DEPTHS_WON_KEY, depth + 1)


def deepest_open(progress: Progress) -> int:
    """A win with any character opens the next depth for all."""
    has_won_before = progress.peak(BEST_FEAT + "bosses") >= _BOSSES_OF_FIRST_RELEASE
    return min(MAX_DEPTH, max(progress.peak(DEPTHS_WON_KEY), int(has_won_before)))


def chosen_depth(progress: Progress) -> int:
    stored = progress.choice(_CHOSEN)
    return next((n for n in range(deepest_open(progress) + 1) if str(n) == stored), 0)


def choose_depth(progress: Progress, depth: int) -> None:
    progress.choose(_CHOSEN, str(depth))
