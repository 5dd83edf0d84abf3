"""An arena's own surfaces, which last, and which come back after a spell has changed them."""

from typing import Final

from riftrune.sim import terrain
from riftrune.sim.devices.plan import Plan
from riftrune.sim.rows import LASTING_DUE, NOBODY
from riftrune.sim.units import FPS
from riftrune.sim.world import World

RETURN_FRAMES: Final = 3 * FPS


def lay(world: World, plan: Plan) -> None:
    for surface_id, indices in plan.surfaces.items():
        for index in indices.tolist():
            if terrain.surface_for(world, world.tiles.at[index], surface_id) == surface_id:
                terrain.set_lasting_surface(world, index, surface_id)


def restore(world: World, plan: Plan) -> None:
    """Called every RETURN_FRAMES. A tile gets its surface back when it is found bare twice.

    The first time is noted in `surface_owner`, which a bare tile has no use for.
    """
    dues = world.tiles.array["surface_due"]
    for surface_id, indices in plan.surfaces.items():
        number = world.catalog.surface_number[surface_id]
        for index in indices[dues[indices] < LASTING_DUE].tolist():
            tile = world.tiles.at[index]
            if terrain.surface_for(world, tile, surface_id) != surface_id:
                continue
            if tile.surface == number if tile.surface_due else tile.surface_owner == NOBODY:
                terrain.set_lasting_surface(world, index, surface_id)
            elif not tile.surface_due:
                tile.surface_owner = NOBODY
