"""The crowd is sorted by cell, whether the counts of the last frame are corrected or made anew."""

import numpy as np
import pytest
from support.survival_harness import CATALOG

from riftrune.sim.crowd.working_memory import CrowdMemory
from riftrune.sim.kernels.crowd import motion
from riftrune.sim.rows import ALIVE, FIRST_OF_CROWD, Body, new_ints, new_table
from riftrune.sim.units import TILE

SIDE = 40
ROWS = FIRST_OF_CROWD + 20


@pytest.mark.parametrize("stride", [TILE // 4, SIDE * TILE])
def test_each_cell_lists_those_in_it_as_they_move_die_and_return(stride):
    rng, memory = np.random.default_rng(1), CrowdMemory(CATALOG, ROWS, SIDE * SIDE, False)
    bodies = new_table(Body, ROWS).array
    crowd, spots = bodies[FIRST_OF_CROWD:], memory.spots.array
    crowd["traits"], crowd["x"], crowd["y"] = ALIVE, SIDE * TILE // 2, SIDE * TILE // 2
    for _ in range(100):
        for axis in "xy":
            crowd[axis] = (crowd[axis] + rng.integers(-stride, stride, len(crowd))) % (SIDE * TILE)
        crowd["traits"][rng.integers(len(crowd))] ^= ALIVE * (rng.random() < 0.3)
        grid = memory.starts, memory.cells
        count, _ = motion.line_up(bodies, ROWS, SIDE, 0, *grid, spots, new_ints(ROWS))

        cells = bodies["y"] // TILE * SIDE + bodies["x"] // TILE
        alive, listed = bodies["traits"].nonzero()[0], spots["body"][:count]
        assert sorted(listed) == list(alive)
        assert list(cells[listed]) == sorted(cells[alive])
        assert (memory.starts == cells[listed].searchsorted(np.arange(SIDE * SIDE + 2))).all()
