"""A host on a real port, announced to the local network and mapped on the router."""

from riftrune.match.kits import mode_of
from riftrune.net.addresses import Address, is_loopback, resolve
from riftrune.net.enet_port import EnetPort
from riftrune.net.host import Host
from riftrune.net.lan import Beacon, Poster
from riftrune.net.link import MemoryLink
from riftrune.net.messages import Versions, plain_name
from riftrune.net.port_mapping import PortMapping
from riftrune.sim.units import FPS


class Hosting:
    def __init__(self, host: Host, listen_on: Address, name: str, maps_port: bool) -> None:
        """Raises `NetworkError` if the port cannot be had."""
        self.host = host
        self.port = EnetPort(resolve(listen_on))
        assert self.port.address
        self.address = self.port.address
        is_public = not is_loopback(self.address.host)
        self.mapping = PortMapping(self.address.port) if is_public and maps_port else None
        self._beacon = Beacon(self.address.host) if is_public else None
        self._name = plain_name(name)

    def own_link(self) -> MemoryLink:
        link = MemoryLink()
        self.host.accept(link.other)
        return link

    def poster(self) -> Poster:
        host = self.host
        return Poster(
            Versions.of(host.catalog),
            self.address.port,
            self._name,
            mode_of(host.plan.rules),
            taken=sum(len(member.wishes) for member in host.members),
            seats=host.plan.seats,
            has_password=host.door.has_password,
            is_playing=host.match is not None,
        )

    def tick(self) -> None:
        for link in self.port.accept():
            self.host.accept(link)
        self.host.tick()
        if self._beacon and self.host.ticks % FPS == 1:
            self._beacon.announce(self.poster())

    def close(self) -> None:
        self.host.close()
        for part in (self._beacon, self.port, self.mapping):
            if part:
                part.close()
