"""A player's or spectator's side: plays ahead of the host, and notices when it has gone astray."""

from collections.abc import Mapping, Sequence
from typing import Final, NamedTuple

from riftrune.engine.rollback.authority import CHECK_INTERVAL_FRAMES, GRACE_FRAMES
from riftrune.engine.rollback.differences import Difference, differences
from riftrune.engine.rollback.input_streams import Run, Stream
from riftrune.engine.rollback.packets import BadPacketError, Check, Confirmation, Offer
from riftrune.engine.rollback.time_sync import TimeSync
from riftrune.engine.rollback.timeline import Timeline
from riftrune.engine.timing import TICK_RATE
from riftrune.match import snapshots
from riftrune.match.session import Player
from riftrune.sim import buttons
from riftrune.sim.events import Event
from riftrune.sim.world import Snapshot, World

PREDICTION_FRAMES: Final = 12
# From further behind than this, a snapshot is quicker than running every frame.
LOST_FRAMES: Final = 10 * TICK_RATE

_OFFERED_FRAMES: Final = 24
_KEPT_CHECKS: Final = 64


class Desync(NamedTuple):
    noticed_tick: int
    compared_tick: int
    differences: list[Difference]


class Follower:
    def __init__(self, timeline: Timeline, seats: Sequence[int], delay_frames: int) -> None:
        self.timeline = timeline
        self.delay_frames = delay_frames
        self.stalled_ticks = 0
        self.resyncs = 0
        self.stalled_in_a_row = 0
        timeline.own = {seat: Stream(timeline.tick) for seat in seats}
        timeline.witnesses.append(self._note_checksum)
        self._pace = TimeSync()
        self._clock = 0
        self._is_clock_fresh = False
        self._own_checks: dict[int, int] = {}
        self._host_checks: dict[int, int] = {}
        self._astray: tuple[int, Snapshot] | None = None

    @property
    def needs_snapshot(self) -> bool:
        return self._astray is not None or self._clock - self.timeline.tick > LOST_FRAMES

    def hear(self, packet: Confirmation) -> None:
        if len(packet.runs) != len(self.timeline.streams):
            raise BadPacketError("the wrong number of seats")
        for stream, run in zip(self.timeline.streams, packet.runs, strict=True):
            if run.end <= self.timeline.tick + 2 * LOST_FRAMES:
                stream.extend(run)
        if packet.clock > self._clock:
            self._clock, self._is_clock_fresh = packet.clock, True
        self._compare(packet.check, self._host_checks, self._own_checks)
        if self.timeline.is_over and packet.check.tick > self.timeline.complete:
            self.doubt()  # the match has ended only here

    def tick(self, players: Mapping[int, Player], ping_ms: int) -> list[Event]:
        """Returns what is to be shown and heard now."""
        timeline = self.timeline
        news = timeline.settle()
        clock, self._is_clock_fresh = self._clock if self._is_clock_fresh else None, False
        if timeline.own:
            steps = self._pace.steps_due(timeline.tick, clock, ping_ms)
        else:  # with nothing to press, it is better to be late than to guess
            steps = self._pace.steps_due(timeline.tick + 2 * GRACE_FRAMES, clock, 0)
        room = timeline.complete + PREDICTION_FRAMES - timeline.tick
        is_stalled = steps > 0 and room <= 0 and not timeline.is_over
        self.stalled_ticks += is_stalled
        self.stalled_in_a_row = self.stalled_in_a_row + 1 if is_stalled else 0
        for _ in range(min(steps, room, timeline.last_tick - timeline.tick)):
            self._read(players)
            news += timeline.advance()
        is_hurrying = self._clock - timeline.tick > 2 * PREDICTION_FRAMES
        return [event for event in news if event.is_final] if is_hurrying else news

    def offer(self, match: int) -> Offer:
        streams = self.timeline.streams
        runs: list[Run] = []
        for seat, own in self.timeline.own.items():
            # Even if the host has overruled them all, it wants to know what is held now.
            after = max(min(streams[seat].end, own.end - 2), own.end - _OFFERED_FRAMES)
            runs.append(own.since(after, _OFFERED_FRAMES))
        return Offer(match, [stream.end for stream in streams], runs)

    def doubt(self) -> None:
        """The confirmed world differs from the host's."""
        confirmed = self.timeline.confirmed
        self._astray = self._astray or (confirmed.state.tick, confirmed.snapshot())

    def can_take(self, tick: int) -> bool:
        """To say what went wrong, the own state must first be run up to the snapshot's tick."""
        missing = tick - self.timeline.complete
        return self._astray is None or self.timeline.is_over or not 0 < missing <= TICK_RATE

    def take(self, packed: bytes) -> Desync | None:
        """Play on from the host's snapshot. Raises `BadSnapshotError`."""
        timeline, desync = self.timeline, None
        was_confirmed, was_shown = timeline.confirmed.state.tick, timeline.tick
        snapshots.unpack(timeline.confirmed, packed)
        tick = timeline.confirmed.state.tick
        if self._astray:
            noticed, own_state = self._astray
            desync = Desync(noticed, tick, [])
            if noticed <= tick <= min(timeline.complete, noticed + LOST_FRAMES):
                timeline.shown.restore(own_state)
                timeline.run_to(timeline.shown, tick)
                desync.differences.extend(differences(timeline.shown, timeline.confirmed))
        timeline.resume(was_confirmed, was_shown)
        self._astray = None
        self._own_checks.clear()
        self.resyncs += 1
        return desync

    def _read(self, players: Mapping[int, Player]) -> None:
        timeline = self.timeline
        due = timeline.tick + 1 + self.delay_frames
        for seat, own in timeline.own.items():
            if due - own.end > _OFFERED_FRAMES:
                own = timeline.own[seat] = Stream(due - 1)
            if own.end < due:
                bits = players[seat](timeline.shown) & buttons.PLAYER_BITS
                own.extend(Run(own.end, [bits] * (due - own.end)))

    def _note_checksum(self, world: World, inputs: Sequence[int], events: Sequence[Event]) -> None:
        if world.state.tick % CHECK_INTERVAL_FRAMES == 0:
            check = Check.of(world.state.tick, world.checksum())
            self._compare(check, self._own_checks, self._host_checks)

    def _compare(self, check: Check, kept: dict[int, int], other: Mapping[int, int]) -> None:
        kept[check.tick] = check.checksum
        if len(kept) > _KEPT_CHECKS:
            del kept[next(iter(kept))]
        if other.get(check.tick, check.checksum) != check.checksum:
            self.doubt()
