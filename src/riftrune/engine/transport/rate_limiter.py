"""Size and rate limits on what a connection receives and sends, for ENet and Steam alike."""

from collections import deque
from collections.abc import Iterator
from typing import Final, NamedTuple

from riftrune.engine.transport.link import MAX_DATAGRAM_BYTES, Link, LinkEvent

MAX_CHUNK_BYTES: Final = 1 + MAX_DATAGRAM_BYTES

_LAST_CHUNK, _MORE_CHUNKS = b"\0", b"\1"
_MAX_QUEUED: Final = 2000  # events
_BURST_SECONDS: Final = 4


class Limits(NamedTuple):
    """What the other end may send. A peer that exceeds one is disconnected."""

    connections: int
    message_bytes: int
    chunks_per_second: int
    datagrams_per_second: int


GUEST_LIMITS: Final = Limits(32, 4096, 40, 400)  # on what a guest sends to the host
HOST_LIMITS: Final = Limits(4, 16 << 20, 20_000, 20_000)


class TokenBucket:
    """Refills at `rate` up to `burst`. The unit of time is the caller's."""

    def __init__(self, rate: float, burst: float, now: float = 0) -> None:
        self._rate = rate
        self._burst = self._tokens = burst
        self._refilled_at = now

    def tokens(self, now: float) -> float:
        self._tokens = min(self._burst, self._tokens + (now - self._refilled_at) * self._rate)
        self._refilled_at = now
        return self._tokens

    def spend(self, amount: float, now: float) -> bool:
        """Returns whether there was enough. It is taken either way."""
        self._tokens = self.tokens(now) - amount
        return self._tokens >= 0


class Throttle:
    """Keeps the inputs of one direction under 32 kbit/s, by sending less often when they are long.

    With all that the link adds, they stay under 46 kbit/s. Each packet repeats all that is
    unacknowledged, so a skipped one loses nothing.
    """

    _BYTES_PER_TICK: Final = 66
    _ENET_BYTES: Final = 12
    _WIRE_BYTES_PER_TICK: Final = 95

    def __init__(self) -> None:
        self._bucket = TokenBucket(self._BYTES_PER_TICK, 4 * self._BYTES_PER_TICK)
        self._wire = TokenBucket(self._WIRE_BYTES_PER_TICK, 4 * self._WIRE_BYTES_PER_TICK)

    def can_send(self, link: Link, tick: int) -> bool:
        return link.is_local or min(self._bucket.tokens(tick), self._wire.tokens(tick)) > 0

    def send(self, link: Link, data: bytes, tick: int) -> None:
        if not link.is_local:
            self._bucket.spend(len(data) + self._ENET_BYTES, tick)
            self._wire.spend(len(data) + link.overhead_bytes, tick)
        link.send(data, reliable=False)


def chunks_of(message: bytes) -> Iterator[bytes]:
    """Splits a reliable message, so that no network library has to buffer a long one."""
    for start in range(0, len(message), MAX_DATAGRAM_BYTES):
        end = start + MAX_DATAGRAM_BYTES
        yield (_MORE_CHUNKS if end < len(message) else _LAST_CHUNK) + message[start:end]


class RateLimiter:
    """Queues what one connection receives, and checks it against the `Limits`.

    One thread may fill it while another takes from it.
    """

    def __init__(self, limits: Limits) -> None:
        self._max_message_bytes = limits.message_bytes
        self._chunks, self._datagrams = (
            TokenBucket(rate, _BURST_SECONDS * rate)
            for rate in (limits.chunks_per_second, limits.datagrams_per_second)
        )
        self._message = bytearray()
        self._events: deque[LinkEvent] = deque()

    def push(self, event: LinkEvent) -> None:
        self._events.append(event)

    def count_datagram(self, seconds: float, weight: int = 1) -> bool:
        """Returns whether the sender has kept to the limits."""
        return self._datagrams.spend(weight, seconds)

    def add(self, data: bytes, is_chunk: bool, seconds: float) -> bool:
        """Queue data that arrived at `seconds`. Returns whether the sender kept to the limits."""
        if len(data) > (MAX_CHUNK_BYTES if is_chunk else MAX_DATAGRAM_BYTES):
            return False
        if not is_chunk:
            if len(self._events) < _MAX_QUEUED // 2:
                self.push(LinkEvent("unreliable", data))
            return self.count_datagram(seconds)
        self._message += data[1:]
        if len(self._message) > self._max_message_bytes or len(self._events) >= _MAX_QUEUED:
            return False
        if data[:1] != _MORE_CHUNKS:
            self.push(LinkEvent("reliable", bytes(self._message)))
            self._message.clear()
        return self._chunks.spend(1, seconds)

    def take(self) -> list[LinkEvent]:
        return [self._events.popleft() for _ in range(len(self._events))]
