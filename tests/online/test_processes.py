"""Hosts and guests as separate processes, on real sockets."""

import signal
import time
from contextlib import closing

import pytest
from support.line import CLEAN, ROUGH
from support.peers import Peers
from support.relay import udp_socket
from support.xvfb import wait_until

from riftrune.content.loader import built_in_catalog
from riftrune.engine.transport.addresses import parse_address
from riftrune.online import connection as online_connection
from riftrune.online.messages import PlayerPrefs
from riftrune.profile.home import Home
from riftrune.profile.saved_runs import saves_of

pytestmark = pytest.mark.slow

FIELDS = {"ticks", "checksum", "rollbacks", "resyncs", "stalled_ticks", "bytes_sent", "seconds"}
BOT = ("--headless", "--bot", "expert", "--json")


@pytest.fixture
def peers(tmp_path):
    with Peers(tmp_path) as peers:
        yield peers


def verified(peers, home):
    (replay,) = (peers.folder / home / "replays").glob("*.*")
    return peers.run(home, "replay", replay, "--verify", "--json").result()


@pytest.mark.long
def test_a_host_and_three_guests_behind_lossy_relays_print_the_same_checksum(peers):
    host = peers.host(*BOT, "--players", 4, "--ticks", 900, "--seed", 3)
    relays = [peers.relay(host, ROUGH, seed) for seed in range(3)]
    guests = [peers.join(f"guest{n}", relay.address) for n, relay in enumerate(relays)]
    results = [peer.result() for peer in (*guests, host)]
    assert all(set(result) == FIELDS for result in results)
    assert {(result["ticks"], result["checksum"]) for result in results} == {
        (900, results[0]["checksum"])
    }
    for relay, result in zip(relays, results, strict=False):
        assert result["rollbacks"] > 0
        assert result["bytes_sent"] < relay.bytes_up
        assert max(relay.bytes_up, relay.bytes_down) * 8 / result["seconds"] < 40_000
    assert verified(peers, "guest0")["checksum"] == results[0]["checksum"]


@pytest.mark.long
def test_a_killed_guest_comes_back_another_outlasts_an_outage_and_a_spectator_joins_late(peers):
    password = "--password", "ö 1"
    host = peers.host("--dedicated", "--json", "--players", 2, "--ticks", 1200, *password)
    relay = peers.relay(host, CLEAN)
    again = peers.join("killed", host.address, *password, stands_by=True)
    watcher = peers.join("watcher", host.address, *password, "--spectate", stands_by=True)
    for peer in (again, watcher):
        peer.wait_for_line("standing by")
    cut_off = peers.join("cut_off", relay.address, *password)
    killed = peers.join("killed", host.address, *password)
    for peer in (cut_off, killed):
        peer.wait_for_line("match begun")
    time.sleep(1)
    killed.kill()
    relay.is_down = True
    time.sleep(3)  # the host gives a seat away only after some silence
    again.go()
    time.sleep(3)
    relay.is_down = False
    watcher.go()
    results = [peer.result() for peer in (cut_off, again, watcher, host)]
    assert len({(result["ticks"], result["checksum"]) for result in results}) == 1
    assert verified(peers, "host")["checksum"] == results[0]["checksum"]


def test_two_copies_from_one_home_play_each_other_and_a_changed_key_is_pointed_out(peers):
    host = peers.host(*BOT, "--players", 2, "--ticks", 30)
    Home(peers.folder / "host").contacts.remember(host.address, "c0ffee00" * 4)
    guest = peers.join("host", host.address)
    guest.wait_for_line(f"The key of {host.address} has changed since your last visit, from C0FF")
    assert guest.result()["checksum"] == host.result()["checksum"]
    key = Home(peers.folder / "host").identity
    files = [path for path in peers.folder.rglob("*") if path.is_file() and path.suffix != ".key"]
    assert any(path.parent.name == "replays" for path in files)
    for secret in (key.private_key, key.private_key.hex().encode()):
        assert not any(secret in path.read_bytes() for path in files)


@pytest.mark.long
def test_refusals_say_why_and_a_host_can_start_again_at_once(peers):
    host = peers.host("--dedicated", "--password", "rune")
    with udp_socket() as silent:
        nobody = peers.join("a", f"127.0.0.1:{silent.getsockname()[1]}")
        wrong = peers.join("b", host.address, "--password", "ruin")
        second = peers.run("c", "host", "--dedicated", "--bind", "127.0.0.1", "--port", host.port)
        assert wrong.failure() == (1, "riftrune: The password is missing or wrong.\n")
        assert second.failure() == (1, f"riftrune: Port {host.port} is in use\n")
        status, complaint = nobody.failure()
    assert (status, complaint.startswith("riftrune: No answer from 127.0.0.1:")) == (1, True)

    guests = [peers.join(home, host.address, "--password", "rune") for home in "de"]
    for guest in guests:
        guest.wait_for_line("match begun")
    host.terminate()
    assert host.wait() == 0
    assert peers.host("--dedicated", port=host.port).port == host.port
    status, complaint = guests[1].failure()
    assert (status, "The host has left" in complaint) == (1, True)
    assert verified(peers, "e")["ticks"] >= 0


def visit(folder, host, is_enough):
    """Ann joins a real host, and plays until `is_enough` says so of her guest."""
    address, prefs = parse_address(host.address), [PlayerPrefs("Ann", "claw", ready=True)]
    ann = online_connection.join(
        Home(folder), built_in_catalog(), address, address, lambda _: prefs, ""
    )
    wait_until(lambda: ann.tick() is not None and ann.guest.match and is_enough(ann.guest))
    return closing(ann)


@pytest.mark.skipif(not hasattr(signal, "SIGHUP"), reason="needs POSIX signals")
def test_a_stopped_dedicated_host_saves_and_the_same_command_resumes(peers, tmp_path):
    command = "--dedicated", "--mode", "survival"
    host = peers.host(*command)
    with visit(
        tmp_path / "ann", host, lambda guest: guest.match.sync_layer.last_final_tick > 40
    ) as ann:
        played = ann.guest.match
        host.send_signal(signal.SIGHUP)
        assert host.wait() == 0
    (saved,) = saves_of(Home(tmp_path / "host"), "survival").listed()
    assert [(member.name, member.weapon) for member in saved.members] == [("Ann", "claw")]
    with visit(tmp_path / "ann", peers.host(*command), lambda guest: True) as ann:
        resumed = ann.guest.match
        assert (resumed.setup.seed, resumed.own_seats) == (played.setup.seed, (0,))
        assert resumed.sync_layer.confirmed.state.tick > 40


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["join", "127.0.0.1:70000"], "a port is a number from 1 to 65535"),
        (["join", "::1"], "IPv6 is not supported"),
        (["join", "127.0.0.1", "--headless", "--bot", "expret"], "did you mean 'expert'"),
        (["join", "127.0.0.1", "--json"], "--json: works only with --headless"),
        (["host", "--bind", "127.0.0.1", "--mode", "arna"], "did you mean 'arena'"),
        (["host", "--bind", "127.0.0.1", "--players", "1"], "arena needs 2 or more"),
        (["host", "--bind", "127.0.0.1:80"], "the port goes in --port"),
        (["host", "--bind", "127.0.0.1", "--password", "x" * 65], "over 64 characters"),
    ],
)
def test_a_wrong_flag_exits_with_2_and_names_the_cause(peers, arguments, cause):
    status, complaint = peers.run("home", *arguments).failure()
    assert (status, cause in complaint) == (2, True)
