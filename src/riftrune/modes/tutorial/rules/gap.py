"""The gap of the lessons on edges and on ice: cutting it, keeping a bridge, and crossing it."""

from typing import Final

from riftrune.sim import spatial, terrain
from riftrune.sim.elements import surfaces
from riftrune.sim.geometry import BY_BUTTONS, Vector, distance_between
from riftrune.sim.rows import FOOTING, NOBODY, Body
from riftrune.sim.units import ONE, TILE, scale
from riftrune.sim.world import World

# In tiles from the centre: from the foot of the plateau to the lower wall, between the two spawns.
_COLUMNS: Final = range(-1, 3)
_WAITING_COLUMN: Final = -1  # too far from the other bank for a fireball to push anyone there
_ROWS: Final = range(3, 16)
_KEPT_AGE: Final = 2 * surfaces.SETTLING_FRAMES


def cut(world: World) -> None:
    for index in (index for x in _COLUMNS for index in _column(world, x)):
        tile = world.tiles.at[index]
        while tile.flags & FOOTING:
            kind = world.catalog.tiles[tile.ground]
            if not (following := kind.breaks_into or kind.then):
                break
            terrain.set_ground(world, index, following, NOBODY)


def is_bridged(world: World) -> bool:
    return all(_bridge_in(world, x) for x in _COLUMNS)


def keep_bridge(world: World) -> None:
    """It waits for the pupil, however long they read."""
    for index in (index for x in _COLUMNS for index in _bridge_in(world, x)):
        tile = world.tiles.at[index]
        tile.surface_due += max(0, surfaces.age_of(world, tile) - _KEPT_AGE)
        world.state.surfaces_until = max(world.state.surfaces_until, tile.surface_due)


def step_onto_bridge(world: World, body: Body) -> int:
    """The direction that leads a body out onto the bridge without a fall; 0 once it is there."""
    at = body.x, body.y
    spots = [spatial.centre_of(world, index) for index in _bridge_in(world, _WAITING_COLUMN)]
    goal = min(spots, key=lambda spot: distance_between(spot, at), default=at)
    if distance_between(goal, at) < TILE // 3:
        return 0

    def ahead(direction: int) -> Vector:
        dx, dy = BY_BUTTONS[direction]
        return body.x + scale(TILE // 3, dx, ONE), body.y + scale(TILE // 3, dy, ONE)

    safe = [way for way in BY_BUTTONS if spatial.is_walkable(world, *ahead(way))]
    return min(safe, key=lambda way: distance_between(ahead(way), goal), default=0)


def _column(world: World, x: int) -> list[int]:
    floor = world.state.floors[0]
    return [spatial.tile_at(world, *floor.from_centre((x, y), TILE)) for y in _ROWS]


def _bridge_in(world: World, x: int) -> list[int]:
    """Only a bridge can lie over a hole."""
    return [index for index in _column(world, x) if world.tiles.at[index].surface_due]
