"""Finds Valve's library. Without one, the game knows nothing of Steam."""

import os
import sys
from pathlib import Path
from typing import Final

VARIABLE: Final = "RIFTRUNE_STEAM_API"
FILE_NAME: Final = {"win32": "steam_api64.dll", "darwin": "libsteam_api.dylib"}.get(
    sys.platform, "libsteam_api.so"
)


def find_library() -> Path | None:
    """Never by the system's search, which may take a file from the working directory."""
    if named := os.environ.get(VARIABLE):
        return Path(named)
    if getattr(sys, "frozen", False):
        beside = Path(sys.executable).with_name(FILE_NAME)
        return beside if beside.exists() else None
    return None
