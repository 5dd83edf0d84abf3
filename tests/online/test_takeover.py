"""Every guest keeps a co-op run, and one of them hosts it on when the host is lost."""

import json
import time
import zlib
from contextlib import ExitStack

import pytest
from msgspec.structs import replace
from support.line import Party
from support.mock_relays import mock_relays
from support.peers import Peers
from support.relay import LOOPBACK
from support.run_on_sockets import RunOnSockets, knows_successor
from support.xvfb import wait_until

from riftrune.cli import online as commands
from riftrune.cli.standby import Standby
from riftrune.engine.errors import BadInputError, UserError
from riftrune.engine.transport.addresses import Address
from riftrune.engine.transport.invite_codes import new_code
from riftrune.modes.tavern.rewards import SHARDS_PER_DUNGEON, TavernRewards
from riftrune.online.host_route import HostRoute
from riftrune.online.messages import CanHost, Successor
from riftrune.online.run_copies import MAX_COPIES, RunCopy
from riftrune.online.saved_runs import latest_copy
from riftrune.online.takeover import GRACE_TICKS, due_takeover
from riftrune.profile.home import Home
from riftrune.profile.online_preferences import Preferences
from riftrune.profile.saved_runs import Autosaver, saves_of
from riftrune.profile.saves import SavedPlayer, SaveHeader

PUBLIC, OTHER_PUBLIC = "11.0.0.1", "11.0.0.2"  # only labels of lines in memory


def named(addresses, port=7000, mode="survival"):
    party = Party(len(addresses), ticks=10_000, mode=mode)
    for address in addresses:
        party.join(address=address).guest.make_offer = lambda: CanHost(port)
    party.play_to(30)
    return party, [member.guest for member in party.members]


@pytest.mark.parametrize(
    ("addresses", "told"),
    [
        ([PUBLIC, OTHER_PUBLIC, "10.0.0.3"], [(0, ""), (0, PUBLIC), (0, PUBLIC)]),
        (["127.0.0.1", "10.0.0.2", PUBLIC], [(2, PUBLIC), (2, PUBLIC), (2, "")]),
        (["10.0.0.1", "10.0.0.2", "invite:3"], [(0, ""), (0, "10.0.0.1"), (None, "")]),
        (["1234", "5678"], [(None, ""), (None, "")]),
    ],
)
def test_only_the_successors_address_is_told_and_only_to_players_who_can_reach_it(addresses, told):
    party, guests = named(addresses)
    watcher = party.join(people=0, address=PUBLIC).guest
    party.tick(30)
    assert [(guest.successor.seat, guest.successor.address) for guest in guests] == told
    assert (watcher.is_playing, watcher.successor) == (True, None)


def test_nobody_is_named_against_their_will_or_in_the_arena():
    assert {guest.successor for guest in named([PUBLIC] * 2, port=0)[1]} == {Successor()}
    assert {guest.successor for guest in named([PUBLIC] * 2, mode="arena")[1]} == {None}


def test_when_the_successor_is_kicked_another_is_named_who_will_keep_them_out():
    party, (kicked, second, third) = named(["10.0.0.1", "10.0.0.2", "10.0.0.3"])
    party.host.kick(kicked.member)
    party.tick(30)
    assert second.successor.barred == (kicked.identity.fingerprint,)
    assert (third.successor.key, third.successor.barred) == (second.identity.fingerprint, ())


def test_a_guest_who_rejoins_offers_the_port_or_code_that_the_others_were_told():
    preferences = Preferences()
    for route in HostRoute(Address(LOOPBACK, 7000)), HostRoute(relay=""):
        told = route.make_offer(preferences)
        assert told.port or told.code
        assert route.make_offer(preferences) == told


def play_until_named(run):
    run.play(40)
    run.until(lambda: all(knows_successor(guest.online.guest) for guest in run.guests))


def lose_host(run):
    play_until_named(run)
    run.kill_host()
    run.until(lambda: all(due_takeover(guest.home, guest.online) for guest in run.guests))


@pytest.mark.slow
@pytest.mark.parametrize("by_code", [False, True])
def test_nameless_guests_go_on_with_their_own_heroes_and_the_hosts_waits(tmp_path, by_code):
    with ExitStack() as stack:
        stack.enter_context(mock_relays())
        password = "" if by_code else "sesame"
        run = stack.enter_context(RunOnSockets(tmp_path, ["", ""], "survival", password, by_code))
        lose_host(run)
        first, second = run.guests
        lost_at = first.online.guest.match.sync_layer.confirmed.state.tick
        second.go_on()
        for _ in range(400):
            run.tick()
        first.go_on()
        run.play(10)
        server = first.online.hosting
        assert (first.seats, second.seats) == ((1,), (2,))
        assert server.host.match.session.world.state.tick > lost_at
        stranger = run.machine("stranger", "Host")
        if by_code:
            stranger.join_by_code(server.invites.current.code)
            run.until(lambda: stranger.online.guest.ending)
            assert stranger.online.guest.ending.reason == "invite_expired"
        else:
            stranger.join(server.address, "wrong")
            run.until(lambda: stranger.online.guest.ending)
            assert stranger.online.guest.ending.reason == "password"
        stranger.join(server.address)
        run.until(lambda: stranger.online.guest.is_knocking)
        run.host.join(server.address, password)
        run.until(lambda: run.host.seats)
        assert run.host.seats == (0,)
        assert (first.online.guest.match.session.resyncs, second.online.guest.match.desyncs) == (
            0,
            [],
        )


@pytest.mark.slow
def test_a_guest_follows_no_other_key_and_no_address_nearer_than_the_host(tmp_path):
    with mock_relays(), RunOnSockets(tmp_path, ["", ""], "survival") as run:
        lose_host(run)
        first, second = run.guests
        told, route = second.online.guest.successor, second.online.route
        second.online.route = replace_address(route, PUBLIC)
        assert not due_takeover(second.home, second.online).can_follow
        second.online.route = route
        second.online.guest.successor = Successor(told.key, 1, code=str(new_code(False)))
        assert not due_takeover(second.home, second.online).can_follow
        second.online.guest.successor = replace(told, key=run.host.key)
        first.go_on()
        second.go_on()
        run.until(lambda: second.online.guest.ending)
        assert second.online.guest.ending.reason == "other_host"


@pytest.mark.slow
def test_without_a_window_a_successor_whose_own_line_is_down_rejoins_the_old_host(tmp_path):
    with RunOnSockets(tmp_path, ["", ""], "survival") as run:
        play_until_named(run)
        online, told = run.guests[0].online, []
        standby = Standby(run.guests[0].home, online, told.append)
        assert online.guest.successor.followers == 1
        while online.guest.unanswered_ticks < 2 * GRACE_TICKS:
            online.tick()
            assert standby.tick() is None
        run.until(lambda: standby.tick() or online.guest.is_connected)
        assert (standby.tick(), told, run.guests[0].seats) == (None, [], (1,))


def replace_address(route, host):
    return type(route)(route.address._replace(host=host))


def test_a_copy_holds_the_confirmed_world_no_secret_and_is_checked_when_opened(tmp_path):
    with RunOnSockets(tmp_path, ["Bo"], password="sesame") as run:
        run.play(20)
        (bo,) = run.guests
        guest = bo.online.guest
        bo.use(None)
    resumed = latest_copy(bo.home, "tavern")
    assert resumed.world.checksum() == guest.match.sync_layer.confirmed.checksum()
    assert [slot.owner for slot in resumed.slots[:2]] == [run.host.key, bo.key]
    (path,) = bo.home.folder.glob("saves/tavern/*.run")
    header, _, packed = path.read_bytes().partition(b"\n")
    stored = header + zlib.decompress(packed)
    secrets = guest.token.hex(), bo.home.identity.private_key.hex(), "sesame", run.address.host
    assert not [secret for secret in secrets if secret.encode() in stored]

    world = resumed.world
    world.mode.state.dungeons_cleared = 9
    for cleared, earned in ((0, 0), (1, SHARDS_PER_DUNGEON), (1, 2 * SHARDS_PER_DUNGEON)):
        world.mode.state.dungeons_cleared += cleared
        (rewards := TavernRewards(bo.home.progress, resumed.run_id, [1])).credit(world)
        assert rewards.shards == earned

    path.with_suffix(".run.good").unlink()
    path.write_bytes(header.replace(b'"seat":1', b'"seat":3') + b"\n" + packed)
    assert latest_copy(bo.home, "tavern") is None
    assert "run_damaged" in [notice.kind for notice in bo.home.take_notices()]


def test_copies_are_limited_replace_only_copies_and_go_when_the_run_is_over(tmp_path):
    _, (guest, _) = named([PUBLIC] * 2)
    home, match = Home(tmp_path), guest.match
    saves, world = saves_of(home, "survival"), match.sync_layer.confirmed
    members = SavedPlayer(0), SavedPlayer(1)
    (hosted_on := RunCopy(home, match, "host 0")).close()
    for run in ("own", hosted_on.run):
        header = SaveHeader(run=run, seed=str(match.setup.seed), members=members)
        Autosaver(saves, "survival", world, lambda header=header: header).store(world)
    copies = [RunCopy(home, match, f"host {number}") for number in range(MAX_COPIES + 2)]
    copies.append(RunCopy(home, match, f"host {MAX_COPIES + 1}"))
    for copy in copies:
        copy.close()
    kept = {copy.run for copy in (*copies[2:-2], copies[-1])}
    assert {saved.run for saved in saves.listed()} == {"own", hosted_on.run, *kept}

    (last := RunCopy(home, match, "host 2")).store()
    world.mode.state.phase = "game_over"
    last.close()
    assert {saved.run for saved in saves.listed()} == {"own", hosted_on.run, *kept} - {
        copies[2].run
    }


@pytest.mark.slow
@pytest.mark.long
def test_the_host_of_three_is_killed_and_the_other_two_play_on_within_30_seconds(tmp_path):
    with Peers(tmp_path) as peers:
        host = peers.host("--headless", "--mode", "tavern", "--players", 3, "--ticks", 600)
        guests = [peers.join(home, host.address) for home in "ab"]
        for guest in guests:
            guest.wait_for_line("match begun")
        copies = [saves_of(Home(tmp_path / home), "tavern") for home in "ab"]
        wait_until(lambda: all(saves.listed() for saves in copies))
        before = copies[0].listed()[0].members
        time.sleep(1)
        host.kill()
        killed_at = time.monotonic()
        for guest in guests:
            guest.wait_for_line("match begun")
        seconds = time.monotonic() - killed_at
        print(f"playing again after {seconds:.1f} s")
        results = [guest.result() for guest in guests]
    assert seconds < 30
    assert {(each["ticks"], each["checksum"]) for each in results} == {
        (600, results[0]["checksum"])
    }
    assert len({member.owner for member in before}) == 3
    assert [saves.listed()[0].members for saves in copies] == [before, before]


@pytest.mark.slow
def test_host_take_over_needs_a_copy_and_makes_it_the_hosts_own(tmp_path, monkeypatch, capsys):
    def take_over(mode, **flags):
        commands.host(mode, "127.0.0.1", 0, take_over=True, headless=True, as_json=True, **flags)

    with RunOnSockets(tmp_path, ["Bo"]) as run:
        run.play(20)
    home = run.guests[0].home
    monkeypatch.setenv("RIFTRUNE_HOME", str(home.folder))
    with pytest.raises(BadInputError, match="needs --mode survival or tavern"):
        take_over("arena")
    with pytest.raises(BadInputError, match="does not go with --new-run"):
        take_over("tavern", new_run=True)
    with pytest.raises(UserError, match="no copy of another host's survival run"):
        take_over("survival")
    tick = latest_copy(home, "tavern").world.state.tick
    take_over("tavern", ticks=tick + 5)
    printed = capsys.readouterr()
    assert (json.loads(printed.out)["ticks"], f"at tick {tick}" in printed.err) == (tick + 5, True)
    (saved,) = saves_of(home, "tavern").listed()
    assert (saved.is_copy, saved.members[0].owner) == (False, run.host.key)
