"""One match on the host: its seats, and the inputs and snapshots to send to each guest."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from msgspec.structs import replace

from riftrune.engine.rollback import packets
from riftrune.engine.rollback.host_session import TIMEOUT_TICKS, HostSession
from riftrune.engine.transport.secure_link import MAX_PAYLOAD_BYTES
from riftrune.match import snapshots
from riftrune.match.mode_specs import mode_spec_of, new_world
from riftrune.match.session import Player
from riftrune.match.setup import Setup
from riftrune.online import lobby
from riftrune.online.lobby import HostOptions, Member
from riftrune.online.messages import EndMatch, LobbySlot, Resync, Start
from riftrune.online.simulation import PACKETS, WorldSimulation
from riftrune.sim import buttons
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.units import FPS
from riftrune.sim.world import World

# How long the others wait for somebody to load the match, or to reach its end.
GUEST_WAIT_TICKS: Final = 10 * FPS
_FIRST_SNAPSHOT_WAIT: Final = FPS // 2
_LONGEST_SNAPSHOT_WAIT: Final = 8 * FPS


@dataclass
class _GuestState:
    """What one guest has acknowledged and asked for."""

    acks: Sequence[int] | None = None  # unknown until their first packet
    wants_snapshot: bool = False
    snapshot_tick: int = 0
    snapshot_wait: int = 0
    is_done: bool = False
    silent_ticks: int = TIMEOUT_TICKS


class HostedMatch:
    def __init__(
        self, number: int, setup: Setup, world: World, slots: Sequence[LobbySlot], last_tick: int
    ) -> None:
        self.run_id = ""  # the saved run's id, if the match resumes one
        self.id = secrets.token_bytes(16)
        self.number = number
        self.setup = setup
        self.slots = list(slots)
        self._spec = spec = mode_spec_of(setup)
        self._first_tick, self._last_tick = world.state.tick, last_tick
        world.keep_history()
        self.session = HostSession(
            WorldSimulation(lambda world: spec.is_over(world) or world.state.tick >= last_tick),
            world,
            [self._bot_for(seat) for seat in range(len(slots))],
            self._new_bot,
        )
        self._guests: dict[Member, _GuestState] = {}
        self._ticks = 0
        self._finish: EndMatch | None = None
        self._finish_tick = 0

    @property
    def is_done(self) -> bool:
        """Whether the match is over, and every guest has confirmed that or timed out."""
        if not self._finish:
            return False
        is_late = self._ticks - self._finish_tick > GUEST_WAIT_TICKS
        return is_late or all(guest.is_done for guest in self._guests.values())

    @property
    def is_decided(self) -> bool:
        """Over by its own rules, and not merely at the last tick that the host set."""
        return self._spec.is_over(self.session.world)

    @property
    def is_open_run(self) -> bool:
        """Whether people can come and go, as in a co-op run that is not over."""
        return self._spec.arrival is not None and not self.session.is_over

    @property
    def is_paused(self) -> bool:
        """A run waits while none of its players is there, or bots could lose it for them."""
        heard = (member for member, f in self._guests.items() if f.silent_ticks < TIMEOUT_TICKS)
        return self.is_open_run and not any(map(self.seats_of, heard))

    @property
    def free_seats(self) -> int:
        """The number of seats that late joiners can take."""
        if not self.is_open_run:
            return 0
        return sum(slot.member is None for slot in self.slots)

    def seats_of(self, member: Member) -> tuple[int, ...]:
        return tuple(seat for seat, slot in enumerate(self.slots) if slot.member == member.id)

    def shown_slots(self) -> tuple[LobbySlot, ...]:
        is_held = self.session.is_held_by_person
        return tuple(
            replace(slot, is_away=slot.member is not None and not is_held(seat))
            for seat, slot in enumerate(self.slots)
        )

    def seat_late(self, *members: Member) -> None:
        """`Heroes.place` must have found seats for them."""
        assert self._spec.arrival
        people, catalog = lobby.player_slots(members), self.session.world.catalog
        seats = lobby.assign_seats(self.slots, people)
        prefs = [player for member in members for player in member.prefs]
        for player, person, seat in zip(prefs, people, seats, strict=True):
            assert seat is not None
            is_new = self.slots[seat] == lobby.EMPTY
            self.slots[seat] = lobby.claimed_slot(person, self.slots[seat])
            entrant = lobby.entrant_of(self.setup, player)
            arrival = self._spec.arrival(catalog, entrant) if is_new else ()
            self.session.hand_to(seat, self._new_bot(seat), arrival)

    def add(self, member: Member) -> None:
        world, seats = self.session.world, self.seats_of(member)
        snapshot = snapshots.pack(world) if world.state.tick else b""
        slots = tuple(self.slots)
        self._guests[member] = _GuestState()
        member.send(
            Start(self.number, self.setup, slots, seats, self._last_tick, snapshot, self.id)
        )
        if self._finish:
            member.send(self._finish)

    def remove(self, member: Member, for_good: bool) -> None:
        self._guests.pop(member, None)
        for seat in self.seats_of(member):
            self.session.hand_to(seat, self._new_bot(seat))
            if for_good:
                self.slots[seat] = replace(
                    self.slots[seat], member=None, bot="normal", is_kept=True
                )

    def receive(self, member: Member, packet: packets.ClientPacket) -> None:
        if packet.match != self.number or member not in self._guests:
            return
        guest, seats = self._guests[member], self.seats_of(member)
        if len(packet.acks) != len(self.slots) or len(packet.runs) != len(seats):
            raise packets.BadPacketError("the wrong number of seats")
        guest.acks, guest.silent_ticks = packet.acks, 0
        for seat, run in zip(seats, packet.runs, strict=True):
            self.session.add_remote_inputs(seat, run)

    def ask_for_snapshot(self, member: Member) -> None:
        if guest := self._guests.get(member):
            guest.wants_snapshot = True

    def mark_done(self, member: Member) -> None:
        if guest := self._guests.get(member):
            guest.is_done = True

    def tick(self) -> None:
        self._ticks += 1
        session = self.session
        loading = (f.acks is None and self.seats_of(member) for member, f in self._guests.items())
        has_begun = session.clock > self._first_tick
        is_loaded = has_begun or self._ticks > GUEST_WAIT_TICKS or not any(loading)
        if is_loaded and not self.is_paused:
            session.tick()
        if session.is_over and not self._finish:
            self._finish = EndMatch(self.number, session.world.state.tick, session.world.checksum())
            self._finish_tick = self._ticks
            for member in self._guests:
                member.send(self._finish)
        for member, guest in self._guests.items():
            guest.silent_ticks += 1
            if guest.wants_snapshot and self._ticks >= guest.snapshot_tick + guest.snapshot_wait:
                self._send_snapshot(member, guest)

    def send_inputs(self, now: int) -> None:
        for member, guest in self._guests.items():
            link = member.link
            if link and guest.acks and not guest.is_done and member.throttle.can_send(link, now):
                member.throttle.send(link, self._input_packet(guest.acks), now)

    def _input_packet(self, acks: Sequence[int], frames: int = packets.MAX_RUN_FRAMES) -> bytes:
        data = PACKETS.encode_host(self.session.packet(self.number, acks, frames))
        return data if len(data) <= MAX_PAYLOAD_BYTES else self._input_packet(acks, frames // 2)

    def _send_snapshot(self, member: Member, guest: _GuestState) -> None:
        """Whoever keeps asking waits longer each time: snapshots share the host's bandwidth."""
        is_soon = (
            guest.snapshot_wait and self._ticks - guest.snapshot_tick < 2 * _LONGEST_SNAPSHOT_WAIT
        )
        longer = min(2 * guest.snapshot_wait, _LONGEST_SNAPSHOT_WAIT)
        guest.snapshot_wait = longer if is_soon else _FIRST_SNAPSHOT_WAIT
        guest.snapshot_tick, guest.wants_snapshot = self._ticks, False
        world = self.session.world
        member.send(Resync(self.number, world.state.tick, snapshots.pack(world)))

    def _bot_for(self, seat: int) -> Player | None:
        slot = self.slots[seat]
        if slot.bot:
            return self._spec.new_bot(seat, slot.bot, self.setup.seed)
        return _vacant_input if slot.member is None else None

    def _new_bot(self, seat: int) -> Player:
        return self._spec.new_bot(seat, "normal", self.setup.seed)


def begin(
    number: int, catalog: Catalog, options: HostOptions, members: Sequence[Member]
) -> HostedMatch:
    if not (resumed := options.resumed):
        seed = secrets.randbits(63) if options.seed is None else options.seed
        setup, slots = lobby.new_setup(options, members, catalog, seed)
        return HostedMatch(number, setup, new_world(catalog, setup), slots, options.last_tick)
    match = HostedMatch(number, resumed.setup, resumed.world, resumed.slots, options.last_tick)
    match.run_id = resumed.run_id
    match.seat_late(*members)
    return match


def _vacant_input(world: World) -> int:
    return buttons.VACANT
