"""A ray skips from tile to tile, and must end where one that takes every step does."""

import random

from riftrune.sim.geometry import BY_DEGREE
from riftrune.sim.kernels import ground
from riftrune.sim.rows import WALL, Tile, new_table
from riftrune.sim.units import TILE, scale

SIDE = 12


def test_a_ray_stops_at_its_first_step_into_a_wall():
    rng, tiles = random.Random(1), new_table(Tile, SIDE * SIDE)
    tiles.array["flags"] = [WALL * (rng.random() < 0.15) for _ in range(SIDE * SIDE)]
    for dx, dy in BY_DEGREE * 2:
        # On a border, beside one or within a tile, and also off the grid.
        x, y = (rng.randint(-1, SIDE) * TILE + rng.choice((-1, 0, 1, 4321)) for _ in "xy")
        length = rng.randint(0, SIDE * TILE)
        steps = range(ground.RAY_STEP, length, ground.RAY_STEP)
        places = ((step, (x + scale(dx, step), y + scale(dy, step))) for step in steps)
        walls = (n for n, at in places if tiles.at[ground.tile_at(tiles.array, SIDE, *at)].flags)
        assert ground.ray(tiles.array, SIDE, (x, y, dx, dy, length), WALL, 0) == next(walls, length)
