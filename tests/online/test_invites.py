"""Invite codes between the real host and guest, with a mock in iroh's place."""

import subprocess
import sys
from contextlib import ExitStack, closing

import pytest
from support.mock_relays import PUBLIC, mock_relays
from support.relay import LOOPBACK

from riftrune.cli.headless import HeadlessRun
from riftrune.cli.main import main
from riftrune.content.loader import built_in_catalog
from riftrune.engine.transport import addresses, relays
from riftrune.engine.transport.addresses import Address
from riftrune.engine.transport.invite_codes import new_code
from riftrune.match.mode_specs import MODE_SPECS
from riftrune.online import connection
from riftrune.online.host import Host
from riftrune.online.invites import LIFE_MINUTES, LINGER_TICKS, OpenInvite
from riftrune.online.listen_server import UdpServer
from riftrune.online.lobby import HostOptions
from riftrune.online.messages import PlayerPrefs
from riftrune.profile.home import Home
from riftrune.sim.units import FPS

RELAY = "http://127.0.0.1:3340"


class Table:
    """A host with a password and an invite, and its guests."""

    def __init__(self, folder, cleanup):
        self.folder, self.cleanup, self.guests = folder, cleanup, []
        self.relays = cleanup.enter_context(mock_relays())
        options = HostOptions(MODE_SPECS["arena"].online_rules, 2, True)
        self.host = Host(built_in_catalog(), options, "secret")
        self.server = UdpServer(self.host, Address(LOOPBACK, 0), "", maps_port=False)
        cleanup.enter_context(closing(self.server))
        self.invite = self.renew()

    def renew(self):
        self.server.invites.add(OpenInvite(RELAY))
        return self.server.invites.current

    def join(self, name, code=None):
        code = code or self.invite.code
        port, home = relays.open_port(code, RELAY, listens=False), Home(self.folder / name)
        prefs = [PlayerPrefs(name, ready=True)]
        online = connection.join_by_code(
            home, self.host.catalog, code, port, lambda mode: prefs, ""
        )
        self.guests.append(self.cleanup.enter_context(closing(online)))
        self.until(lambda: online.guest.lobby or online.guest.ending)
        return online

    def until(self, condition):
        for _ in range(3000):
            if condition():
                return
            self.server.tick()
            for online in self.guests:
                online.tick()
        raise AssertionError("waited in vain")

    def pass_time(self, ticks):
        for _ in range(ticks):
            self.server.invites.tick()


@pytest.fixture
def table(tmp_path):
    with ExitStack() as cleanup:
        yield Table(tmp_path, cleanup)


def reason_of(online):
    return online.explain(online.guest.ending.reason)


def test_a_code_lets_a_guest_in_without_the_password_and_both_know_the_path(table):
    ann = table.join("ann")
    hosts_view = connection.host_here(Home(table.folder), table.server, None)
    assert (ann.path, hosts_view.path_to(ann.guest.member)) == ("relayed", "relayed")
    table.relays.path = "direct"
    assert (ann.path, hosts_view.path_to(ann.guest.member)) == ("direct", "direct")


def test_reaching_the_port_is_not_enough_without_the_code(table):
    other = new_code(has_own_relay=True)
    table.invite.port.code = other
    assert reason_of(table.join("eve", other)) == "invite"
    assert not table.host.members


@pytest.mark.slow
def test_an_expired_code_refuses_a_newcomer_and_lets_a_seated_player_back(table):
    ann, _ = table.join("ann"), table.join("bo")
    table.until(lambda: ann.guest.is_playing)
    seats = ann.guest.match.own_seats
    table.pass_time((LIFE_MINUTES - 1) * 60 * FPS)
    assert table.invite.state == "connected"
    table.pass_time(60 * FPS)
    assert reason_of(table.join("cy")) == "invite_expired"

    table.relays.cut_all()
    table.until(lambda: not ann.guest.is_connected)
    table.until(lambda: ann.guest.is_connected)
    table.guests.remove(ann)
    ann.port.close()
    restarted = table.join("ann")
    table.until(lambda: restarted.guest.is_playing)
    assert restarted.guest.match.own_seats == seats


def test_a_replaced_code_serves_only_its_guests_and_closes_after_them(table):
    ann, new = table.join("ann"), table.renew()
    assert reason_of(table.join("bo")) == "invite_expired"
    assert table.join("cy", new.code).guest.is_connected
    table.pass_time(2 * LINGER_TICKS)
    assert table.invite.port.is_open
    ann.close()
    table.pass_time(LINGER_TICKS)
    assert (table.invite.port.is_open, new.port.is_open) == (False, True)


def test_silence_is_put_down_to_the_code_or_to_the_relay(table):
    assert reason_of(table.join("ann", new_code(has_own_relay=True))) == "invite_no_answer"
    bo = table.join("bo")
    table.relays.status = "unreachable"
    table.relays.cut_all()
    table.until(lambda: bo.guest.ending)
    assert reason_of(bo) == reason_of(table.join("cy")) == "no_relay"


def test_only_the_last_code_stays_among_the_recent_hosts(table):
    Home(table.folder / "ann").contacts.remember(
        "example.org:7777", table.host.identity.fingerprint
    )
    table.join("ann").close()
    table.join("ann", code := table.renew().code)
    recent = Home(table.folder / "ann").contacts.now.recent
    assert [each.address for each in recent] == [str(code), "example.org:7777"]


def test_a_host_without_a_window_prints_a_new_code_when_the_old_one_expires(table, capsys):
    home = Home(table.folder)
    run = HeadlessRun(home, connection.host_here(home, table.server, None), "normal")
    table.invite.expire()
    run._tick()
    code = table.server.invites.current.code
    assert code != table.invite.code and capsys.readouterr().err == f"invite {code}\n"


@pytest.fixture
def refusal_of(tmp_path, monkeypatch, capsys):
    def unknown(host):
        raise OSError

    def run(*words):
        monkeypatch.setattr(sys, "argv", ["riftrune", *map(str, words), "--headless"])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, capsys.readouterr().err

    monkeypatch.setenv("RIFTRUNE_HOME", str(tmp_path))
    monkeypatch.setattr(addresses.socket, "gethostbyname", unknown)
    monkeypatch.setattr("threading.excepthook", None)
    with mock_relays() as run.relays:
        yield run


OWN, PUBLIC_CODE = new_code(has_own_relay=True), new_code(has_own_relay=False)
MISTYPED = "AB"[str(OWN)[0] == "A"] + str(OWN)[1:]


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        (["join", MISTYPED], 2, "mistyped"),
        (["join", MISTYPED.replace("-", ""), "--relay", RELAY], 2, "mistyped"),
        (["join", str(OWN)[:-1]], 1, "and this has 15"),
        (["join", OWN], 1, "Give its URL with --relay"),
        (["join", PUBLIC_CODE, "--relay", RELAY], 1, "uses the public relays"),
        (["join", OWN, "--relay", ""], 2, "--relay: expected a URL"),
        (["join", "example.org", "--relay", RELAY], 2, "only with an invite code"),
        (["host", "--relay", RELAY], 2, "only with --invite"),
        (["host", "--invite", "--relay", "ftp://x"], 2, "--relay: 'ftp://x'"),
    ],
)
def test_a_bad_code_or_flag_is_refused_before_anything_is_contacted(
    refusal_of, words, status, cause
):
    code, message = refusal_of(*words)
    assert code == status and cause in message
    assert not refusal_of.relays.ports


def test_the_flag_beats_the_setting_and_either_keeps_the_public_relays_out(refusal_of, tmp_path):
    mock, contacts = refusal_of.relays, Home(tmp_path).contacts
    assert "No host answers" in refusal_of("join", *str(PUBLIC_CODE).lower().split("-"))[1]
    mock.status = "unreachable"
    contacts.change(relay="Relay.invalid")
    assert "No relay answers" in refusal_of("host", "--invite")[1]
    assert "No relay answers" in refusal_of("join", OWN, "--relay", RELAY)[1]
    contacts.change(relay="relay invalid")
    assert "online.json: relay" in refusal_of("host", "--invite")[1]
    assert [port.urls for port in mock.ports] == [PUBLIC, ["https://relay.invalid"], [RELAY]]
    assert not any(port.is_open for port in mock.ports)


def test_without_iroh_the_commands_say_so(refusal_of):
    refusal_of.relays.is_installed = False
    for words in (["host", "--invite"], ["join", PUBLIC_CODE]):
        code, message = refusal_of(*words)
        assert code == 1 and "iroh, which is not available" in message


@pytest.mark.slow
def test_the_online_screens_and_commands_do_not_load_iroh():
    modules = "riftrune.cli.headless, riftrune.cli.online, riftrune.screens.online.menu"
    check = f"import sys, {modules}; sys.exit('iroh' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
