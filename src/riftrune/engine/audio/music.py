"""Plays the music: the looping layers of one piece at a time, and changes of piece on the bar."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, Protocol

import numpy as np

from riftrune.engine.audio.commands import MusicMix, clamp
from riftrune.engine.audio.fader import Fader
from riftrune.engine.audio.pcm import FULL_SCALE, Block, Clip, frames

FADE_SECONDS = 0.5
_ATTACK_SECONDS = 0.02  # of what enters on a bar, so that its first beat is heard
# The game and the sound card keep different clocks. A change that is this late is still on the bar.
_LATE_FRAMES = frames(0.1)

_DUCK_FRAMES = frames(0.09)
_DUCKED_GAIN = 0.2
# A low-pass that is 6 dB down at 600 Hz: music through a wall.
_LOW_PASS = (np.hanning(81) / np.hanning(81).sum()).astype(np.float32)


class Stream(Protocol):
    def read(self, position: int, count: int) -> Block:
        """`count` frames of the endless loop."""


class Piece(NamedTuple):
    bar_frames: int
    bars: int
    layers: Mapping[str, Clip | Stream]


def stinger_of(piece: str) -> str:
    """The name of the clip that ends a piece."""
    return f"{piece}_stinger" if piece else "stinger"


def _looped(loop: Clip | Stream, position: int, count: int) -> Block:
    if not isinstance(loop, np.ndarray):
        return loop.read(position, count)
    start = position % loop.shape[1]
    part = loop[:, start : start + count]
    if part.shape[1] < count:
        part = loop.take(np.arange(start, start + count), axis=1, mode="wrap")
    return part * np.float32(1 / FULL_SCALE)


class _Deck:
    """A piece in play. Its layers all read one frame counter, which is negative after a cue."""

    def __init__(self, name: str, piece: Piece, position: int, levels: Mapping[str, float]) -> None:
        self.name, self.piece, self.position = name, piece, position
        self.targets = dict(levels)
        self.faders = {layer: Fader(FADE_SECONDS, level) for layer, level in levels.items()}
        self.gain = Fader(FADE_SECONDS)

    @property
    def is_silent(self) -> bool:
        return not any(fader.level for fader in self.faders.values())

    def render(self, count: int, gain: float, is_on_bar: bool) -> Block:
        block = np.zeros((2, count), np.float32)
        for layer, fader in self.faders.items():
            target = self.targets[layer]
            # A layer that is still being rendered fades in when it arrives.
            if target == fader.level == 0 or (loop := self.piece.layers.get(layer)) is None:
                continue
            fader.seconds = _ATTACK_SECONDS if is_on_bar and target > fader.level else FADE_SECONDS
            block += _looped(loop, self.position, count) * fader.towards(target, count)
        self.position += count
        return block * self.gain.towards(gain, count)


class Music:
    """Until the piece that is due is ready, the one before it plays on with the layers due."""

    def __init__(
        self, mix_type: type[MusicMix], own: Piece, find_piece: Callable[[str], Piece | None]
    ) -> None:
        self._mood = mix_type()
        self._layers = [
            n for n in mix_type.__struct_fields__ if n not in MusicMix.__struct_fields__
        ]
        self._own, self._find_piece = own, find_piece
        self._turn = 0  # counts through the playlist
        self._deck = _Deck("", own, 0, self._levels())
        self._deck.gain.level = 1.0
        self._fading: list[_Deck] = []
        self._muffle = Fader(0.2)
        self._filter_history = np.zeros((2, len(_LOW_PASS) - 1), np.float32)
        self._duck_frames_left = 0
        self._duck = Fader(0.03, 1.0)

    @property
    def mood(self) -> MusicMix:
        return self._mood

    @mood.setter
    def mood(self, mood: MusicMix) -> None:
        if mood.playlist != self._mood.playlist:
            self._turn = 0
        self._mood = mood

    @property
    def piece(self) -> str:
        return self._deck.name

    @property
    def wanted_pieces(self) -> list[str]:
        """Those that play or soon will, the most urgent first. Another thread may ask."""
        names = self.piece, self._listed(0), self._listed(1), self._mood.upcoming
        return [name for name in dict.fromkeys(names) if name]

    def cue(self, seconds_to_first_bar: float) -> None:
        self._change(self.piece, self._deck.piece, -frames(seconds_to_first_bar))

    def duck(self) -> None:
        self._duck_frames_left = _DUCK_FRAMES

    def render(self, count: int) -> Block:
        block, done = np.zeros((2, count), np.float32), 0
        while done < count:
            self._follow_mood()
            to_next_bar = -self._deck.position % self._deck.piece.bar_frames
            size = min(count - done, to_next_bar or self._deck.piece.bar_frames)
            part = block[:, done : done + size]
            part += self._deck.render(size, 1.0, self._mood.on_bar)
            for deck in self._fading:
                part += deck.render(size, 0.0, False)
            self._fading = [deck for deck in self._fading if deck.gain.level]
            done += size
        block = self._muffled(block)
        block *= self._duck.towards(_DUCKED_GAIN if self._duck_frames_left > 0 else 1.0, count)
        self._duck_frames_left -= count
        return block

    def _levels(self) -> dict[str, float]:
        return {layer: clamp(getattr(self._mood, layer), 0, 1) for layer in self._layers}

    def _listed(self, ahead: int) -> str:
        playlist = self._mood.playlist
        return playlist[(self._turn + ahead) % len(playlist)]

    def _follow_mood(self) -> None:
        deck, mood = self._deck, self._mood
        bar, into_bar = divmod(deck.position, deck.piece.bar_frames)
        passes, bar_of_pass = divmod(bar, deck.piece.bars)
        if into_bar == bar_of_pass == 0 and passes >= mood.passes and deck.name == self._listed(0):
            self._turn += 1
        due, is_counting_in = self._listed(0), deck.position < 0
        may_change = due != deck.name and (not into_bar or is_counting_in or deck.is_silent)
        if may_change and (piece := self._find_piece(due) if due else self._own):
            self._change(due, piece, min(deck.position, 0))
            if not (is_counting_in or deck.is_silent):
                self._deck = _Deck(due, piece, 0, self._levels())
                self._deck.gain.seconds = _ATTACK_SECONDS
        if not mood.on_bar or into_bar < _LATE_FRAMES or self._deck.is_silent:
            self._deck.targets = self._levels()

    def _change(self, name: str, piece: Piece, position: int) -> None:
        """Crossfade to a piece at a position, with the layers as loud as they are."""
        old = self._deck
        levels = {layer: fader.level for layer, fader in old.faders.items()}
        self._deck = _Deck(name, piece, position, levels)
        self._deck.targets = old.targets
        if old.is_silent:
            self._deck.gain.level = 1.0
        elif old.gain.level:
            old.gain.seconds = FADE_SECONDS
            self._fading.append(old)

    def _muffled(self, block: Block) -> Block:
        history = np.concatenate([self._filter_history, block], axis=1)
        self._filter_history = history[:, 1 - len(_LOW_PASS) :]
        if self.mood.muffled or self._muffle.level > 0:
            dull = 0.6 * np.stack([np.convolve(side, _LOW_PASS, "valid") for side in history])
            block += (dull - block) * self._muffle.towards(float(self.mood.muffled), block.shape[1])
        return block
