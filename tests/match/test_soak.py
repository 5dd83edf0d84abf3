"""The soak plays every mode, and notices each fault that it is there to find."""

import pytest
from support import soak

from riftrune.modes.arena.rules import mode

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("mode", soak.SETUPS)
def test_a_short_soak_rolls_back_and_resyncs_without_a_fault(mode):
    frames = soak.RESYNC_EVERY + 100
    result = soak.play(soak.Game(mode, "mixed", 1), frames)
    assert (result.fault, result.frames) == ("", frames)


def test_it_notices_state_that_no_snapshot_holds(monkeypatch):
    hidden = {}

    def advance(world, inputs):
        world.state.last_id = hidden[id(world)] = hidden.get(id(world), 0) + 1

    monkeypatch.setattr(mode, "advance_play", advance)
    assert "DesyncError" in soak.play(soak.Game("arena", "random", 1), 260).fault


def test_it_notices_a_stall(monkeypatch):
    monkeypatch.setattr(soak, "STALL_FRAMES", 200)
    monkeypatch.setattr(soak, "masher", lambda seed: lambda world: 0)
    assert "StallError" in soak.play(soak.Game("arena", "random", 1), 600).fault


def test_it_notices_a_crash(monkeypatch):
    monkeypatch.setattr(mode, "advance_play", lambda world, inputs: 1 // 0)
    assert "ZeroDivisionError" in soak.play(soak.Game("arena", "random", 1), 600).fault
