"""The size and rate limits of a connection, whichever network carries it."""

from collections import deque
from collections.abc import Iterator
from typing import Final, NamedTuple

from riftrune.engine.transport.link import MAX_DATAGRAM_BYTES, Arrival
from riftrune.engine.transport.rates import Allowance

MAX_PIECE_BYTES: Final = 1 + MAX_DATAGRAM_BYTES

_LAST_PIECE, _MORE_PIECES = b"\0", b"\1"
_MOST_WAITING: Final = 2000  # arrivals
_BURST_SECONDS: Final = 4


class Limits(NamedTuple):
    """What the other end may send. Past any of them, it is dropped."""

    connections: int
    message_bytes: int
    pieces_per_second: int
    datagrams_per_second: int


OF_GUESTS: Final = Limits(32, 4096, 40, 400)
OF_HOSTS: Final = Limits(4, 16 << 20, 20_000, 20_000)


def pieces_of(message: bytes) -> Iterator[bytes]:
    """The game cuts reliable messages itself, so that no network has to hold a long one."""
    for start in range(0, len(message), MAX_DATAGRAM_BYTES):
        end = start + MAX_DATAGRAM_BYTES
        yield (_MORE_PIECES if end < len(message) else _LAST_PIECE) + message[start:end]


class RateLimiter:
    """What has come in on one connection. One thread may fill it while another takes from it."""

    def __init__(self, limits: Limits) -> None:
        self._longest = limits.message_bytes
        self._pieces, self._datagrams = (
            Allowance(rate, _BURST_SECONDS * rate)
            for rate in (limits.pieces_per_second, limits.datagrams_per_second)
        )
        self._message = bytearray()
        self._arrivals: deque[Arrival] = deque()

    def note(self, arrival: Arrival) -> None:
        self._arrivals.append(arrival)

    def count_datagram(self, seconds: float) -> bool:
        """Returns whether the sender has kept to the limits."""
        return self._datagrams.spend(1, seconds)

    def add(self, data: bytes, is_piece: bool, seconds: float) -> bool:
        """Likewise. `seconds` is when it arrived."""
        if len(data) > (MAX_PIECE_BYTES if is_piece else MAX_DATAGRAM_BYTES):
            return False
        if not is_piece:
            if len(self._arrivals) < _MOST_WAITING // 2:
                self.note(Arrival("unreliable", data))
            return self.count_datagram(seconds)
        self._message += data[1:]
        if len(self._message) > self._longest or len(self._arrivals) >= _MOST_WAITING:
            return False
        if data[:1] != _MORE_PIECES:
            self.note(Arrival("reliable", bytes(self._message)))
            self._message.clear()
        return self._pieces.spend(1, seconds)

    def take(self) -> list[Arrival]:
        return [self._arrivals.popleft() for _ in range(len(self._arrivals))]
