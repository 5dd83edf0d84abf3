"""Who is on a user's side, and healing many of them at once."""

from typing import Any

import numpy as np

from riftrune.sim import spatial
from riftrune.sim.geometry import Shape
from riftrune.sim.rows import NOBODY
from riftrune.sim.world import World


def allies_in(world: World, user: int, shape: Shape) -> Any:
    """An array of the user's side, the nearest first, without structures and fighters' doubles."""
    rows, bodies, catalog = spatial.rows_in(world, shape), world.bodies.array, world.catalog
    kinds = bodies["kind"][rows]
    is_creature = (kinds != NOBODY) & (kinds < catalog.first_structure)
    is_ally = bodies["team"][rows] == world.bodies.at[user].team
    return rows[is_ally & (is_creature | (rows < len(world.state.fighters)))]


def heal_crowd(world: World, rows: Any, amounts: Any) -> None:
    """`amounts` is one for all the rows, or one for each. The dying stay so."""
    hp, most = world.bodies.array["hp"], world.bodies.array["max_hp"]
    hp[rows] = np.minimum(most[rows], hp[rows] + amounts * (hp[rows] > 0))
