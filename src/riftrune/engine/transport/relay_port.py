"""The `RelayPort` protocol, which iroh implements."""

from typing import Literal, Protocol

from riftrune.engine.transport.link import Link, Port

Path = Literal["direct", "relayed"]
RelayStatus = Literal["connecting", "connected", "unreachable"]


class RelayPort(Port, Protocol):
    """The connections of one invite code, on the host or on a guest."""

    @property
    def relay_status(self) -> RelayStatus: ...
    @property
    def paths(self) -> dict[str, Path]:
        """The path of each open link, by its address."""

    def connect(self) -> Link:
        """Call the code's host. The link closes if nobody answers."""

    def begin_closing(self) -> None:
        """Close without waiting for it."""
