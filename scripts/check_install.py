"""Installs the game as a player would, and plays each mode with real keys in a real window.

uv run scripts/check_install.py [wheel] [git] [standalone] [PROGRAM]

The three names install the last commit in that way; without arguments, it tries them all.
PROGRAM is a `riftrune` that is already installed. It needs Linux, Xvfb, xdotool and ffmpeg,
and leaves its screenshots in build/check. With RIFTRUNE_CACHE set, the ways share that folder's
kernels and sounds, which saves each a minute.
"""

import shutil
import sys
import tempfile
from pathlib import Path

from install_check.commands import check_commands
from install_check.installing import WAYS
from install_check.playing import MODES, check_mode
from install_check.program import CheckError, Program

ROOT = Path(__file__).resolve().parent.parent


def check(way: str, folder: Path) -> None:
    command = WAYS[way](ROOT, folder) if way in WAYS else shutil.which(way)
    if not command:
        raise CheckError(f"is no program, and none of: {', '.join(WAYS)}")
    program = Program(Path(command).absolute(), folder)
    shots = ROOT / "build" / "check" / (way if way in WAYS else "program")
    shutil.rmtree(shots, ignore_errors=True)
    shots.mkdir(parents=True)
    for mode in MODES:
        print(f"{way}: {check_mode(program, mode, shots)}", flush=True)
    print(f"{way}: {check_commands(program, shots)}", flush=True)


def main(ways: list[str]) -> None:
    if any(way.startswith("-") for way in ways):
        sys.exit(__doc__)
    if missing := [tool for tool in ("Xvfb", "xdotool", "ffmpeg") if not shutil.which(tool)]:
        sys.exit(f"This check needs {', '.join(missing)}.")
    for way in ways:
        # A player's folders may have spaces and any letters in their names.
        with tempfile.TemporaryDirectory(prefix="Riftrune prüfen ") as folder:
            try:
                check(way, Path(folder))
            except CheckError as error:
                sys.exit(f"{way}: {error}")


if __name__ == "__main__":
    main(sys.argv[1:] or list(WAYS))
