"""Deadzones and direction sectors for analogue sticks.

Positions run from -1 to 1, with x right and y down.
"""

import math
from collections import deque
from typing import Final

# A thumb that rests on an edge must not flicker across it: that would spell out a motion.
RELEASE_DEADZONE_FRACTION: Final = 0.8
MAX_TICKS_INSIDE_DEADZONE: Final = 3
HYSTERESIS_DEGREES: Final = 6
# A stick that is let go swings past its centre: briefly, and less far than it was tilted.
REBOUND_TICKS: Final = 5
REBOUND_FRACTION: Final = 0.7

Position = tuple[float, float]


class TiltFilter:
    """Applies the deadzone, and ignores a stick that springs back. Call it once a tick."""

    def __init__(self) -> None:
        self._recent: deque[Position] = deque(maxlen=REBOUND_TICKS)
        self._tilt: Position | None = None
        self._ticks_inside = 0

    def __call__(self, position: Position, deadzone_percent: int) -> Position | None:
        """`position` if it counts as a tilt, else None."""
        length, edge = math.hypot(*position), deadzone_percent / 100
        self._ticks_inside = 0 if length > edge else self._ticks_inside + 1
        lingers = (
            self._tilt is not None
            and length > edge * RELEASE_DEADZONE_FRACTION
            and self._ticks_inside <= MAX_TICKS_INSIDE_DEADZONE
            and _cosine(position, self._tilt) > math.cos(math.pi / 8)
        )
        is_rebound = any(
            0 < length < REBOUND_FRACTION * math.hypot(*earlier)
            and _cosine(position, earlier) < -0.5
            for earlier in self._recent
        )
        self._recent.append(position)
        self._tilt = position if (length > edge or lingers) and not is_rebound else None
        return self._tilt


def _cosine(first: Position, second: Position) -> float:
    """Of the angle between two positions that are both off centre."""
    product = first[0] * second[0] + first[1] * second[1]
    return product / math.hypot(*first) / math.hypot(*second)


def sector(tilt: Position | None, before: int | None, count: int) -> int | None:
    """Which of `count` sectors, clockwise from up, holds the tilt. `before` is the last answer."""
    if tilt is None:
        return None
    x, y = tilt
    sector_degrees = 360 / count
    degrees = math.degrees(math.atan2(x, -y))
    if before is not None:
        off_centre = math.remainder(degrees - before * sector_degrees, 360)
        if abs(off_centre) <= sector_degrees / 2 + HYSTERESIS_DEGREES:
            return before
    return round(degrees / sector_degrees) % count
