"""Compiles or loads every kernel ahead of play, so that none does so in the middle of a match."""

from collections.abc import Callable

# Importing these fills KERNELS.
from riftrune.sim.kernels import areas, bodies, damage, ground, packing, routes, shots  # noqa: F401
from riftrune.sim.kernels.crowd import (  # noqa: F401
    falls,
    flow,
    hits,
    lifecycle,
    motion,
    scans,
    senses,
    splashes,
    steering,
    surfaces,
)
from riftrune.sim.kernels.jit import CORE, CROWD, KERNELS


def warm_up(
    report: Callable[[int, int], None] = lambda done, total: None, crowds: bool = False
) -> None:
    """Get the Arena's kernels ready, and with `crowds` the others too."""
    kernels = KERNELS[CORE] + (KERNELS[CROWD] if crowds else [])
    for done, kernel in enumerate(kernels, start=1):
        _ = kernel.compiled
        report(done, len(kernels))
