"""The scene of `bench horde` is what it claims to be. Nothing here is timed."""

import numpy as np

from riftrune.devtools.bench import horde
from riftrune.devtools.bench.horde import SpriteHorde
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.sim.rows import FIRST_OF_CROWD
from riftrune.sim.units import TILE


def test_both_sides_of_the_benchmark_get_5000_crowded_enemies_and_1000_shots():
    world = horde.crowded_world(horde.ENEMIES)
    horde.top_up(world, horde.ENEMIES)
    rows = world.bodies.array[FIRST_OF_CROWD : world.state.body_count]
    rows = rows[rows["traits"] != 0]
    tiles = np.unique(rows["y"] // TILE * world.width + rows["x"] // TILE)
    assert len(rows) >= 5000 and world.state.shot_count >= 1000
    assert len(rows) > 2 * len(tiles) and len(np.unique(rows["kind"])) >= 15
    assert survival_of(world).state.floor.fallen and world.crowd.has_holes
    assert world.tiles.array["surface_due"][tiles].any()

    sprites = SpriteHorde(world)
    assert (len(sprites.enemies), len(sprites.bullets)) == (len(rows), world.state.shot_count)
    hp = sum(enemy.hp for enemy in sprites.enemies)
    sprites.tick()
    assert sum(enemy.hp for enemy in sprites.enemies) < hp
