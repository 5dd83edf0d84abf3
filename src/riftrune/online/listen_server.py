"""Connects a `Host` to a listening port, over UDP or Steam."""

from riftrune.engine.transport.addresses import Address
from riftrune.engine.transport.link import MemoryLink, Port
from riftrune.engine.transport.port_mapping import PortMapping
from riftrune.match.setup import mode_of
from riftrune.online.host import Host
from riftrune.online.messages import Versions, sanitize_name
from riftrune.online.server_info import ServerInfo
from riftrune.sim.units import FPS


class ListenServer:
    """Each network has its own way to `announce` the game."""

    address: Address | None = None
    mapping: PortMapping | None = None

    def __init__(self, host: Host, port: Port, name: str, label: str) -> None:
        self.host = host
        self.port = port
        self.name = sanitize_name(name)
        self.label = label  # where friends find it

    def own_link(self) -> MemoryLink:
        link = MemoryLink()
        self.host.accept(link.other)
        return link

    def info(self) -> ServerInfo:
        host = self.host
        return ServerInfo(
            Versions.of(host.catalog),
            self.address.port if self.address else 0,
            self.name,
            mode_of(host.plan.rules),
            taken=sum(len(member.prefs) for member in host.members),
            seats=host.plan.open_seats,
            has_password=host.authenticator.has_password,
            is_playing=host.match is not None,
        )

    def announce(self) -> None:
        """Called once a second."""
        raise NotImplementedError

    def tick(self) -> None:
        for link in self.port.accept():
            self.host.accept(link)
        self.host.tick()
        if self.host.ticks % FPS == 1:
            self.announce()

    def close(self) -> None:
        self.host.close()
        self.port.close()
