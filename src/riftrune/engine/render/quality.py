"""The graphics quality levels and the world's scale, and lowering each when frames are slow."""

from collections import deque
from statistics import median
from typing import Literal

from riftrune.engine.render.software import is_software

Quality = Literal["low", "medium", "high"]
QUALITIES: tuple[Quality, ...] = ("low", "medium", "high")

AUTO_SCALE = 0
SCALES = (100, 85, 70, 60, 50)  # in percent of the picture's width and height
DRAW_BUDGET_SECONDS = 0.012  # leaves the rest of a sixtieth of a second for ticks and building
SCALE_DOWN_FRAMES, SCALE_UP_FRAMES = 9, 90

_SLOW_SECONDS = 1 / 50
_SLOW_FACTOR = 1.2  # times the pace, which jitter alone does not reach
_SAMPLE_FRAMES = 90
_LEAST_GAIN = 0.25  # the share of the time that a step down must save, for each share of the area
_TOLERANCE = 1.25  # after one that did not, a frame may take so much longer before the next try


class AutoQuality:
    """Starts from the name of the GL renderer, and steps down while most frames are slow.

    It never steps up, so the picture cannot flicker between two levels.
    """

    def __init__(self, renderer_name: str) -> None:
        self.quality: Quality = "low" if is_software(renderer_name) else "high"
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


class AutoScale:
    """The largest of the `SCALES` at which software GL draws a frame within its budget.

    It steps up only if the time would fit even if all of it grew with the area. Some does not,
    so the scale cannot flicker. A step down that gains little is taken back.
    """

    def __init__(self) -> None:
        self.scale = SCALES[0]
        self._budget_seconds = DRAW_BUDGET_SECONDS
        self._seconds: deque[float] = deque(maxlen=SCALE_UP_FRAMES)
        self._before: tuple[int, float] | None = None  # the scale and time before a step down

    def observe(self, draw_seconds: float) -> None:
        """Note how long a frame took to draw at `scale`."""
        self._seconds.append(draw_seconds)
        if len(self._seconds) >= SCALE_DOWN_FRAMES and (scale := self._next()) != self.scale:
            self.scale = scale
            self._seconds.clear()

    def _next(self) -> int:
        recent = median(self._seconds[-age] for age in range(1, SCALE_DOWN_FRAMES + 1))
        if self._before:
            (scale, seconds), self._before = self._before, None
            if 1 - recent / seconds < _LEAST_GAIN * (1 - (self.scale / scale) ** 2):
                self._budget_seconds = seconds * _TOLERANCE
                return scale
        if (scale := self._fitting(recent)) < self.scale:
            self._before = self.scale, recent
            return scale
        if len(self._seconds) < SCALE_UP_FRAMES:
            return self.scale
        # A lull in a fight is no reason to step up, so most of a longer time must have been quick.
        return max(self.scale, self._fitting(sorted(self._seconds)[-SCALE_DOWN_FRAMES]))

    def _fitting(self, seconds: float) -> int:
        fits = (one for one in SCALES if seconds * (one / self.scale) ** 2 <= self._budget_seconds)
        return next(fits, SCALES[-1])
