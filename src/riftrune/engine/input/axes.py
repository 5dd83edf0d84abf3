"""One analogue axis, counted from the place where it rests. Values run from -1 to 1."""

import math
from typing import Final

from riftrune.engine.timing import TICK_RATE

CENTRE_RADIUS: Final = 0.25
JITTER: Final = 0.05
# How long an axis must lie still for its resting place to be learnt anew.
TICKS_TO_REST_AT_CENTRE: Final = TICK_RATE // 2
TICKS_TO_REST_OFF_CENTRE: Final = 10 * TICK_RATE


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
