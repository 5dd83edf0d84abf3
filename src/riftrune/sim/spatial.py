"""Spatial queries: the bodies and tiles in a shape, rays, and lines of sight."""

from typing import Any, Final

from riftrune.sim.geometry import Shape, Vector, distance_between
from riftrune.sim.kernels import areas, ground
from riftrune.sim.kernels.crowd import scans
from riftrune.sim.rows import (
    ALIVE,
    CRUMBLING,
    FIRST_OF_CROWD,
    FOOTING,
    HIDDEN,
    NOBODY,
    OPAQUE,
    OWN_TRAITS,
    WALL,
    Body,
)
from riftrune.sim.state import FLOOR_GAP_TILES, Floor
from riftrune.sim.units import TILE
from riftrune.sim.world import World

ABOVE_ALL: Final = ground.ABOVE_ALL
_PRESENCE: Final = OWN_TRAITS | HIDDEN


def refresh_grid(world: World) -> None:
    if world.grid_is_stale:
        count = world.state.body_count
        areas.build_grid(world.bodies.array, count, world.width, world.cell_heads, world.cell_links)
        world.grid_is_stale = False


def rows_in(world: World, shape: Shape, spared_team: int = NOBODY) -> Any:
    """An array of the standing bodies that touch a shape, on its floor, the nearest first."""
    bodies, packed, rows = world.bodies.array, shape.packed(), world.state.body_count
    if rows <= FIRST_OF_CROWD:
        count = areas.few_in(bodies, rows, packed, spared_team, world.found)
        found = world.found[:count].copy()
    else:
        refresh_grid(world)
        grid = world.width, world.cell_heads, world.cell_links
        keys = world.found[: areas.bodies_in(bodies, *grid, packed, spared_team, world.found)]
        keys.sort()
        found = keys & (areas.INDEX_SPAN - 1)
    is_wide = shape.radius + shape.length > FLOOR_GAP_TILES * TILE // 2
    if is_wide and len(world.state.floors) > 1 and len(found):
        floor = floor_of(world, shape.x, shape.y)
        return found[: scans.keep_on_floor(bodies, floor.packed(), found)]
    return found


def bodies_in(world: World, shape: Shape, spared_team: int = NOBODY) -> list[int]:
    indices: list[int] = rows_in(world, shape, spared_team).tolist()
    return indices


def nearest_enemies(world: World, at: Vector, reach: int, team: int, most: int) -> list[int]:
    """Up to `most` enemies, the nearest first. The search starts small, to be quick in a crowd."""
    if len(world.state.floors) > 1:
        return _nearest_on_floor(world, at, reach, team, most)
    if (rows := world.state.body_count) <= FIRST_OF_CROWD:
        circle = Shape(*at, reach).packed()
        found = world.found[: areas.few_in(world.bodies.array, rows, circle, team, world.found)]
    else:
        radius = min(reach, 2 * TILE) if world.state.crowd_count else reach
        while len(found := rows_in(world, Shape(*at, radius), team)) < most and radius < reach:
            radius = min(reach, 2 * radius)
    indices: list[int] = found[:most].tolist()
    return indices


def _nearest_on_floor(world: World, at: Vector, reach: int, team: int, most: int) -> list[int]:
    floor, bodies, rows = floor_of(world, *at).packed(), world.bodies.array, world.state.body_count
    count = scans.nearest_on_floor(bodies, rows, (*at, reach), floor, team, most, world.found)
    indices: list[int] = world.found[:count].tolist()
    return indices


def exposed_in(world: World, shape: Shape, team: int, level: int = NOBODY) -> Any:
    """The enemies that can be hurt, as an array. With a `level`, walls and ledges are cover."""
    if not len(found := rows_in(world, shape, team)):
        return found
    bodies, tiles, origin = world.bodies.array, world.tiles.array, (shape.x, shape.y, level)
    return found[: areas.keep_exposed(bodies, tiles, world.width, origin, world.state.tick, found)]


def tiles_in(world: World, shape: Shape, margin: int = 0) -> list[int]:
    count = areas.tiles_in(world.width, world.capacity.height, shape.packed(), margin, world.found)
    indices: list[int] = world.found[:count].tolist()
    return indices


def tile_at(world: World, x: int, y: int) -> int:
    column, row, width = x // TILE, y // TILE, world.width
    if 0 <= column < width and 0 <= row < world.capacity.height:  # which needs no kernel call
        return row * width + column
    return ground.tile_at(world.tiles.array, width, x, y)


def flags_at(world: World, x: int, y: int) -> int:
    return world.tiles.at[tile_at(world, x, y)].flags


def is_walkable(world: World, x: int, y: int) -> bool:
    return flags_at(world, x, y) & (FOOTING | WALL) == FOOTING


def is_firm(world: World, at: Vector) -> bool:
    """Walkable, and not about to give way."""
    return flags_at(world, *at) & (FOOTING | WALL | CRUMBLING) == FOOTING


def ground_near(world: World, at: Vector, most_tiles: int = 4) -> Vector:
    """The point if it is walkable, or else one that is, whole tiles away in a straight line."""
    right, bottom = world.width * TILE - 1, world.capacity.height * TILE - 1
    for tiles in range(most_tiles + 1):
        for across, down in (0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1):
            x = min(max(at[0] + across * tiles * TILE, 0), right)
            y = min(max(at[1] + down * tiles * TILE, 0), bottom)
            if is_walkable(world, x, y):
                return x, y
    return min(max(at[0], 0), right), min(max(at[1], 0), bottom)


def centre_of(world: World, tile: int) -> Vector:
    row, column = divmod(tile, world.width)
    return column * TILE + TILE // 2, row * TILE + TILE // 2


def floor_of(world: World, x: int, y: int) -> Floor:
    """The floor under a point, or the nearest."""
    for floor in world.state.floors:
        if floor.holds(x, y):
            return floor
    return min(world.state.floors, key=lambda one: distance_between(one.clamp((x, y), 0), (x, y)))


def room_of(world: World, x: int, y: int) -> Floor:
    """The innermost floor around a point. One that lies inside another is listed after it."""
    floors = world.state.floors
    return next((floor for floor in reversed(floors) if floor.holds(x, y)), floors[0])


def free_length(world: World, line: Shape, stoppers: int, level: int) -> int:
    """How far along its segment a shape gets before a tile stops it."""
    segment = line.x, line.y, line.dx, line.dy, line.length
    return ground.ray(world.tiles.array, world.width, segment, stoppers, level)


def is_clear(
    world: World, start: Vector, end: Vector, stoppers: int = WALL, level: int = ABOVE_ALL
) -> bool:
    """Whether no tile with one of the flags `stoppers`, or above `level`, lies between."""
    return ground.is_clear(world.tiles.array, world.width, start + end, stoppers, level)


def is_concealed(world: World, viewer: Body, other: Body) -> bool:
    """Whether `other` is dead, invisible or behind a cloud. These break a target lock."""
    if other.traits & _PRESENCE != ALIVE:
        return True
    for zone in world.state.zones:  # noqa: SIM110
        if zone.opaque and _crosses(zone.shape, viewer, other):
            return True
    return False


def can_see(world: World, viewer: Body, other: Body) -> bool:
    if is_concealed(world, viewer, other):
        return False
    ends = viewer.x, viewer.y, other.x, other.y
    return ground.is_clear(world.tiles.array, world.width, ends, OPAQUE, ABOVE_ALL)


def _crosses(circle: Shape, start: Body, end: Body) -> bool:
    """Whether the line between two bodies crosses a circle. Most lie wholly to one side of it."""
    radius, x, end_x = circle.radius, start.x - circle.x, end.x - circle.x
    if (x > radius and end_x > radius) or (x < -radius and end_x < -radius):
        return False
    y, end_y = start.y - circle.y, end.y - circle.y
    if (y > radius and end_y > radius) or (y < -radius and end_y < -radius):
        return False
    dx, dy, room = end_x - x, end_y - y, radius * radius
    if x * dx + y * dy >= 0:
        return x * x + y * y < room
    if end_x * dx + end_y * dy <= 0:
        return end_x * end_x + end_y * end_y < room
    across = x * dy - y * dx
    return across * across < room * (dx * dx + dy * dy)
