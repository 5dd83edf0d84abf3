"""Renders parsed notes into looping tracks, and adds echo and reverb.

Whatever sounds past the end of the loop, be it a note, an echo or a room, is added to its start.
So a layer is exactly one period of an endless performance, and has no seam.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from riftrune.engine.audio.pcm import RATE, amplitude, side_gains
from riftrune.presentation.sound.synth import dsp, instruments
from riftrune.presentation.sound.synth.dsp import Wave
from riftrune.presentation.sound.synth.notation import (
    STEP_FRAMES,
    STEPS_PER_BAR,
    Chord,
    Note,
    pitch,
    read_beats,
    read_notes,
)

BARS = 32
LOOP_FRAMES = BARS * STEPS_PER_BAR * STEP_FRAMES

# Repeated notes rotate through this many performances, or they would sound like a machine gun.
TAKES = 3

Part = Iterable[tuple[int, Wave]]
"""Sounds, each with the step on which it starts."""
Voice = Callable[[int, float, int], Wave]
"""An instrument that takes a pitch, a length in seconds and a take."""


def voicing(chord: Chord, lowest: str, voices: int) -> tuple[int, ...]:
    """The inversion just above `lowest`, so each voice moves as little as it can."""
    return tuple(chord.tones_from(pitch(lowest))[:voices])


def kit(beats: Iterable[tuple[int, str]]) -> Part:
    return ((step, instruments.drum_stroke(sign, step % TAKES)) for step, sign in beats)


@dataclass(frozen=True)
class Studio:
    """The tempo and the length that the tracks of one piece share."""

    step_frames: int = STEP_FRAMES
    bars: int = BARS

    @property
    def bar_frames(self) -> int:
        return STEPS_PER_BAR * self.step_frames

    @property
    def frames(self) -> int:
        return self.bars * self.bar_frames

    def seconds_of(self, steps: int) -> float:
        return steps * self.step_frames / RATE

    def _add_wrapped(self, loop: Wave, start: int, wave: Wave) -> None:
        room = self.frames - start
        loop[:, start : start + wave.shape[-1]] += wave[..., :room]
        if wave.shape[-1] > room:
            self._add_wrapped(loop, 0, wave[..., room:])

    def track(self, part: Part, lufs: float, pan: float = 0.0) -> Wave:
        """Lay out a part, at a loudness that is measured where it plays and not over its rests."""
        loop = np.zeros((2, self.frames), np.float32)
        for step, wave in part:
            self._add_wrapped(loop, step * self.step_frames, wave)
        loop *= side_gains(pan)
        bars = dsp.weighted_power(loop).reshape(self.bars, -1).mean(axis=1)
        loop *= amplitude(lufs) / float(bars[bars > bars.max() / 10].mean()) ** 0.5
        return loop

    def in_room(self, loop: Wave, seconds: float, wet: float) -> Wave:
        wrapped = np.zeros_like(loop)
        # Four bars at a time, which needs an eighth of the working memory.
        span = 4 * self.bar_frames
        for start in range(0, self.frames, span):
            self._add_wrapped(
                wrapped, start, dsp.reverb(loop[:, start : start + span], seconds, wet)
            )
        return wrapped

    def echoed(self, loop: Wave, steps: int, level: float) -> Wave:
        """Repeats that are in time, and alternate between the sides."""
        centre, wet = loop.mean(axis=0), loop.copy()
        for repeat in range(1, 4):
            wet[repeat % 2] += level**repeat * np.roll(centre, repeat * steps * self.step_frames)
        return wet

    def room_for_drums(self, beats: str) -> Wave:
        """A gain that dips under each kick and snare, as a side-chained compressor would."""
        dips = np.zeros((1, self.frames), np.float32)
        dip = dsp.fade(np.ones(self.step_frames), 0.003, 0.07)
        for step, sign in read_beats(beats):
            if sign in "KS":
                self._add_wrapped(
                    dips, step * self.step_frames, dip * (0.6 if sign == "K" else 0.35)
                )
        return 1 - dips

    def held_chords(self, chords: Sequence[Chord]) -> Iterator[tuple[int, Chord, float]]:
        step = 0
        for chord, run in groupby(chords):
            steps = STEPS_PER_BAR * len(list(run))
            yield step, chord, self.seconds_of(steps)
            step += steps

    def lead(
        self, notes: Iterable[Note], take: int, voice: Voice = instruments.lead_guitar
    ) -> Part:
        return ((note.step, voice(note.pitch, self.seconds_of(note.steps), take)) for note in notes)

    def rhythm(self, notes: Iterable[Note], player: int) -> Part:
        for note in notes:
            take = player * TAKES + (note.step % TAKES if note.muted else 0)
            chord = instruments.power_chord(
                note.pitch, self.seconds_of(note.steps), note.muted, take
            )
            yield note.step, dsp.after(0.004 * player, chord)

    def band(
        self,
        chords: Sequence[Chord],
        bass: str,
        guitars: str,
        beats: str,
        cymbals: str,
        lowest_string: str = "E2",
    ) -> Wave:
        """The rhythm section, from its four parts."""
        low, dips = read_notes(bass, chords, "E1"), self.room_for_drums(beats)
        strings = (
            self.track(
                ((n.step, instruments.bass(n.pitch, self.seconds_of(n.steps))) for n in low), -23.5
            )
            * dips
        )
        for player, pan in enumerate((-0.85, 0.85)):
            strings += self.track(
                self.rhythm(read_notes(guitars, chords, lowest_string), player), -28, pan
            ) * (0.5 + 0.5 * dips)
        drum_kit = self.track(kit(read_beats(beats)), -23.5)
        drum_kit += self.track(kit(read_beats(cymbals)), -32)
        return strings + self.in_room(drum_kit, 0.5, 0.3)
