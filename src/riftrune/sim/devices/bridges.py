"""Turning bridges. The tiles that one covers are footing, and it carries its riders around."""

from functools import lru_cache
from typing import Any, Final, NamedTuple

import numpy as np

from riftrune.sim import spatial, terrain
from riftrune.sim.definitions.devices import TurningBridge
from riftrune.sim.devices import currents, platforms
from riftrune.sim.devices.plan import Group, Plan, plan_of, standing_bodies
from riftrune.sim.geometry import BY_DEGREE, Vector
from riftrune.sim.units import ONE, TILE, scale
from riftrune.sim.world import World

STEP_FRAMES: Final = 4  # between two changes of its tiles
_QUARTER_TURN: Final = 15_708  # in radians, times ONE


class Sweep(NamedTuple):
    """The tiles that a bridge can come to lie on, with their centres as seen from its hub."""

    hub: Vector
    tiles: Any
    x: Any
    y: Any
    members: frozenset[int]


def advance(world: World, group: Group, bridge: TurningBridge, frame: int) -> None:
    is_turning = frame >= group.active_from
    if frame == 0 or (is_turning and frame % STEP_FRAMES == 0):
        platforms.drop_bodies(world, group, set_tiles(world, group, bridge))
    if not is_turning:
        return
    sweep = sweep_of(world, group, bridge)
    for index, body in standing_bodies(world):
        fighter = world.fighter_of(index)
        is_rider = spatial.tile_at(world, body.x, body.y) in sweep.members
        if is_rider and not (body.pause_frames or (fighter and fighter.edge_frames)):
            x, y, whole = body.x - sweep.hub[0], body.y - sweep.hub[1], ONE * bridge.active_frames
            step = scale(-y, _QUARTER_TURN, whole), scale(x, _QUARTER_TURN, whole)
            currents.carry(world, group, index, step)


def degrees_of(world: World, group: Group) -> int:
    """How far it has turned, clockwise."""
    cycles, frame = group.time_in(world)
    return (
        90 * cycles + 90 * max(0, frame - group.active_from) // group.device.active_frames
    ) % 360


def set_tiles(world: World, group: Group, bridge: TurningBridge) -> list[int]:
    """Returns those that it has left. It leaves alone what the collapse has taken."""
    sweep, (cos, sin) = sweep_of(world, group, bridge), BY_DEGREE[degrees_of(world, group)]
    columns = (sweep.hub[0] + (sweep.x * cos + sweep.y * sin) // ONE) // TILE
    rows = (sweep.hub[1] + (sweep.y * cos - sweep.x * sin) // ONE) // TILE
    is_covered = np.isin(rows * world.width + columns, list(group.tiles))
    is_covered &= (columns >= 0) & (columns < world.width)
    grounds, number = world.tiles.array["ground"][sweep.tiles], world.catalog.tile_number
    for index in sweep.tiles[is_covered & (grounds == number[bridge.gone])].tolist():
        terrain.swap_ground(world, index, bridge.ground)
    left: list[int] = sweep.tiles[~is_covered & (grounds == number[bridge.ground])].tolist()
    for index in left:
        terrain.swap_ground(world, index, bridge.gone)
    return left


def sweep_of(world: World, group: Group, bridge: TurningBridge) -> Sweep:
    return _sweep(plan_of(world), group, bridge.gone)


@lru_cache(maxsize=32)
def _sweep(plan: Plan, group: Group, gone: str) -> Sweep:
    free = [i for i, cell in plan.cells.items() if i in group.tiles or cell.ground == gone]
    tiles, hub = np.array(free, np.int64), group.centre
    x = tiles % group.width * TILE + TILE // 2 - hub[0]
    y = tiles // group.width * TILE + TILE // 2 - hub[1]
    squares = x * x + y * y
    is_near = squares <= squares[np.isin(tiles, list(group.tiles))].max()
    return Sweep(hub, tiles[is_near], x[is_near], y[is_near], frozenset(tiles[is_near].tolist()))
