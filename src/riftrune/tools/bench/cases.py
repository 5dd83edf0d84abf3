"""The cases of `riftrune bench`. Each takes its `--count`, or None for its default."""

from collections.abc import Callable, Mapping
from typing import Final

from riftrune.tools.bench.drawing import bench_render
from riftrune.tools.bench.environment import bench_env
from riftrune.tools.bench.horde import bench_horde
from riftrune.tools.bench.simulation import bench_arena, bench_rollback
from riftrune.tools.bench.starting import bench_start
from riftrune.tools.bench.tavern import bench_tavern

CASES: Final[dict[str, Callable[[int | None], Mapping[str, float]]]] = {
    "arena": bench_arena,
    "rollback": bench_rollback,
    "horde": bench_horde,
    "tavern": bench_tavern,
    "env": bench_env,
    "render": bench_render,
    "start": bench_start,
}
