"""The kernel cache depends on what the sources say, and not on where they lie."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import riftrune

pytestmark = pytest.mark.slow

COMPILE_ONE = """
from riftrune.sim.kernels.jit import CORE, KERNELS
from riftrune.sim.kernels import arithmetic
print(arithmetic.__file__, len(KERNELS[CORE][0].compiled.stats.cache_hits))
"""


def install(folder):
    """A copy with new file times, as unpacking an archive makes one."""
    source, unwanted = Path(riftrune.__file__).parent, shutil.ignore_patterns("view", "ui")
    shutil.copytree(source, folder / "riftrune", ignore=unwanted, copy_function=shutil.copyfile)
    return folder


def comes_from_the_cache(folder):
    environment = os.environ | {"RIFTRUNE_CACHE": str(folder.parent / "cache")}
    command = [sys.executable, "-c", COMPILE_ONE]
    said = subprocess.check_output(command, cwd=folder, env=environment, text=True)
    file, hits = said.rsplit(maxsplit=1)
    assert Path(file).is_relative_to(folder)
    return hits == "1"


def test_a_moved_game_keeps_its_kernels_and_a_changed_one_does_not(tmp_path):
    assert not comes_from_the_cache(install(tmp_path / "first"))
    moved = install(tmp_path / "second")
    assert comes_from_the_cache(moved)
    with (moved / "riftrune" / "sim" / "units.py").open("a") as constants:
        constants.write("NEW_CONSTANT = 1\n")
    assert not comes_from_the_cache(moved)
