"""Finds the program ffmpeg."""

import shutil
import sys
from pathlib import Path
from typing import Final

# An app started from the Finder gets a PATH without the folders of Homebrew and MacPorts.
_MACOS_FOLDERS: Final = ("/opt/homebrew/bin", "/usr/local/bin", "/opt/local/bin")


def find_ffmpeg() -> Path | None:
    folders = _MACOS_FOLDERS if sys.platform == "darwin" else ()
    found = (shutil.which("ffmpeg", path=folder) for folder in (None, *folders))
    return next((Path(program).absolute() for program in found if program), None)
