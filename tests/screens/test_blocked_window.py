"""A window that is hidden or dragged blocks the main thread, but no match that others are in."""

import threading
from unittest.mock import Mock

import pytest
from support import input_scripts
from support.online_tour import Friend
from support.xvfb import wait_until

from riftrune.app import loop
from riftrune.online.messages import PlayerPrefs
from riftrune.sim.buttons import DOWN, B, R

BLOCKED_TICKS = 20


def host_a_lobby(couch):
    couch.choose("main.online")
    couch.tap(R, B)
    return couch.game.top


def run_one_blocked_turn(couch, monkeypatch, call, block):
    """The loop's first `call` to the window system lasts as long as `block`."""
    window = Mock(refresh_rate=60, has_focus=False, to_logical=lambda point: point)
    blocks = [block]

    def blocked(*_):
        while blocks:
            blocks.pop()()
        couch.game.quit()

    monkeypatch.setattr(loop if call == "pump_events" else window, call, blocked)
    loop.Loop(couch.game, window).run()


@pytest.mark.parametrize("call", ["flip", "pump_events", "set_mode"])
def test_guests_play_on_while_the_hosts_window_blocks(couch, monkeypatch, call):
    lobby = host_a_lobby(couch)
    friend = Friend(lobby.online.hosting, [PlayerPrefs("Bo", ready=True)])
    tick_online = lobby.online.tick
    monkeypatch.setattr(lobby.online, "tick", lambda: friend() or tick_online())
    couch.tap(B)
    couch.play(input_scripts.wait_for(lambda: friend.guest.match))

    def block():
        sync_layer = friend.guest.match.sync_layer
        goal = sync_layer.confirmed.state.tick + BLOCKED_TICKS
        wait_until(lambda: sync_layer.confirmed.state.tick > goal)

    run_one_blocked_turn(couch, monkeypatch, call, block)
    assert (couch.screen, friend.guest.ending) == ("MatchScreen", None)


def test_a_held_button_does_not_repeat_in_a_menu_while_the_window_blocks(couch, monkeypatch):
    host_a_lobby(couch)
    couch.pad.hold(DOWN)
    couch.tick(30)
    game = couch.game

    def block():
        monkeypatch.setattr(game.top, "press", press := Mock())
        goal = game.services.ticks + BLOCKED_TICKS
        wait_until(lambda: game.services.ticks > goal)
        press.assert_not_called()

    run_one_blocked_turn(couch, monkeypatch, "flip", block)


def test_an_error_in_a_background_tick_reaches_the_main_thread(couch, monkeypatch):
    lobby, has_failed = host_a_lobby(couch), threading.Event()

    def fail():
        has_failed.set()
        raise ZeroDivisionError

    def block():
        monkeypatch.setattr(lobby, "tick", fail)
        wait_until(has_failed.is_set)

    with pytest.raises(ZeroDivisionError):
        run_one_blocked_turn(couch, monkeypatch, "flip", block)


def test_offline_the_game_waits_for_its_window(couch, monkeypatch):
    def block():
        before = couch.game.services.ticks
        threading.Event().wait(0.2)
        assert couch.game.services.ticks == before

    run_one_blocked_turn(couch, monkeypatch, "flip", block)
