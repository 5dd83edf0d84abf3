"""The client: connects to a host, follows its lobby and plays its matches.

Tick it at 60 Hz. The host's own players connect through a `Guest` too.
"""

import gc
from collections.abc import Callable, Sequence
from typing import Final

from riftrune.content import mods
from riftrune.engine.errors import BadInputError
from riftrune.engine.transport.addresses import NetworkError
from riftrune.engine.transport.identity import Identity
from riftrune.engine.transport.link import TIMEOUT_SECONDS, Link, LinkEvent
from riftrune.engine.transport.rate_limiter import Throttle, TokenBucket
from riftrune.engine.transport.secure_link import SecureLink
from riftrune.match.mode_specs import mode_spec_of
from riftrune.match.setup import Setup
from riftrune.online import handshake, messages
from riftrune.online.chat import ChatClient
from riftrune.online.guest_handshake import Disconnect, GuestHandshake
from riftrune.online.joined_match import JoinedMatch
from riftrune.online.lobby import check_lobby
from riftrune.online.messages import BadMessageError, Message, PlayerPrefs, Versions
from riftrune.online.simulation import PACKETS
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.events import Event
from riftrune.sim.units import FPS

ANSWER_TICKS: Final = 6 * FPS
_RETRY_TICKS: Final = 2 * FPS
_MAX_RETRIES: Final = 5  # outside a match, of connections on which a message was altered
_START_BURST: Final = 10  # then four a second: each match that starts takes time and memory
_HANDSHAKE_TICKS: Final = 15 * FPS
# A host that runs sends at least the pings. One that hangs may still keep the connection open.
_TIMEOUT_TICKS: Final = TIMEOUT_SECONDS * FPS


class Guest:
    def __init__(
        self,
        catalog: Catalog,
        connect: Callable[[], Link],
        prefs: Callable[[str], Sequence[PlayerPrefs]],
        name: str = "",
        password: str = "",
        identity: Identity | None = None,
        host_key: str = "",
    ) -> None:
        """`prefs` returns the local players' choices for a mode, or none to spectate.

        `password` may be an invite code. `host_key` is the host's as of the last visit. Without
        an `identity`, the guest has a key that no host has seen before.
        """
        self.identity = identity or Identity()
        self.host_key = host_key
        self.changed_host_key = ""  # while it is set, the guest waits for `trust_host`
        self.is_knocking = False
        self.prefs = prefs
        self.reconnect_ticks = 60 * FPS  # for getting back into a match
        self.member = 0
        self.token = b""
        self.mode = ""
        self.lobby: messages.Lobby[Setup] | None = None
        self.pings: dict[int, int] = {}
        self.chat = ChatClient(self._send)
        self.make_offer: Callable[[], messages.CanHost] = messages.CanHost  # to host a lost run
        self.successor: messages.Successor | None = None
        self._call_until = 0
        self.match: JoinedMatch | None = None  # the running one, or the last
        self.ending: Disconnect | None = None
        self.is_connected = False
        self.catalog = catalog  # the host's, once it has answered
        self._connect = connect
        self.name = messages.sanitize_name(name)
        self._password = password
        self._throttle = Throttle()
        self._starts = TokenBucket(4 / FPS, _START_BURST)
        self._ticks = self._connect_tick = self._lost_tick = self._received_tick = 0
        self._prefs_sent: tuple[PlayerPrefs, ...] | None = None
        self._retries = _MAX_RETRIES
        self._open()

    @property
    def can_use_password(self) -> bool:
        """Whether the host has a password, which would spare the knock."""
        return bool(self._handshake.terms and self._handshake.terms.secret == "password")

    @property
    def ping_ms(self) -> int:
        return self._link.ping_ms if self.is_connected else 0

    @property
    def is_playing(self) -> bool:
        return self.match is not None and not self.match.is_finished

    @property
    def reconnect_seconds_left(self) -> int:
        """Until it gives up reconnecting to a match."""
        return max(0, (self._lost_tick + self.reconnect_ticks - self._ticks) // FPS)

    @property
    def unanswered_ticks(self) -> int:
        """Since the connection to a match was lost."""
        return 0 if self.is_connected else self._ticks - self._lost_tick

    def tick(self) -> list[Event]:
        """Returns the match's new events, for picture and sound."""
        if self.ending or self.changed_host_key:
            return []
        self._ticks += 1
        known = self.match
        link = self._link
        try:
            for event in link.receive():
                if link is self._link and not (self.ending or self.changed_host_key):
                    self._handle(event)
        except ValueError:
            self._end(Disconnect("bad_host"))
        if self.is_connected and self._ticks - self._received_tick > _TIMEOUT_TICKS:
            self._lose_connection()
        if not self.is_connected and not self.ending:
            self._keep_connecting()
        if self.ending or self.match is not known:  # its owner must see a new match before it runs
            return []
        if self.is_playing:
            return self._play()
        if self.is_connected and (prefs := tuple(self.prefs(self.mode))) != self._prefs_sent:
            self._prefs_sent = prefs
            self._send(messages.Choose(prefs))
        return []

    def trust_host(self) -> None:
        """Accepts the host's changed key, and calls again."""
        self.host_key, self.changed_host_key = self.changed_host_key, ""
        self._reconnect()

    def wait_for_host(self, key: str, ticks: int) -> None:
        """Keeps calling for so long, since the host may not listen yet. No other key will do."""
        self.host_key, self._call_until = key, self._ticks + ticks

    def leave(self) -> None:
        if not self.ending:
            self._send(messages.Leave())
            self._end(Disconnect("left"))

    def _send(self, message: Message) -> None:
        if self.is_connected:
            self._link.send(messages.encode(message), reliable=True)

    def _end(self, ending: Disconnect) -> None:
        self.ending, self.is_connected = ending, False
        self._link.close()

    def _open(self) -> None:
        self._link = SecureLink(self._connect(), self.identity)
        self._handshake = GuestHandshake(self._link, Versions.of(self.catalog), self._password)
        self._connect_tick, self._extra_ticks = self._ticks, 0
        self._is_answered = self._has_mods = self._awaits_mods = self.is_knocking = False

    def _keep_connecting(self) -> None:
        waited = self._ticks - self._connect_tick - self._extra_ticks
        if not self.member and self._ticks < self._call_until:
            if waited > (_HANDSHAKE_TICKS if self._is_answered else ANSWER_TICKS):
                self._reconnect()
        elif not self.member:
            if waited > (_HANDSHAKE_TICKS if self._is_answered else ANSWER_TICKS):
                self._end(Disconnect("no_answer"))
        elif self._ticks - self._lost_tick > self.reconnect_ticks + self._extra_ticks:
            self._end(Disconnect("lost"))
        elif waited > (_HANDSHAKE_TICKS if self._is_answered else _RETRY_TICKS):
            self._reconnect()

    def _reconnect(self) -> None:
        self._link.close()
        try:
            self._open()
        except NetworkError:  # the network itself is gone for good
            self._end(Disconnect("lost"))

    def _play(self) -> list[Event]:
        match, link = self.match, self._link
        assert match
        try:
            events = match.tick(self.ping_ms, self._send)
        except (ValueError, LookupError, ArithmeticError, TypeError, AssertionError):
            # Snapshots are checked field by field, but no check knows every rule of every mode.
            if not match.has_foreign_state:
                raise
            self._end(Disconnect("bad_host"))
            return []
        if self.is_connected and self._throttle.can_send(link, self._ticks):
            packet = PACKETS.encode_client(match.session.packet(match.number))
            self._throttle.send(link, packet, self._ticks)
        return events

    def _handle(self, event: LinkEvent) -> None:
        self._received_tick = self._ticks
        if event.kind == "opened":
            self._is_answered = True
        elif event.kind == "closed":
            self._lose_connection()
        elif event.kind == "altered":
            self._on_refusal(Disconnect("altered"))
        elif self._handshake.proof is None and event.kind != "unreliable":
            self._continue_handshake(event)
        elif event.kind == "reliable":
            self._read(messages.decode_to_guest(event.data))
        elif self.is_connected:
            packet = PACKETS.decode_host(event.data)
            if self.match and self.is_playing and packet.match == self.match.number:
                self.match.session.receive(packet)

    def _lose_connection(self) -> None:
        if not self.member and self._ticks < self._call_until:
            self._connect_tick = self._ticks - ANSWER_TICKS + FPS  # calls again in a second
        elif not self.is_playing:
            self._end(Disconnect("lost" if self.member else "no_answer"))
        elif self.is_connected:
            self._lost_tick, self._connect_tick = self._ticks, self._ticks - _RETRY_TICKS
        self.is_connected = self._is_answered = self.is_knocking = False
        self._extra_ticks = 0

    def _read(self, message: messages.ToGuest[Setup]) -> None:
        match message:
            case messages.Knocked() if not (self.is_connected or self._extra_ticks):
                self.is_knocking, self._extra_ticks = True, handshake.KNOCK_TICKS
            case messages.ModsFollow(size) if not (self.is_connected or self._has_mods):
                self._extra_ticks += handshake.transfer_ticks(size)
                self.is_knocking, self._has_mods, self._awaits_mods = False, True, True
            case messages.UseMods(carried):
                self._use_mods(carried)
            case messages.Welcome():
                self._on_welcome(message)
            case messages.Goodbye(reason):
                self._on_refusal(Disconnect(reason))
            case messages.Lobby() if self.is_connected:
                self._update_lobby(message)
            case messages.Pings(milliseconds):
                self.pings = milliseconds
            case messages.ChatLine() | messages.MapPing() | messages.ChatRefused():
                self.chat.receive(message, self._ticks)
            case messages.Successor() if self.is_connected:
                self.successor = message
            case messages.Start() if self.is_connected:
                self._start(message)
            case messages.Resync() | messages.EndMatch() if self.match:
                self.match.receive(message)

    def _continue_handshake(self, event: LinkEvent) -> None:
        if event.kind == "secured" and self.host_key not in ("", self._link.peer_key):
            if self.member or self._call_until:  # in the middle of a visit, nobody is asked
                self._end(Disconnect("other_host"))
            else:
                self.changed_host_key = self._link.peer_key
                self._link.close()
            return
        try:
            refusal = self._handshake.handle(event)
        except ValueError:
            if event.kind != "clear":
                raise
            refusal = Disconnect("altered")
        if refusal and event.kind == "clear" and self.is_playing:
            self._lose_connection()  # what anybody could have written does not end a match
        elif refusal:
            self._on_refusal(refusal)
        elif self._handshake.proof is not None and (terms := self._handshake.terms):
            self.mode = terms.mode
            self._send_hello()

    def _on_refusal(self, refusal: Disconnect) -> None:
        if refusal.reason in ("altered", "busy", "barred") and self.is_playing:
            self._lose_connection()
        elif refusal.reason == "altered" and self._retries:
            self._retries -= 1
            self._lost_tick, self.is_connected = self._ticks, False
            self._reconnect()
        else:
            self._end(refusal)

    def _use_mods(self, carried: mods.Mods) -> None:
        if self.is_connected or not self._awaits_mods:
            raise BadMessageError("unexpected mods")
        self._awaits_mods = False
        self._abandon_match()  # a host changes its mods only by starting anew
        try:
            self.catalog = mods.catalog_with(carried)
        except BadInputError as error:
            self._end(Disconnect("bad_mod", mods.shortened(str(error))))
        else:
            self._send_hello()

    def _send_hello(self) -> None:
        own, held = Versions.of(self.catalog), mods.fingerprint(self.catalog.mods)
        prefs = self._prefs_sent = tuple(self.prefs(self.mode))
        hello = messages.Hello(
            own, self._handshake.proof or b"", self.token, self.name, prefs, held
        )
        self._link.send(messages.encode(hello), reliable=True)

    def _on_welcome(self, welcome: messages.Welcome) -> None:
        if match := self.match:
            has_lost_seats = match.own_seats and welcome.token != self.token
            if match.id != welcome.match_id or has_lost_seats:
                self._abandon_match()
        self.member, self.token, self.is_connected = welcome.member, welcome.token, True
        self.host_key, self.is_knocking, self._retries = self._link.peer_key, False, _MAX_RETRIES

    def _abandon_match(self) -> None:
        self.lobby = None  # it may be of another mode
        if self.match and self.is_playing:
            self.match.abandon()

    def _update_lobby(self, lobby: messages.Lobby[Setup]) -> None:
        self.lobby, self.mode = lobby, check_lobby(lobby, self.catalog)
        own_slots = sum(slot.member == self.member for slot in lobby.slots)
        if not lobby.is_playing and own_slots < len(self._prefs_sent or ()):
            self._prefs_sent = None  # a seat may have come free, so ask again
        if self.match and self.is_playing:
            if not lobby.is_playing:  # the host has stopped waiting for this machine to get there
                self.match.is_finished = True
            elif len(lobby.slots) == len(self.match.slots):
                self.match.slots = lobby.slots

    def _start(self, start: messages.Start[Setup]) -> None:
        if not self._starts.spend(1, self._ticks):
            raise BadMessageError("too many matches")
        self._prefs_sent = None
        match = self.match if self.is_playing else None
        if match and (match.number, match.own_seats) == (start.match, start.own_seats):
            match.rejoin(start)
        else:
            if self.match:  # old worlds are in reference cycles, and a host could pile them up
                gc.collect()
            self.match, self.successor = JoinedMatch(start, self.catalog, self.ping_ms), None
        if start.own_seats and mode_spec_of(start.setup).saves:
            self._send(self.make_offer())
