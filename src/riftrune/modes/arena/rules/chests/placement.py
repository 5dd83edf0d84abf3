"""Chooses a chest's tile from the floor as it is now: reachable, a fair race, and near a drop."""

from typing import Any, Final

import numpy as np

from riftrune.sim import spatial
from riftrune.sim.definitions.devices import Teleporter
from riftrune.sim.devices import fixtures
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
_JUMP_WAY: Final = 6 * _STEP
_MOST_PADS: Final = 16
NEAREST_WAY: Final = 6 * _STEP  # so that it is never a gift to whoever stands there
FARTHEST_WAY: Final = 14 * _STEP  # for the nearest team
RISK_TILES: Final = 2  # drops count within this distance
_MOST_DROPS: Final = 8
_DROP_SCORE: Final = 5
_BREAKABLE_SCORE: Final = 15
_FINALISTS: Final = 12


def choose_place(world: World, rng: Rng) -> Vector | None:
    """None if no standing fighter can walk to any sound tile."""
    by_team, is_reached = _ways_by_team(world)
    if not by_team:
        return None
    ways = np.sort(np.stack(by_team), axis=0)
    nearest, second, farthest = ways[0], ways[min(1, len(ways) - 1)], ways[-1]
    scores = (
        _risk(world)
        - 3 * (second - nearest)
        - (farthest - nearest)
        - 6 * np.maximum(0, NEAREST_WAY - nearest)
        - 2 * np.maximum(0, nearest - FARTHEST_WAY)
    )
    candidates = np.flatnonzero(_is_sound(world) & is_reached)
    if not len(candidates):
        return None
    # A random order among equals, or the top of the grid would get them all.
    candidates = np.roll(candidates, rng.between(0, len(candidates) - 1))
    best = candidates[np.argsort(-scores[candidates], kind="stable")[:_FINALISTS]]
    is_close = scores[best] >= scores[best[0]] - 3 * _STEP
    return spatial.centre_of(world, rng.pick(best[is_close].tolist()))


def _ways_by_team(world: World) -> tuple[list[Any], Any]:
    """For each standing team its shortest way to every tile, and the tiles that any can walk to."""
    ways: dict[int, Any] = {}
    is_reached = np.zeros(len(world.tiles.array), bool)
    for fighter in world.state.fighters:
        body = world.bodies.at[fighter.index]
        if body.traits & OWN_TRAITS == ALIVE:
            walks = ways_from(world, body)
            is_reached |= walks < _NO_WAY
            own = np.where(walks < _NO_WAY, walks, _jumps_from(world, body))
            ways[body.team] = np.minimum(own, ways.get(body.team, own))
    return list(ways.values()), is_reached


def ways_from(world: World, body: Body) -> Any:
    """The walk to each tile, also through teleporters, in tenths of a tile."""
    ways = _walks_from(world, spatial.tile_at(world, body.x, body.y))
    pads = [
        one
        for one in plan_of(world).fixtures
        if isinstance(one.group.device, Teleporter) and fixtures.is_working(world, one)
    ]
    for _ in range(min(len(pads), _MOST_PADS)):  # the nearest first
        pad = min(pads, key=lambda one: int(ways[one.tile]))
        pads.remove(pad)
        if ways[pad.tile] + _STEP < ways[pad.exit]:
            ways = np.minimum(ways, ways[pad.tile] + _STEP + _walks_from(world, pad.exit))
    return ways


def _walks_from(world: World, start: int) -> Any:
    tiles, (x, y) = world.tiles.array, spatial.centre_of(world, start)
    steps: Any = np.empty(len(tiles), np.int64)
    # The goal is the grid's corner, which is a wall, so the flood covers all that it can reach.
    routes.flood(tiles, world.width, (x, y, 0, 0), world.state.tick, steps, world.found)
    # The flood takes no diagonal steps, but fighters do.
    diagonals = np.minimum(*_offsets_from(world, start))
    return np.minimum(steps * _STEP - diagonals * _DIAGONAL_SAVING, _NO_WAY)


def _jumps_from(world: World, body: Body) -> Any:
    """For tiles to which no walk leads: the straight way, and the time for a jump or a bridge."""
    down, across = _offsets_from(world, spatial.tile_at(world, body.x, body.y))
    return (down + across) * _STEP - np.minimum(down, across) * _DIAGONAL_SAVING + _JUMP_WAY


def _offsets_from(world: World, start: int) -> tuple[Any, Any]:
    rows, columns = np.divmod(np.arange(len(world.tiles.array)), world.width)
    return np.abs(rows - start // world.width), np.abs(columns - start % world.width)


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
