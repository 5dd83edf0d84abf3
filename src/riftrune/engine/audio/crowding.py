"""Holds the effects down when too many play at once."""

import math

import numpy as np

from riftrune.engine.audio.commands import Sound, clamp
from riftrune.engine.audio.fader import Fader
from riftrune.engine.audio.pcm import RATE, Block, amplitude, frames

_COMPRESSOR_FRAMES = frames(0.4)
_TREBLE_WEIGHT = 16  # with it, a difference of samples stands for the ear's 4 dB above 2 kHz

# The mix is crowded from this many requests a second, and fully at the second figure. A fight of
# four stays under the first. All that follows grows with the crowding, up to the values given.
_CROWDED_REQUESTS = 70, 200
_CROWDING_FRAMES = frames(2.0)
_CROWDED_GAP_SECONDS = 0.4  # between repeats of a sound that is no tune
_TUNE_WOBBLE_SEMITONES = 0.1
CROWDED_DUCKING_GAP_SECONDS = 1.0  # between any two sounds that duck the effects
_UNCROWDED_LUFS, CROWDED_LUFS = -6, -15  # the limit for all effects but warnings
_WARNING_DUCK_DB = -9
_WARNING_FRAMES = frames(0.6)


class Compressor:
    """Holds a sound that lasts under a loudness. A single loud hit passes."""

    def __init__(self) -> None:
        self._power = 0.0
        self._gain = 1.0

    def process(self, block: Block, lufs: float) -> Block:
        count = block.shape[1]
        plain, treble = (float(np.square(each).sum()) / count for each in (block, np.diff(block)))
        power = plain + min(_TREBLE_WEIGHT * treble, 1.5 * plain)
        self._power += (power - self._power) * -math.expm1(-count / _COMPRESSOR_FRAMES)
        most = amplitude(2 * lufs)
        before, self._gain = self._gain, (most / max(self._power, most)) ** 0.5
        return block * np.linspace(before, self._gain, count, dtype=np.float32)


class Crowding:
    """Keeps a great battle from turning into noise that hides the music and the warnings."""

    def __init__(self) -> None:
        self.share = 0.0  # from 0 to 1
        self._requests_a_second = 0.0
        self._warning_frames_left = 0
        self._duck = Fader(0.06, 1.0)
        self._compressor: Compressor | None = None

    def count_request(self) -> None:
        self._requests_a_second += RATE / _CROWDING_FRAMES

    def make_way(self) -> None:
        self._warning_frames_left = _WARNING_FRAMES

    def gap_seconds(self, sound: Sound) -> float:
        if sound.warns or sound.wobble_semitones <= _TUNE_WOBBLE_SEMITONES:
            return sound.gap_seconds
        return max(sound.gap_seconds, self.share * _CROWDED_GAP_SECONDS)

    def process(self, effects: Block) -> Block:
        count, (least, most) = effects.shape[1], _CROWDED_REQUESTS
        self._requests_a_second *= math.exp(-count / _CROWDING_FRAMES)
        self.share = clamp((self._requests_a_second - least) / (most - least), 0, 1)
        is_warning = self._warning_frames_left > 0
        self._warning_frames_left -= count
        if self.share and count:
            self._compressor = self._compressor or Compressor()
            lufs = _UNCROWDED_LUFS + self.share * (CROWDED_LUFS - _UNCROWDED_LUFS)
            effects = self._compressor.process(effects, lufs)
        else:
            self._compressor = None
        gain = amplitude(_WARNING_DUCK_DB * self.share * is_warning)
        return effects * self._duck.towards(gain, count)
