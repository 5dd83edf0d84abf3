"""Connections through Steam's relays, so that nobody has to open a port or show their address.

Steam serves them from a thread of its own, so they outlive a stalled window.
"""

import ctypes
from typing import Final, NamedTuple

from riftrune.engine.transport.addresses import NetworkError
from riftrune.engine.transport.link import LinkEvent
from riftrune.engine.transport.rate_limiter import (
    GUEST_LIMITS,
    HOST_LIMITS,
    MAX_CHUNK_BYTES,
    RateLimiter,
    chunks_of,
)
from riftrune.online.steam import abi
from riftrune.online.steam.client import Steam
from riftrune.sim.units import FPS

MEMBERSHIP_WAIT_TICKS: Final = 5 * FPS  # for a caller to appear among the lobby's members

_VIRTUAL_PORT: Final = 0
_MAX_MESSAGES_PER_TICK: Final = 500
_ALIVE: Final = (abi.CONNECTING, abi.FINDING_ROUTE, abi.CONNECTED)
_OPTIONS: Final = (abi.Option * 2)(
    abi.Option(abi.LONGEST_MESSAGE_BYTES, abi.INT32, MAX_CHUNK_BYTES),
    abi.Option(abi.SEND_BUFFER_BYTES, abi.INT32, HOST_LIMITS.message_bytes + (1 << 20)),
)


def address_of(user: int) -> str:
    return f"steam:{user}"


class SteamLink:
    is_local = False
    overhead_bytes = 0  # Steam does not say

    def __init__(self, port: "SteamPort", handle: int, user: int) -> None:
        self.address = address_of(user)
        self.ping_ms = 0
        self.handle = handle  # 0 once it is closed
        self._port = port
        self._sockets = port.steam.api.sockets
        self._limiter = RateLimiter(port.limits)
        self._batch = (ctypes.POINTER(abi.NetMessage) * _MAX_MESSAGES_PER_TICK)()
        # Finding a route takes seconds, and Steam gives up by itself: nobody should reconnect.
        self._limiter.push(LinkEvent("opened"))

    def state(self) -> int:
        status = abi.LineStatus()
        if self._sockets.GetConnectionRealTimeStatus(self.handle, status, 0, None) != abi.OK:
            return 0
        self.ping_ms = max(0, status.ping_ms)
        return int(status.state)

    def send(self, data: bytes, reliable: bool) -> None:
        if not reliable:
            self._send(data, abi.NO_NAGLE | abi.NO_DELAY)
            return
        for chunk in chunks_of(data):
            if self._send(chunk, abi.NO_NAGLE | abi.RELIABLE) == abi.BUFFER_FULL:
                self._end()  # nothing that follows a gap could be read

    def receive(self) -> list[LinkEvent]:
        if self.handle:
            # Asked first, since a peer's last messages are read after it has closed.
            is_alive = self.state() in _ALIVE
            if self._fetch() < _MAX_MESSAGES_PER_TICK and not is_alive:
                self._end()
        return self._limiter.take()

    def close(self) -> None:
        self._end(lingers=True)

    def _send(self, data: bytes, flags: int) -> int:
        if not self.handle:
            return 0
        self._port.bytes_sent += len(data)
        return int(self._sockets.SendMessageToConnection(self.handle, data, len(data), flags, None))

    def _fetch(self) -> int:
        count = self._sockets.ReceiveMessagesOnConnection(
            self.handle, self._batch, _MAX_MESSAGES_PER_TICK
        )
        is_ok = True
        for pointer in self._batch[: max(0, count)]:
            message = pointer.contents
            # By Steam's clock, or all that waited during a stall would look like a flood.
            is_ok = is_ok and self._limiter.add(
                ctypes.string_at(message.data, message.size),
                bool(message.flags & abi.RELIABLE),
                message.received_microseconds / 1e6,
            )
            self._port.steam.api.core.SteamNetworkingMessage_t_Release(pointer)
        if not is_ok:
            self._end()
        return int(count)

    def _end(self, lingers: bool = False) -> None:
        if self.handle:
            self._port.steam.close_connection(self.handle, lingers)
            self.handle = 0
            self._limiter.push(LinkEvent("closed"))


class _Incoming(NamedTuple):
    handle: int
    last_tick: int


class SteamPort:
    """For the lobby that the player is in, which it leaves as it closes."""

    def __init__(self, steam: Steam, listens: bool) -> None:
        """Raises `NetworkError` if it cannot listen."""
        self.steam = steam
        self.limits = GUEST_LIMITS if listens else HOST_LIMITS
        self.bytes_sent = 0
        self._links: list[SteamLink] = []
        self._incoming: dict[int, _Incoming] = {}  # by user
        self._routing: list[SteamLink] = []
        self._known: set[int] = set()  # who may return, though an outage has cost them the lobby
        self._ticks = 0
        if listens:
            self._listen()

    def connect(self, user: int) -> SteamLink:
        """Raises `NetworkError` if Steam is gone."""
        peer = abi.NetIdentity(abi.STEAM_USER, ctypes.sizeof(ctypes.c_uint64), user)
        handle = self.steam.api.sockets.ConnectP2P(peer, _VIRTUAL_PORT, len(_OPTIONS), _OPTIONS)
        if not handle:
            raise NetworkError("Steam cannot connect", "steam_unreachable")
        return self._link(handle, user)

    def accept(self) -> list[SteamLink]:
        """Call it on every tick."""
        self._ticks += 1
        if self._incoming:
            self._accept_incoming()
        states = {link: link.state() for link in self._routing}
        self._routing = []
        for link, state in states.items():
            if state not in _ALIVE:
                link.close()
            elif state != abi.CONNECTED:
                self._routing.append(link)
        return [link for link, state in states.items() if state == abi.CONNECTED]

    def close(self) -> None:
        for link in self._links:
            link.close()
        while self._incoming:
            self.steam.close_connection(self._incoming.popitem()[1].handle)
        self.steam.on_connection = None
        self.steam.leave_lobby()

    def _listen(self) -> None:
        steam = self.steam
        steam.listener = steam.listener or steam.api.sockets.CreateListenSocketP2P(
            _VIRTUAL_PORT, len(_OPTIONS), _OPTIONS
        )
        if not steam.listener:
            raise NetworkError("Steam cannot listen", "steam_unreachable")
        steam.on_connection = self._on_incoming

    def _link(self, handle: int, user: int) -> SteamLink:
        link = SteamLink(self, handle, user)
        self._links = [*(each for each in self._links if each.handle), link]
        return link

    def _on_incoming(self, handle: int, user: int) -> None:
        if len(self._incoming) >= self.limits.connections:
            self._reject(next(iter(self._incoming)))
        if user in self._incoming:
            self._reject(user)
        self._incoming[user] = _Incoming(handle, self._ticks + MEMBERSHIP_WAIT_TICKS)

    def _reject(self, user: int) -> None:
        self.steam.close_connection(self._incoming.pop(user).handle)

    def _accept_incoming(self) -> None:
        """Steam lets every owner of the game call, so the lobby is what keeps strangers out."""
        allowed = self._known | self.steam.lobby_members()
        for user, (handle, last_tick) in list(self._incoming.items()):
            has_room = sum(bool(link.handle) for link in self._links) < self.limits.connections
            if user in allowed and has_room:
                del self._incoming[user]
                self._known.add(user)
                self.steam.api.sockets.AcceptConnection(handle)
                self._routing.append(self._link(handle, user))
            elif self._ticks > last_tick:
                self._reject(user)
