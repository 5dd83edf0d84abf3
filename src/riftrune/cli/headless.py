"""Online play without a window: a bot in a seat, a spectator, or a dedicated host."""

import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Final

import typer

from riftrune.bots.levels import BotLevel
from riftrune.cli import invites
from riftrune.cli.chat import take_chat_lines
from riftrune.cli.flags import print_json
from riftrune.cli.standby import Standby
from riftrune.content.loader import built_in_catalog
from riftrune.engine.errors import BadInputError, UserError
from riftrune.engine.system import stop_signals, threads
from riftrune.engine.transport.addresses import Address, resolve
from riftrune.engine.transport.identity import readable
from riftrune.engine.transport.invite_codes import InviteCode
from riftrune.match.mode_specs import mode_spec_of, warm_up_all
from riftrune.match.setup import mode_of
from riftrune.online import connection
from riftrune.online.connection import OnlineSession
from riftrune.online.guest import Guest
from riftrune.online.hosted_match import HostedMatch
from riftrune.online.joined_match import JoinedMatch
from riftrune.online.listen_server import ListenServer
from riftrune.online.lobby import HostOptions
from riftrune.online.messages import PlayerPrefs
from riftrune.online.saved_runs import HostAutosaver, latest_copy, latest_headless_run
from riftrune.presentation.text import notices
from riftrune.presentation.text.languages import translator_for
from riftrune.profile.home import Home
from riftrune.sim.units import FPS

_RECONNECT_TICKS: Final = 20 * FPS
_MOST_LAG_SECONDS: Final = 0.25

Figures = dict[str, int | float | str]


def host(
    home: Home, server: ListenServer, level: BotLevel, is_dedicated: bool, as_json: bool, once: bool
) -> None:
    online = connection.host_here(home, server, None if is_dedicated else _always_ready(level))
    _play(HeadlessRun(home, online, level), as_json, once)


def join(address: Address, password: str, spectate: bool, level: BotLevel, as_json: bool) -> None:
    resolved = resolve(address)
    warm_up_all()
    home, prefs = Home(), (lambda mode: ()) if spectate else _always_ready(level)
    online = connection.join(home, built_in_catalog(), address, resolved, prefs, password)
    _play(HeadlessRun(home, online, level), as_json, once=True)


def join_by_code(
    code: InviteCode, relay: str | None, spectate: bool, level: BotLevel, as_json: bool
) -> None:
    home, prefs = Home(), (lambda mode: ()) if spectate else _always_ready(level)
    tell_notices(home)
    port = invites.find_host(code, relay := relay or home.contacts.now.relay)
    warm_up_all()
    tell("calling the host")
    online = connection.join_by_code(home, built_in_catalog(), code, port, prefs, relay)
    _play(HeadlessRun(home, online, level), as_json, once=True)


def resume_saved_run(home: Home, options: HostOptions, depth: int | None = None) -> None:
    options.resumed = latest_headless_run(home, options, depth)
    tell_notices(home)
    if options.resumed:
        tell(f"resuming run {options.resumed.run_id} at tick {options.resumed.world.state.tick}")
        if any(slot.is_kept and not slot.owner for slot in options.resumed.slots):
            tell(translator_for()("online.unowned_heroes"))


def resume_copy(home: Home, options: HostOptions) -> None:
    mode = mode_of(options.rules)
    resumed = latest_copy(home, mode)
    tell_notices(home)
    if resumed is None:
        raise UserError(f"--take-over: there is no copy of another host's {mode} run to go on with")
    if (tick := resumed.world.state.tick) >= options.last_tick:
        raise BadInputError(f"--ticks: the run is at tick {tick} already")
    options.resumed, options.rules = resumed, HostOptions.resuming(resumed).rules
    tell(f"resuming run {resumed.run_id} at tick {tick}")


def _always_ready(level: BotLevel) -> connection.PrefsSource:
    return lambda mode: [PlayerPrefs(f"{level.title()} bot", ready=True)]


def _play(run: "HeadlessRun", as_json: bool, once: bool) -> None:
    """Plays one match and prints its figures, or match after match until it is stopped."""
    with stop_signals.handled_by(run.request_stop):
        try:
            while (figures := run.one_match()) and not once:
                tell(f"match over at tick {figures['ticks']}, checksum {figures['checksum']}")
        finally:
            is_saved = run.close()
    if figures and as_json:
        print_json(figures)
    elif figures:
        print("\n".join(f"{name:<15}{value}" for name, value in figures.items()))
    if not is_saved:
        raise UserError("The run could not be saved. Any earlier save of it is kept.")
    if once and not figures:
        raise typer.Exit(1)


def tell(message: str) -> None:
    with suppress(OSError):  # the terminal may be gone, and the run must still be saved
        print(message, file=sys.stderr, flush=True)


def tell_notices(home: Home) -> None:
    for notice in home.take_notices():
        tell(f"riftrune: {notices.describe_file_notice(translator_for(), *notice)}")


class HeadlessRun:
    def __init__(self, home: Home, online: OnlineSession, level: BotLevel) -> None:
        self._home = home
        self._level = level
        self._match: JoinedMatch | HostedMatch | None = None
        self._began = 0.0, 0
        self._figures: Figures | None = None
        self._mapping_status = "searching"
        self._is_stopping = False
        self._use(online)

    def _use(self, online: OnlineSession) -> None:
        home, self._online = self._home, online
        self._autosaver = HostAutosaver(home, online.hosting.host) if online.hosting else None
        self._standby = None if online.hosting else Standby(home, online, tell)
        self._invite_reporter = invites.InviteReporter(online, tell)
        self._is_host_lost = False
        if online.guest:
            online.guest.reconnect_ticks = _RECONNECT_TICKS

    def request_stop(self) -> None:
        self._is_stopping = True

    def one_match(self) -> Figures | None:
        """Play until a match is over, and a host until its guests know it. None if stopped."""

        def is_over() -> bool:
            hosting = self._online.hosting
            return bool(self._figures) and not (hosting and hosting.host.match)

        self._figures = None
        self._run_until(is_over)
        return self._figures

    def close(self) -> bool:
        """Save a hosted run, and say goodbye. Returns False if the run could not be saved."""
        try:
            return self._autosaver.close() if self._autosaver else True
        finally:
            if self._standby:
                self._standby.close()
            self._online.close()
            self._home.wait_for_saves()
            tell_notices(self._home)

    def _run_until(self, is_over: Callable[[], bool]) -> None:
        due = time.perf_counter()
        while not (is_over() or self._is_stopping):
            try:
                self._tick()
            except BaseException as error:
                if self._autosaver and not isinstance(error, UserError):
                    self._autosaver.rescue()
                raise
            now = time.perf_counter()
            due = max(due + 1 / FPS, now - _MOST_LAG_SECONDS)
            time.sleep(max(0, due - now))

    def _tick(self) -> None:
        threads.check()
        if self._standby and (session := self._standby.tick()):
            self._online.close()
            self._use(session)
        online = self._online
        online.tick()
        if self._autosaver:
            self._autosaver.tick()
        tell_notices(self._home)
        for line in take_chat_lines(online, self._home.contacts.now):
            tell(line)
        while online.reports:
            tell(f"out of step, and back in step; report: {online.reports.pop(0) or 'not saved'}")
        while online.failures:
            tell(f"the replay was not saved: {online.failures.pop(0)}")
        mapping = online.hosting and online.hosting.mapping
        if mapping and mapping.status != self._mapping_status:
            self._mapping_status = mapping.status
            tell(translator_for()(f"online.mapping.{mapping.status}", host=mapping.public_host))
        self._invite_reporter.tick()
        if online.guest:
            self._follow_guest(online.guest)
        elif online.hosting and (match := online.hosting.host.match):
            self._note_match(match)
            if match.session.is_over and not self._figures:
                self._figures = self._sum_up(match)

    def _follow_guest(self, guest: Guest) -> None:
        if guest.changed_host_key and self._online.relay_port:  # a code has only one host
            raise UserError(translator_for()("online.error.other_host", address=self._online.label))
        if key := guest.changed_host_key:
            keys = {"old": readable(guest.host_key), "new": readable(key)}
            tell(translator_for()("online.host_changed", address=self._online.label, **keys))
            guest.trust_host()
        if (match := guest.match) and self._note_match(match):
            new_bot, seed = mode_spec_of(match.setup).new_bot, match.setup.seed
            match.players = {seat: new_bot(seat, self._level, seed) for seat in match.own_seats}
        if (is_host_lost := guest.is_playing and not guest.is_connected) != self._is_host_lost:
            self._is_host_lost = is_host_lost
            if not guest.ending:
                tell("connection lost, reconnecting" if is_host_lost else "connected again")
        if match and match.is_finished and not match.is_abandoned and not self._figures:
            self._figures = self._sum_up(match)
        if guest.ending and not self._figures:
            if (copy := self._online.run_copy) and copy.can_go_on:
                tell(f"to host this run yourself: riftrune host --mode {copy.mode} --take-over")
            reason, values = self._online.explain(guest.ending.reason), guest.ending._asdict()
            raise UserError(
                translator_for()(f"online.error.{reason}", address=self._online.label, **values)
            )

    def _note_match(self, match: JoinedMatch | HostedMatch) -> bool:
        is_new = match is not self._match
        if is_new:
            self._match, self._began = match, (time.perf_counter(), self._online.bytes_sent)
            tell("match begun")
        return is_new

    def _sum_up(self, match: JoinedMatch | HostedMatch) -> Figures:
        joined = match if isinstance(match, JoinedMatch) else None
        world = (
            match.sync_layer.confirmed if isinstance(match, JoinedMatch) else match.session.world
        )
        seconds, sent = self._began
        return {
            "ticks": world.state.tick,
            "checksum": world.checksum(),
            "rollbacks": joined.sync_layer.rollbacks if joined else 0,
            "resyncs": joined.session.resyncs if joined else 0,
            "stalled_ticks": joined.session.stalled_ticks if joined else 0,
            "bytes_sent": self._online.bytes_sent - sent,
            "seconds": round(time.perf_counter() - seconds, 3),
        }
