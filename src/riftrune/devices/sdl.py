"""The copy of SDL that pygame has loaded, for the calls that pygame does not wrap."""

import ctypes
import sys
from functools import cache
from pathlib import Path

import pygame.base


@cache
def library() -> ctypes.CDLL:
    module = Path(pygame.base.__file__)
    # Elsewhere than on Windows, a module's handle also finds the symbols of what it links to.
    return ctypes.CDLL(str(module.with_name("SDL2.dll") if sys.platform == "win32" else module))


def character_on_key(scancode: int) -> str:
    """What the current layout prints on a physical key, or "" if that is no visible character."""
    try:
        keycode: int = library().SDL_GetKeyFromScancode(scancode)
    except (OSError, AttributeError):
        return ""
    character = chr(keycode) if 0 < keycode <= sys.maxunicode else ""
    return character.strip() if character.isprintable() else ""
