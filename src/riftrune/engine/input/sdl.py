"""The copy of SDL that pygame has loaded, for the calls that pygame does not wrap."""

import ctypes
import sys
from functools import cache

import pygame.base


@cache
def library() -> ctypes.CDLL:
    # Windows finds a loaded library by its name, wherever a standalone build has put it.
    # Elsewhere, a module's handle also finds the symbols of what it links to.
    return ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.base.__file__)


def character_on_key(scancode: int) -> str:
    """What the current layout prints on a physical key, or "" if that is no visible character."""
    try:
        keycode: int = library().SDL_GetKeyFromScancode(scancode)
    except (OSError, AttributeError):
        return ""
    character = chr(keycode) if 0 < keycode <= sys.maxunicode else ""
    return character.strip() if character.isprintable() else ""
