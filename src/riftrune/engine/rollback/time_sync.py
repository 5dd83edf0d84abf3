"""Time sync: keeps a follower on the frame that the host is on, without visible jumps."""

from typing import Final

from riftrune.engine.timing import TICK_RATE

MOST_STEPS: Final = 8

_FINE: Final = 256  # parts of a frame
_SMOOTHING: Final = 8
_FAR_FRAMES: Final = 4
_NUDGE_INTERVAL_TICKS: Final = 8


def delay_for(ping_ms: int, longest: int) -> int:
    """An input delay that hides most of the way to the host."""
    return max(2, min(longest, 1 + ping_ms * TICK_RATE // 2000))


class TimeSync:
    def __init__(self) -> None:
        self._host_time: int | None = None
        self._calm_ticks = 0

    def steps_due(self, tick: int, clock: int | None, ping_ms: int) -> int:
        """How many frames to play now. `clock` is the host's, if it was heard during this tick."""
        if self._host_time is not None:
            self._host_time += _FINE
        if clock:
            self._hear(clock * _FINE + ping_ms * TICK_RATE * _FINE // 2000)
        if self._host_time is None:
            return 0
        behind = self._host_time - (tick + 1) * _FINE
        self._calm_ticks += 1
        if abs(behind) > _FAR_FRAMES * _FINE:
            return max(0, min(MOST_STEPS, behind // _FINE))
        if abs(behind) < _FINE or self._calm_ticks < _NUDGE_INTERVAL_TICKS:
            return 1
        self._calm_ticks = 0
        return 2 if behind > 0 else 0

    def _hear(self, sample: int) -> None:
        # A packet can be late but never early, so one from well ahead is believed at once.
        if self._host_time is None or sample > self._host_time + _FAR_FRAMES * _FINE:
            self._host_time = sample
        else:
            self._host_time += (sample - self._host_time) // _SMOOTHING
