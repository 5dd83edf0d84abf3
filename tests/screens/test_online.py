"""The online screens, beyond what the tour walks through."""

import json

import pygame
import pytest
from support import input_scripts, online_tour
from support.couch import couch_in
from support.online_tour import Friend, host_nearby
from support.relay import udp_socket

from riftrune.online.host import Host
from riftrune.online.messages import PlayerPrefs
from riftrune.profile.home import Home
from riftrune.sim import buttons
from riftrune.sim.buttons import RIGHT, START, A, B, R
from riftrune.sim.commands import Close
from riftrune.sim.fighter.crafting import TakeWeapon
from riftrune.sim.units import ONE


def host_a_match(couch):
    couch.choose("main.online")
    couch.tap(R, B)
    lobby = couch.game.top
    friend = Friend(lobby.online.hosting, [PlayerPrefs("Bo", ready=True)])
    couch.companions = [friend]
    couch.tap(B)
    couch.wait_for("MatchScreen")
    return lobby, friend


def join_a_match(couch, hosting, *other_pads, with_keyboard=False):
    couch.companions.append(Friend(hosting, [PlayerPrefs("Bo", ready=True)]))
    couch.choose("main.online", "online.address.label")
    online_tour.spell_out(couch, str(hosting.address))
    couch.play(
        input_scripts.wait_for(lambda: couch.screen == "OnlineLobby" and couch.game.top.guest.lobby)
    )
    lobby = couch.game.top
    for _ in range(2 * with_keyboard):
        couch.key("RETURN")
    for pad in (*other_pads, *other_pads, couch.pad):
        couch.tap(B, pad=pad)
    couch.wait_for("MatchScreen")
    return lobby


@pytest.mark.slow
def test_a_guests_options_and_split_steering_reach_the_host(couch):
    couch.game.services.change_settings(players={0: {"steering": "split", "auto_lock": False}})
    with host_nearby(couch) as hosting:
        match = join_a_match(couch, hosting).guest.match
        confirmed, (seat,) = match.sync_layer.confirmed, match.own_seats
        couch.play(input_scripts.wait_for(lambda: confirmed.mode.state.phase == "combat"))
        couch.pad.stick(0, 1)
        couch.play([RIGHT] * 30)
        walk = buttons.DOWN << buttons.WALK_SHIFT
        bits = confirmed.state.fighters[seat].input_state.bits
        assert bits == buttons.SPLIT_STEERING | walk | RIGHT


def test_neither_a_menu_nor_a_lost_focus_pauses_the_match(couch):
    _, friend = host_a_match(couch)
    world = couch.game.top.world
    couch.send(pygame.WINDOWFOCUSLOST)
    assert couch.screen == "MatchScreen"
    couch.tap(START)
    couch.choose("main.settings")
    before = world.state.tick
    couch.tick(100)
    assert world.state.tick - before == 100
    assert friend.guest.match.session.stalled_ticks == 0


@pytest.mark.slow
def test_a_rounds_last_death_freezes_the_picture_while_the_match_runs_on(couch, monkeypatch):
    couch.game.services.change_settings(instant_replay=False)
    _, friend = host_a_match(couch)
    screen, shown = couch.game.top, []
    couch.play(input_scripts.wait_for(lambda: screen.view.pace == 0))
    observe, before = screen.view.observe, screen.world.state.tick
    monkeypatch.setattr(screen.view, "observe", lambda *tick: shown.append(tick) or observe(*tick))
    couch.tick(50)
    assert (shown, screen.world.state.tick - before) == ([], 50)
    couch.tick(50)
    assert shown and friend.guest.match.session.stalled_ticks == 0


@pytest.mark.slow
def test_between_rounds_a_guest_takes_a_weapon_and_gets_ready_with_the_mouse(couch):
    with host_nearby(couch) as hosting:
        match = join_a_match(couch, hosting, with_keyboard=True).guest.match
        screen, (_, seat) = couch.game.top, match.own_seats

        def fighter():
            return match.sync_layer.confirmed.state.fighters[seat]

        couch.play(input_scripts.wait_for(lambda: fighter().is_crafting, patience=20_000))
        couch.tick(20)
        weapons = list(screen.world.catalog.weapons)
        start = weapons.index(fighter().weapon)
        goal = (start + 2) % len(weapons)
        couch.click(couch.menu_spot(seat, TakeWeapon(goal)))
        couch.tick(30)
        assert fighter().weapon == weapons[goal]
        couch.click(couch.menu_spot(seat, Close()))
        couch.tick(30)
        assert not fighter().is_crafting


def test_a_host_must_go_back_twice_to_end_the_game_for_others(couch):
    couch.choose("main.online")
    couch.tap(R, B)
    friend = Friend(couch.game.top.online.hosting, [PlayerPrefs()])
    couch.companions = [friend]
    couch.tick(5)
    couch.tap(A, A)
    assert (couch.screen, "once more" in couch.texts()) == ("OnlineLobby", True)
    couch.tap(A)
    assert (couch.screen, friend.guest.ending.reason) == ("OnlineMenu", "host_left")


def test_hosting_again_right_after_leaving_works_and_a_taken_port_is_named(couch):
    with udp_socket() as other:
        port = other.getsockname()[1]
        couch.game.home.contacts.change(port=port)
        couch.choose("main.online")
        couch.tap(R, B)
        assert f"Port {port} is in use" in couch.texts()
    couch.tap(B)
    for _ in range(2):
        couch.tap(B)
        assert couch.game.top.online.hosting.address.port == port
        couch.tap(A, A)


def test_an_address_is_pasted(couch, monkeypatch):
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: " nowhere.test:7000\n")
    couch.choose("main.online", "online.address.label")
    couch.send(pygame.KEYDOWN, scancode=pygame.KSCAN_V, key=pygame.K_v, mod=pygame.KMOD_LCTRL)
    assert couch.game.top.text == "nowhere.test:7000"
    couch.key("RETURN")
    couch.wait_for("MessageScreen")
    assert "No computer is called nowhere.test" in couch.texts()


@pytest.mark.slow
def test_a_desync_is_healed_and_reported_and_the_replay_outlives_the_host(couch):
    with host_nearby(couch) as hosting:
        match = join_a_match(couch, hosting).guest.match
        couch.tick(20)
        match.sync_layer.confirmed.bodies.at[0].max_hp += ONE
        couch.play(input_scripts.wait_for(lambda: match.session.resyncs))
        (report,) = (couch.folder / "reports").iterdir()
        assert json.loads(report.read_text())["first_field"] == "bodies[0].max_hp"
        assert "out of step" in couch.game.services.toasts.waiting[0].text
        hosting.host.close()
        couch.wait_for("MessageScreen")
    assert "The host has left" in couch.texts()
    assert len(list((couch.folder / "replays").glob("*.*"))) == 1


@pytest.mark.slow
def test_two_at_one_screen_each_steer_their_own_fighter(couch):
    second = couch.plug()
    with host_nearby(couch) as hosting:
        match = join_a_match(couch, hosting, second).guest.match
        couch.tick(20)
        couch.pad.hold(buttons.LEFT)
        second.hold(RIGHT)
        couch.tick(20)
        held = [match.sync_layer.queues[seat].at(10**6) for seat in match.own_seats]
    assert [bits & buttons.DIRECTIONS for bits in held] == [buttons.LEFT, RIGHT]


@pytest.mark.slow
def test_a_latecomer_is_told_that_they_watch_and_then_finds_the_seats_taken(couch):
    with host_nearby(couch) as hosting:
        hosting.host.options.seats = 2
        friends = [Friend(hosting, [PlayerPrefs(name, ready=True)]) for name in ("Bo", "Cy")]
        couch.companions += friends
        couch.choose("main.online", "online.address.label")
        couch.play(input_scripts.wait_for(lambda: hosting.host.match))
        online_tour.spell_out(couch, str(hosting.address))
        couch.play(input_scripts.wait_for(lambda: couch.screen in ("MatchScreen", "MessageScreen")))
        assert (couch.screen, couch.game.top.people) == ("MatchScreen", [])
        assert any(
            "You watch this match" in toast.text for toast in couch.game.services.toasts.waiting
        )
        friends[0].prefs = [PlayerPrefs("Bo")]
        hosting.host.match.session.simulation.is_over = lambda world: True
        couch.play(input_scripts.wait_for(lambda: "Every seat is taken" in couch.texts()))
        assert "to join" not in couch.texts()


@pytest.mark.slow
def test_after_the_host_has_started_anew_a_guest_gets_ready_and_plays(couch):
    with host_nearby(couch) as hosting:
        lobby = join_a_match(couch, hosting)
        for member in hosting.host.members:
            member.link.close()
        hosting.host = Host(hosting.host.catalog, hosting.host.options, "", hosting.host.identity)
        couch.companions[-1] = Friend(hosting, [PlayerPrefs("Bo", ready=True)])
        couch.play(input_scripts.wait_for(lambda: couch.game.top is lobby and lobby.guest.lobby))
        couch.tap(B)
        couch.play(input_scripts.wait_for(lambda: couch.screen == "MatchScreen", patience=300))
        assert any("The host is back" in toast.text for toast in couch.game.services.toasts.waiting)


def test_online_choices_survive_a_restart_and_a_wrong_one_falls_back(tmp_path):
    with couch_in(tmp_path) as couch:
        couch.choose("main.online")
        couch.tap(R, R)
        couch.choose("online.delay.label", "online.delay.label", "online.delay.label")
    with couch_in(tmp_path) as couch:
        lobby, _ = host_a_match(couch)
        assert lobby.guest.match.session.delay_frames == 3
    (tmp_path / "online.json").write_text('{"Name": "Ada", "port": 99999}')
    home = Home(tmp_path)
    assert (home.contacts.now.name, home.contacts.now.port) == ("Ada", 7777)
    assert "port" in home.take_notices()[0].detail


def test_the_key_that_opens_a_text_field_types_nothing_however_long_it_is_held(couch):
    couch.choose("main.online")
    couch.game.top.tabs.press("tab_left")
    couch.choose("online.name.label")
    before = couch.game.top.text
    couch.key("ESCAPE")
    couch.tick(30)
    couch.send(pygame.KEYDOWN, scancode=pygame.KSCAN_J)
    for _ in range(5):
        couch.send(pygame.TEXTINPUT, text="j")
    couch.send(pygame.KEYUP, scancode=pygame.KSCAN_J)
    couch.send(pygame.TEXTINPUT, text="x")
    assert couch.game.top.text == before + "x"


def test_a_name_in_any_script_is_typed_composed_or_pasted(couch, monkeypatch):
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: "Αλέξης\n")
    couch.choose("main.online")
    couch.game.top.tabs.press("tab_left")
    couch.choose("online.name.label")
    couch.send(pygame.TEXTINPUT, text="Дмитрий")
    couch.send(pygame.TEXTEDITING, text="さく")
    couch.key("RETURN")  # which is meant for the input method
    assert "Дмитрийさく" in couch.texts()
    couch.send(pygame.TEXTINPUT, text="さくら")
    couch.send(pygame.KEYDOWN, scancode=pygame.KSCAN_V, key=ord("м"), mod=pygame.KMOD_LCTRL)
    couch.key("RETURN")
    assert couch.screen == "OnlineMenu" and "ДмитрийさくらΑλέξης" in couch.texts()
