"""Commands and flags for starting child processes."""

import subprocess
import sys
from typing import Final

# The standalone build has no interpreter to start, and answers to these options itself.
# `-P` keeps the working folder's files from shadowing ours.
RUN_MODULE: Final = ("-P", "-m")

# For `creationflags`: Windows would open a console for a tool that a windowed program starts.
NO_CONSOLE: Final[int] = getattr(subprocess, "CREATE_NO_WINDOW", 0)


def python_module(name: str) -> list[str]:
    """The command that runs one of the game's modules."""
    return [sys.executable, *RUN_MODULE, name]
