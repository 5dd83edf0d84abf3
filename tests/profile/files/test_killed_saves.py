"""A process that is killed in the middle of a save leaves the old progress or the new."""

import os
import random
import signal
import sys
from itertools import count

import pytest

from riftrune.engine.files import atomic
from riftrune.profile.home import Home

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork"),
    pytest.mark.filterwarnings("ignore:.*multi-threaded.*:DeprecationWarning"),
]

KILLS = 200


def save_a_win(folder, before_step):
    """Call `before_step` before and after each call into the system that the save makes."""
    home = Home(folder)
    home.progress.add("matches_won")

    def on_call(_frame, event, function):
        if event in ("c_call", "c_return") and is_system_call(function):
            before_step()

    sys.setprofile(on_call)
    try:
        assert home.save()
    finally:
        sys.setprofile(None)


def is_system_call(function):
    names = ("open", "write", "flush", "fsync", "replace", "close", "flock", "read")
    return function.__name__ in names


def kill_a_save(folder, step):
    """The child sends itself SIGKILL, so the kill lands at a known point inside the save."""
    child = os.fork()
    if child == 0:
        steps = count()
        try:
            save_a_win(folder, lambda: next(steps) == step and os.kill(os.getpid(), signal.SIGKILL))
        finally:
            os._exit(1)
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL


def outcomes(folder):
    """After each kill: the wins gained, and whether the next start had anything to report."""
    steps = []
    save_a_win(folder, lambda: steps.append(len(steps)))
    points = (steps * KILLS)[:KILLS]
    random.Random(1).shuffle(points)
    wins = Home(folder).progress.count("matches_won")
    for step in points:
        kill_a_save(folder, step)
        home = Home(folder)
        before, wins = wins, home.progress.count("matches_won")
        yield wins - before, bool(home.take_notices())


def test_two_hundred_kills_inside_saves_lose_no_progress(folder):
    assert set(outcomes(folder)) == {(0, False), (1, False)}
    assert Home(folder).progress.marks("spells_used") == {"fireball", "meteor"}


def test_the_same_kills_wipe_out_a_writer_that_overwrites_its_one_file(folder, monkeypatch):
    (folder / "progress.json.good").unlink()
    monkeypatch.setattr(
        atomic, "write", lambda path, data: path.suffix == ".good" or path.write_bytes(data)
    )
    assert any(gained < 0 for gained, _ in outcomes(folder))
