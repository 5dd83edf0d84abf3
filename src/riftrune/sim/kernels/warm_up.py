"""Compiles or loads every kernel ahead of play, so that none does so in the middle of a match."""

from collections.abc import Callable

from riftrune.sim.kernels import areas, bodies, ground, routes, shots
from riftrune.sim.kernels.jit import KERNELS, kernel_cache_dir

_MODULES = (areas, bodies, ground, routes, shots)  # importing them fills KERNELS


def warm_up(report: Callable[[int, int], None] = lambda done, total: None) -> None:
    for done, kernel in enumerate(KERNELS, start=1):
        _ = kernel.compiled
        report(done, len(KERNELS))


def is_cached() -> bool:
    """Whether `warm_up` will take a moment, not many seconds."""
    return len(list(kernel_cache_dir().rglob("*.nbi"))) >= len(KERNELS)
