"""Parses the text notation of the scores into notes, chords and drum beats.

Bars are separated by `|` and hold 16 steps, which are sixteenths. A note is a sign,
then `:steps` if it is longer than one step:

    F#5   a pitch                      O   the root of the bar's chord
    r     a rest                       o   that root, an octave up
    _     the last note, held on       x   that root, muted
    1-7   the chord's tones, counted upwards from its root

A drum bar is 16 characters, one per step, with `.` for a rest.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from riftrune.engine.audio.pcm import RATE

STEPS_PER_BAR = 16
# 170.01 BPM. With a whole number of frames per step, every layer is on one exact grid.
STEP_FRAMES = 4235

_LETTERS = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}


@dataclass(frozen=True)
class Note:
    step: int
    steps: int
    pitch: int
    muted: bool = False

    @property
    def bar(self) -> int:
        """The one that holds most of it: a note may come in ahead of its chord."""
        return (self.step + (self.steps - 1) // 2) // STEPS_PER_BAR


@dataclass(frozen=True)
class Chord:
    root: int
    minor: bool

    def tones_from(self, lowest: int) -> list[int]:
        """The chord's pitches at and above `lowest`, over three octaves."""
        intervals = (0, 3 if self.minor else 4, 7)
        return [p for p in range(lowest, lowest + 36) if (p - self.root) % 12 in intervals]

    def root_from(self, lowest: int) -> int:
        return lowest + (self.root - lowest) % 12


def step_frames_at(beats_per_minute: int) -> int:
    return round(60 * RATE / (4 * beats_per_minute))


def _pitch_class(name: str) -> int:
    return _LETTERS[name[0]] + name.count("#")


def pitch(name: str) -> int:
    """The MIDI number of a name such as `F#5`."""
    return _pitch_class(name) + 12 * (int(name[-1]) + 1)


def hz(note: int | str) -> float:
    return float(440 * 2 ** (((pitch(note) if isinstance(note, str) else note) - 69) / 12))


def bars(text: str) -> list[str]:
    return [bar.strip() for bar in text.split("|") if bar.strip()]


def read_chords(text: str) -> list[Chord]:
    return [Chord(_pitch_class(name), name.endswith("m")) for name in bars(text)]


def read_notes(text: str, chords: Sequence[Chord], lowest_root: str = "E2") -> list[Note]:
    """Read a part. One that is shorter than the chords repeats until they end."""
    written = bars(text)
    notes: list[Note] = []
    for number, chord in enumerate(chords):
        bar = written[number % len(written)]
        root = chord.root_from(pitch(lowest_root))
        relative = {"O": root, "x": root, "o": root + 12}
        relative |= {str(count): tone for count, tone in enumerate(chord.tones_from(root), 1)}
        step = number * STEPS_PER_BAR
        for token in bar.split():
            sign, _, length = token.partition(":")
            steps = int(length or 1)
            if sign == "_":
                notes[-1] = replace(notes[-1], steps=notes[-1].steps + steps)
            elif sign != "r":
                notes.append(Note(step, steps, relative.get(sign) or pitch(sign), sign == "x"))
            step += steps
        _check_length(number, bar, step - number * STEPS_PER_BAR)
    return notes


def read_beats(text: str) -> Iterator[tuple[int, str]]:
    """Yield the step and the character of each drum stroke."""
    for number, bar in enumerate(bars(text)):
        _check_length(number, bar, len(bar))
        for step, sign in enumerate(bar, number * STEPS_PER_BAR):
            if sign != ".":
                yield step, sign


def _check_length(number: int, bar: str, steps: int) -> None:
    if steps != STEPS_PER_BAR:
        raise ValueError(f"bar {number + 1} has {steps} steps, not {STEPS_PER_BAR}: {bar}")
