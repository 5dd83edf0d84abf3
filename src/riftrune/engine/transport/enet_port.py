"""`Port` and `Link` over UDP, with ENet.

A thread of its own serves it, so that a connection outlives a stalled window or a long load.
"""

import errno
import secrets
import select
import socket
import threading
import time
from collections import Counter, deque
from typing import Any, Final

import enet

from riftrune.engine.transport.addresses import Address, NetworkError
from riftrune.engine.transport.link import TIMEOUT_SECONDS, LinkEvent
from riftrune.engine.transport.rate_limiter import GUEST_LIMITS, HOST_LIMITS, RateLimiter, chunks_of

_RELIABLE, _UNRELIABLE = 0, 1
_MAX_EVENTS_PER_POLL: Final = 500
_CLOSE_TIMEOUT_SECONDS: Final = 1.0
_POLL_SECONDS: Final = 0.004
_MALFORMED_WEIGHT: Final = (
    50  # in datagrams: a few may be the line's fault, and many are the peer's
)

# ENet's wire format.
_SENT_TIME: Final = 0x80
_COMPRESSED: Final = 0x40
_COMMAND_MASK: Final = 0x0F
_CONNECT, _SEND_UNSEQUENCED = 2, 9
# By number: acknowledge, connect, verify, disconnect, ping, bandwidth limit, throttle.
_FIXED_BYTES: Final = {1: 8, 2: 48, 3: 44, 4: 8, 5: 4, 10: 12, 11: 16}
# Reliable, unreliable, unsequenced. Each ends with the length of the data that follows it.
_HEADER_BYTES: Final = {6: 6, 7: 8, 9: 8}


class EnetLink:
    is_local = False
    overhead_bytes = 12

    def __init__(self, port: "EnetPort", peer: Any) -> None:
        self.address: str = peer.address.host
        self.endpoint = Address(peer.address.host, peer.address.port)
        self.peer = peer
        self.ping_ms = 0
        self.is_closing = False
        self.last_received_seconds = time.monotonic()
        self.limiter = RateLimiter(port.limits)
        self._port = port

    def send(self, data: bytes, reliable: bool) -> None:
        with self._port.lock:
            if self.is_closing or self.peer.state != enet.PEER_STATE_CONNECTED:
                return
            if reliable:
                for chunk in chunks_of(data):
                    self.peer.send(_RELIABLE, enet.Packet(chunk, enet.PACKET_FLAG_RELIABLE))
            else:
                self.peer.send(_UNRELIABLE, enet.Packet(data, enet.PACKET_FLAG_UNSEQUENCED))
            self._port.flush()

    def receive(self) -> list[LinkEvent]:
        return self.limiter.take()

    def close(self) -> None:
        with self._port.lock:
            if self.is_closing:
                return
            if self.peer.state == enet.PEER_STATE_CONNECTED:
                self.is_closing = True
                self.peer.disconnect_later()
            else:
                self._port.drop(self)


class EnetPort:
    def __init__(self, listen_on: Address | None = None) -> None:
        """Without an address it only makes outgoing connections. Port 0 takes any free one."""
        self.limits = GUEST_LIMITS if listen_on else HOST_LIMITS
        self.lock = threading.RLock()
        self._host = _open(listen_on, self.limits.connections)
        self._host.intercept = self._intercept
        self.address = listen_on and listen_on._replace(port=self._host.address.port)
        self._links: dict[Address, EnetLink] = {}
        self._accepted: deque[EnetLink] = deque()
        self._offenders: set[Address] = set()
        self._final_bytes_sent = 0
        self._is_open = True
        self._thread = threading.Thread(target=self._run, name="network", daemon=True)
        self._thread.start()

    @property
    def bytes_sent(self) -> int:
        """Bytes of UDP payload."""
        with self.lock:
            return self._final_bytes_sent + (self._host.totalSentData if self._host else 0)

    def connect(self, address: Address) -> EnetLink:
        """`address` must be resolved already."""
        with self.lock:
            if old := self._links.get(address):
                self.drop(old)
            peer = self._host.connect(enet.Address(address.host.encode(), address.port), 2)
            link = self._links[address] = EnetLink(self, peer)
            return link

    def accept(self) -> list[EnetLink]:
        return [self._accepted.popleft() for _ in range(len(self._accepted))]

    def flush(self) -> None:
        self._host.flush()

    def drop(self, link: EnetLink) -> None:
        link.peer.disconnect_now()
        self._forget(link)

    def close(self) -> None:
        """Disconnect every link, waiting briefly for the peers, and free the port."""
        if not self._is_open:
            return
        with self.lock:
            for link in list(self._links.values()):
                link.close()
        deadline = time.monotonic() + _CLOSE_TIMEOUT_SECONDS
        while self._links and time.monotonic() < deadline:
            time.sleep(_POLL_SECONDS)
        self._is_open = False
        self._thread.join()
        for link in list(self._links.values()):
            self.drop(link)
        self._final_bytes_sent = self.bytes_sent
        # The binding closes the socket only when the last reference to its host goes.
        self._host.intercept = None
        self._host = None

    def _run(self) -> None:
        descriptor = self._host.socket.fileno()
        while self._is_open:
            select.select([descriptor], [], [], _POLL_SECONDS)
            with self.lock:
                self._poll()

    def _poll(self) -> None:
        for _ in range(_MAX_EVENTS_PER_POLL):
            try:
                event = self._host.service(0, fast_drop=True)
            except OSError:  # the network is down for now, or a flood outran one poll
                break
            if event is None:
                break
            if event.type != enet.EVENT_TYPE_NONE:
                self._handle(event)
        while self._offenders:
            if link := self._links.get(self._offenders.pop()):
                self.drop(link)
        for link in list(self._links.values()):
            link.ping_ms = link.peer.roundTripTime
            # ENet's own timeout grows with the ping, to 30 s and more, and the binding hides it.
            if time.monotonic() - link.last_received_seconds > TIMEOUT_SECONDS:
                self.drop(link)

    def _intercept(self, sender: Any, datagram: bytes) -> bool:
        """True keeps the datagram from ENet."""
        link = self._links.get(Address(sender.host, sender.port))
        commands, now = commands_in(datagram), time.monotonic()
        if link and not link.limiter.count_datagram(now, 1 if commands else _MALFORMED_WEIGHT):
            self._offenders.add(link.endpoint)
            return True
        for command, data in commands:
            if link:
                link.last_received_seconds = now
            if command == _CONNECT and self.address:
                self._make_room()
            # Taken past ENet, which one altered group number would make deaf for minutes.
            elif command == _SEND_UNSEQUENCED and link and not link.limiter.add(data, False, now):
                self._offenders.add(link.endpoint)
        return not commands

    def _make_room(self) -> None:
        """Calls that are never completed or hung up must not keep everybody else out."""
        peers = self._host.peers
        if any(peer.state == enet.PEER_STATE_DISCONNECTED for peer in peers):
            return
        if closing := next((link for link in self._links.values() if link.is_closing), None):
            closing.peer.reset()
            self._forget(closing)
        elif half_open := [p for p in peers if p.state == enet.PEER_STATE_ACKNOWLEDGING_CONNECT]:
            ((busiest, _),) = Counter(peer.address.host for peer in half_open).most_common(1)
            secrets.choice([peer for peer in half_open if peer.address.host == busiest]).reset()

    def _handle(self, event: Any) -> None:
        data = event.packet.data if event.type == enet.EVENT_TYPE_RECEIVE else b""
        peer, is_chunk = event.peer, event.channelID == _RELIABLE
        link = next((each for each in self._links.values() if hash(each.peer) == hash(peer)), None)
        if event.type == enet.EVENT_TYPE_CONNECT:
            if link is None:
                link = EnetLink(self, peer)
                if old := self._links.get(link.endpoint):
                    self.drop(old)
                self._links[link.endpoint] = link
                self._accepted.append(link)
            # ENet would drop unreliable packets whenever the ping rises; `Throttle` bounds them.
            peer.packetThrottleDeceleration = 0
            link.ping_ms = peer.roundTripTime
            link.limiter.push(LinkEvent("opened"))
        elif link and event.type == enet.EVENT_TYPE_DISCONNECT:
            self._forget(link)
        elif link and is_chunk and not link.limiter.add(data, True, time.monotonic()):
            self.drop(link)

    def _forget(self, link: EnetLink) -> None:
        link.is_closing = True
        link.limiter.push(LinkEvent("closed"))
        self._links.pop(link.endpoint, None)


def _open(address: Address | None, connections: int) -> Any:
    try:
        where = address and enet.Address(address.host.encode(), address.port)
        return enet.Host(where, connections, 2)
    except MemoryError:  # the binding raises this for every failure to bind
        raise _bind_error(address or Address("0.0.0.0", 0)) from None


def _bind_error(address: Address) -> NetworkError:
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.bind(address)
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            message = f"Cannot listen on {address}: {error.strerror}"
            return NetworkError(message, "cannot_listen", address=address, cause=error.strerror)
    return NetworkError(f"Port {address.port} is in use", "port_in_use", port=address.port)


def commands_in(datagram: bytes) -> list[tuple[int, bytes]]:
    """Each ENet command and its data. Empty unless all are whole, and of the kinds in use.

    One fragment can make ENet set aside 32 MiB, and the binding hides that limit. No message is
    ever left for ENet to split, so a datagram with a fragment in it is dropped.
    """
    if len(datagram) < 2 or datagram[0] & _COMPRESSED:
        return []
    offset, commands = 4 if datagram[0] & _SENT_TIME else 2, []
    while offset < len(datagram):
        command = datagram[offset] & _COMMAND_MASK
        if command in _FIXED_BYTES:
            start = offset = offset + _FIXED_BYTES[command]
        elif command in _HEADER_BYTES:
            start = offset + _HEADER_BYTES[command]
            offset = start + int.from_bytes(datagram[start - 2 : start])
        else:
            return []
        commands.append((command, datagram[start:offset]))
    return commands if offset == len(datagram) else []
