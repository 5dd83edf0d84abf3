"""The game's screens with Steam, driven with one pad."""

from contextlib import contextmanager

import pytest
from support import input_scripts
from support.couch import couch_in
from support.legibility import faults_in
from support.online_tour import LONG_NAME, spell_out

from riftrune.online import messages
from riftrune.online.messages import PlayerPrefs
from riftrune.online.steam import lobbies
from riftrune.online.steam.client import Steam
from riftrune.screens.settings.remap import RemapScreen
from riftrune.screens.settings.screen import VideoTrialScreen
from riftrune.sim.buttons import DOWN, RIGHT, A, B, R, X, Y


@contextmanager
def couch_of(mock_steam, account):
    with couch_in(account.folder, steam=Steam(account.path)) as couch:
        couch.account, couch.companions = account, [mock_steam.tick]
        yield couch


@pytest.fixture
def couch(mock_steam):
    with couch_of(mock_steam, mock_steam.account("Cy")) as couch:
        yield couch


def wait(couch, condition):
    couch.play(input_scripts.wait_for(condition))


def open_list(couch):
    couch.choose("main.online")
    couch.wait_for("OnlineMenu")
    couch.tick(31)


def reach_lobby(couch):
    wait(couch, lambda: couch.screen == "OnlineLobby" and couch.game.top.guest.lobby)
    couch.tick(7)
    return couch.game.top


def host(couch):
    open_list(couch)
    couch.tap(R, B)
    return reach_lobby(couch)


def invite(inviter, account):
    (friend,) = lobbies.online_friends(inviter.steam)
    lobbies.invite(inviter.steam, friend)
    account.accept_invitation()


def play_out(couch, lobby, other):
    couch.tap(B)
    couch.wait_for("MatchScreen")
    couch.play([RIGHT, RIGHT | B] * 150)
    own, theirs = lobby.guest.match, other.guest.match
    wait(couch, lambda: own.is_finished and theirs.is_finished)
    assert own.sync_layer.confirmed.checksum() == theirs.sync_layer.confirmed.checksum()
    assert (own.sync_layer.tick, own.has_foreign_state, theirs.has_foreign_state) == (
        400,
        False,
        False,
    )


@pytest.mark.slow
def test_a_pad_hosts_invites_a_friend_and_plays_them(mock_steam, couch):
    friend = mock_steam.player("Bo")
    lobby = host(couch)
    lobby.online.hosting.host.options.last_tick = 400
    couch.tap(X, B)
    assert "Bo ✓ Invited" in couch.texts()
    friend.account.accept_invitation()
    couch.tap(A)
    friend.join(friend.steam.invitation)
    wait(couch, lambda: "Bo" in couch.texts())
    play_out(couch, lobby, friend)


@pytest.mark.slow
def test_a_pad_joins_a_friends_game_from_the_list_with_its_password(mock_steam, couch):
    friend = mock_steam.player("Bo").host(password="1a", last_tick=400)
    open_list(couch)
    assert (couch.game.top.menu.row.label, couch.game.top.menu.row.value) == (
        "● Bo",
        "Arena · 0/4 · Password",
    )
    couch.tap(B)
    couch.wait_for("TextEntryScreen")
    spell_out(couch, "1a")
    play_out(couch, reach_lobby(couch), friend)
    couch.game.router.go_home()
    open_list(couch)
    assert "steam:" not in couch.texts()


@pytest.mark.slow
def test_an_invitation_ends_a_local_match_and_leads_into_the_lobby(mock_steam, couch):
    friend = mock_steam.player("Bo").host(last_tick=400)
    couch.start_match(couch.plug())
    invite(friend, couch.account)
    lobby = reach_lobby(couch)
    assert [slot.name for slot in lobby.lobby.slots] == ["Bo", "Cy"]
    assert list((couch.folder / "replays").iterdir())
    couch.tap(B)
    play_out(couch, lobby, friend)


def test_an_invitation_ends_a_video_trial_and_the_wait_for_a_button(mock_steam, couch):
    game, friend = couch.game, mock_steam.player("Bo").host()
    game.router.push(VideoTrialScreen(game.services, {"fullscreen": True}))
    game.router.push(RemapScreen(game.services))
    couch.tap(DOWN, B)
    assert game.hub.capturing and game.services.settings.fullscreen
    invite(friend, couch.account)
    reach_lobby(couch)
    assert not game.hub.capturing and not game.services.settings.fullscreen


def test_hosting_works_again_after_leaving(mock_steam, couch):
    host(couch)
    couch.tap(A, A)
    assert (couch.screen, couch.account.lobby()) == ("OnlineMenu", 0)
    couch.tap(B)
    reach_lobby(couch)
    friend = mock_steam.player("Bo").join(couch.game.services.steam.lobby)
    wait(couch, lambda: friend.guest.is_connected)


@pytest.mark.parametrize(
    ("mishap", "told"),
    [
        (lambda host, own: host.account.limit_lobby(1), "The game is full."),
        (lambda host, own: host.leave(), "That game is over"),
        (lambda host, own: own.go_offline(), "Steam cannot be reached"),
        (lambda host, own: setattr(host, "tick", lambda: None), "No answer from Bo through Steam"),
    ],
    ids=["full", "gone", "offline", "silent"],
)
def test_a_lobby_that_cannot_be_joined_says_why(mock_steam, couch, mishap, told):
    friend = mock_steam.player("Bo").host()
    open_list(couch)
    mishap(friend, couch.account)
    couch.tap(B)
    couch.wait_for("MessageScreen")
    assert told in couch.texts()
    couch.tap(B)
    assert (couch.screen, couch.account.lobby(), couch.account.leaks()) == ("OnlineMenu", 0, 0)


def test_a_game_of_another_version_is_marked_in_the_list(mock_steam, couch, monkeypatch):
    with monkeypatch.context() as later:
        later.setattr(messages, "PROTOCOL", 99)
        mock_steam.player("Bo").host()
    open_list(couch)
    assert couch.game.top.menu.row.value == couch.game.services.tr("online.other_version")


def test_steam_quits_in_a_match_and_the_game_goes_on_without_it(mock_steam, couch):
    mock_steam.player("Bo").host()
    open_list(couch)
    couch.tap(B)
    reach_lobby(couch)
    couch.tap(B)
    couch.wait_for("MatchScreen")
    couch.account.quit()
    couch.tick(20)
    assert "The connection to Bo was lost" in couch.texts()
    assert "Steam has closed" in couch.game.services.toasts.waiting[0].text
    couch.game.services.toasts.waiting.clear()
    couch.tap(B)
    assert (couch.screen, "Steam" in couch.texts()) == ("OnlineMenu", False)


def test_without_steam_no_screen_speaks_of_it_but_for_an_invitation(tmp_path):
    with couch_in(tmp_path) as couch:
        open_list(couch)
        seen = [couch.texts()]
        for button in (R, B, X, A, Y):
            couch.tap(button)
            couch.tick(7)
            seen.append(couch.texts())
        assert couch.screen == "PeopleScreen"
        assert not [texts for texts in seen if "Steam" in texts]
        assert "InviteScreen" not in couch.visited
        couch.game.router.follow_invitation(109775240917155841)
        assert "Steam cannot be reached" in couch.texts()


def walk(mock_steam, couch):
    open_list(couch)
    yield "nobody hosts"
    friend = mock_steam.player(LONG_NAME).host(password="1a")
    mock_steam.account("Ädä")
    couch.tick(120)
    yield "a friend hosts"
    friend.leave()
    couch.tap(R)
    yield "host"
    couch.tap(B)
    reach_lobby(couch)
    friend.prefs = [PlayerPrefs()]
    friend.join(couch.game.services.steam.lobby)
    couch.tick(30)
    yield "lobby"
    couch.tap(Y)
    yield "people"
    couch.account.go_offline()
    couch.tap(B, DOWN, B)
    assert couch.game.top.menu.row.value == couch.game.services.tr("steam.friend.not_sent")
    yield "invite"


@pytest.mark.slow
@pytest.mark.parametrize(("language", "size"), [("en", 80), ("de", 150)])
def test_no_text_is_cut_off_or_overlaps(mock_steam, couch, language, size):
    couch.game.services.change_settings(language=language, text_size=size)
    pages = walk(mock_steam, couch)
    assert not [(page, fault) for page in pages for fault in faults_in(couch.text_boxes())]
