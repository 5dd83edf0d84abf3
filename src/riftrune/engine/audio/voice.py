"""One sound effect while it plays."""

import numpy as np

from riftrune.engine.audio.dynamics import Fader
from riftrune.engine.audio.pcm import FULL_SCALE, Block, Clip, side_gains

# Short of the full width: a sound in one ear only is tiring on headphones.
_PAN_WIDTH = 0.75


class Voice:
    def __init__(
        self, name: str, clip: Clip, gain: float = 1.0, pan: float = 0.0, semitones: float = 0.0
    ) -> None:
        self.name = name
        self.stopping = False
        self._clip = clip
        self._gain = gain
        self._side_gains = side_gains(pan * _PAN_WIDTH) * (gain / FULL_SCALE)
        self._speed = float(2 ** (semitones / 12))
        self._position = 0.0
        self._fader = Fader(0.008, 1.0)

    @property
    def finished(self) -> bool:
        return self._position >= self._clip.shape[1] - 1 or self._fader.level == 0

    @property
    def importance(self) -> float:
        """Loud and fresh sounds matter; the tails of quiet ones will not be missed."""
        return float(self._gain * (1 - self._position / self._clip.shape[1]) ** 2)

    def render(self, count: int) -> Block:
        places = self._position + self._speed * np.arange(count)
        self._position += self._speed * count
        whole = places.astype(np.intp)
        # Clips end at zero, so reading past the end gives silence.
        here = self._clip.take(whole, axis=1, mode="clip").astype(np.float32)
        following = self._clip.take(whole + 1, axis=1, mode="clip")
        block: Block = here + (following - here) * (places - whole).astype(np.float32)
        block *= self._side_gains * self._fader.towards(0.0 if self.stopping else 1.0, count)
        return block
