"""Survival's keys and the right mouse button."""

import pygame

from riftrune.engine.input.device import KEYBOARD_1
from riftrune.sim.buttons import SIDEARM, ULTIMATE


def test_a_tap_shorter_than_a_tick_is_seen_once_and_presses_no_button(play):
    for key, number in zip("1234F", (0, 1, 2, 3, ULTIMATE), strict=True):
        play.tap(key)
        assert [play.hub.take_shortcuts() for _ in range(2)] == [[number], []]
        assert play.bits(KEYBOARD_1) == 0


def test_a_key_gets_through_while_the_right_button_is_held(play):
    play.send(pygame.MOUSEBUTTONDOWN, pos=(0, 0), button=pygame.BUTTON_RIGHT)
    play.down("2")
    assert (play.hub.take_shortcuts(), play.hub.mouse.aiming) == ([1, SIDEARM], True)
    play.send(pygame.WINDOWFOCUSLOST)
    assert play.hub.take_shortcuts() == []


def test_a_key_pressed_in_a_menu_does_not_carry_into_play(desk):
    desk.down("F")
    assert desk.actions() == []
    desk.hub.set_playing(True)
    assert desk.hub.take_shortcuts() == []


def test_a_shortcut_can_be_remapped(play):
    play.hub.capture("keyboard_1", "ultimate")
    play.tap("G", "F")
    assert (play.hub.take_shortcuts(), play.hub.prompts.shortcut(ULTIMATE)) == ([], "G")
    play.tap("G")
    assert play.hub.take_shortcuts() == [ULTIMATE]
