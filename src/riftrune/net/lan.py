"""Hosts announce themselves to the local network once a second, and the menu listens."""

import socket
from contextlib import suppress
from typing import Final, NamedTuple

from riftrune.net.addresses import Address
from riftrune.net.poster import MOST_POSTER_BYTES, Poster, read_poster, write_poster
from riftrune.sim.units import FPS

LAN_PORT: Final = 7776
MOST_GAMES: Final = 32

_FORGET_TICKS: Final = 4 * FPS


class LanGame(NamedTuple):
    address: Address
    poster: Poster
    seen_tick: int


class Beacon:
    def __init__(self, own_host: str, audience: Address | None = None) -> None:
        self._audience = audience or Address("255.255.255.255", LAN_PORT)
        self._socket = _new_socket(socket.SO_BROADCAST, (own_host, 0))

    def announce(self, poster: Poster) -> None:
        with suppress(OSError):  # no network just now
            self._socket.sendto(write_poster(poster), self._audience)

    def close(self) -> None:
        self._socket.close()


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
                data, (host, _) = self._socket.recvfrom(MOST_POSTER_BYTES + 1)
                if (poster := read_poster(data)) and poster.port:
                    self._note(LanGame(Address(host, poster.port), poster, self._ticks))
        for game in self.games:
            if self._ticks - game.seen_tick > _FORGET_TICKS:
                del self._games[game.address]

    def close(self) -> None:
        self._socket.close()

    def _note(self, game: LanGame) -> None:
        if game.address in self._games or len(self._games) < MOST_GAMES:
            self._games[game.address] = game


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
