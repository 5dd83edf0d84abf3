"""The `start` case: from launching a new process to the main menu's first picture."""

import os
import subprocess
import tempfile
from statistics import median
from time import perf_counter
from typing import Final

from riftrune.devtools.bench.timing import summary
from riftrune.engine.errors import UserError
from riftrune.engine.system.processes import python_module

_STARTS: Final = 5
_GAME: Final = (*python_module("riftrune"), "--stop-at-menu")
_LIBRARIES: Final = tuple(python_module("riftrune.devtools.bench.bare_start"))


def bench_start(count: int | None) -> dict[str, float]:
    """The baseline only imports the libraries that any picture needs. The player's files stay out.

    `first_run_ms` has an empty cache, and so includes compiling the kernels.
    """
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        env = {**os.environ, "RIFTRUNE_HOME": folder, "RIFTRUNE_CACHE": folder}
        first_run = _seconds_to_first_line(_GAME, env)
        warm = [_seconds_to_first_line(_GAME, env) for _ in range(count or _STARTS)]
        baseline = median(_seconds_to_first_line(_LIBRARIES, env) for _ in range(3))
    return {**summary(warm, baseline * 1000), "first_run_ms": round(first_run * 1000, 1)}


def _seconds_to_first_line(command: tuple[str, ...], env: dict[str, str]) -> float:
    began = perf_counter()
    with subprocess.Popen(
        command, env=env, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        assert process.stdout
        line = process.stdout.readline()
        seconds = perf_counter() - began
        _, complaint = process.communicate()
    if not line:
        raise UserError(f"the game did not start: {complaint.strip().removeprefix('riftrune: ')}")
    return seconds
