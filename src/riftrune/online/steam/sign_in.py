"""Starts a Steam session if there is a library. Without one, the client is never imported."""

from typing import TYPE_CHECKING

from riftrune.online.steam.library import find_library

if TYPE_CHECKING:
    from riftrune.online.steam.client import Steam


def sign_in() -> "Steam | None":
    """Call it before the window opens, or Steam's overlay cannot attach to that."""
    if path := find_library():
        from riftrune.online.steam.client import Steam

        return Steam(path)
    return None
