"""A listen server on UDP, with LAN announcements and router port mapping."""

from riftrune.engine.transport.addresses import Address, is_loopback, resolve
from riftrune.engine.transport.enet_port import EnetPort
from riftrune.engine.transport.port_mapping import PortMapping
from riftrune.online.host import Host
from riftrune.online.lan import Beacon
from riftrune.online.listen_server import ListenServer


class Hosting(ListenServer):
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
