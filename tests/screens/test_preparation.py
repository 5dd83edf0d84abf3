"""Slow work is done before play, in the background, and leaves little memory behind."""

import gc
import json
import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from riftrune.app import compiler, preloading
from riftrune.match import mode_specs
from riftrune.sim.kernels.jit import kernel_cache_dir
from riftrune.sim.kernels.warm_up import warm_up

pytestmark = pytest.mark.slow

# A full collection walks all that is not frozen, and takes about 2 ms for 12,000 objects.
MOST_COLLECTABLE = 25_000


def test_nothing_compiles_or_loads_in_play_and_the_collector_has_little_to_walk(tmp_path):
    watcher = Path(__file__).with_name("stall_watcher.py")
    env = {**os.environ, "PYTHONPATH": str(watcher.parents[1])}
    command = [sys.executable, watcher, tmp_path]
    printed = subprocess.run(command, env=env, stdout=subprocess.PIPE, check=True).stdout
    ways = json.loads(printed.splitlines()[-1])
    assert len(ways) == 7
    for way, seen in ways.items():
        assert (seen["compiled"], seen["paved"], seen["imported"]) == (0, 0, []), way
        assert seen["collectable"] < MOST_COLLECTABLE, way


def prepared_with(monkeypatch, command, own_warm_up):
    monkeypatch.setattr(preloading, "is_compiled", lambda crowds=False: False)
    monkeypatch.setattr(compiler, "_is_complete", lambda stage: False)
    monkeypatch.setattr(gc, "freeze", lambda: None)
    monkeypatch.setattr(mode_specs, "warm_up", lambda report, crowds: own_warm_up(report))
    monkeypatch.setattr(compiler, "python_module", lambda _: command)
    work = preloading.Preloader()
    work.start()
    while not work.is_done:
        time.sleep(0.01)
    return work


def test_kernels_are_loaded_only_after_both_other_processes_have_ended(monkeypatch, tmp_path):
    script = f"""
import pathlib, sys, time
for kernel in "43" if "--backwards" in sys.argv else "123":
    time.sleep(0.1)
    pathlib.Path({str(tmp_path)!r}, kernel).touch()
    print(kernel, "of 8", flush=True)
"""
    found = []

    def load(report):
        found.extend(sorted(file.name for file in tmp_path.iterdir()))

    work = prepared_with(monkeypatch, [sys.executable, "-c", script], load)
    assert found == ["1", "2", "3", "4"]
    assert work.share == pytest.approx(4 / 8, abs=0.05)
    assert not work.is_compiling


def test_a_cache_counts_as_full_only_once_the_real_compiler_has_been_through(monkeypatch, tmp_path):
    """It holds the kernels, as after a start that was ended at the last moment."""
    warm_up()
    full = kernel_cache_dir()
    monkeypatch.setenv("RIFTRUNE_CACHE", str(tmp_path))
    shutil.copytree(full, kernel_cache_dir(), ignore=shutil.ignore_patterns("complete", "*.tmp.*"))
    assert not compiler.is_compiled()
    shares = []
    compiler.Compilation(False, shares.append).wait()
    assert max(shares) == 1
    assert compiler.is_compiled()
    assert not compiler.is_compiled(crowds=True)
    monkeypatch.setattr(compiler, "source_stamp", lambda folder: "of a later release")
    assert not compiler.is_compiled()


def test_the_compiler_knows_every_module_with_kernels_for_the_picture():
    root = Path(compiler.__file__).parents[1]
    sources = (file for file in root.rglob("*.py") if "\n@kernel\n" in file.read_text("utf-8"))
    modules = {".".join(file.relative_to(root.parent).with_suffix("").parts) for file in sources}
    others = ("riftrune.sim.kernels.", "riftrune.env.")
    assert {name for name in modules if not name.startswith(others)} == {*compiler.PICTURE_MODULES}


@pytest.mark.parametrize("command", [[sys.executable, "-c", "exit(1)"], ["no such program"]])
def test_the_game_compiles_for_itself_if_the_other_process_fails(monkeypatch, command):
    assert prepared_with(monkeypatch, command, warm_up).share == 1


def test_babel_is_imported_by_its_package_first_so_that_two_threads_cannot_deadlock():
    sources = Path(preloading.__file__).parents[1].rglob("*.py")
    pattern = re.compile(r"^ *(?:from|import) (babel\S*)", re.MULTILINE)
    firsts = (pattern.search(source.read_text("utf-8")) for source in sources)
    assert {first[1] for first in firsts if first} == {"babel.messages"}
