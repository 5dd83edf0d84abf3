"""Turns real time into 60 ticks a second, whatever the display does."""

from typing import Final

from riftrune.sim.units import FPS

# After a longer stall the game slows down, since the players could not react to a jump.
MOST_TICKS_AT_ONCE: Final = 6
# Online, a dropped tick is lost to every player, so more are made up for if they are quick.
MOST_TICKS_AT_ONCE_ONLINE: Final = FPS
CATCH_UP_SECONDS: Final = 0.1


class Pacer:
    def __init__(self, now: float) -> None:
        self.between = 0.0  # how far real time is into the next tick, from 0 to 1
        self._last = now

    def ticks_due(self, now: float, most: int = MOST_TICKS_AT_ONCE) -> int:
        if now < self._last:
            return 0
        due, self.between = divmod(self.between + (now - self._last) * FPS, 1)
        self._last = now
        return min(int(due), most)


def frame_seconds(fps_limit: int, refresh_rate: int, vsync: bool) -> float:
    """The least time for a frame. A limit of 0 follows the display."""
    if fps_limit:
        return 1 / fps_limit
    # With vsync the display sets the pace. Staying a little ahead only stops a driver that lies.
    return (0.9 if vsync else 1) / (refresh_rate or FPS)


def pace_seconds(fps_limit: int, refresh_rate: int) -> float:
    """How long the display or the limit makes a frame last, however fast it is drawn."""
    return 1 / min(filter(None, (fps_limit, refresh_rate or FPS)))
