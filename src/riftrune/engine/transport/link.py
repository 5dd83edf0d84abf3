"""The `Link` and `Port` protocols, which ENet, Steam and `MemoryLink` implement."""

from collections import deque
from collections.abc import Sequence
from typing import Final, Literal, NamedTuple, Protocol

MAX_DATAGRAM_BYTES: Final = 1100  # of an unreliable message; longer reliable ones go in chunks
TIMEOUT_SECONDS: Final = 8  # of silence, after which the other end counts as gone


class LinkEvent(NamedTuple):
    # The last three come only from a `SecureLink`.
    kind: Literal["opened", "reliable", "unreliable", "closed", "clear", "secured", "altered"]
    data: bytes = b""


class Link(Protocol):
    """One connection. Reliable messages arrive whole and in order."""

    address: str  # of the other end, without the port
    is_local: bool  # in this process, so that sending costs nothing
    overhead_bytes: int  # what it adds to a datagram, within the UDP payload

    @property
    def ping_ms(self) -> int: ...
    def send(self, data: bytes, reliable: bool) -> None: ...
    def receive(self) -> list[LinkEvent]: ...
    def close(self) -> None:
        """Disconnect. What was sent reliably still arrives."""


class Port(Protocol):
    """All of this machine's connections on one network."""

    @property
    def bytes_sent(self) -> int: ...
    def accept(self) -> Sequence[Link]:
        """The links that peers have opened since the last call."""

    def close(self) -> None: ...


class MemoryLink:
    """A link within one process. Through it, the host's own players join like any guest."""

    address = ""
    is_local = True
    overhead_bytes = 0
    ping_ms = 0

    def __init__(self, other: "MemoryLink | None" = None) -> None:
        self.inbox: deque[LinkEvent] = deque([LinkEvent("opened")])
        self.other: MemoryLink = other or MemoryLink(self)

    def send(self, data: bytes, reliable: bool) -> None:
        self.other.inbox.append(LinkEvent("reliable" if reliable else "unreliable", data))

    def receive(self) -> list[LinkEvent]:
        return [self.inbox.popleft() for _ in range(len(self.inbox))]

    def close(self) -> None:
        self.other.inbox.append(LinkEvent("closed"))
