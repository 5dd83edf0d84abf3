from itertools import count, islice

import pytest

from riftrune.devtools.bench import simulation
from riftrune.devtools.bench.timing import summary
from riftrune.modes.arena.rules.mode import arena_of


def test_a_summary_has_the_median_and_the_99th_percentile_in_milliseconds():
    samples = [number / 1000 for number in range(200, 0, -1)]
    assert summary(samples, 7) == {"median_ms": 100.5, "p99_ms": 198, "baseline_ms": 7}
    assert summary([0.002], 1) == {"median_ms": 2, "p99_ms": 2, "baseline_ms": 1}


@pytest.mark.slow
def test_each_case_takes_as_many_samples_as_it_is_asked_for(monkeypatch):
    clock = count()
    monkeypatch.setattr(simulation, "perf_counter", lambda: next(clock) / 1000)
    figures = {"median_ms": 1, "p99_ms": 1}
    assert simulation.bench_arena(20) == figures | {"mean_ms": 1, "baseline_ms": 16.6667}
    assert next(clock) == 2 * 20
    assert simulation.bench_rollback(3) == figures | {"baseline_ms": 1}
    assert next(clock) == 41 + 4 * 3


def test_the_fights_have_begun_and_visit_every_arena():
    worlds = [session.world for session in islice(simulation.fights(), 4)]
    assert {arena_of(world).setup.arena for world in worlds} == set(worlds[0].catalog.plain_arenas)
    for world in worlds:
        assert any(standing.tally.damage for standing in arena_of(world).state.standings)


def test_both_rollbacks_run_the_fights_own_frames_again():
    world, frames = next(simulation._recent_frames())
    present = world.checksum()
    for roll_back in (simulation._time_rollback, simulation._time_copying_rollback):
        world.restore(frames[3].before)
        roll_back(world, frames)
        assert world.checksum() == present
