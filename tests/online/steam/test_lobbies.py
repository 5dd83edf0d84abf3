"""Games through Steam's lobbies and connections, without screens."""

from random import Random

import pytest

from riftrune.engine.transport.addresses import NetworkError
from riftrune.online import messages
from riftrune.online.messages import PlayerPrefs
from riftrune.online.steam import lobbies
from riftrune.online.steam.port import MEMBERSHIP_WAIT_TICKS, SteamPort


def begin(mock_steam, guests=1, **options):
    host = mock_steam.player("Ada").host(seats=1 + guests, waits_until_full=True, **options)
    others = [mock_steam.player(f"Bo {number}").join(host.steam.lobby) for number in range(guests)]
    mock_steam.run_until(
        lambda: all(p.guest.match and p.guest.match.sync_layer.tick > 60 for p in others)
    )
    return host, *others


def assert_all_end_alike(mock_steam, players):
    matches = [player.guest.match for player in players]
    mock_steam.run_until(lambda: all(match.is_finished for match in matches))
    assert len({match.sync_layer.confirmed.checksum() for match in matches}) == 1
    assert not any(player.online.reports for player in players)


def connected(mock_steam):
    """A caller's link and the listener's, with no game on them."""
    host, caller = mock_steam.player("Ada"), mock_steam.player("Bo")
    caller.wait(caller.steam.enter_lobby(host.wait(host.steam.create_lobby(2))))
    port = SteamPort(host.steam, listens=True)
    near, accepted = SteamPort(caller.steam, listens=False).connect(host.steam.user), []
    mock_steam.run_until(lambda: accepted.extend(port.accept()) or accepted)
    near.receive(), accepted[0].receive()
    return near, accepted[0]


@pytest.mark.slow
def test_four_play_a_match_in_sync_and_leave_nothing_behind(mock_steam):
    players = host, *guests = begin(mock_steam, guests=3, last_tick=600)
    assert [slot.name for slot in host.guest.lobby.slots] == ["Ada", "Bo 0", "Bo 1", "Bo 2"]
    assert_all_end_alike(mock_steam, players)
    assert (guests[0].guest.match.sync_layer.tick, guests[0].guest.ping_ms) == (600, 30)
    host.leave()
    mock_steam.run_until(lambda: all(each.guest.ending for each in guests))
    assert {each.guest.ending.reason for each in guests} == {"host_left"}
    for player in players:
        player.leave()
        assert (player.account.lobby(), player.account.leaks()) == (0, 0)


@pytest.mark.slow
def test_a_latecomer_to_survival_gets_the_world_through_steam(mock_steam):
    host = mock_steam.player("Ada").host("survival", last_tick=400)
    mock_steam.run_until(lambda: host.guest.match and host.guest.match.sync_layer.tick > 200)
    late = mock_steam.player("Bo").join(host.steam.lobby)
    mock_steam.run_until(lambda: late.guest.match)
    assert late.guest.match.has_foreign_state
    assert_all_end_alike(mock_steam, [host, late])


@pytest.mark.slow
def test_after_an_outage_that_cost_them_the_lobby_a_guest_gets_their_seat_back(mock_steam):
    host, guest = begin(mock_steam, last_tick=500)
    guest.account.cut_lines()
    guest.steam.leave_lobby()
    mock_steam.run_until(lambda: not guest.guest.is_connected)
    mock_steam.run_until(lambda: guest.guest.is_connected)
    assert guest.guest.match.own_seats == (1,)
    assert_all_end_alike(mock_steam, [host, guest])


@pytest.mark.parametrize("how", ["quit", "crash"])
def test_when_a_guests_steam_ends_they_are_out_and_the_match_goes_on(mock_steam, how):
    host, guest = begin(mock_steam, last_tick=400)
    getattr(guest.account, how)()
    mock_steam.run_until(lambda: guest.guest.ending, patience=5)
    assert (guest.guest.ending.reason, guest.steam.trouble.reason) == ("lost", "gone")
    mock_steam.run_until(lambda: host.guest.match.is_finished)


def test_when_the_hosts_steam_quits_the_host_plays_on_and_the_guest_gives_up(mock_steam):
    host, guest = begin(mock_steam, last_tick=400)
    guest.guest.reconnect_ticks = 200
    host.account.quit()
    mock_steam.run_until(lambda: guest.guest.ending and host.guest.match.is_finished)
    assert guest.guest.ending.reason == "lost"


def test_a_stranger_who_is_not_in_the_lobby_hears_nothing(mock_steam):
    host, stranger = mock_steam.player("Ada").host(), mock_steam.player("Eve")
    link, heard = SteamPort(stranger.steam, listens=False).connect(host.steam.user), []
    mock_steam.run_until(
        lambda: heard.extend(link.receive()) or not link.handle, MEMBERSHIP_WAIT_TICKS + 9
    )
    assert [arrival.kind for arrival in heard] == ["opened", "closed"]
    assert host.account.leaks() == 0


def test_a_kick_bars_the_account_and_nobody_else(mock_steam):
    host = mock_steam.player("Ada")
    host.prefs = [PlayerPrefs()]
    lobby = host.host().steam.lobby
    rude = mock_steam.player("Eve").join(lobby)
    mock_steam.run_until(lambda: rude.guest.member)
    host.online.hosting.host.kick(rude.guest.member)
    mock_steam.run_until(lambda: rude.guest.ending)
    assert rude.guest.ending.reason == "kicked"
    rude.leave()
    polite = mock_steam.player("Bo").join(lobby)
    rude.join(lobby)
    mock_steam.run_until(lambda: rude.guest.ending and polite.guest.member)
    assert rude.guest.ending.reason == "kicked"


def test_another_version_is_named(mock_steam, monkeypatch):
    with monkeypatch.context() as later:
        later.setattr(messages, "PROTOCOL", 99)
        host = mock_steam.player("Ada").host()
    guest = mock_steam.player("Bo").join(host.steam.lobby)
    mock_steam.run_until(lambda: guest.guest.ending)
    assert guest.guest.ending == ("protocol", 99, messages.PROTOCOL)


def test_whoever_enters_as_the_host_leaves_does_not_call_themselves(mock_steam):
    host, guest = mock_steam.player("Ada").host(), mock_steam.player("Bo")
    guest.wait(guest.steam.enter_lobby(host.steam.lobby))
    host.leave()
    with pytest.raises(NetworkError) as refusal:
        lobbies.join(guest.home, None, guest.steam, lambda mode: (), "")
    assert (refusal.value.reason, guest.account.lobby()) == ("steam_no_lobby", 0)


def test_a_lobby_that_comes_after_the_player_has_backed_out_is_left(mock_steam):
    player = mock_steam.player("Ada")
    player.steam.create_lobby(4).cancel()
    assert player.account.lobby()
    player.tick()
    assert (player.account.lobby(), player.steam.lobby) == (0, 0)


def test_a_long_message_arrives_whole_and_before_the_goodbye(mock_steam):
    near, far = connected(mock_steam)
    message = Random(1).randbytes(700_000)  # more pieces than one tick fetches
    far.send(message, reliable=True)
    far.close()
    assert near.receive() + near.receive() == [("reliable", message), ("closed", b"")]


def test_what_is_just_within_the_limits_arrives(mock_steam):
    near, far = connected(mock_steam)
    near.send(bytes(4096), reliable=True)
    near.send(bytes(1100), reliable=False)
    assert far.receive() == [("reliable", bytes(4096)), ("unreliable", bytes(1100))]


@pytest.mark.parametrize(
    ("size", "reliable", "times"),
    [(4097, True, 1), (1101, False, 1), (1150, False, 1), (1, True, 400)],
)
def test_a_guest_past_a_limit_is_dropped_at_once(mock_steam, size, reliable, times):
    near, far = connected(mock_steam)
    for _ in range(times):
        near.send(bytes(size), reliable)
    *before, last = far.receive()
    assert last.kind == "closed" and all(len(arrival.data) == 1 for arrival in before)
    assert mock_steam.players[0].account.leaks() == 0


def test_a_peer_who_reads_nothing_is_dropped_when_steams_buffer_is_full(mock_steam):
    _, far = connected(mock_steam)
    far.send(bytes(2 << 20), reliable=True)
    assert far.receive() == [("closed", b"")]


@pytest.mark.parametrize(
    "text", [b"", b"zz", b"\xff\xfe", b"riftrune".hex().encode(), b"ab" * 4000]
)
def test_a_lobby_without_valid_server_info_is_not_listed(mock_steam, text):
    host, friend = mock_steam.player("Ada").host(), mock_steam.player("Bo")
    assert [game.info.name for game in lobbies.friends_games(friend.steam)] == ["Ada"]
    host.steam.api.lobbies.SetLobbyData(host.steam.lobby, b"poster", text)
    assert lobbies.friends_games(friend.steam) == []


def test_steam_names_become_short_plain_lines(mock_steam):
    own = mock_steam.player(" A\nda\u202e\x07" + "!" * 99)
    for name in (b"\xff\xfeBo", "\u200b"):
        mock_steam.account(name)
    mock_steam.account()
    assert [friend.name for friend in lobbies.online_friends(own.steam)] == ["?", "Bo"]
    assert own.host().guest.name == "A da" + "!" * 12
