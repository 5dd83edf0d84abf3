"""The graphics quality levels, and lowering the level when frames are slow."""

from statistics import median
from typing import Literal

Quality = Literal["low", "medium", "high"]
QUALITIES: tuple[Quality, ...] = ("low", "medium", "high")

_SOFTWARE = ("llvmpipe", "softpipe", "swrast", "swiftshader", "software", "basic render")
_SLOW_SECONDS = 1 / 50
_SLOW_FACTOR = 1.2  # times the pace, which jitter alone does not reach
_SAMPLE_FRAMES = 90


class AutoQuality:
    """Starts from the name of the GL renderer, and steps down while most frames are slow.

    It never steps up, so the picture cannot flicker between two levels.
    """

    def __init__(self, renderer_name: str) -> None:
        is_software = any(word in renderer_name.lower() for word in _SOFTWARE)
        self.quality: Quality = "low" if is_software else "high"
        self._frame_seconds: list[float] = []

    def observe(self, frame_seconds: float, pace_seconds: float = 0) -> Quality:
        """Note how long a frame took, and return the quality for the next.

        `pace_seconds` is how long the display or the frame limit makes every frame last.
        """
        self._frame_seconds.append(frame_seconds)
        if len(self._frame_seconds) == _SAMPLE_FRAMES:
            if median(self._frame_seconds) > max(_SLOW_SECONDS, _SLOW_FACTOR * pace_seconds):
                self.quality = QUALITIES[max(QUALITIES.index(self.quality) - 1, 0)]
            self._frame_seconds.clear()
        return self.quality
