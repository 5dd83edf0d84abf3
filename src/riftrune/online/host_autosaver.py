"""Saves the runs of a host without a window. In a window, the run's screen does that."""

from collections.abc import Sequence

from riftrune.match.mode_specs import MODE_SPECS
from riftrune.match.setup import mode_of
from riftrune.online.host import Host
from riftrune.online.hosted_match import HostedMatch
from riftrune.profile.autosaver import Autosaver, is_autosave_due, new_run_id
from riftrune.profile.home import Home
from riftrune.profile.saved_runs import saves_of
from riftrune.profile.saves import Member, SaveHeader
from riftrune.sim.events import Event
from riftrune.sim.world import World


class HostAutosaver:
    def __init__(self, home: Home, host: Host) -> None:
        self._host = host
        self._mode = mode_of(host.plan.rules)
        self._saves = saves_of(home, self._mode) if MODE_SPECS[self._mode].saves else None
        self._match: HostedMatch | None = None
        self._autosaver: Autosaver | None = None  # while the match is a run that can go on
        self._run = ""
        self._paused_tick = 0

    def tick(self) -> None:
        """Call it after each tick of the host."""
        match = self._host.match
        if self._saves is None or match is None:
            return
        world = match.session.world
        if match is not self._match:
            self._match, self._run = match, match.label or new_run_id()
            self._paused_tick = world.state.tick
            self._autosaver = Autosaver(self._saves, self._mode, world, self._header)
            match.session.listeners.append(self._observe)
        elif self._autosaver and match.session.is_over:
            if match.is_decided:
                self._saves.retire(self._run)
            else:
                self._autosaver.store(world)
            self._autosaver = None
        elif self._autosaver and match.is_paused and world.state.tick != self._paused_tick:
            self._paused_tick = world.state.tick
            self._autosaver.store(world)

    def rescue(self) -> None:
        """After a crash. The present state is then not saved, since it may be half updated."""
        autosaver, self._autosaver = self._autosaver, None
        if autosaver and self._match:
            autosaver.rescue(self._match.session.world)

    def close(self) -> bool:
        """Returns False if the run could not be saved."""
        if self._autosaver and self._match and self._match.session.world.state.tick:
            self._autosaver.store(self._match.session.world)
        return self._saves.wait() if self._saves else True

    def _observe(self, world: World, inputs: Sequence[int], events: Sequence[Event]) -> None:
        if self._autosaver and is_autosave_due(self._mode, world, events):
            self._autosaver.store(world)

    def _header(self) -> SaveHeader:
        assert self._match
        members = tuple(
            Member(seat, None if place.is_kept else place.bot, place.name)
            for seat, place in enumerate(self._match.places)
        )
        return SaveHeader(
            run=self._run, seed=str(self._match.setup.seed), members=members, is_headless=True
        )
