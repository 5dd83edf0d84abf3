"""Tests that need OpenGL, Xvfb or ffmpeg skip without them, unless `RIFTRUNE_NO_SKIPS` is set."""

import ctypes
import gc
import os
import platform
import secrets
from random import Random

import pytest

from riftrune.engine.errors import MissingSystemError
from riftrune.match.mode_specs import warm_up_all
from riftrune.sim.kernels.jit import Kernel

Kernel.checks_types = True
# At the usual 700, the collector walks Numba and every cached catalog again and again.
gc.set_threshold(50_000)
if platform.libc_ver()[0] == "glibc":
    # A Survival world touches little of its 44 MB. Taken from the heap, all would be cleared.
    M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3
    ctypes.CDLL(None).mallopt(M_MMAP_THRESHOLD, 16 << 20)
    ctypes.CDLL(None).mallopt(M_TRIM_THRESHOLD, 64 << 20)

# The game draws a match's seed and arena by these. Keys and tokens stay random.
_chance = Random()
secrets.randbits, secrets.randbelow = _chance.getrandbits, _chance.randrange
secrets.choice = _chance.choice


def pytest_configure(config):
    # Compile once, before the workers and the games that they start all do so at the same time.
    if getattr(config.option, "numprocesses", None) and not hasattr(config, "workerinput"):
        warm_up_all()


def pytest_collection_modifyitems(items):
    # Or one worker may still be in a long test when the others have run out of work.
    items.sort(key=lambda item: not item.get_closest_marker("long"))


def pytest_collection_finish(session):
    if hasattr(session.config, "workerinput"):
        warm_up_all()
    # The modules, tests and kernels last to the end, so no collection needs to walk them.
    gc.freeze()


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    """A test plays the same matches on every run."""
    _chance.seed(item.nodeid)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if os.environ.get("RIFTRUNE_NO_SKIPS"):
        if report.skipped:
            report.outcome = "failed"
    elif call.excinfo and call.excinfo.errisinstance(MissingSystemError):
        report.outcome = "skipped"
        report.longrepr = str(item.path), item.location[1], str(call.excinfo.value)
    return report
