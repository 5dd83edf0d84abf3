"""What `bench frame` adds up. Its clock is a counter here, so nothing is timed."""

from contextlib import closing
from itertools import count

import pytest

from riftrune.devtools.bench import whole_frame
from riftrune.engine.render.offscreen import Offscreen


@pytest.mark.slow
def test_a_frame_is_the_sum_of_its_parts_and_the_rollback_leaves_the_fight_alone(monkeypatch):
    ticks = []

    def watched():
        for world, poll in whole_frame.arena_scene():
            ticks.append(world.state.tick)
            yield world, poll

    clock = count()
    monkeypatch.setattr(whole_frame, "perf_counter", lambda: next(clock) / 1000)
    with closing(Offscreen((160, 90), "low")) as picture:
        costs = whole_frame.frame_costs(picture, watched(), 3)
    parts = {f"{part}_ms": 1 for part in ("tick", "sound", "build", "draw", "rollback")}
    whole = {"median_ms": 5, "p99_ms": 5, "offline_ms": 4, "baseline_ms": 16.6667, "scale": 100}
    assert costs == parts | whole
    assert ticks == [ticks[0], ticks[0] + 1, ticks[0] + 2]
