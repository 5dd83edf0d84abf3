"""Finds places on any floor, as it is now: for a rune, an orb or a respawn.

A cost is an array with one number for each tile of the grid, in tiles of walking.
"""

from collections.abc import Sequence
from typing import Any, Final

import numpy as np

from riftrune.sim import spatial
from riftrune.sim.devices.plan import plan_of
from riftrune.sim.geometry import Vector
from riftrune.sim.kernels import routes
from riftrune.sim.rows import ALIVE, CRUMBLING, FOOTING, OWN_TRAITS, RAMP, WALL
from riftrune.sim.units import TILE
from riftrune.sim.world import World

Costs = Any

_ROOM_TILES: Final = 2  # on each side of a site, that should be floor too
_DEVICE_COST: Final = 40
_NO_PATH_COST: Final = 60
_UNFAIRNESS_COST: Final = 4  # for each tile that one side is nearer than another


def standing_at(world: World) -> list[tuple[int, Vector]]:
    """The team and the place of each fighter who is on their feet."""
    bodies = (world.bodies.at[fighter.index] for fighter in world.state.fighters)
    return [(body.team, (body.x, body.y)) for body in bodies if body.traits & OWN_TRAITS == ALIVE]


def squared_distances(world: World, at: Vector) -> Any:
    """From a point to the centre of each tile, in world units."""
    rows, columns = np.divmod(np.arange(len(world.tiles.array)), world.width)
    x, y = columns * TILE + TILE // 2 - at[0], rows * TILE + TILE // 2 - at[1]
    return x * x + y * y


def distances(world: World, at: Vector) -> Costs:
    """In a straight line."""
    squares = (np.arange(1, world.width + world.capacity.height) * TILE) ** 2
    return np.searchsorted(squares, squared_distances(world, at), side="right")


def walks(world: World, at: Vector) -> Costs:
    """On foot. Where no path leads, a spell or a device may, so that is only dear."""
    tiles = world.tiles.array
    steps: Any = np.empty(len(tiles), np.int64)
    routes.flood(tiles, world.width, (*at, 0, 0), world.state.tick, steps, world.found)
    return np.where(steps == routes.UNREACHED, distances(world, at) + _NO_PATH_COST, steps)


def safe_tiles(world: World) -> Any:
    return world.tiles.array["flags"] & (FOOTING | WALL | CRUMBLING) == FOOTING


def crampedness(world: World) -> Costs:
    """Of the tiles around each: 1 for one at another height, and 2 for a device or no floor."""
    on_device = np.zeros(len(world.tiles.array), np.bool_)
    for group in plan_of(world).groups:
        on_device[list(group.tiles)] = True
    safe = (safe_tiles(world) & ~on_device).reshape(-1, world.width)
    levels = world.tiles.array["level"].reshape(safe.shape)
    around = np.pad(np.where(safe, levels, -1), _ROOM_TILES, constant_values=-1)
    side = 2 * _ROOM_TILES + 1
    windows = np.lib.stride_tricks.sliding_window_view(around, (side, side))
    differing = (windows != levels[:, :, None, None]).sum(axis=(2, 3))
    return (differing + (windows < 0).sum(axis=(2, 3))).ravel() + _DEVICE_COST * on_device


def cheapest(world: World, costs: Costs, slack: int = 0) -> Vector | None:
    """A roomy, safe tile, drawn from those within `slack` of the cheapest, if any is left."""
    tiles = np.flatnonzero(safe_tiles(world) & (world.tiles.array["flags"] & RAMP == 0))
    if not len(tiles):
        return None
    costs = (costs + crampedness(world))[tiles]
    best = tiles[costs <= costs.min() + slack]
    return spatial.centre_of(world, int(best[world.state.rng.between(0, len(best) - 1)]))


def fair_site(world: World, starts: Sequence[Vector]) -> Vector:
    """A place near the centre that is about as long a walk from each start."""
    centre = world.state.floors[0].centre
    each = np.array([walks(world, start) for start in starts])
    farthest, nearest = each.max(axis=0), each.min(axis=0)
    costs = _UNFAIRNESS_COST * (farthest - nearest) + farthest + 2 * distances(world, centre)
    return cheapest(world, costs) or centre
