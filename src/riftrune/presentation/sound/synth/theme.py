"""A theme as its parts, which `arrangement` turns into layers. `notation` explains the signs."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from riftrune.presentation.sound.synth.notation import (
    STEP_FRAMES,
    Chord,
    Note,
    read_chords,
    read_notes,
)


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
    # Without these, it has no layer `menu`, `march` or `maze`.
    ballad: str = ""
    war_drums: str = ""
    pulse: str = ""
    horns: str = ""
    clock: str = ""
    tiptoe: str = ""
    footsteps: str = ""

    step_frames: int = STEP_FRAMES
    lowest_string: str = "E2"  # of the rhythm guitars
    lead_voice: Literal["guitar", "synth"] = "guitar"
    ballad_voice: Literal["bell", "whistle"] = "bell"

    @cached_property
    def chords(self) -> list[Chord]:
        return read_chords(self.chord_names)

    def notes(self, part: str, lowest_root: str = "E2") -> list[Note]:
        return read_notes(part, self.chords, lowest_root)
