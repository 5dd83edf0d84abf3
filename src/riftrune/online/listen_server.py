"""Connects a `Host` to a listening port. On UDP it also announces it to the LAN and the router."""

from riftrune.engine.transport.addresses import Address, is_loopback, resolve
from riftrune.engine.transport.enet_port import EnetPort
from riftrune.engine.transport.link import MemoryLink, Port
from riftrune.engine.transport.port_mapping import PortMapping
from riftrune.match.setup import mode_of
from riftrune.online.host import Host
from riftrune.online.invites import Invites
from riftrune.online.lan import Beacon
from riftrune.online.messages import ServerInfo, Versions, sanitize_name
from riftrune.sim.units import FPS


class ListenServer:
    """Each network has its own way to `announce` the game."""

    address: Address | None = None
    mapping: PortMapping | None = None

    def __init__(self, host: Host, port: Port, name: str, label: str) -> None:
        self.host = host
        self.port = port
        self.invites = Invites()
        self.name = sanitize_name(name)
        self.label = label  # where friends find it

    def local_link(self) -> MemoryLink:
        link = MemoryLink()
        self.host.accept(link.other)
        return link

    def info(self) -> ServerInfo:
        host = self.host
        return ServerInfo(
            Versions.of(host.catalog),
            self.address.port if self.address else 0,
            self.name,
            mode_of(host.options.rules),
            taken=sum(len(member.prefs) for member in host.members),
            seats=host.options.open_seats,
            has_password=host.authenticator.has_password,
            is_playing=host.match is not None,
        )

    def announce(self) -> None:
        """Called once a second."""
        raise NotImplementedError

    def tick(self) -> None:
        for link in self.port.accept():
            self.host.accept(link)
        for link, invite in self.invites.tick():
            self.host.accept(link, invite)
        self.host.tick()
        if self.host.ticks % FPS == 1:
            self.announce()

    def close(self) -> None:
        self.host.close()
        self.port.close()
        self.invites.close()


class UdpServer(ListenServer):
    address: Address

    def __init__(self, host: Host, listen_on: Address, name: str, maps_port: bool) -> None:
        """Raises `NetworkError` if the port cannot be had."""
        port = EnetPort(resolve(listen_on))
        assert port.address
        super().__init__(host, port, name, str(port.address))
        self.address = port.address
        is_public = not is_loopback(self.address.host)
        self.mapping = PortMapping(self.address.port) if is_public and maps_port else None
        self._beacon = Beacon(self.address.host) if is_public else None

    def announce(self) -> None:
        if self._beacon:
            self._beacon.announce(self.info())

    def close(self) -> None:
        super().close()
        for part in (self._beacon, self.mapping):
            if part:
                part.close()
