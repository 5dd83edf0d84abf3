"""The cases of `riftrune bench`. Each takes its `--count`, or None for its default."""

from collections.abc import Callable, Mapping
from typing import Final

from riftrune.devtools.bench.drawing import bench_render
from riftrune.devtools.bench.environment import bench_env
from riftrune.devtools.bench.horde import bench_horde
from riftrune.devtools.bench.simulation import bench_arena, bench_rollback, bench_tavern
from riftrune.devtools.bench.starting import bench_start
from riftrune.devtools.bench.whole_frame import bench_frame

CASES: Final[dict[str, Callable[[int | None], Mapping[str, float]]]] = {
    "arena": bench_arena,
    "rollback": bench_rollback,
    "horde": bench_horde,
    "tavern": bench_tavern,
    "env": bench_env,
    "render": bench_render,
    "frame": bench_frame,
    "start": bench_start,
}
