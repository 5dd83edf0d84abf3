"""A UDP port that speaks ENet.

A thread of its own serves it, so that a connection outlives a stalled window or a long load.
"""

import errno
import select
import socket
import threading
import time
from collections import deque
from typing import Any, Final

import enet

from riftrune.engine.transport.addresses import Address, NetworkError
from riftrune.engine.transport.enet_guard import is_plain
from riftrune.engine.transport.link import TIMEOUT_SECONDS, Arrival
from riftrune.engine.transport.rate_limiter import OF_GUESTS, OF_HOSTS, RateLimiter, pieces_of

_RELIABLE, _UNRELIABLE = 0, 1
_MOST_PER_SERVING: Final = 500
_FAREWELL_SECONDS: Final = 1.0
_REST_SECONDS: Final = 0.004


class EnetLink:
    is_local = False

    def __init__(self, port: "EnetPort", peer: Any) -> None:
        self.address: str = peer.address.host
        self.endpoint = Address(peer.address.host, peer.address.port)
        self.peer = peer
        self.ping_ms = 0
        self.is_closing = False
        self.heard_seconds = time.monotonic()
        self.intake = RateLimiter(port.limits)
        self._port = port

    def send(self, data: bytes, reliable: bool) -> None:
        with self._port.lock:
            if self.is_closing or self.peer.state != enet.PEER_STATE_CONNECTED:
                return
            if reliable:
                for piece in pieces_of(data):
                    self.peer.send(_RELIABLE, enet.Packet(piece, enet.PACKET_FLAG_RELIABLE))
            else:
                self.peer.send(_UNRELIABLE, enet.Packet(data, enet.PACKET_FLAG_UNSEQUENCED))
            self._port.flush()

    def receive(self) -> list[Arrival]:
        return self.intake.take()

    def close(self) -> None:
        with self._port.lock:
            if self.is_closing:
                return
            if self.peer.state == enet.PEER_STATE_CONNECTED:
                self.is_closing = True
                self.peer.disconnect_later()
            else:
                self._port.cut(self)


class EnetPort:
    def __init__(self, listen_on: Address | None = None) -> None:
        """Without an address it only calls out. Port 0 takes any free one."""
        self.limits = OF_GUESTS if listen_on else OF_HOSTS
        self.lock = threading.RLock()
        self._host = _open(listen_on, self.limits.connections)
        self._host.intercept = self._intercept
        self.address = listen_on and listen_on._replace(port=self._host.address.port)
        self._links: dict[Address, EnetLink] = {}
        self._newcomers: deque[EnetLink] = deque()
        self._offenders: set[Address] = set()
        self._sent_in_all = 0
        self._is_open = True
        self._thread = threading.Thread(target=self._run, name="network", daemon=True)
        self._thread.start()

    @property
    def bytes_sent(self) -> int:
        """UDP payload."""
        with self.lock:
            return self._sent_in_all + (self._host.totalSentData if self._host else 0)

    def connect(self, address: Address) -> EnetLink:
        """`address` is numeric."""
        with self.lock:
            if old := self._links.get(address):
                self.cut(old)
            peer = self._host.connect(enet.Address(address.host.encode(), address.port), 2)
            link = self._links[address] = EnetLink(self, peer)
            return link

    def accept(self) -> list[EnetLink]:
        return [self._newcomers.popleft() for _ in range(len(self._newcomers))]

    def flush(self) -> None:
        self._host.flush()

    def cut(self, link: EnetLink) -> None:
        link.peer.disconnect_now()
        self._forget(link)

    def close(self) -> None:
        """Say goodbye, and free the port."""
        if not self._is_open:
            return
        with self.lock:
            for link in list(self._links.values()):
                link.close()
        deadline = time.monotonic() + _FAREWELL_SECONDS
        while self._links and time.monotonic() < deadline:
            time.sleep(_REST_SECONDS)
        self._is_open = False
        self._thread.join()
        for link in list(self._links.values()):
            self.cut(link)
        self._sent_in_all = self.bytes_sent
        # The binding closes the socket only when the last reference to its host goes.
        self._host.intercept = None
        self._host = None

    def _run(self) -> None:
        descriptor = self._host.socket.fileno()
        while self._is_open:
            select.select([descriptor], [], [], _REST_SECONDS)
            with self.lock:
                self._serve()

    def _serve(self) -> None:
        for _ in range(_MOST_PER_SERVING):
            try:
                event = self._host.service(0, fast_drop=True)
            except OSError:  # the network is down for now, or a flood outran one serving
                break
            if event is None:
                break
            if event.type != enet.EVENT_TYPE_NONE:
                self._handle(event)
        while self._offenders:
            if link := self._links.get(self._offenders.pop()):
                self.cut(link)
        for link in list(self._links.values()):
            link.ping_ms = link.peer.roundTripTime
            # ENet's own timeout grows with the ping, to 30 s and more, and the binding hides it.
            if time.monotonic() - link.heard_seconds > TIMEOUT_SECONDS:
                self.cut(link)

    def _intercept(self, sender: Any, datagram: bytes) -> bool:
        """True keeps the datagram from ENet."""
        link = self._links.get(Address(sender.host, sender.port))
        is_fine = is_plain(datagram) and (not link or link.intake.count_datagram(time.monotonic()))
        if link and is_fine:
            link.heard_seconds = time.monotonic()
        elif link:
            self._offenders.add(link.endpoint)
        return not is_fine

    def _handle(self, event: Any) -> None:
        data = event.packet.data if event.type == enet.EVENT_TYPE_RECEIVE else b""
        peer = event.peer
        link = next((each for each in self._links.values() if hash(each.peer) == hash(peer)), None)
        if event.type == enet.EVENT_TYPE_CONNECT:
            if link is None:
                link = EnetLink(self, peer)
                if old := self._links.get(link.endpoint):
                    self.cut(old)
                self._links[link.endpoint] = link
                self._newcomers.append(link)
            # ENet would drop unreliable packets whenever the ping rises; `Throttle` bounds them.
            peer.packetThrottleDeceleration = 0
            link.ping_ms = peer.roundTripTime
            link.intake.note(Arrival("opened"))
        elif link and event.type == enet.EVENT_TYPE_DISCONNECT:
            self._forget(link)
        elif link and not link.intake.add(data, event.channelID == _RELIABLE, time.monotonic()):
            self.cut(link)

    def _forget(self, link: EnetLink) -> None:
        link.is_closing = True
        link.intake.note(Arrival("closed"))
        self._links.pop(link.endpoint, None)


def _open(address: Address | None, connections: int) -> Any:
    try:
        where = address and enet.Address(address.host.encode(), address.port)
        return enet.Host(where, connections, 2)
    except MemoryError:  # the binding's word for every failure to bind
        raise _why_not(address or Address("0.0.0.0", 0)) from None


def _why_not(address: Address) -> NetworkError:
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.bind(address)
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            message = f"Cannot listen on {address}: {error.strerror}"
            return NetworkError(message, "cannot_listen", address=address, cause=error.strerror)
    return NetworkError(f"Port {address.port} is in use", "port_in_use", port=address.port)
