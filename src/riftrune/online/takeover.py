"""Going on with a co-op run whose host is lost: the successor hosts it, and the others call."""

from contextlib import ExitStack
from typing import Final

from riftrune.engine.transport import relays
from riftrune.engine.transport.addresses import Address, NetworkError
from riftrune.engine.transport.invite_codes import as_code
from riftrune.online import connection
from riftrune.online.connection import OnlineSession, PrefsSource
from riftrune.online.host import Host
from riftrune.online.invites import LINGER_TICKS, OpenInvite
from riftrune.online.listen_server import ListenServer, UdpServer
from riftrune.online.lobby import HostOptions
from riftrune.online.messages import Successor, sanitize_name
from riftrune.online.run_copies import RunCopy
from riftrune.online.saved_runs import load_resumed_run
from riftrune.online.successors import is_reachable
from riftrune.profile.home import Home
from riftrune.sim.units import FPS

GRACE_TICKS: Final = 4 * FPS  # of calling the lost host, before anybody takes over
CALL_TICKS: Final = 90 * FPS  # for the successor, who may take a while to agree


class Takeover:
    """It works on after the session that it was made from has closed."""

    def __init__(self, home: Home, online: OnlineSession, copy: RunCopy) -> None:
        assert online.guest
        self.copy = copy
        self.successor = online.guest.successor or Successor()
        self._home = home
        self._route = online.route
        self._catalog = online.guest.catalog
        copy.store()

    @property
    def is_successor(self) -> bool:
        has_offered = bool(self._route.offer.port or self._route.offer.code)
        return has_offered and self.successor.seat in self.copy.match.own_seats

    @property
    def can_follow(self) -> bool:
        """A host cannot send its guests into a network that is nearer to them than itself."""
        successor, route = self.successor, self._route
        if not successor.key or successor.seat is None or self.is_successor:
            return False
        if route.address:
            return bool(successor.port) and is_reachable(successor.address, route.address.host)
        return route.relay is not None and as_code(successor.code) is not None

    @property
    def successor_name(self) -> str:
        slots, seat = self.copy.match.slots, self.successor.seat or 0
        return sanitize_name(slots[seat].name) if seat < len(slots) else ""

    def open_server(self) -> ListenServer:
        """Raises `NetworkError`. The run's players come in by their keys, and strangers knock."""
        home, route, own = self._home, self._route, self._home.contacts.now
        if not (resumed := load_resumed_run(home, self.copy.mode, self.copy.run)):
            raise NetworkError("This game's copy of the run does not open", "no_copy")
        options = HostOptions.resuming(resumed)
        options.last_tick = self.copy.match.sync_layer.last_tick
        host = Host(resumed.world.catalog, options, route.password, home.identity)
        host.authenticator.lets_strangers_knock = True
        for slot in self.copy.match.slots:
            if slot.member is not None:
                host.authenticator.welcome(slot.owner)
        for key in self.successor.barred:
            host.authenticator.bar(key, "", host.ticks)
        listen_on = route.listen_on(own)._replace(port=route.offer.port)
        with ExitStack() as on_failure:
            on_failure.callback(
                (server := UdpServer(host, listen_on, own.name, own.map_port)).close
            )
            if route.relay is not None:
                server.invites.add(invite := OpenInvite(route.relay, as_code(route.offer.code)))
                invite.expire()  # anybody who ever played may have it, so it lets no new key in
                invite.linger_ticks = LINGER_TICKS
            on_failure.pop_all()
        return server

    def follow(self, prefs: PrefsSource) -> OnlineSession:
        """Calls the successor until it answers. Raises `NetworkError`."""
        home, successor, route = self._home, self.successor, self._route
        if route.relay is not None and (code := as_code(successor.code)):
            port = relays.open_port(code, route.relay, listens=False)
            online = connection.join_by_code(home, self._catalog, code, port, prefs, route.relay)
        else:
            address = Address(successor.address, successor.port)
            online = connection.join(home, self._catalog, address, address, prefs, "")
        assert online.guest
        online.guest.wait_for_host(successor.key, CALL_TICKS)
        online.route.password = route.password  # it guards the run if this guest is next
        return online


def due_takeover(home: Home, online: OnlineSession) -> Takeover | None:
    """Once the host of a run that can go on has been out of reach for long enough."""
    guest, copy = online.guest, online.run_copy
    if not (guest and copy and guest.is_playing and guest.unanswered_ticks >= GRACE_TICKS):
        return None
    return Takeover(home, online, copy) if copy.can_go_on else None
