"""Keys typed into a real window, by their X keycodes, which name physical keys."""

import pygame
import pytest
from support.xvfb import wait_until, xvfb

from riftrune.engine.input.device import KEYBOARD_1, KEYBOARD_2
from riftrune.presentation.input.hub import InputChange
from riftrune.sim.buttons import LEFT, RIGHT, SELECT, UP, B, L, R, Y

pytestmark = pytest.mark.slow

KEY_Q, KEY_W, KEY_A, KEY_D = 24, 25, 38, 40
NUM_1, NUM_4, NUM_9, NUM_PERIOD = 87, 83, 81, 91
SHIFT, CAPS_LOCK, NUM_LOCK = 50, 66, 77


@pytest.fixture
def display():
    with xvfb() as display:
        yield display


@pytest.fixture
def layout():
    return "us"


@pytest.fixture
def video_env(display, layout):
    display.set_layout(layout)
    return {"DISPLAY": display.name, "SDL_VIDEODRIVER": "x11"}


@pytest.fixture
def window(display, play):
    window = pygame.Window("Keys", (320, 200))
    display.focus(window.handle)
    wait_until(lambda: play.pump() is not None and window.focused)
    yield window
    window.destroy()


def typed(display, desk, key, device):
    display.key_down(key)
    bits = wait_until(lambda: desk.bits(device))
    display.key_up(key)
    wait_until(lambda: not desk.bits(device))
    return bits


@pytest.mark.parametrize(
    ("layout", "labels"),
    [
        ("us", "W A Q Y ;"),
        ("fr", "Z Q A Y M"),
        ("de", "W A Q Z Ö"),
        ("ru", "W A Q Y ;"),
        ("gr", "W A Q Y ;"),
        ("ro std", "W A Q Y ;"),
    ],
)
def test_every_layout_has_the_same_physical_keys_and_its_own_labels(display, play, window, labels):
    bits = [typed(display, play, key, KEYBOARD_1) for key in (KEY_W, KEY_A, KEY_Q)]
    assert bits == [UP, LEFT, L]
    shown = [play.hub.prompts.button(KEYBOARD_1, bit) for bit in bits]
    shown += [play.hub.prompts.label(name, "keyboard") for name in ("y", "semicolon")]
    assert shown == labels.split()


def test_labels_follow_a_change_of_layout_during_play(display, play, window):
    assert play.hub.prompts.button(KEYBOARD_1, UP) == "W"
    display.set_layout("fr")
    assert typed(display, play, KEY_W, KEYBOARD_1) == UP
    assert play.hub.prompts.button(KEYBOARD_1, UP) == "Z"


@pytest.mark.parametrize("layout", ["us", "de"])
def test_shift_and_the_lock_keys_change_no_key(display, play, window):
    for action, key in [
        (display.key_down, SHIFT),
        (display.press, NUM_LOCK),
        (display.key_up, SHIFT),
        (display.press, CAPS_LOCK),
        (display.press, NUM_LOCK),
    ]:
        action(key)
        keys = (NUM_1, NUM_4, NUM_9, NUM_PERIOD)
        assert [typed(display, play, key, KEYBOARD_2) for key in keys] == [B, Y, R, SELECT]
        assert typed(display, play, KEY_W, KEYBOARD_1) == UP
        assert play.hub.prompts.button(KEYBOARD_2, B) == "Num 1"


def test_losing_the_focus_releases_a_held_key_and_is_reported(display, play, window):
    display.key_down(KEY_D)
    assert wait_until(lambda: play.bits(KEYBOARD_1)) == RIGHT
    root = display.xdotool("search", "--maxdepth", 0, "--name", "").split()[0]
    display.xdotool("mousemove", 0, 0, "windowfocus", root)
    assert wait_until(play.pump) == [InputChange("focus_lost")]
    assert play.bits(KEYBOARD_1) == 0


def test_a_real_click_attacks(display, play, window):
    display.click(window.handle, 30, 40)
    assert wait_until(lambda: play.bits(KEYBOARD_1)) == B
    assert play.hub.mouse.position == (30, 40)
