"""What the host and its guests need of a network. ENet, Steam and memory provide it."""

from collections import deque
from collections.abc import Sequence
from typing import Final, Literal, NamedTuple, Protocol

MAX_DATAGRAM_BYTES: Final = 1100  # of an unreliable message; longer reliable ones go in pieces
TIMEOUT_SECONDS: Final = 8  # of silence, after which the other end counts as gone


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
