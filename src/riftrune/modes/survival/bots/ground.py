"""Holes and cracks, as a Survival bot sees them: what to keep off, hop over and stand behind."""

from typing import Any, Final

import numpy as np

from riftrune.modes.coop.bots.dangers import NEAREST, STILL, WAYS, Paths, lengths
from riftrune.modes.coop.bots.perception import Sight
from riftrune.modes.survival.rules.floor.definitions import FLOOR_RULES
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.sim import spatial
from riftrune.sim.combat import stat_sources
from riftrune.sim.fighter.actions import DODGE_FRAMES
from riftrune.sim.geometry import BY_BUTTONS, Vector, along, direction, distance_between
from riftrune.sim.rows import CRUMBLING, FOOTING, WALL, new_ints
from riftrune.sim.units import FPS, TILE
from riftrune.sim.world import World

CRACK_DEPTH: Final = 4 * TILE  # the danger of one step on floor that is about to go
NEAR_TILES: Final = 7  # within which a hole is worth standing behind
FEWEST_HOLES: Final = 4
BRINK_GAP: Final = TILE * 3 // 2
_CRACK_FRAMES: Final = np.array([6, 16, 30])


def tiles_at(world: World, x: Any, y: Any) -> Any:
    """The tiles under arrays of points. A point outside the world gets one at its rim."""
    tiles = y // TILE * world.width + x // TILE
    return np.minimum(np.maximum(tiles, 0), len(world.tiles.array) - 1)


def are_holes(world: World, x: Any, y: Any) -> Any:
    return _are_open(world.tiles.array["flags"][tiles_at(world, x, y)])


def crack_danger(world: World, paths: Paths, noticed: int) -> Any:
    """For each way, the danger of the floor that began to crumble by the tick `noticed`."""
    tiles, under = world.tiles.array, tiles_at(world, *paths.after(_CRACK_FRAMES))
    is_cracked = (tiles["flags"][under] & CRUMBLING != 0) & (
        tiles["changed_tick"][under] <= noticed
    )
    return is_cracked.sum(1) * CRACK_DEPTH


def patch_danger(world: World, paths: Paths, noticed_frames: int) -> Any:
    """For each way, the danger of the floor rules' patches that would hurt."""
    danger = new_ints(len(WAYS))
    for patch in survival_of(world).state.floor.patches:
        rule, shape = world.catalog[FLOOR_RULES][patch.rule], patch.shape
        is_due = rule.set_off_by_spells or patch.frames_left < FPS
        if rule.harm and rule.harm.damage_percent and is_due and patch.age_frames >= noticed_frames:
            x, y = paths.after(_CRACK_FRAMES)
            depths = shape.radius + TILE - lengths(x - shape.x, y - shape.y)
            danger += np.maximum(0, depths).sum(1)
    return danger


def landing_of(sight: Sight, way: int) -> Vector | None:
    """Where a hop in that direction ends, unless that is no firm floor."""
    world = sight.world
    reach = stat_sources.sheet_of(world, sight.fighter.index).value("dodge_speed") * DODGE_FRAMES
    ends = [along(sight.at, BY_BUTTONS[way], reach + off) for off in (0, -TILE // 3, TILE // 3)]
    is_free = spatial.is_clear(world, sight.at, ends[0])
    return ends[0] if is_free and all(spatial.is_firm(world, end) for end in ends) else None


def hop_toward(sight: Sight, goal: Vector, least_gain: int) -> int:
    """The direction of a hop to firm floor that ends so much nearer to the goal, or 0."""
    landings = {way: at for way in WAYS[:STILL] if (at := landing_of(sight, way))}
    gaps = {way: distance_between(at, goal) for way, at in landings.items()}
    way = min(gaps, key=gaps.__getitem__, default=0)
    return way if way and gaps[way] <= distance_between(sight.at, goal) - least_gain else 0


def behind_hole(sight: Sight) -> Vector | None:
    """The brink of the nearest holes, on the side away from the crowd."""
    world, (x, y), room = sight.world, sight.at, sight.world.state.floors[0]
    left, top = max(room.left, x // TILE - NEAR_TILES), max(room.top, y // TILE - NEAR_TILES)
    right = min(room.left + room.width, x // TILE + NEAR_TILES + 1)
    bottom = min(room.top + room.height, y // TILE + NEAR_TILES + 1)
    flags = world.tiles.array["flags"].reshape(-1, world.width)[top:bottom, left:right]
    rows, columns = _are_open(flags).nonzero()
    if len(rows) < FEWEST_HOLES or not len(sight.crowd):
        return None
    xs, ys = (columns + left) * TILE + TILE // 2, (rows + top) * TILE + TILE // 2
    nearest = int(lengths(xs - x, ys - y).argmin())
    at, crowd = (int(xs[nearest]), int(ys[nearest])), sight.crowd[: 2 * NEAREST]
    crowd_x, crowd_y = (int(world.bodies.array[axis][crowd].sum()) // len(crowd) for axis in "xy")
    away = direction(at[0] - crowd_x, at[1] - crowd_y)
    spots = (along(at, away, BRINK_GAP + step * TILE) for step in range(NEAR_TILES))
    return next((spot for spot in spots if spatial.is_firm(world, spot)), None)


def _are_open(flags: Any) -> Any:
    return (flags & (FOOTING | WALL) == 0) | (flags & CRUMBLING != 0)
