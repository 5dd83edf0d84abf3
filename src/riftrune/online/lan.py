"""Hosts announce themselves to the local network once a second, and the menu listens."""

import secrets
import socket
import threading
from contextlib import suppress
from ipaddress import IPv4Interface
from typing import Final, NamedTuple

import ifaddr
from msgspec.structs import replace

from riftrune.engine.transport.addresses import Address
from riftrune.online import messages
from riftrune.sim.units import FPS

LAN_PORT: Final = 7776
MOST_GAMES: Final = 32

_FORGET_TICKS: Final = 4 * FPS


class LanGame(NamedTuple):
    address: Address
    info: messages.ServerInfo
    seen_tick: int


class Beacon:
    """Sends on each adapter that the host listens on: a plain broadcast leaves by only one."""

    def __init__(self, own_host: str, destination: Address | None = None) -> None:
        """A `destination` takes the place of the adapters' networks."""
        self._own_host = own_host
        self._destination = destination
        self._host_id = 1 + secrets.randbits(62)
        self._sender: threading.Thread | None = None

    def announce(self, info: messages.ServerInfo) -> None:
        """From a thread, because Windows can take longer than a tick to list its adapters.

        The host's name is left out, since everybody in the network can read this.
        """
        if not (self._sender and self._sender.is_alive()):
            data = messages.encode_server_info(replace(info, name="", host_id=self._host_id))
            self._sender = threading.Thread(target=self._send, args=(data,), name="beacon")
            self._sender.start()

    def close(self) -> None:
        if self._sender:
            self._sender.join()

    def _send(self, data: bytes) -> None:
        """The adapters are listed each time, since a cable may have been plugged in."""
        own, destination = self._own_host, self._destination
        for source, target in [(own, destination)] if destination else _broadcasts(own):
            # One adapter that is down must not silence the others.
            with suppress(OSError), _new_socket(socket.SO_BROADCAST, (source, 0)) as sender:
                sender.sendto(data, target)


class Browser:
    def __init__(self, listen_on: Address) -> None:
        self._socket = _new_socket(socket.SO_REUSEADDR, listen_on)
        self._games: dict[Address, LanGame] = {}
        self._ticks = 0

    @property
    def games(self) -> list[LanGame]:
        return list(self._games.values())

    def tick(self) -> None:
        self._ticks += 1
        with suppress(OSError):
            for _ in range(MOST_GAMES):
                data, (host, _) = self._socket.recvfrom(messages.MAX_INFO_BYTES + 1)
                if (info := messages.decode_server_info(data)) and info.port:
                    self._add(LanGame(Address(host, info.port), info, self._ticks))
        for game in self.games:
            if self._ticks - game.seen_tick > _FORGET_TICKS:
                del self._games[game.address]

    def close(self) -> None:
        self._socket.close()

    def _add(self, game: LanGame) -> None:
        """A host that is heard on several networks keeps the address that was heard first."""
        host_id = game.info.host_id
        is_repeat = host_id and any(known.info.host_id == host_id for known in self.games)
        if game.address in self._games or (len(self._games) < MOST_GAMES and not is_repeat):
            self._games[game.address] = game


def _broadcasts(own_host: str) -> list[tuple[str, Address]]:
    """Each own address that `own_host` stands for, with its network's broadcast address."""
    try:
        ips = [ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4]
    except OSError:
        return []
    # A link between just two ends, such as many a VPN, has no broadcast address.
    shared = [IPv4Interface((ip.ip, ip.network_prefix)) for ip in ips if ip.network_prefix < 31]
    return [
        (str(own.ip), Address(str(own.network.broadcast_address), LAN_PORT))
        for own in shared
        if own_host in ("0.0.0.0", str(own.ip)) and not own.is_loopback
    ]


def _new_socket(option: int, address: tuple[str, int]) -> socket.socket:
    """If it cannot be bound, it stays deaf: games can still be joined by their address."""
    new = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    new.setblocking(False)
    with suppress(OSError):
        new.setsockopt(socket.SOL_SOCKET, option, 1)
        if option == socket.SO_REUSEADDR and hasattr(socket, "SO_REUSEPORT"):  # macOS wants both
            new.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
        new.bind(address)
    return new
