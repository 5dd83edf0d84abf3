"""Chooses a chest's tile from the floor as it is now: reachable, a fair race, and near a drop."""

from typing import Any, Final

import numpy as np

from riftrune.sim import spatial
from riftrune.sim.devices.plan import plan_of
from riftrune.sim.geometry import Vector
from riftrune.sim.kernels import routes
from riftrune.sim.rng import Rng
from riftrune.sim.rows import ALIVE, CRUMBLING, FOOTING, OWN_TRAITS, WALL, Body
from riftrune.sim.world import World

# Ways are in tenths of a tile, and so are the scores.
_STEP: Final = 10
_DIAGONAL_SAVING: Final = 6
_NO_WAY: Final = 200 * _STEP
NEAREST_WAY: Final = 6 * _STEP  # so that it is never a gift to whoever stands there
FARTHEST_WAY: Final = 14 * _STEP  # for the nearest team
RISK_TILES: Final = 2  # drops count within this distance
_MOST_DROPS: Final = 8
_DROP_SCORE: Final = 5
_BREAKABLE_SCORE: Final = 15
_FINALISTS: Final = 12


def choose_place(world: World, rng: Rng) -> Vector | None:
    """None if no standing fighter can walk to any sound tile."""
    by_team = _ways_by_team(world)
    if not by_team:
        return None
    ways = np.sort(np.stack(by_team), axis=0)
    nearest, second, farthest = ways[0], ways[min(1, len(ways) - 1)], ways[-1]
    scores = (
        _risk(world)
        - 3 * (second - nearest)
        - (farthest - nearest) // 2
        - 6 * np.maximum(0, NEAREST_WAY - nearest)
        - 2 * np.maximum(0, nearest - FARTHEST_WAY)
    )
    candidates = np.flatnonzero(_is_sound(world) & (nearest < _NO_WAY))
    if not len(candidates):
        return None
    # A random order among equals, or the top of the grid would get them all.
    candidates = np.roll(candidates, rng.between(0, len(candidates) - 1))
    best = candidates[np.argsort(-scores[candidates], kind="stable")[:_FINALISTS]]
    is_close = scores[best] >= scores[best[0]] - 3 * _STEP
    return spatial.centre_of(world, rng.pick(best[is_close].tolist()))


def _ways_by_team(world: World) -> list[Any]:
    """For each team that stands, its shortest way to every tile."""
    ways: dict[int, Any] = {}
    for fighter in world.state.fighters:
        body = world.bodies.at[fighter.index]
        if body.traits & OWN_TRAITS == ALIVE:
            own = ways_from(world, body)
            ways[body.team] = np.minimum(own, ways.get(body.team, own))
    return list(ways.values())


def ways_from(world: World, body: Body) -> Any:
    """The walk to each tile, in tenths of a tile."""
    tiles = world.tiles.array
    steps: Any = np.empty(len(tiles), np.int64)
    # The goal is the grid's corner, which is a wall, so the flood covers all that it can reach.
    routes.flood(tiles, world.width, (body.x, body.y, 0, 0), world.state.tick, steps, world.found)
    rows, columns = np.divmod(np.arange(len(tiles)), world.width)
    row, column = divmod(spatial.tile_at(world, body.x, body.y), world.width)
    # The flood takes no diagonal steps, but fighters do.
    diagonals = np.minimum(np.abs(rows - row), np.abs(columns - column))
    return np.minimum(steps * _STEP - diagonals * _DIAGONAL_SAVING, _NO_WAY)


def _is_sound(world: World) -> Any:
    """Lasting ground: not about to change, no bridge of ice, and no part of a device."""
    tiles, kinds = world.tiles.array, world.catalog.tiles
    is_ground = np.array(["footing" in kind.flags and not kind.of_device for kind in kinds])
    is_free = tiles["flags"] & (FOOTING | WALL | CRUMBLING) == FOOTING
    is_free[[index for index, cell in plan_of(world).cells.items() if cell.device]] = False
    return is_free & is_ground[tiles["ground"]] & (tiles["ground_due"] == 0)


def _risk(world: World) -> Any:
    """Higher beside drops, and on floor that can be broken."""
    tiles, side = world.tiles.array, 2 * RISK_TILES + 1
    is_drop = (tiles["flags"] & (FOOTING | WALL) == 0).reshape(-1, world.width)
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(is_drop, RISK_TILES), (side, side))
    drops = np.minimum(windows.sum(axis=(2, 3)).ravel(), _MOST_DROPS)
    breaks = np.array([bool(kind.breaks_into) for kind in world.catalog.tiles])
    return drops * _DROP_SCORE + breaks[tiles["ground"]] * _BREAKABLE_SCORE
