"""Tests that need OpenGL, Xvfb or ffmpeg skip without them, unless `RIFTRUNE_NO_SKIPS` is set."""

import gc
import os

import pytest

from riftrune.engine.errors import MissingSystemError
from riftrune.match.mode_specs import warm_up_all
from riftrune.sim.kernels.jit import Kernel

Kernel.checks_types = True
# At the usual 700, the collector walks Numba and every cached catalog again and again.
gc.set_threshold(50_000)


def pytest_configure(config):
    # Compile once, before the workers and the games that they start all do so at the same time.
    if getattr(config.option, "numprocesses", None) and not hasattr(config, "workerinput"):
        warm_up_all()


def pytest_collection_finish(session):
    if hasattr(session.config, "workerinput"):
        warm_up_all()
    # The modules, tests and kernels last to the end, so no collection needs to walk them.
    gc.freeze()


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
