"""Where every process of the standalone build begins: the game, and the helpers that it starts."""

import multiprocessing
import os
import runpy
import sys

from riftrune.engine.system.processes import RUN_MODULE


def restore_environment() -> None:
    """Other programs, such as ffmpeg, must not load the folder's libraries."""
    if sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = original
        # The game's own helpers would count on inheriting the path. This has them set it anew.
        os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"


def provide_streams() -> None:
    """A windowed program on Windows has none, unless it was started with pipes."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115


def module_asked_for() -> str:
    """Takes an interpreter's options for running a module off the command line."""
    name_at = 1 + len(RUN_MODULE)
    if tuple(sys.argv[1:name_at]) != RUN_MODULE or len(sys.argv) == name_at:
        return "riftrune"
    del sys.argv[:name_at]
    return sys.argv[0]


if __name__ == "__main__":
    restore_environment()
    provide_streams()
    multiprocessing.freeze_support()
    runpy.run_module(module_asked_for(), run_name="__main__")
