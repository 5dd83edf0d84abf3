"""The host: seats guests, keeps the lobby, and runs match after match. Tick it at 60 Hz."""

import hmac
import secrets
from typing import Final

from msgspec.structs import replace

from riftrune.engine.rollback.packets import BadPacketError
from riftrune.engine.transport.identity import Identity
from riftrune.engine.transport.link import Link, LinkEvent
from riftrune.engine.transport.secure_link import SecureLink
from riftrune.match.session import START_DELAY_TICKS
from riftrune.match.setup import Setup, mode_of
from riftrune.online import hosted_match, lobby, messages
from riftrune.online.authenticator import Authenticator, Invite
from riftrune.online.chat import ChatRelay
from riftrune.online.handshake import Handshake
from riftrune.online.heroes import Heroes
from riftrune.online.hosted_match import HostedMatch
from riftrune.online.lobby import HostOptions, Member
from riftrune.online.messages import MAX_SPECTATORS, BadMessageError, Hello, PlayerPrefs, Reason
from riftrune.online.simulation import PACKETS
from riftrune.online.successors import Succession
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.units import FPS

REJOIN_TICKS: Final = 60 * FPS

_GONE_TICKS: Final = FPS // 2  # of silence, before a new connection may take a seat over
_LOBBY_INTERVAL_TICKS: Final = 6
_SUCCESSOR_INTERVAL_TICKS: Final = FPS // 4
_PINGS_INTERVAL_TICKS: Final = 2 * FPS


class Host:
    def __init__(
        self,
        catalog: Catalog,
        options: HostOptions,
        password: str = "",
        identity: Identity | None = None,
    ) -> None:
        """Without an `identity`, the host has a key that no guest has seen before."""
        self.identity = identity or Identity()
        self.catalog = catalog
        self.options = options
        self.authenticator = Authenticator(password)
        self.members: list[Member] = []
        self.chat = ChatRelay()
        self._succession = Succession()
        self.match: HostedMatch | None = None
        self.matches_begun = 0
        self.ticks = 0
        self.handshake = Handshake(self.identity, self.authenticator, catalog, self)
        self.heroes = Heroes(self, self.identity.fingerprint, bool(password))
        self._late_joiners: list[Member] = []  # who still choose, while the match runs
        self._last_id = 0
        self._ready_ticks = 0
        self._lobby_sent: messages.Lobby[Setup] | None = None

    @property
    def lobby(self) -> messages.Lobby[Setup]:
        options, match = self.options, self.match
        if match:
            slots = lobby.with_players(match.shown_slots(), lobby.player_slots(self._late_joiners))
        else:
            slots = lobby.slots_of(options, self.members)
        spectators = tuple(
            messages.Spectator(m.id, m.name) for m in self._spectators()[:MAX_SPECTATORS]
        )
        is_playing, is_paused = match is not None, match is not None and match.is_paused
        return messages.Lobby(
            options.rules, slots, spectators, options.open_seats, is_playing, is_paused
        )

    @property
    def choosing(self) -> list[Member]:
        """The members who are in the lobby, and not in a match."""
        return self._late_joiners if self.match else self.members

    def accept(self, link: Link, invite: Invite | None = None) -> None:
        """A link that came by an `invite` must prove its code."""
        self.handshake.accept(link, mode_of(self.options.rules), invite)

    def kick(self, member_id: int) -> None:
        for member in [each for each in self.members if each.id == member_id]:
            address = member.link.address if member.link else ""
            self.authenticator.bar(member.key, address, self.ticks)
            self._disconnect(member, "kicked")

    def has_seat(self, key: str) -> bool:
        """Whether that key is a member's, or owns a hero of the run."""
        run = self.match or self.options.resumed
        owners = [slot.owner for slot in run.slots] if run else []
        return key in owners or any(member.key == key for member in self.members)

    def is_member(self, key: str, token: bytes) -> bool:
        return self._member_with(key, token) is not None

    def close(self) -> None:
        for member in list(self.members):
            self._disconnect(member, "host_left")
        self.handshake.close()

    def tick(self) -> None:
        self.ticks += 1
        self.handshake.tick(self.ticks)
        for member in list(self.members):
            self._receive_from(member)
        self.heroes.place(self.choosing)
        if self.match is None:
            self._wait_for_start()
        elif self.match.is_done or not (self.members or self.match.is_open_run):
            self._end_match()
        else:
            self._seat_late_joiners(self.match)
            self.match.tick()
            self.match.send_inputs(self.ticks)
            self._name_successor(self.match)
        self._broadcast()

    def admit(self, link: SecureLink, hello: Hello) -> Reason | None:
        if member := self._returning_member(link.peer_key, hello):
            if member.link:
                member.link.close()
            member.link, member.received_tick = link, self.ticks
        else:
            prefs = lobby.check_prefs(hello.prefs, self.catalog, self.options.rules)
            if self.match and not self.match.is_open_run:
                prefs = ()  # they watch, and their game asks for a seat once the match is over
            if reason := self._refusal_if_full(len(prefs)):
                return reason
            self._last_id += 1
            name = messages.sanitize_name(hello.name)
            member = Member(self._last_id, link, link.peer_key, name, prefs, self.ticks)
            self.heroes.place([*self.choosing, member])
            if member.is_waiting and (not self.heroes.can_ask_host or self._refusal_if_full(0)):
                return "reserved"
            self.members.append(member)
            if self.match and prefs:
                self._late_joiners.append(member)
        member.send(messages.Welcome(member.id, member.token, self.match.id if self.match else b""))
        member.send(self.lobby)
        self._lobby_sent = None
        if self.match and member not in self._late_joiners:
            self.match.add(member)
        return None

    def _seat_late_joiners(self, match: HostedMatch) -> None:
        """Seats those who are ready. One who no longer asks for a seat joins as a spectator."""
        for member in list(self._late_joiners):
            is_ready = all(player.ready for player in member.prefs)
            if is_ready and not member.is_waiting and len(member.prefs) <= match.free_seats:
                self._late_joiners.remove(member)
                match.seat_late(member)
                match.add(member)
                return  # the others' seats are worked out again first

    def _member_with(self, key: str, token: bytes) -> Member | None:
        with_key = (member for member in self.members if member.key == key)
        return next((each for each in with_key if hmac.compare_digest(each.token, token)), None)

    def _returning_member(self, key: str, hello: Hello) -> Member | None:
        """The same running game, or else a restarted one whose key holds a seat that is silent."""
        if member := self._member_with(key, hello.token):
            return member
        if not (self.match and hello.prefs):
            return None
        silent = [
            member
            for member in self.members
            if member.key == key
            and self.match.seats_of(member)
            and (member.link is None or self.ticks - member.received_tick > _GONE_TICKS)
        ]
        if member := min(silent, key=lambda each: each.name != hello.name, default=None):
            member.token = secrets.token_bytes(16)  # a copy that only hung cannot take it back
        return member

    def _refusal_if_full(self, people: int) -> Reason | None:
        if not people:
            return "full" if len(self._spectators()) >= MAX_SPECTATORS else None
        if people <= self._free_seats() and not (self.match and people > self.match.free_seats):
            return None
        return "running" if self.match else "full"

    def _spectators(self) -> list[Member]:
        return [member for member in self.members if member.is_waiting or not member.prefs]

    def _free_seats(self) -> int:
        if self.match and not self.match.session.is_over:
            return self.match.free_seats - len(lobby.player_slots(self._late_joiners))
        return self.options.open_seats - len(lobby.player_slots(self.members))

    def _receive_from(self, member: Member) -> None:
        if member.link is None:
            if self.ticks - member.received_tick > REJOIN_TICKS:
                self._remove(member)
            return
        try:
            for event in member.link.receive():
                if member.link:
                    self._handle(member, event)
        except (BadMessageError, BadPacketError):
            self._disconnect(member, "bad_peer")

    def _handle(self, member: Member, event: LinkEvent) -> None:
        if event.kind == "altered" and member.link:
            member.send(messages.Goodbye("altered"))
            member.link.close()
        if event.kind in ("closed", "altered"):
            self._lose(member)
            return
        member.received_tick, match = self.ticks, self.match
        if event.kind == "unreliable":
            packet = PACKETS.decode_client(event.data)
            if match:
                match.receive(member, packet)
            return
        match messages.decode_to_host(event.data):
            case messages.Choose(prefs):
                self._choose(member, lobby.check_prefs(prefs, self.catalog, self.options.rules))
            case messages.AskForSnapshot() if match:
                match.ask_for_snapshot(member)
            case messages.Done(number) if match and number == match.number:
                match.mark_done(member)
            case messages.Say() as said:
                self.chat.say(member, said, self.lobby.slots, self.members, self.ticks)
            case messages.MapPing() as ping if match and match.is_open_run:
                self.chat.ping(member, ping, match.seats_of(member), self.members, self.ticks)
            case messages.CanHost() as offer:
                self._succession.note(member, offer)
            case messages.Leave():
                self._disconnect(member, None)
            case Hello() | messages.PakeStart():
                raise BadMessageError("a second greeting")

    def _choose(self, member: Member, prefs: tuple[PlayerPrefs, ...]) -> None:
        """Accepts as many of the member's players as there are seats for."""
        if self.match and not self.match.session.is_over and member not in self._late_joiners:
            return
        prefs = prefs[: len(member.prefs) + max(0, self._free_seats())]
        if prefs or len(self._spectators()) < MAX_SPECTATORS:
            member.prefs = prefs

    def _lose(self, member: Member) -> None:
        if self.match and self.match.seats_of(member):
            member.link = None
            self.match.remove(member, for_good=False)
        else:
            self._remove(member)

    def _disconnect(self, member: Member, reason: Reason | None) -> None:
        if reason:
            member.send(messages.Goodbye(reason))
        if member.link:
            member.link.close()
        self._remove(member)

    def _remove(self, member: Member) -> None:
        member.link = None
        self.members.remove(member)
        self._late_joiners = [each for each in self._late_joiners if each is not member]
        if self.match:
            self.match.remove(member, for_good=True)

    def _wait_for_start(self) -> None:
        options = self.options
        is_go = lobby.can_start(options, lobby.slots_of(options, self.members))
        self._ready_ticks = self._ready_ticks + 1 if is_go else 0
        if self._ready_ticks < START_DELAY_TICKS:
            return
        self.matches_begun, self._ready_ticks = self.matches_begun + 1, 0
        placed = [member for member in self.members if not member.is_waiting]
        self._late_joiners = [member for member in self.members if member.is_waiting]
        self.match = hosted_match.begin(self.matches_begun, self.catalog, options, placed)
        options.resumed = None
        for member in placed:
            member.prefs = tuple(replace(player, ready=False) for player in member.prefs)
            self.match.add(member)

    def _end_match(self) -> None:
        for member in self._late_joiners:
            if member.is_waiting:  # their game asks for a seat again
                member.prefs, member.is_waiting = (), False
        self.match, self._late_joiners = None, []
        self.members = [member for member in self.members if member.link]

    def _name_successor(self, match: HostedMatch) -> None:
        if match.is_open_run and self.ticks % _SUCCESSOR_INTERVAL_TICKS == 0:
            absent = [slot.owner for slot in match.slots if slot.owner and slot.member is None]
            barred = [key for key in absent if self.authenticator.is_barred(key, "", self.ticks)]
            self._succession.update(match, self.members, barred)

    def _broadcast(self) -> None:
        updates: list[messages.Message] = []
        if self.ticks % _LOBBY_INTERVAL_TICKS == 0 and (lobby := self.lobby) != self._lobby_sent:
            updates.append(lobby)
            self._lobby_sent = lobby
        if self.ticks % _PINGS_INTERVAL_TICKS == 0:
            updates.append(messages.Pings({m.id: m.link.ping_ms for m in self.members if m.link}))
        for message in updates:
            for member in self.members:
                member.send(message)
