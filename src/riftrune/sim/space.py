"""Who and what is where, and who can see whom."""

from typing import Final

from riftrune.sim.geometry import Shape, Vector, direction, length
from riftrune.sim.kernels import areas, ground
from riftrune.sim.rows import ALIVE, HIDDEN, OPAQUE, OWN_TRAITS, Body
from riftrune.sim.units import TILE, scale
from riftrune.sim.world import World

ABOVE_ALL: Final = 99


def refresh_grid(world: World) -> None:
    if world.grid_is_stale:
        count = world.state.body_count
        areas.build_grid(world.bodies.array, count, world.width, world.cell_heads, world.cell_links)
        world.grid_is_stale = False


def bodies_in(world: World, shape: Shape) -> list[int]:
    """The standing bodies that touch a shape, nearest to its origin first."""
    refresh_grid(world)
    count = areas.bodies_in(
        world.bodies.array,
        world.width,
        world.cell_heads,
        world.cell_links,
        shape.packed(),
        world.found,
    )
    return [key % areas.INDEX_SPAN for key in sorted(world.found[:count].tolist())]


def foes_in(world: World, shape: Shape, team: int) -> list[int]:
    return [index for index in bodies_in(world, shape) if world.bodies.at[index].team != team]


def tiles_in(world: World, shape: Shape, margin: int = 0) -> list[int]:
    count = areas.tiles_in(world.width, world.capacity.height, shape.packed(), margin, world.found)
    indices: list[int] = world.found[:count].tolist()
    return indices


def tile_at(world: World, x: int, y: int) -> int:
    return ground.tile_at(world.tiles.array, world.width, x, y)


def centre_of(world: World, tile: int) -> Vector:
    row, column = divmod(tile, world.width)
    return column * TILE + TILE // 2, row * TILE + TILE // 2


def free_length(world: World, line: Shape, stoppers: int, level: int) -> int:
    """How far along its segment a shape gets before a tile stops it."""
    segment = line.x, line.y, line.dx, line.dy, line.length
    return ground.ray(world.tiles.array, world.width, segment, stoppers, level)


def is_clear(world: World, start: Vector, end: Vector, stoppers: int, level: int) -> bool:
    x, y = end[0] - start[0], end[1] - start[1]
    segment = *start, *direction(x, y), length(x, y)
    return ground.ray(world.tiles.array, world.width, segment, stoppers, level) == segment[4]


def is_concealed(world: World, viewer: Body, other: Body) -> bool:
    """Gone, invisible or behind steam. Unlike a pillar, these shake off a lock."""
    if other.traits & (OWN_TRAITS | HIDDEN) != ALIVE:
        return True
    return any(zone.opaque and _crosses(zone.shape, viewer, other) for zone in world.state.zones)


def can_see(world: World, viewer: Body, other: Body) -> bool:
    return not is_concealed(world, viewer, other) and is_clear(
        world, (viewer.x, viewer.y), (other.x, other.y), OPAQUE, ABOVE_ALL
    )


def _crosses(circle: Shape, start: Body, end: Body) -> bool:
    x, y = end.x - start.x, end.y - start.y
    off_x, off_y = circle.x - start.x, circle.y - start.y
    square = max(1, x * x + y * y)
    along = min(max(off_x * x + off_y * y, 0), square)
    return length(off_x - scale(x, along, square), off_y - scale(y, along, square)) < circle.radius
