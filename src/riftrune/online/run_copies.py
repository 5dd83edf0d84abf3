"""A guest's copy of a co-op run. It is an ordinary saved run, made from the confirmed world."""

import hashlib
from collections.abc import Sequence
from typing import Final

from riftrune.engine.inputs import Input
from riftrune.match.mode_specs import MODE_SPECS
from riftrune.match.setup import mode_of
from riftrune.online.joined_match import JoinedMatch
from riftrune.online.messages import sanitize_name
from riftrune.profile import saved_runs
from riftrune.profile.home import Home
from riftrune.profile.saves import COPY_PREFIX, SavedPlayer, SaveHeader
from riftrune.sim.events import Event
from riftrune.sim.world import World

MAX_COPIES: Final = 5  # of each mode


class RunCopy:
    """Each visit has a new file, so it overwrites no run. It replaces earlier visits' copies."""

    def __init__(self, home: Home, match: JoinedMatch, host_key: str) -> None:
        origin = hashlib.sha256(f"{host_key} {match.setup.seed}".encode()).hexdigest()[:12]
        self._prefix = f"{COPY_PREFIX}{origin}_"
        self.run = self._prefix + saved_runs.new_run_id()
        self.mode = mode_of(match.setup)
        self.match = match
        self._saves = saved_runs.saves_of(home, self.mode)
        self._world = match.sync_layer.confirmed
        self._autosaver = saved_runs.Autosaver(
            self._saves, self.mode, self._world, self._header, match.own_seats[0]
        )
        self._stored_tick = 0
        self._is_open = True
        match.sync_layer.listeners.append(self._observe)

    @property
    def can_go_on(self) -> bool:
        """Whether the run has begun for this machine's players, and is not over."""
        arrived = saved_runs.save_format_of(self.mode).arrived(self._world)
        is_over = MODE_SPECS[self.mode].is_over(self._world)
        return self.match.own_seats[0] in arrived and not is_over

    def store(self) -> None:
        if self._is_open and self._world.state.tick != self._stored_tick and self.can_go_on:
            self._stored_tick = self._world.state.tick
            self._autosaver.store(self._world)
            self._saves.prune_copies(self.run, self._prefix, MAX_COPIES)

    def close(self) -> None:
        """Saves the run once more, or removes its copies if it is over."""
        if self._is_open and MODE_SPECS[self.mode].is_over(self._world):
            self._saves.prune_copies(self.run, self._prefix, MAX_COPIES)
            self._saves.retire(self.run)
        self.store()
        self._is_open = False

    def abandon(self) -> None:
        """The world may be half stepped, so the last save stands."""
        self._is_open = False

    def _observe(self, world: World, inputs: Sequence[Input], events: Sequence[Event]) -> None:
        if not self._stored_tick or saved_runs.is_autosave_due(self.mode, world, events):
            self.store()

    def _header(self) -> SaveHeader:
        members = tuple(
            SavedPlayer(
                seat,
                None if slot.is_kept or seat in self.match.own_seats else slot.bot,
                sanitize_name(slot.name),
                owner=slot.owner,
            )
            for seat, slot in enumerate(self.match.slots)
        )
        seed = str(self.match.setup.seed)
        return SaveHeader(run=self.run, seed=seed, members=members, is_copy=True)
