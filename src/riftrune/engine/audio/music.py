"""Plays the looping layers. All read at one frame counter, so they cannot drift apart."""

from collections.abc import Mapping

import numpy as np

from riftrune.engine.audio.commands import MusicMix, clamp
from riftrune.engine.audio.dynamics import Fader
from riftrune.engine.audio.pcm import FULL_SCALE, Block, Clip, frames

FADE_SECONDS = 0.5

_DUCK_FRAMES = frames(0.09)
_DUCKED_GAIN = 0.2
# A low-pass that is 6 dB down at 600 Hz: music through a wall.
_LOW_PASS = (np.hanning(81) / np.hanning(81).sum()).astype(np.float32)


def _looped(clip: Clip, position: int, count: int) -> Block:
    start = position % clip.shape[1]
    part = clip[:, start : start + count]
    if part.shape[1] < count:
        part = clip.take(np.arange(start, start + count), axis=1, mode="wrap")
    return part * np.float32(1 / FULL_SCALE)


class Music:
    def __init__(self, mix_type: type[MusicMix], clips: Mapping[str, Clip]) -> None:
        self.mood = mix_type()
        self._clips = clips
        self._position = 0
        names = (n for n in mix_type.__struct_fields__ if n not in MusicMix.__struct_fields__)
        self._layers = {name: Fader(FADE_SECONDS) for name in names}
        self._position_before_cue = 0
        self._before_cue = Fader(FADE_SECONDS)
        self._muffle = Fader(0.2)
        self._filter_history = np.zeros((2, len(_LOW_PASS) - 1), np.float32)
        self._duck_frames_left = 0
        self._duck = Fader(0.03, 1.0)

    def cue(self, seconds_to_first_bar: float) -> None:
        self._position_before_cue, self._position = self._position, -frames(seconds_to_first_bar)
        self._before_cue.level = 1.0

    def duck(self) -> None:
        self._duck_frames_left = _DUCK_FRAMES

    def render(self, count: int) -> Block:
        block = self._muffled(self._layered(count))
        block *= self._duck.towards(_DUCKED_GAIN if self._duck_frames_left > 0 else 1.0, count)
        self._duck_frames_left -= count
        return block

    def _layered(self, count: int) -> Block:
        block = np.zeros((2, count), np.float32)
        crossfading = self._before_cue.level > 0
        old_weight = self._before_cue.towards(0.0, count)
        for name, fader in self._layers.items():
            target = clamp(getattr(self.mood, name), 0, 1)
            # A layer that is still being rendered fades in when it arrives.
            if (clip := self._clips.get(name)) is None or target == fader.level == 0:
                continue
            part = _looped(clip, self._position, count)
            if crossfading:
                part += (_looped(clip, self._position_before_cue, count) - part) * old_weight
            block += part * fader.towards(target, count)
        self._position += count
        self._position_before_cue += count
        return block

    def _muffled(self, block: Block) -> Block:
        history = np.concatenate([self._filter_history, block], axis=1)
        self._filter_history = history[:, 1 - len(_LOW_PASS) :]
        if self.mood.muffled or self._muffle.level > 0:
            dull = 0.6 * np.stack([np.convolve(side, _LOW_PASS, "valid") for side in history])
            block += (dull - block) * self._muffle.towards(float(self.mood.muffled), block.shape[1])
        return block
