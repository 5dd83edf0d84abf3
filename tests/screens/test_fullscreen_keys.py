import pygame
import pytest

from riftrune.profile.controls import KEYBOARD_PROFILES
from riftrune.profile.home import Home
from riftrune.screens.settings.screen import TRIAL_TICKS, VideoTrialScreen

SHORTCUTS = {
    "F11": (pygame.KSCAN_F11, 0),
    "Alt+Enter": (pygame.KSCAN_RETURN, pygame.KMOD_LALT | pygame.KMOD_NUM),
    "right Alt+keypad Enter": (pygame.KSCAN_KP_ENTER, pygame.KMOD_RALT),
}


def press(couch, shortcut):
    scancode, mod = SHORTCUTS[shortcut]
    for kind in (pygame.KEYDOWN, pygame.KEYUP):
        couch.send(kind, scancode=scancode, mod=mod)


@pytest.mark.parametrize("shortcut", SHORTCUTS)
def test_the_keys_toggle_fullscreen_for_good_and_choose_no_row(couch, shortcut):
    for is_fullscreen in (True, False):
        press(couch, shortcut)
        couch.tick(30)
        assert couch.screen == "MainMenu"
        assert Home(couch.folder).settings.fullscreen is is_fullscreen


def test_alt_enter_does_not_finish_a_text(couch):
    couch.choose("main.online", "online.address.label")
    press(couch, "Alt+Enter")
    assert (couch.screen, couch.game.services.settings.fullscreen) == ("TextEntryScreen", True)


def test_f11_outlasts_the_trial_of_a_resolution(couch):
    couch.game.router.push(VideoTrialScreen(couch.game.services, {"resolution": (960, 540)}))
    press(couch, "F11")
    assert couch.game.services.settings.fullscreen
    couch.tick(TRIAL_TICKS)
    assert (couch.game.services.settings.fullscreen, couch.game.services.settings.resolution) == (
        True,
        (1280, 720),
    )


@pytest.mark.parametrize(("key", "shortcut"), [("F11", "F11"), ("LALT", "Alt+Enter")])
def test_a_key_that_the_player_binds_to_a_button_stays_that_button(couch, key, shortcut):
    couch.game.hub.capture(KEYBOARD_PROFILES[0], "l")
    couch.key(key)
    press(couch, shortcut)
    assert not couch.game.hub.capturing
    assert not couch.game.services.settings.fullscreen
