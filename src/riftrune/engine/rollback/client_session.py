"""A player's or spectator's side: plays ahead of the host, and detects desyncs."""

from collections.abc import Callable, Mapping, Sequence
from typing import Final, Generic, NamedTuple

from riftrune.engine.inputs import Input, bits_of, commands_in
from riftrune.engine.rollback.host_session import (
    CHECKSUM_INTERVAL_FRAMES,
    GRACE_FRAMES,
    TIMEOUT_TICKS,
)
from riftrune.engine.rollback.input_queue import InputQueue, InputRun
from riftrune.engine.rollback.packets import BadPacketError, Checksum, ClientPacket, HostPacket
from riftrune.engine.rollback.simulation import Difference, Event, Snapshot, World
from riftrune.engine.rollback.sync_layer import SyncLayer
from riftrune.engine.rollback.time_sync import TimeSync
from riftrune.engine.timing import TICK_RATE

MAX_PREDICTION_FRAMES: Final = 12
# From further behind than this, a snapshot is quicker than running every frame.
MAX_CATCH_UP_FRAMES: Final = 10 * TICK_RATE

_SENT_FRAMES: Final = 24  # at most, for each local seat in one packet
_KEPT_CHECKSUMS: Final = 64


class Desync(NamedTuple):
    noticed_tick: int
    compared_tick: int
    differences: list[Difference]


class ClientSession(Generic[World, Snapshot, Event]):
    def __init__(
        self, sync: SyncLayer[World, Snapshot, Event], seats: Sequence[int], delay_frames: int
    ) -> None:
        """`seats` are those played on this machine, and `delay_frames` is their input delay."""
        self.delay_frames = delay_frames
        self.stalled_ticks = 0
        self.resyncs = 0
        self.stalled_in_a_row = 0
        sync.local_queues = {seat: InputQueue(sync.tick) for seat in seats}
        sync.listeners.append(self._note_checksum)
        self._sync = sync
        self._simulation = sync.simulation
        self._time_sync = TimeSync()
        self._clock = 0  # the host's, as last received
        self._is_clock_fresh = False
        self._own_checksums: dict[int, int] = {}
        self._host_checksums: dict[int, int] = {}
        self._desynced: tuple[int, Snapshot] | None = None  # the confirmed tick and state then

    @property
    def needs_snapshot(self) -> bool:
        return self._desynced is not None or self._clock - self._sync.tick > MAX_CATCH_UP_FRAMES

    def receive(self, packet: HostPacket) -> None:
        sync = self._sync
        if len(packet.runs) != len(sync.queues):
            raise BadPacketError("the wrong number of seats")
        for queue, run in zip(sync.queues, packet.runs, strict=True):
            if run.end <= sync.tick + 2 * MAX_CATCH_UP_FRAMES:
                queue.extend(run)
        if packet.clock > self._clock:
            self._clock, self._is_clock_fresh = packet.clock, True
        self._compare(packet.checksum, self._host_checksums, self._own_checksums)
        if sync.is_over and packet.checksum.tick > sync.last_final_tick:
            self.mark_desynced()  # the match has ended only here

    def tick(self, players: Mapping[int, Callable[[World], Input]], ping_ms: int) -> list[Event]:
        """Run the frames that are due, asking `players` for input. Returns the events to show."""
        sync = self._sync
        events = sync.confirm()
        clock, self._is_clock_fresh = self._clock if self._is_clock_fresh else None, False
        if sync.local_queues:
            steps = self._time_sync.steps_due(sync.tick, clock, ping_ms)
        else:  # a spectator is better late than rolled back
            steps = self._time_sync.steps_due(sync.tick + 2 * GRACE_FRAMES, clock, 0)
        room = sync.last_final_tick + MAX_PREDICTION_FRAMES - sync.tick
        is_stalled = steps > 0 and room <= 0 and not sync.is_over
        self.stalled_ticks += is_stalled
        self.stalled_in_a_row = self.stalled_in_a_row + 1 if is_stalled else 0
        for _ in range(min(steps, room, sync.last_tick - sync.tick)):
            self._add_local_inputs(players)
            events += sync.advance()
        is_catching_up = self._clock - sync.tick > 2 * MAX_PREDICTION_FRAMES
        return list(filter(self._simulation.is_final, events)) if is_catching_up else events

    def packet(self, match: int) -> ClientPacket:
        queues = self._sync.queues
        runs: list[InputRun] = []
        for seat, local in self._sync.local_queues.items():
            # Even if the host has overruled them all, it wants to know what is held now.
            after = max(min(queues[seat].end, local.end - 2), local.end - _SENT_FRAMES)
            # An overruled command still counts on a later frame, so it is sent for a while longer.
            recent = local.since(local.end - TIMEOUT_TICKS, TIMEOUT_TICKS)
            if commands := commands_in(recent.values):
                after = min(after, recent.after + min(commands))
            runs.append(local.since(after, _SENT_FRAMES))
        return ClientPacket(match, [queue.end for queue in queues], runs)

    def mark_desynced(self) -> None:
        """Note that the confirmed world differs from the host's."""
        if not self._desynced:
            sync = self._sync
            self._desynced = sync.confirmed_tick, self._simulation.snapshot(sync.confirmed)

    def can_resync(self, tick: int) -> bool:
        """False while the inputs up to a snapshot's `tick` are about to arrive.

        The desync report needs them, to compare both worlds at that tick.
        """
        missing = tick - self._sync.last_final_tick
        return self._desynced is None or self._sync.is_over or not 0 < missing <= TICK_RATE

    def resync(self, packed: bytes) -> Desync | None:
        """Play on from the host's snapshot. Raises ValueError for a bad one."""
        sync, simulation, desync = self._sync, self._simulation, None
        was_confirmed, was_predicted = sync.confirmed_tick, sync.tick
        simulation.restore_packed(sync.confirmed, packed)
        tick = sync.confirmed_tick
        if self._desynced:
            noticed, own_state = self._desynced
            desync = Desync(noticed, tick, [])
            if noticed <= tick <= min(sync.last_final_tick, noticed + MAX_CATCH_UP_FRAMES):
                simulation.restore(sync.predicted, own_state)
                sync.run_to(sync.predicted, tick)
                desync.differences.extend(simulation.differences(sync.predicted, sync.confirmed))
        sync.resume(was_confirmed, was_predicted)
        self._desynced = None
        self._own_checksums.clear()
        self.resyncs += 1
        return desync

    def _add_local_inputs(self, players: Mapping[int, Callable[[World], Input]]) -> None:
        sync = self._sync
        due = sync.tick + 1 + self.delay_frames
        for seat, local in sync.local_queues.items():
            if due - local.end > _SENT_FRAMES:
                local = sync.local_queues[seat] = InputQueue(due - 1)
            if local.end < due:
                value = self._simulation.input_format.of_player(players[seat](sync.predicted))
                local.append(value)
                while local.end < due:
                    local.append(bits_of(value))

    def _note_checksum(
        self, world: World, inputs: Sequence[Input], events: Sequence[Event]
    ) -> None:
        if (tick := self._simulation.tick_of(world)) % CHECKSUM_INTERVAL_FRAMES == 0:
            checksum = Checksum.of(tick, self._simulation.checksum(world))
            self._compare(checksum, self._own_checksums, self._host_checksums)

    def _compare(self, checksum: Checksum, kept: dict[int, int], other: Mapping[int, int]) -> None:
        kept[checksum.tick] = checksum.value
        if len(kept) > _KEPT_CHECKSUMS:
            del kept[next(iter(kept))]
        if other.get(checksum.tick, checksum.value) != checksum.value:
            self.mark_desynced()
