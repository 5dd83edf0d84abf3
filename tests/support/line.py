"""A host and its guests in one process, joined by lines with seeded faults. Time is in ticks."""

import heapq
from itertools import count
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from riftrune.content.loader import built_in_catalog
from riftrune.engine.transport.identity import Identity
from riftrune.engine.transport.link import LinkEvent
from riftrune.engine.transport.secure_link import SecureLink
from riftrune.match.mode_specs import MODE_SPECS, mode_spec_of
from riftrune.online import messages
from riftrune.online.guest import Guest
from riftrune.online.host import Host
from riftrune.online.lobby import HostOptions
from riftrune.online.messages import PlayerPrefs

TICK_MS = 1000 / 60
ENET_BYTES = 12
TIMEOUT_MS = 6000  # of silence, after which ENet gives a connection up


class Faults(NamedTuple):
    round_trip_ms: float = 0
    jitter_ms: float = 0  # either way, on each trip, which also reorders
    loss: float = 0
    duplicates: float = 0


CLEAN = Faults(30)
ROUGH = Faults(150, 20, 0.05, 0.02)
AWFUL = Faults(250, 20, 0.2, 0.02)


class Line:
    """One machine's way to the host. It outlasts the connections that run over it."""

    def __init__(self, party, faults, address):
        self.party, self.faults, self.address = party, faults, address
        self.down_since = None
        self.ends = []
        self.invite = None  # that its calls come by
        self.tap = lambda to_host, data, reliable: [data]  # returns what travels on

    def dial(self):
        near, far = End(self), End(self)
        near.other, far.other = far, near
        self.ends = [near, far]
        if self.down_since is None:
            near.inbox.append((self.party.now + self.faults.round_trip_ms, -1, LinkEvent("opened")))
            self.party.host.accept(far, self.invite)
        return near


class End:
    is_local = False
    overhead_bytes = ENET_BYTES

    def __init__(self, line):
        self.line, self.address = line, line.address
        self.inbox, self.held = [], []
        self.is_closed = False
        self.unreliable_bytes = 0
        self._last_reliable = 0

    @property
    def ping_ms(self):
        return int(self.line.faults.round_trip_ms)

    def send(self, data, reliable):
        for passed in self.line.tap(self is self.line.ends[0], data, reliable):
            self.inject(passed, reliable)

    def inject(self, data, reliable):
        lots, faults = self.line.party.lots, self.line.faults
        if self.is_closed:
            return
        if reliable:
            self.held.append(LinkEvent("reliable", data))
            self._send_held()
            return
        self.unreliable_bytes += len(data) + self.overhead_bytes
        for _ in range(1 + (lots.random() < faults.duplicates)):
            if self.line.down_since is None and lots.random() >= faults.loss:
                self._deliver(self._arrival_time(), LinkEvent("unreliable", data))

    def receive(self):
        now, down_since = self.line.party.now, self.line.down_since
        if down_since is not None and now - down_since > TIMEOUT_MS and not self.is_closed:
            self.is_closed, self.held = True, []
            return [LinkEvent("closed")]
        self._send_held()
        arrived = []
        while self.inbox and self.inbox[0][0] <= now:
            arrived.append(heapq.heappop(self.inbox)[2])
        return arrived

    def close(self):
        if not self.is_closed:
            self.held.append(LinkEvent("closed"))
            self._send_held()
            self.is_closed = True

    def _send_held(self):
        while self.held and self.line.down_since is None:
            due = self._arrival_time()
            while self.line.party.lots.random() < self.line.faults.loss:
                due += 1.5 * self.line.faults.round_trip_ms
            self._last_reliable = max(self._last_reliable, due)
            self._deliver(self._last_reliable, self.held.pop(0))

    def _arrival_time(self):
        faults, party = self.line.faults, self.line.party
        jitter = party.lots.uniform(-faults.jitter_ms, faults.jitter_ms)
        return party.now + faults.round_trip_ms / 2 + jitter

    def _deliver(self, due, arrival):
        heapq.heappush(self.other.inbox, (due, next(self.line.party.order), arrival))


class Member:
    """A guest whose seats are played by bots."""

    def __init__(
        self,
        party,
        faults,
        people=1,
        address="",
        catalog=None,
        player_prefs=None,
        invite=None,
        tap=None,
        **options,
    ):
        self.line = Line(party, faults, address or f"10.0.0.{len(party.members) + 1}")
        self.line.invite, self.line.tap = invite, tap or self.line.tap
        self.prefs = [
            player_prefs or PlayerPrefs(f"Guest {len(party.members)}", ready=True)
        ] * people
        self.guest = Guest(
            catalog or party.host.catalog, self.line.dial, lambda mode: self.prefs, **options
        )
        self.new_player = lambda match, seat: mode_spec_of(match.setup).new_bot(seat, "expert", 5)
        self.news = []
        self._known = None

    @property
    def match(self):
        return self.guest.match

    @property
    def link(self):
        """The guest's encrypted end, to send what a true guest never would."""
        return self.guest._link

    @property
    def hosts_link(self):
        members = self.line.party.host.members
        return next(each.link for each in members if each.id == self.guest.member)

    @property
    def checksum(self):
        return self.match.sync_layer.confirmed.checksum()

    def tick(self):
        self.news += self.guest.tick()
        if self.match is not self._known:
            self._known = match = self.match
            match.players = {seat: self.new_player(match, seat) for seat in match.own_seats}


class Caller:
    """Goes through the key exchange, and then sends whatever the test likes."""

    def __init__(self, party, address="10.9.9.9", identity=None):
        self.line, self.heard = Line(party, CLEAN, address), []
        self.link = SecureLink(self.line.dial(), identity or Identity())

    @property
    def goodbye(self):
        return next((m.reason for m in self.heard if isinstance(m, messages.Goodbye)), None)

    def listen(self, ticks=10):
        for _ in range(ticks):
            self.line.party.tick()
            self.tick()
        return self

    def tick(self):
        for event in self.link.receive():
            if event.kind in ("clear", "secured", "reliable"):
                self.heard.append(messages.decode_to_guest(event.data))
                if isinstance(self.heard[-1], messages.Challenge):
                    self.link.call(event.data)

    def say(self, message):
        self.link.send(messages.encode(message), reliable=True)
        return self.listen()


class Party:
    def __init__(self, seats=2, ticks=600, password="", seed=1, mode="arena", **rules):
        plan = HostOptions(
            replace(MODE_SPECS[mode].online_rules, **rules), seats, True, seed, ticks
        )
        self.host = Host(built_in_catalog(), plan, password)
        self.members = []
        self.lots, self.order = Random(seed), count()
        self.now = 0
        self.hosted = None

    def join(self, faults=CLEAN, **options):
        self.members.append(Member(self, faults, **options))
        return self.members[-1]

    def tick(self, ticks=1):
        for _ in range(ticks):
            self.now += TICK_MS
            self.host.tick()
            self.hosted = self.host.match or self.hosted
            for member in self.members:
                member.tick()

    def until(self, condition, patience=30_000):
        """Returns the ticks that it took."""
        for waited in range(patience):
            if condition():
                return waited
            self.tick()
        raise AssertionError("waited in vain")

    def play_to(self, tick):
        self.until(lambda: self.hosted and self.hosted.session.world.state.tick >= tick)

    def finish(self):
        """Play to the end. Returns the checksums of the host and of all who are still there."""
        self.until(lambda: self.hosted and self.host.match is None)
        present = [member for member in self.members if not member.guest.ending]
        self.until(lambda: all(member.match.is_finished for member in present), 120)
        return {self.hosted.session.world.checksum(), *(member.checksum for member in present)}
