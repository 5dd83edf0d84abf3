"""Keeps a client on the frame that the host is on, without visible jumps."""

from typing import Final

from riftrune.engine.timing import TICK_RATE

MAX_STEPS_PER_TICK: Final = 8

_SUBFRAMES: Final = 256  # the host's time is estimated in these fractions of a frame
_SMOOTHING: Final = 8
_FAR_FRAMES: Final = 4
_NUDGE_INTERVAL_TICKS: Final = 8


def input_delay_for(ping_ms: int, longest: int) -> int:
    """The frames of input delay that hide most of the one-way latency to the host."""
    return max(2, min(longest, 1 + ping_ms * TICK_RATE // 2000))


class TimeSync:
    def __init__(self) -> None:
        self._host_time: int | None = None
        self._ticks_since_nudge = 0

    def steps_due(self, tick: int, clock: int | None, ping_ms: int) -> int:
        """How many frames to play now. `clock` is the host's, if it arrived during this tick."""
        if self._host_time is not None:
            self._host_time += _SUBFRAMES
        if clock:
            self._add_sample(clock * _SUBFRAMES + ping_ms * TICK_RATE * _SUBFRAMES // 2000)
        if self._host_time is None:
            return 0
        behind = self._host_time - (tick + 1) * _SUBFRAMES
        self._ticks_since_nudge += 1
        if abs(behind) > _FAR_FRAMES * _SUBFRAMES:
            return max(0, min(MAX_STEPS_PER_TICK, behind // _SUBFRAMES))
        if abs(behind) < _SUBFRAMES or self._ticks_since_nudge < _NUDGE_INTERVAL_TICKS:
            return 1
        self._ticks_since_nudge = 0
        return 2 if behind > 0 else 0

    def _add_sample(self, sample: int) -> None:
        # A packet can be late but never early, so one from well ahead is believed at once.
        if self._host_time is None or sample > self._host_time + _FAR_FRAMES * _SUBFRAMES:
            self._host_time = sample
        else:
            self._host_time += (sample - self._host_time) // _SMOOTHING
