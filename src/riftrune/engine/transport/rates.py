"""How much may be sent in a given time."""

from typing import Final

from riftrune.engine.transport.link import Link


class Allowance:
    """A token bucket. The unit of time is the caller's."""

    def __init__(self, rate: float, burst: float, now: float = 0) -> None:
        self._rate = rate
        self._burst = self._left = burst
        self._then = now

    def left(self, now: float) -> float:
        self._left = min(self._burst, self._left + (now - self._then) * self._rate)
        self._then = now
        return self._left

    def spend(self, amount: float, now: float) -> bool:
        """Returns whether there was enough. It is taken either way."""
        self._left = self.left(now) - amount
        return self._left >= 0


class Throttle:
    """Keeps the inputs of one direction under 32 kbit/s, by sending less often when they are long.

    Each packet repeats all that is unacknowledged, so a skipped one loses nothing.
    """

    _BYTES_PER_TICK: Final = 66
    _ENET_BYTES: Final = 12

    def __init__(self) -> None:
        self._allowance = Allowance(self._BYTES_PER_TICK, 4 * self._BYTES_PER_TICK)

    def is_open(self, link: Link, tick: int) -> bool:
        return link.is_local or self._allowance.left(tick) > 0

    def send(self, link: Link, data: bytes, tick: int) -> None:
        if not link.is_local:
            self._allowance.spend(len(data) + self._ENET_BYTES, tick)
        link.send(data, reliable=False)
