"""How a guest has reached its host, and so how the others could reach it in the host's place."""

import socket
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Final

from riftrune.engine.transport.addresses import Address, is_loopback
from riftrune.engine.transport.invite_codes import new_code
from riftrune.online.messages import CanHost
from riftrune.profile.online_preferences import Preferences

_LOOPBACK: Final = "127.0.0.1"


@dataclass
class HostRoute:
    """Through Steam, it has neither an address nor a relay."""

    address: Address | None = None
    relay: str | None = None  # empty for the public ones
    password: str = field(default="", repr=False)
    offer: CanHost = field(default_factory=CanHost, repr=False)

    def listen_on(self, preferences: Preferences) -> Address:
        """A guest of a host on this computer listens no further than that."""
        if self.address and is_loopback(self.address.host):
            return Address(_LOOPBACK, 0)
        return Address(preferences.bind, preferences.port if self.address else 0)

    def make_offer(self, preferences: Preferences) -> CanHost:
        """Only names a port or a code. Nothing listens until the host is lost.

        An earlier offer stands, since the host may be lost before it has passed a new one on.
        """
        if not preferences.takes_over:
            self.offer = CanHost()
        elif self.address:
            wanted = self.listen_on(preferences)
            self.offer = CanHost(_free_port(wanted._replace(port=self.offer.port or wanted.port)))
        elif self.relay is not None and not self.offer.code:
            self.offer = CanHost(code=str(new_code(has_own_relay=bool(self.relay.strip()))))
        return self.offer


def _free_port(wanted: Address) -> int:
    """The wanted port, or else any that is free now. 0 if the address is not this computer's."""
    for port in (wanted.port, 0):
        with suppress(OSError, TypeError), socket.socket(type=socket.SOCK_DGRAM) as probe:
            probe.bind((wanted.host, port))
            return int(probe.getsockname()[1])
    return 0
