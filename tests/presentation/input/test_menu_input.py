import pygame
import pytest

from riftrune.engine.input.device import KEYBOARD_1, KEYBOARD_2
from riftrune.sim.buttons import DOWN, SELECT, START, A, B, L, R, X, Y


def test_a_twelve_button_pad_reaches_every_action(desk):
    pad, device = desk.plug()
    for bit in (DOWN, B, A, L, R, START, SELECT, X, Y):
        pad.tap(bit)
    assert " ".join(desk.actions()) == "down confirm back tab_left tab_right start select x y"
    assert (desk.actions(), desk.hub.last_used) == ([], device)


def test_arrows_enter_and_escape_are_one_player(desk):
    desk.tap("DOWN", "S", "RETURN", "KP_ENTER", "J", "ESCAPE", "BACKSPACE", "K", "SPACE")
    actions = ["down"] * 2 + ["confirm"] * 3 + ["back"] * 3 + ["start"]
    assert desk.presses() == [(KEYBOARD_1, action) for action in actions]
    labels = [
        desk.hub.prompts.action(KEYBOARD_1, action) for action in ("confirm", "back", "start")
    ]
    assert labels == ["Enter", "Esc", "Space"]


def test_the_arrows_belong_to_the_second_half_once_it_has_joined(desk):
    desk.tap("KP_1")
    assert desk.presses() == [(KEYBOARD_2, "confirm")]
    assert desk.hub.prompts.action(KEYBOARD_1, "right") == "→"
    desk.hub.seating.join(KEYBOARD_2)
    assert desk.hub.prompts.action(KEYBOARD_1, "right") == "D"
    desk.tap("UP", "KP_ENTER", "RETURN")
    assert desk.presses() == [(KEYBOARD_2, "up"), (KEYBOARD_2, "confirm"), (KEYBOARD_1, "confirm")]


@pytest.mark.parametrize("key", ["enter", "space"])
def test_enter_and_space_keep_their_meaning_whatever_they_are_bound_to(desk, key):
    desk.home.controls = desk.home.controls.rebound("keyboard_1", "a", key)
    desk.tap("RETURN", "SPACE")
    assert desk.actions() == ["confirm", "start"]


def test_a_held_direction_repeats_and_confirm_does_not(desk):
    desk.down("DOWN")
    desk.down("RETURN")
    assert desk.actions() == ["down", "confirm"]
    later = {tick: actions for tick in range(1, 35) if (actions := desk.actions())}
    assert later == {22: ["down"], 27: ["down"], 32: ["down"]}
    desk.up("DOWN")
    assert not any(desk.actions() for _ in range(40))


def test_a_slanted_stick_moves_the_cursor_one_way_and_repeats(desk):
    pad, _ = desk.plug()
    pad.stick(0.3, 0.3)
    assert desk.actions() == []
    pad.stick(0.6, 0.7)
    assert desk.actions() == ["down"]
    pad.stick(0.7, 0.65)
    assert [action for _ in range(22) for action in desk.actions()] == ["down"]
    pad.stick(0, 0)
    assert not any(desk.actions() for _ in range(40))


def test_in_play_only_start_and_select_come_through_from_any_device(play):
    pad, device = play.plug()
    play.tap("J", "W", "RETURN", "SPACE", "ESCAPE")
    pad.tap(B | SELECT)
    assert play.presses() == [(KEYBOARD_1, "start"), (device, "select")]


def test_what_was_held_at_the_pause_does_nothing_in_its_menu(play):
    pad, _ = play.plug()
    pad.stick(1, 0)
    play.down("S")
    play.down("ESCAPE")
    play.pump()
    play.hub.set_playing(False)
    assert not any(play.actions() for _ in range(40))


def test_repeats_end_with_the_focus_or_the_pad(desk):
    pad, _ = desk.plug()
    desk.down("S")
    desk.send(pygame.WINDOWFOCUSLOST)
    pad.hold(DOWN)
    assert desk.actions() == ["down"]
    pad.unplug()
    assert not any(desk.actions() for _ in range(40))
    assert desk.hub.last_used == KEYBOARD_1
