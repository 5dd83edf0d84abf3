"""A theme of the Arena as its parts. Each has 32 bars on the grid of `score.py`, in any key."""

from dataclasses import dataclass
from functools import cached_property
from types import ModuleType
from typing import Final

from riftrune.presentation.sound.synth import chase_score, score, titan_score
from riftrune.presentation.sound.synth.notation import Chord, Note, read_chords, read_notes


@dataclass(frozen=True)
class Theme:
    scale: str
    chord_names: str
    arpeggio: str
    lead: str
    rhythm_guitar: str
    bass: str
    drums: str
    cymbals: str
    solo: str
    sweeps: str
    double_kick: str
    shaker: str
    orchestra_hits: str

    @cached_property
    def chords(self) -> list[Chord]:
        return read_chords(self.chord_names)

    def notes(self, part: str, lowest_root: str = "E2") -> list[Note]:
        return read_notes(part, self.chords, lowest_root)


def _theme_in(parts: ModuleType) -> Theme:
    return Theme(
        *(parts.SCALE, parts.CHORDS, parts.CLEAN_ARPEGGIO, parts.LEAD, parts.RHYTHM_GUITAR),
        *(parts.BASS, parts.BREAK, parts.CYMBALS, parts.SOLO, parts.SWEEPS),
        *(parts.DOUBLE_KICK, parts.SHAKER, parts.ORCHESTRA_HITS),
    )


MAIN: Final = _theme_in(score)
OTHERS: Final = {"chase": _theme_in(chase_score), "titan": _theme_in(titan_score)}
