"""A co-op run in one process, on loopback or the mock relays. Each machine has its own home."""

from contextlib import ExitStack

from msgspec.structs import replace
from support import lockstep
from support.relay import LOOPBACK

from riftrune.content.loader import built_in_catalog
from riftrune.engine.transport import relays
from riftrune.engine.transport.addresses import Address
from riftrune.match.mode_specs import MODE_SPECS
from riftrune.online import connection
from riftrune.online.host import Host
from riftrune.online.invites import OpenInvite
from riftrune.online.listen_server import UdpServer
from riftrune.online.lobby import HostOptions
from riftrune.online.messages import PlayerPrefs
from riftrune.online.takeover import due_takeover
from riftrune.profile.home import Home


def knows_successor(guest):
    """The host names nobody until the first guest's offer to host has reached it."""
    return guest.successor is not None and guest.successor.seat is not None


class Machine:
    def __init__(self, folder, name=""):
        self.home = Home(folder)
        self.home.contacts.change(bind=LOOPBACK, port=0)
        self.key = self.home.identity.fingerprint
        self.prefs = lambda mode: [PlayerPrefs(name, ready=True)]
        self.online = None

    @property
    def seats(self):
        guest = self.online.guest
        return guest.match.own_seats if guest.is_playing and guest.is_connected else None

    def join(self, address, password=""):
        catalog = built_in_catalog()
        self.use(connection.join(self.home, catalog, address, address, self.prefs, password))

    def join_by_code(self, code):
        port = relays.open_port(code, "", listens=False)
        self.use(connection.join_by_code(self.home, built_in_catalog(), code, port, self.prefs, ""))

    def go_on(self):
        """Accepts what a player is offered once the host is lost."""
        takeover = due_takeover(self.home, self.online)
        if takeover.is_successor:
            self.use(connection.host_here(self.home, takeover.open_server(), self.prefs))
        else:
            self.use(takeover.follow(self.prefs))

    def use(self, online):
        if self.online:
            self.online.close()
        self.online = online
        self.home.wait_for_saves()


class RunOnSockets(ExitStack):
    def __init__(self, folder, names, mode="tavern", password="", by_code=False, seed=1):
        super().__init__()
        self.enter_context(lockstep.ports_in_lockstep())
        self.folder, self.machines = folder, []
        self.host = self.machine("host", "Host")
        rules = replace(MODE_SPECS[mode].online_rules, skip_countdown=True)
        options = HostOptions(rules, seed=seed)
        host = Host(built_in_catalog(), options, password, self.host.home.identity)
        self.server = UdpServer(host, Address(LOOPBACK, 0), "", maps_port=False)
        self.address = self.server.address
        self.host.use(connection.host_here(self.host.home, self.server, self.host.prefs))
        self.guests = [self.machine(f"guest{number}", name) for number, name in enumerate(names)]
        if by_code:
            self.server.invites.add(OpenInvite(""))
        for guest in self.guests:
            if by_code:
                guest.join_by_code(self.server.invites.current.code)
            else:
                guest.join(self.address, password)
            self.until(lambda guest=guest: guest.online.guest.is_connected)

    def machine(self, folder, name=""):
        self.machines.append(machine := Machine(self.folder / folder, name))
        self.callback(machine.use, None)
        return machine

    def tick(self):
        for online in [machine.online for machine in self.machines if machine.online]:
            online.tick()
        lockstep.deliver()

    def until(self, condition, patience=5000):
        for _ in range(patience):
            if condition():
                return
            self.tick()
        raise AssertionError("waited in vain")

    def play(self, ticks):
        """Until every guest has confirmed so many more."""
        self.until(lambda: all(guest.seats for guest in self.guests))
        worlds = [guest.online.guest.match.sync_layer.confirmed for guest in self.guests]
        goal = max(world.state.tick for world in worlds) + ticks
        self.until(lambda: all(world.state.tick >= goal for world in worlds))

    def kill_host(self):
        """Its connections end without a goodbye."""
        self.server.host.members.clear()
        self.host.use(None)
