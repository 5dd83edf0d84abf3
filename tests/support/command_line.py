"""The commands, as a script would call them: no display, no sound, and a home of their own."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest


def environment_in(folder):
    blind = {k: v for k, v in os.environ.items() if "DISPLAY" not in k and "SDL_" not in k}
    return blind | {"RIFTRUNE_HOME": str(folder / "home")}


def command_in(folder):
    """Returns a function that runs a line, and skips the test if that needs a missing OpenGL."""

    def run(line, **env):
        finished = subprocess.run(
            [sys.executable, "-m", "riftrune", *line.split()],
            cwd=folder,
            env=environment_in(folder) | env,
            capture_output=True,
            text=True,
            timeout=240,
        )
        if "riftrune: OpenGL 3.3 is not available" in finished.stderr:
            pytest.skip(finished.stderr)
        return finished

    return run


def check_checksums(masher, names, setting, recorded):
    """Compares what a module of `support` prints in another process, with these variables set."""
    command = [sys.executable, "-m", f"support.{masher}", *names]
    tests = Path(__file__).parents[1]
    found = json.loads(subprocess.check_output(command, cwd=tests, env=os.environ | setting))
    assert found == {name: recorded[name] for name in names}, (
        "The rules, or the order of the fields in a snapshot, have changed. If that is meant, "
        "raise RULES_VERSION in match/mode_specs.py once for this release, and run support.record."
    )


def result_of(finished):
    assert finished.returncode == 0, finished.stderr
    return json.loads(finished.stdout)
