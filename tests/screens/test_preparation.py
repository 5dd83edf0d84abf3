"""Slow work is done before play, in the background, and leaves little memory behind."""

import gc
import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path

import pytest

from riftrune.app import preloading
from riftrune.engine.system.processes import python_module
from riftrune.match import mode_specs
from riftrune.sim.kernels.jit import CORE, KERNELS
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
    monkeypatch.setattr(preloading, "is_cached", lambda crowds: False)
    monkeypatch.setattr(gc, "freeze", lambda: None)
    monkeypatch.setattr(mode_specs, "warm_up", lambda report, crowds: own_warm_up(report))
    monkeypatch.setattr(preloading, "python_module", lambda _: command)
    work = preloading.Preloader()
    work.start()
    while not work.is_done:
        time.sleep(0.01)
    return work


def test_kernels_are_loaded_only_after_the_other_process_has_compiled_them(monkeypatch, tmp_path):
    compiler = f"""
import pathlib, time
for kernel in "123":
    time.sleep(0.1)
    pathlib.Path({str(tmp_path)!r}, kernel).touch()
    print(kernel, "of 3", flush=True)
"""
    found = []

    def load(report):
        found.extend(sorted(file.name for file in tmp_path.iterdir()))

    work = prepared_with(monkeypatch, [sys.executable, "-c", compiler], load)
    assert (found, work.share) == (["1", "2", "3"], 0.75)


def test_the_real_compiler_counts_the_kernels(monkeypatch):
    work = prepared_with(monkeypatch, python_module("riftrune.app.compiler"), lambda report: None)
    # Other tests have added the agents' kernels to this process.
    own = [one for one in KERNELS[CORE] if one.function.__module__.startswith("riftrune.sim")]
    assert work.share == len(own) / (len(own) + 1)


@pytest.mark.parametrize("command", [[sys.executable, "-c", "exit(1)"], ["no such program"]])
def test_the_game_compiles_for_itself_if_the_other_process_fails(monkeypatch, command):
    assert prepared_with(monkeypatch, command, warm_up).share == 1


def test_babel_is_imported_by_its_package_first_so_that_two_threads_cannot_deadlock():
    sources = Path(preloading.__file__).parents[1].rglob("*.py")
    pattern = re.compile(r"^ *(?:from|import) (babel\S*)", re.MULTILINE)
    firsts = (pattern.search(source.read_text("utf-8")) for source in sources)
    assert {first[1] for first in firsts if first} == {"babel.messages"}
