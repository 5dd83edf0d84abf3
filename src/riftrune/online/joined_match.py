"""One match on a guest: the rollback session, and resyncs from the host."""

from collections.abc import Callable, Mapping

from riftrune.engine.rollback.client_session import ClientSession, Desync
from riftrune.engine.rollback.sync_layer import SyncLayer
from riftrune.engine.rollback.time_sync import input_delay_for
from riftrune.match import snapshots
from riftrune.match.mode_specs import mode_spec_of, new_world
from riftrune.match.session import Player
from riftrune.match.setup import Setup
from riftrune.online import messages
from riftrune.online.messages import BadMessageError, EndMatch, Message, Resync, Start
from riftrune.online.simulation import WorldSimulation
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.events import Event
from riftrune.sim.world import World


class JoinedMatch:
    def __init__(self, start: Start[Setup], catalog: Catalog, ping_ms: int) -> None:
        """Raises ValueError if the host sent nonsense."""
        start.setup.check(catalog)
        seats = len(start.setup.entrants)
        if len(start.slots) != seats or list(start.own_seats) != [
            seat for seat in range(seats) if seat in start.own_seats
        ]:
            raise BadMessageError("the seats do not fit the match")
        confirmed = new_world(catalog, start.setup)
        if start.snapshot:
            snapshots.unpack(confirmed, start.snapshot)
        self.id = start.match_id
        self.number = start.match
        self.setup = start.setup
        self.slots = start.slots
        self.own_seats = start.own_seats
        spec = mode_spec_of(start.setup)
        predicted = new_world(catalog, start.setup)
        confirmed.keep_history()
        predicted.keep_history()
        self.sync_layer = SyncLayer(WorldSimulation(spec.is_over), confirmed, predicted)
        self.sync_layer.last_tick = start.last_tick
        self.ping_delay_frames = input_delay_for(ping_ms, spec.longest_delay_frames)
        self.session = ClientSession(self.sync_layer, start.own_seats, self.ping_delay_frames)
        self.players: Mapping[int, Player] = dict.fromkeys(start.own_seats, lambda world: 0)
        self.on_jump: list[Callable[[World], object]] = []  # after a snapshot from the host
        self.desyncs: list[Desync] = []  # the caller reports and clears them
        self.finish: EndMatch | None = None
        self.is_finished = False  # at the last tick, with the host's checksum
        self.is_abandoned = False  # finished early, because the host no longer has it
        self.has_foreign_state = bool(start.snapshot)
        self._has_asked = False
        self._resync: Resync | None = None

    @property
    def world(self) -> World:
        return self.sync_layer.predicted

    def receive(self, message: Resync | EndMatch) -> None:
        if message.match != self.number:
            return
        if isinstance(message, Resync):
            self._resync = message
        else:
            self.finish, self.sync_layer.last_tick = message, message.tick

    def abandon(self) -> None:
        self.is_finished = self.is_abandoned = True

    def rejoin(self, start: Start[Setup]) -> None:
        self._has_asked, self._resync = False, None
        if start.snapshot:
            self._apply_snapshot(start.snapshot)

    def tick(self, ping_ms: int, send: Callable[[Message], object]) -> list[Event]:
        session = self.session
        if self._resync and session.can_resync(self._resync.tick):
            self._apply_snapshot(self._resync.snapshot)
            self._has_asked, self._resync = False, None
        events = session.tick(self.players, ping_ms)
        confirmed = self.sync_layer.confirmed
        if self.finish and not self.is_finished and self.sync_layer.is_over:
            self.is_finished = confirmed.checksum() == self.finish.checksum
            if self.is_finished:
                self.world.restore(confirmed.snapshot())
                send(messages.Done(self.number))
            else:
                session.mark_desynced()
        if session.needs_snapshot and not self._has_asked:
            self._has_asked = True
            send(messages.AskForSnapshot())
        return events

    def _apply_snapshot(self, snapshot: bytes) -> None:
        self.has_foreign_state = True
        if desync := self.session.resync(snapshot):
            self.desyncs.append(desync)
        for call in self.on_jump:
            call(self.sync_layer.confirmed)
