"""The `start` case: from launching a new process to the main menu's first picture."""

import os
import subprocess
import tempfile
from itertools import islice
from statistics import median
from time import perf_counter
from typing import Final

from riftrune.devtools.bench.timing import summary
from riftrune.engine.errors import UserError
from riftrune.engine.system.processes import python_module

_STARTS: Final = 5
_TO_MENU: Final = (*python_module("riftrune"), "--stop-at-menu")
_TO_FIGHT: Final = (*python_module("riftrune"), "--stop-at-fight")
_LIBRARIES: Final = tuple(python_module("riftrune.devtools.bench.bare_start"))


def bench_start(count: int | None) -> dict[str, float]:
    """The baseline only imports the libraries that any picture needs. The player's files stay out.

    `first_run_ms` has an empty cache. `first_fight_ms` is from the same launch to the first picture
    of an Arena match, and so includes compiling the kernels.
    """
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        env = {**os.environ, "RIFTRUNE_HOME": folder, "RIFTRUNE_CACHE": folder}
        first_run, first_fight = _seconds_to_lines(_TO_FIGHT, env, 2)
        warm = [_seconds_to_lines(_TO_MENU, env)[0] for _ in range(count or _STARTS)]
        baseline = median(_seconds_to_lines(_LIBRARIES, env)[0] for _ in range(3))
    return {
        **summary(warm, baseline * 1000),
        "first_run_ms": round(first_run * 1000, 1),
        "first_fight_ms": round(first_fight * 1000, 1),
    }


def _seconds_to_lines(command: tuple[str, ...], env: dict[str, str], count: int = 1) -> list[float]:
    """From the launch to each of the first `count` lines of its output."""
    began = perf_counter()
    with subprocess.Popen(
        command, env=env, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        assert process.stdout
        seconds = [perf_counter() - began for _ in islice(process.stdout, count)]
        _, complaint = process.communicate()
    if len(seconds) < count:
        raise UserError(f"the game did not start: {complaint.strip().removeprefix('riftrune: ')}")
    return seconds
