"""Gates, which rise from the floor and sink again. One waits for whoever stands on it."""

from typing import Final

from riftrune.sim import terrain
from riftrune.sim.definitions.devices import Gate
from riftrune.sim.devices.plan import Group
from riftrune.sim.rows import ALIVE, NOBODY
from riftrune.sim.units import TILE
from riftrune.sim.world import World

RETRY_FRAMES: Final = 15


def advance(world: World, group: Group, gate: Gate, frame: int) -> None:
    if frame == 0 or (
        frame >= group.active_from and (frame - group.active_from) % RETRY_FRAMES == 0
    ):
        set_tiles(world, group, gate)


def set_tiles(world: World, group: Group, gate: Gate) -> None:
    tiles = world.tiles.at
    if group.stage_in(world) != "active":
        number = world.catalog.tile_number[gate.raises]
        terrain.swing_door(world, [i for i in group.tiles if tiles[i].block == number], None)
    elif down := [i for i in group.tiles if tiles[i].block == NOBODY and group.works_at(world, i)]:
        bodies = world.bodies.array[: world.state.body_count]
        bodies = bodies[bodies["traits"] & ALIVE != 0]
        taken = (bodies["y"] // TILE * world.width + bodies["x"] // TILE).tolist()
        terrain.raise_blocks(world, [index for index in down if index not in taken], gate.raises)
