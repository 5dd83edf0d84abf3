"""A fader and a peak limiter, whose gains change smoothly to avoid clicks."""

import numpy as np

from riftrune.engine.audio.pcm import RATE, Block, amplitude

CEILING = amplitude(-1)
LOOKAHEAD_FRAMES = 64
_RECOVERY = 1 - np.exp(-LOOKAHEAD_FRAMES / (0.12 * RATE))
_SLOPE = np.arange(1, LOOKAHEAD_FRAMES + 1) / LOOKAHEAD_FRAMES


class Fader:
    """A gain that moves in a straight line, and takes `seconds` from 0 to 1."""

    def __init__(self, seconds: float, level: float = 0.0) -> None:
        self.level = level
        self._per_frame = 1 / (seconds * RATE)

    def towards(self, target: float, count: int) -> Block | float:
        """The gain for each of the next `count` frames, or one number if it stays put."""
        gap = target - self.level
        if gap == 0:
            return target
        travel = np.arange(1, count + 1, dtype=np.float32) * self._per_frame
        gains: Block = self.level + np.clip(gap, -travel, travel, dtype=np.float32)
        self.level = target if travel[-1] >= abs(gap) else float(gains[-1])
        return gains


class Limiter:
    """Holds any input under `CEILING`, by turning down just before a peak arrives.

    Sound is delayed by one chunk. Across a chunk the gain runs between two values that are both
    low enough for it, so no frame in between can be too loud.
    """

    def __init__(self) -> None:
        self._held = np.zeros((2, LOOKAHEAD_FRAMES), np.float32)
        self._gain = 1.0

    def process(self, block: Block) -> Block:
        """`block` must be a whole number of chunks of `LOOKAHEAD_FRAMES`."""
        sound = np.concatenate([self._held, block], axis=1)
        self._held = sound[:, -LOOKAHEAD_FRAMES:]
        peaks = np.abs(sound).reshape(2, -1, LOOKAHEAD_FRAMES).max(axis=(0, 2))
        allowed = CEILING / np.maximum(np.maximum(peaks[:-1], peaks[1:]), CEILING)
        edges = [self._gain]
        for most in allowed.tolist():
            edges.append(min(most, edges[-1] + (1 - edges[-1]) * _RECOVERY))
        self._gain = edges[-1]
        gains = np.array(edges[:-1])[:, None] + np.diff(edges)[:, None] * _SLOPE
        limited: Block = sound[:, :-LOOKAHEAD_FRAMES] * gains.ravel().astype(np.float32)
        return limited
