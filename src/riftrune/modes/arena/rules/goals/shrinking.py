"""The floor of a goal with a score closes in on its centre: before time is up, and in overtime."""

from math import isqrt
from typing import Any, Final

import numpy as np

from riftrune.modes.arena.rules import collapse
from riftrune.modes.arena.rules.goals import sites
from riftrune.modes.arena.rules.goals.definition import GoalDef
from riftrune.modes.arena.rules.goals.state import Contest
from riftrune.sim.rows import ABYSS, FOOTING
from riftrune.sim.units import FPS
from riftrune.sim.world import World

STEP_FRAMES: Final = 2 * FPS


def radii_of(world: World, last_tiles: int) -> tuple[int, int]:
    """Around the centre, the radius that holds all the floor, and that which holds so much."""
    squares = sites.squared_distances(world, world.state.floors[0].centre)
    floor = np.sort(squares[world.tiles.array["flags"] & FOOTING != 0])
    if not len(floor):
        return 0, 0
    return isqrt(int(floor[-1])) + 1, isqrt(int(floor[min(last_tiles, len(floor) - 1)])) + 1


def begins_at(definition: GoalDef, contest: Contest) -> int:
    """In frames of the fight. Under a time limit shorter than the goal's, it closes in faster."""
    limit = contest.limit_frames
    usual = definition.time_limit_frames
    return limit - definition.shrink_frames * min(limit, usual) // usual


def radius_at(definition: GoalDef, contest: Contest, frames: int) -> int | None:
    """Beyond it the floor is doomed, so many frames into the fight. None before it closes in."""
    start, limit = begins_at(definition, contest), contest.limit_frames
    outer, inner = contest.outer_radius, contest.inner_radius
    if frames < start:
        return None
    if frames < limit:
        return outer - (outer - inner) * (frames - start) // (limit - start)
    left = max(0, definition.overtime_frames - (frames - limit))
    return (inner if start < limit else outer) * left // definition.overtime_frames


def on_floor(world: World, margin: int = 0) -> Any:
    """A mask of the tiles that lie at least `margin` tiles inside the floor's walls."""
    floor, mask = world.state.floors[0], np.zeros((world.capacity.height, world.width), np.bool_)
    rows = slice(floor.top + margin, floor.top + floor.height - margin)
    mask[rows, floor.left + margin : floor.left + floor.width - margin] = True
    return mask.ravel()


def doom_beyond(world: World, radius: int) -> None:
    tiles, kinds = world.tiles.array, world.catalog.tiles
    is_doomed = np.array([kind.then == "abyss" for kind in kinds])[tiles["ground"]]
    is_beyond = sites.squared_distances(world, world.state.floors[0].centre) >= radius * radius
    chosen = is_beyond & on_floor(world) & ~is_doomed & (tiles["flags"] & ABYSS == 0)
    for index in np.flatnonzero(chosen).tolist():
        collapse.doom(world, index)
