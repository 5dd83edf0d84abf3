"""Analogue axes and sticks: their resting places, deadzones and direction sectors.

Positions run from -1 to 1, with x right and y down.
"""

import math
from collections import deque
from typing import Final

from riftrune.engine.timing import TICK_RATE

CENTRE_RADIUS: Final = 0.25
JITTER: Final = 0.05
# How long an axis must lie still for its resting place to be learnt anew.
TICKS_TO_REST_AT_CENTRE: Final = TICK_RATE // 2
TICKS_TO_REST_OFF_CENTRE: Final = 10 * TICK_RATE

# A thumb that rests on an edge must not flicker across it: that would spell out a motion.
RELEASE_DEADZONE_FRACTION: Final = 0.8
MAX_TICKS_INSIDE_DEADZONE: Final = 3
HYSTERESIS_DEGREES: Final = 6
# A stick that is let go swings past its centre: briefly, and less far than it was tilted.
REBOUND_TICKS: Final = 5
REBOUND_FRACTION: Final = 0.7

Position = tuple[float, float]


class Axis:
    """A stick rests at the centre; a pedal, trigger or throttle rests elsewhere.

    The first value can mislead: a stick may be held as it is plugged in, and some drivers report
    a pedal as centred until it is first moved.
    """

    def __init__(self, first_value: float) -> None:
        self.value = self._still_at = first_value
        self._rest = first_value if abs(first_value) > CENTRE_RADIUS else 0.0
        self._still_ticks = 0

    @property
    def travel(self) -> float:
        """The signed fraction of the way from the resting place to the far end."""
        return (self.value - self._rest) / (1 + abs(self._rest))

    @property
    def tilt(self) -> float:
        """As `travel`, but a stick that was held when plugged in is centred once it is let go."""
        return 0.0 if self._rest and abs(self.value) <= CENTRE_RADIUS else self.travel

    def tick(self, may_rest_off_centre: bool) -> None:
        self._still_ticks += 1
        is_centred = abs(self.value) <= CENTRE_RADIUS
        has_moved = not math.isclose(self.value, self._still_at, abs_tol=JITTER)
        if has_moved or not (is_centred or may_rest_off_centre):
            self._still_at, self._still_ticks = self.value, 0
        elif is_centred and self._still_ticks >= TICKS_TO_REST_AT_CENTRE:
            self._rest = 0.0
        elif self._still_ticks >= TICKS_TO_REST_OFF_CENTRE:
            self._rest = self.value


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
