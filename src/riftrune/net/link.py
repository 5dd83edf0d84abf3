"""What the host and its guests need of a network. ENet, Steam and memory provide it."""

from collections import deque
from collections.abc import Sequence
from typing import Final, Literal, NamedTuple, Protocol

MAX_DATAGRAM_BYTES: Final = 1100  # of an unreliable message; longer reliable ones go in pieces


class Arrival(NamedTuple):
    kind: Literal["opened", "reliable", "unreliable", "closed"]
    data: bytes = b""


class Link(Protocol):
    """One connection. Reliable messages arrive whole and in order."""

    address: str  # of the other end, without the port
    is_local: bool  # in this process, so that sending costs nothing

    @property
    def ping_ms(self) -> int: ...
    def send(self, data: bytes, reliable: bool) -> None: ...
    def receive(self) -> list[Arrival]: ...
    def close(self) -> None:
        """What was sent reliably still arrives."""


class Port(Protocol):
    """All of this machine's connections on one network."""

    @property
    def bytes_sent(self) -> int: ...
    def accept(self) -> Sequence[Link]:
        """Those that others have opened since the last call."""

    def close(self) -> None: ...


class MemoryLink:
    """Joins the host's own players to it, so that they are guests like any other."""

    address = ""
    is_local = True
    ping_ms = 0

    def __init__(self, other: "MemoryLink | None" = None) -> None:
        self.inbox: deque[Arrival] = deque([Arrival("opened")])
        self.other: MemoryLink = other or MemoryLink(self)

    def send(self, data: bytes, reliable: bool) -> None:
        self.other.inbox.append(Arrival("reliable" if reliable else "unreliable", data))

    def receive(self) -> list[Arrival]:
        return [self.inbox.popleft() for _ in range(len(self.inbox))]

    def close(self) -> None:
        self.other.inbox.append(Arrival("closed"))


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
