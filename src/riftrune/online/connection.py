"""An online session as a guest, a host or both. It also stores hosts' keys and replays."""

from collections.abc import Callable, Sequence

from riftrune.engine.transport import relays
from riftrune.engine.transport.addresses import Address
from riftrune.engine.transport.enet_port import EnetPort
from riftrune.engine.transport.invite_codes import InviteCode
from riftrune.engine.transport.link import Port
from riftrune.engine.transport.relay_port import Path, RelayPort
from riftrune.match.mode_specs import mode_spec_of
from riftrune.online.desync_reports import write_report
from riftrune.online.guest import Guest
from riftrune.online.host_route import HostRoute
from riftrune.online.hosted_match import HostedMatch
from riftrune.online.joined_match import JoinedMatch
from riftrune.online.listen_server import ListenServer
from riftrune.online.messages import PlayerPrefs
from riftrune.online.run_copies import RunCopy
from riftrune.profile.home import Home
from riftrune.replay.files.recorder import OnlineRecorder, Recorder
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.events import Event
from riftrune.sim.world import World

PrefsSource = Callable[[str], Sequence[PlayerPrefs]]  # the local players' choices in a mode


class OnlineSession:
    """Made by `host_here` or `join`. Tick it at 60 Hz, whatever else goes on, and close it."""

    relay_port: RelayPort | None = None  # of a guest who joined by a code

    def __init__(
        self,
        home: Home,
        port: Port,
        guest: Guest | None,
        hosting: ListenServer | None,
        label: str,
        contact: str = "",
    ) -> None:
        self.port = port
        self.guest = guest  # a dedicated host has none
        self.hosting = hosting
        self.label = label  # the host's name or address, as shown to the player
        self.reports: list[str] = []  # paths of desync reports; the caller shows and clears them
        self.failures: list[str] = []  # likewise, errors from writing replays
        self._home = home
        self._contact = contact or label  # under which `online.json` has the host's key
        self._visit = guest and (guest.token, guest.host_key)  # changes as a host is trusted
        self._recorded: object = None
        self._recorder: Recorder | None = None
        self.route = HostRoute()
        self.run_copy: RunCopy | None = None  # of a guest who plays a co-op run
        if guest:
            guest.make_offer = lambda: self.route.make_offer(home.contacts.now)

    @property
    def bytes_sent(self) -> int:
        return self.port.bytes_sent + (self.hosting.invites.bytes_sent if self.hosting else 0)

    @property
    def path(self) -> Path | None:
        """The path to the host, for a guest who joined by a code."""
        return next(iter(self.relay_port.paths.values()), None) if self.relay_port else None

    def path_to(self, member_id: int) -> Path | None:
        """The host's path to a member who joined by a code."""
        if not self.hosting:
            return None
        links = (each.link for each in self.hosting.host.members if each.id == member_id)
        return self.hosting.invites.paths.get(link.address) if (link := next(links, None)) else None

    def explain(self, reason: str) -> str:
        """The key of the message for a `Disconnect`. Through a relay, silence has other causes."""
        port = self.relay_port
        is_relay_lost = port and reason == "lost" and port.relay_status == "unreachable"
        if port and (reason == "no_answer" or is_relay_lost):
            return relays.no_answer_reason(port)
        return reason

    def tick(self) -> list[Event]:
        if self.hosting:
            self.hosting.tick()
        if self.guest is None:
            self._follow_host()
            return []
        try:
            events = self.guest.tick()
        except BaseException:
            self._abandon_copy()
            raise
        if self.guest.ending and self.guest.ending.reason == "bad_host":
            self._abandon_copy()
        if (visit := (self.guest.token, self.guest.host_key)) != self._visit and not self.hosting:
            self._visit = visit
            self._home.contacts.remember(self._contact, self.guest.host_key)
        if match := self.guest.match:
            self._follow(match)
        return events

    def close(self) -> None:
        if self.guest:
            self.guest.leave()
        if self.run_copy:
            self.run_copy.close()
        self._stop_recording()
        (self.hosting or self.port).close()

    def _follow(self, match: JoinedMatch) -> None:
        chosen = self._home.contacts.now.delay_frames
        match.session.delay_frames = chosen or match.ping_delay_frames
        if match is not self._recorded:
            recorder = self._record(match, match.sync_layer.confirmed, match.own_seats)
            match.sync_layer.listeners.append(recorder.record)
            match.on_jump.append(recorder.jump)
            self._keep_copy(match)
        while match.desyncs:
            path = write_report(self._home.folder, match.setup, match.desyncs.pop(0))
            self.reports.append(str(path or ""))
        if match.is_finished:
            self._stop_recording()
        if match.is_finished and self.run_copy:
            self.run_copy.close()

    def _keep_copy(self, match: JoinedMatch) -> None:
        assert self.guest
        if self.run_copy:
            self.run_copy.close()
        is_kept = match.own_seats and mode_spec_of(match.setup).saves and not self.hosting
        self.run_copy = RunCopy(self._home, match, self.guest.host_key) if is_kept else None

    def _abandon_copy(self) -> None:
        if self.run_copy:
            self.run_copy.abandon()

    def _follow_host(self) -> None:
        assert self.hosting
        match = self.hosting.host.match
        if match is None:
            self._stop_recording()
        elif match is not self._recorded:
            recorder = self._record(match, match.session.world, ())
            match.session.listeners.append(recorder.record)

    def _record(
        self, match: JoinedMatch | HostedMatch, world: World, own: Sequence[int]
    ) -> Recorder:
        self._stop_recording()
        names = [slot.name or f"P{seat + 1}" for seat, slot in enumerate(match.slots)]
        home, self._recorded = self._home, match
        self._recorder = OnlineRecorder(home.folder, match.setup, world, names, own, home.report)
        return self._recorder

    def _stop_recording(self) -> None:
        if self._recorder:
            self._recorder.close()
            self.failures += filter(None, [self._recorder.failure])
            self._recorder = None


def host_here(home: Home, hosting: ListenServer, prefs: PrefsSource | None) -> OnlineSession:
    """Without `prefs`, nobody at this machine takes part."""
    host, guest = hosting.host, None
    if prefs:
        guest = Guest(host.catalog, hosting.local_link, prefs, hosting.name, identity=host.identity)
    return OnlineSession(home, hosting.port, guest, hosting, hosting.label)


def join(
    home: Home, catalog: Catalog, typed: Address, found: Address, prefs: PrefsSource, password: str
) -> OnlineSession:
    """`found` is `typed`, resolved."""
    port, contacts = EnetPort(), home.contacts
    name, known = contacts.now.name, contacts.host_key_of(str(typed))
    guest = Guest(catalog, lambda: port.connect(found), prefs, name, password, home.identity, known)
    online = OnlineSession(home, port, guest, None, str(typed))
    online.route = HostRoute(found, password=password)
    return online


def join_by_code(
    home: Home, catalog: Catalog, code: InviteCode, port: RelayPort, prefs: PrefsSource, relay: str
) -> OnlineSession:
    name, known = home.contacts.now.name, home.contacts.host_key_of(str(code))
    guest = Guest(catalog, port.connect, prefs, name, str(code), home.identity, known)
    online = OnlineSession(home, port, guest, None, str(code))
    online.relay_port, online.route = port, HostRoute(relay=relay)
    return online
