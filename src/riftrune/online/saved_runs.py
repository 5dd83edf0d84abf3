"""Saved runs on a host: loads one to resume, and autosaves those of a host without a window.

Each seat of a resumed run is reserved for its player's key. In a window, the run's screen saves.
"""

from collections.abc import Sequence

from riftrune.engine.inputs import Input
from riftrune.match.mode_specs import MODE_SPECS
from riftrune.match.setup import mode_of, setup_of
from riftrune.online.host import Host
from riftrune.online.hosted_match import HostedMatch
from riftrune.online.lobby import EMPTY, HostOptions, ResumedRun
from riftrune.online.messages import LobbySlot
from riftrune.profile import saved_runs
from riftrune.profile.home import Home
from riftrune.profile.saves import SavedPlayer, SaveHeader
from riftrune.sim.events import Event
from riftrune.sim.world import World


def load_resumed_run(home: Home, mode: str, file: str) -> ResumedRun | None:
    """If the file does not open, `home` has a notice with the reason."""
    if (loaded := saved_runs.load_run(home, mode, file)) is None:
        return None
    (header, world), save_format = loaded, saved_runs.save_format_of(mode)
    slots = [EMPTY] * len(world.state.fighters)
    for member in header.members:
        slots[member.seat] = LobbySlot(
            name=member.name,
            weapon=world.state.fighters[member.seat].weapon,
            bot=member.bot,
            role=save_format.role_of(world, member.seat),
            is_kept=member.bot is None,
            owner=member.owner,
        )
    return ResumedRun(header.run, setup_of(world), world, tuple(slots))


def latest_headless_run(
    home: Home, options: HostOptions, depth: int | None = None
) -> ResumedRun | None:
    """The run that a host without a window saved last, of those with the seed and depth asked for.

    None too if it does not open, or has reached the options' last tick. Its file then stays.
    """
    mode = mode_of(options.rules)
    for saved in saved_runs.saves_of(home, mode).listed() if MODE_SPECS[mode].saves else ():
        has_seed = options.seed is None or saved.seed == str(options.seed)
        if saved.is_headless and has_seed and depth in (None, saved.mode_stats.get("depth", 0)):
            resumed = load_resumed_run(home, mode, saved.file)
            return resumed if resumed and resumed.world.state.tick < options.last_tick else None
    return None


def latest_copy(home: Home, mode: str) -> ResumedRun | None:
    """The run of that mode that this game played last as a guest, if its copy opens."""
    copies = (saved for saved in saved_runs.saves_of(home, mode).listed() if saved.is_copy)
    return load_resumed_run(home, mode, saved.file) if (saved := next(copies, None)) else None


class HostAutosaver:
    def __init__(self, home: Home, host: Host) -> None:
        self._host = host
        self._mode = mode_of(host.options.rules)
        self._saves = (
            saved_runs.saves_of(home, self._mode) if MODE_SPECS[self._mode].saves else None
        )
        self._match: HostedMatch | None = None
        self._autosaver: saved_runs.Autosaver | None = (
            None  # while the match is a run that can go on
        )
        self._run = ""
        self._paused_tick = 0

    def tick(self) -> None:
        """Call it after each tick of the host."""
        match = self._host.match
        if self._saves is None or match is None:
            return
        world = match.session.world
        if match is not self._match:
            self._match, self._run = match, match.run_id or saved_runs.new_run_id()
            self._paused_tick = world.state.tick
            self._autosaver = saved_runs.Autosaver(self._saves, self._mode, world, self._header)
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

    def _observe(self, world: World, inputs: Sequence[Input], events: Sequence[Event]) -> None:
        if self._autosaver and saved_runs.is_autosave_due(self._mode, world, events):
            self._autosaver.store(world)

    def _header(self) -> SaveHeader:
        assert self._match
        members = tuple(
            SavedPlayer(seat, None if slot.is_kept else slot.bot, slot.name, owner=slot.owner)
            for seat, slot in enumerate(self._match.slots)
        )
        return SaveHeader(
            run=self._run, seed=str(self._match.setup.seed), members=members, is_headless=True
        )
