"""The keys that toggle fullscreen on every screen: F11 and Alt+Enter."""

from typing import Final

import pygame
from pygame.event import Event

from riftrune.profile.controls import KEYBOARD_PROFILES, Controls

_ENTER: Final = (pygame.KSCAN_RETURN, pygame.KSCAN_KP_ENTER)
_ALT_KEYS: Final = {"left_alt": pygame.KMOD_LALT, "right_alt": pygame.KMOD_RALT}


def toggles_fullscreen(event: Event, controls: Controls) -> bool:
    """An F11 or an Alt that the player has bound to a button stays that button."""
    if event.type != pygame.KEYDOWN:
        return False
    if event.scancode == pygame.KSCAN_F11:
        keys = ["f11"]
    elif event.scancode in _ENTER:
        keys = [key for key, bit in _ALT_KEYS.items() if getattr(event, "mod", 0) & bit]
    else:
        return False
    return any(not controls.users(KEYBOARD_PROFILES[0], key) for key in keys)
