"""A gain that changes without a click."""

import numpy as np

from riftrune.engine.audio.pcm import RATE, Block


class Fader:
    """A gain that moves in a straight line, and takes `seconds` from 0 to 1."""

    def __init__(self, seconds: float, level: float = 0.0) -> None:
        self.level = level
        self.seconds = seconds

    def towards(self, target: float, count: int) -> Block | float:
        """The gain for each of the next `count` frames, or one number if it stays put."""
        gap = target - self.level
        if gap == 0:
            return target
        travel = np.arange(1, count + 1, dtype=np.float32) * (1 / (self.seconds * RATE))
        gains: Block = self.level + np.clip(gap, -travel, travel, dtype=np.float32)
        self.level = target if travel[-1] >= abs(gap) else float(gains[-1])
        return gains
