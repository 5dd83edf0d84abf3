import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from riftrune.engine.input.device import KEYBOARD_1, KEYBOARD_2
from riftrune.engine.input.latch import Latch
from riftrune.engine.input.mouse import MouseInput
from riftrune.presentation.input.sticks import aim_along
from riftrune.sim.buttons import (
    DOWN,
    LEFT,
    LT,
    RIGHT,
    RT,
    SELECT,
    START,
    UP,
    A,
    B,
    L,
    R,
    X,
    Y,
    aim_bits,
)

ORDER = (UP, LEFT, DOWN, RIGHT, B, A, Y, X, L, R, START, SELECT, LT, RT, R, L | R)
FIRST_HALF = "W A S D J K I U Q E ESCAPE TAB H L SPACE O"
SECOND_HALF = (
    "UP LEFT DOWN RIGHT KP_1 KP_2 KP_4 KP_5 KP_7 KP_9 KP_0 KP_PERIOD KP_6 KP_3 KP_PLUS KP_8"
)


@pytest.mark.parametrize(
    ("keys", "own", "other"),
    [(FIRST_HALF, KEYBOARD_1, KEYBOARD_2), (SECOND_HALF, KEYBOARD_2, KEYBOARD_1)],
)
def test_each_default_key_presses_its_button_on_its_own_half(play, keys, own, other):
    play.hub.seating.join(KEYBOARD_2)
    for key, bits in zip(keys.split(), ORDER, strict=True):
        play.down(key)
        assert (play.ticks(own, 2), play.bits(other)) == ([bits, bits], 0), key
        play.up(key)
        assert play.bits(own) == 0


def test_alone_at_the_keyboard_the_arrows_steer_and_enter_attacks(play):
    play.tap("DOWN", "RIGHT", "RETURN")
    assert (play.bits(KEYBOARD_1), play.bits(KEYBOARD_2)) == (DOWN | RIGHT | B, 0)
    play.hub.seating.join(KEYBOARD_2)
    play.tap("DOWN", "RETURN")
    assert (play.bits(KEYBOARD_1), play.bits(KEYBOARD_2)) == (0, DOWN)


def test_an_arrow_that_is_bound_to_something_else_does_not_steer(play):
    play.home.controls = play.home.controls.rebound("keyboard_1", "a", "down")
    play.tap("DOWN")
    assert play.bits(KEYBOARD_1) == A


def test_a_press_shorter_than_a_frame_lasts_one_tick(play):
    play.tap("J")
    assert play.ticks(KEYBOARD_1, 2) == [B, 0]


def test_a_release_and_press_within_a_frame_are_both_seen(play):
    play.down("D")
    assert play.bits(KEYBOARD_1) == RIGHT
    play.up("D")
    play.down("D")
    assert play.ticks(KEYBOARD_1, 3) == [0, RIGHT, RIGHT]


def test_mashing_through_a_long_frame_leaves_no_long_backlog(play):
    play.tap(*"J" * 50)
    assert play.ticks(KEYBOARD_1, 6) == [B, 0, B, 0, 0, 0]


@pytest.mark.slow
@settings(derandomize=True, deadline=None)
@given(st.lists(st.none() | st.tuples(st.sampled_from("abc"), st.integers(0, 7))))
def test_no_button_sticks_whatever_the_order_of_events_and_ticks(steps):
    latch, held = Latch(), dict.fromkeys("abc", 0)
    for step in steps:
        if step is None:
            latch.take()
        else:
            latch.hold(*step)
            held[step[0]] = step[1]
    assert [latch.take() for _ in range(4)][-1] == held["a"] | held["b"] | held["c"]


def test_opposite_directions_are_both_passed_on(play):
    play.down("A")
    play.down("D")
    assert play.bits(KEYBOARD_1) == LEFT | RIGHT


def test_a_button_with_two_keys_is_held_until_both_are_up(play):
    play.down("E")
    play.tap("SPACE")
    assert play.ticks(KEYBOARD_1, 2) == [R, R]


def test_the_press_that_closes_a_menu_does_not_attack_but_walking_goes_on(desk):
    desk.tap("K")
    desk.down("J")
    desk.down("D")
    assert desk.bits(KEYBOARD_1) == 0
    desk.hub.set_playing(True)
    assert desk.ticks(KEYBOARD_1, 2) == [RIGHT, RIGHT]
    desk.up("J")
    desk.down("J")
    assert desk.bits(KEYBOARD_1) == RIGHT | B


def test_behind_a_menu_an_online_match_gets_what_is_still_held_and_nothing_new(play):
    for key in "JED":
        play.down(key)
    assert play.bits(KEYBOARD_1) == B | R | RIGHT
    play.hub.set_playing(False)
    play.down("K")
    assert play.bits(KEYBOARD_1) == B | R
    play.up("J")
    assert play.bits(KEYBOARD_1) == R
    play.down("J")
    assert play.bits(KEYBOARD_1) == R


def test_the_left_mouse_button_attacks_and_starts_mouse_aim_until_b_is_typed(play):
    play.send(pygame.MOUSEMOTION, pos=(5, 6))
    assert not play.hub.mouse.aiming
    play.send(pygame.MOUSEBUTTONDOWN, pos=(5, 6), button=1)
    play.send(pygame.MOUSEBUTTONUP, pos=(5, 6), button=1)
    assert play.ticks(KEYBOARD_1, 2) == [B, 0]
    play.tap("W")
    assert play.hub.mouse.aiming
    play.tap("J")
    assert not play.hub.mouse.aiming


def test_menus_get_each_click_and_wheel_notch_once(desk):
    desk.send(pygame.MOUSEBUTTONDOWN, pos=(5, 6), button=1)
    desk.send(pygame.MOUSEMOTION, pos=(9, 9))
    desk.send(pygame.MOUSEBUTTONDOWN, pos=(9, 9), button=3)
    desk.send(pygame.MOUSEWHEEL, y=-1)
    desk.send(pygame.MOUSEWHEEL, y=-1)
    mouse = desk.hub.mouse
    assert mouse.take() == MouseInput(moved=True, click=(5, 6), right_click=True, wheel=-2)
    assert (mouse.take(), mouse.position, mouse.held) == (MouseInput(), (9, 9), True)


def test_a_vector_aims_clockwise_from_the_right():
    vectors = [(300, 0), (2, 2), (0, 1), (-1, 0), (0, -0.1), (1000, -1)]
    assert [aim_along(*v) for v in vectors] == [aim_bits(n) for n in (0, 32, 64, 128, 192, 0)]
    assert aim_along(0, 0) == 0
