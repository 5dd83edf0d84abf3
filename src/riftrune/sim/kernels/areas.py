"""The spatial grid, and the search for what lies within a shape.

The grid has a cell for each tile. `heads` holds each cell's first body and, in its last entry,
the largest radius; `links` chains the other bodies of a cell.
"""

from typing import Final

from riftrune.sim.kernels.arithmetic import hypot, muldiv
from riftrune.sim.kernels.ground import is_clear
from riftrune.sim.kernels.jit import kernel
from riftrune.sim.rows import (
    ALIVE,
    FIRST_OF_CROWD,
    NOBODY,
    OWN_TRAITS,
    WALL,
    Body,
    Ints,
    Rows,
    Tile,
)
from riftrune.sim.units import ONE, TILE

PackedShape = tuple[int, int, int, int, int, int, int]

# A found body is `distance * INDEX_SPAN + index`, so that sorting puts the nearest first.
INDEX_SPAN: Final = 1 << 20


@kernel
def build_grid(bodies: Rows[Body], count: int, width: int, heads: Ints, links: Ints) -> None:
    for cell in range(len(heads) - 1):
        heads[cell] = NOBODY
    largest = 0
    for index in range(count):
        body = bodies[index]
        if body.traits & OWN_TRAITS == ALIVE:
            cell = body.y // TILE * width + body.x // TILE
            links[index] = heads[cell]
            heads[cell] = index
            largest = max(largest, body.radius)
    heads[len(heads) - 1] = largest


@kernel
def cell_span(low: int, high: int, cells: int) -> tuple[int, int]:
    return max(low // TILE, 0), min(high // TILE + 1, cells)


@kernel
def shape_cells(shape: PackedShape, margin: int, width: int, height: int) -> tuple[int, ...]:
    x, y, radius, dx, dy, length, _ = shape
    end_x, end_y, reach = x + muldiv(dx, length, ONE), y + muldiv(dy, length, ONE), radius + margin
    left, right = cell_span(min(x, end_x) - reach, max(x, end_x) + reach, width)
    top, bottom = cell_span(min(y, end_y) - reach, max(y, end_y) + reach, height)
    return left, right, top, bottom


@kernel
def touches(shape: PackedShape, point_x: int, point_y: int, margin: int) -> bool:
    """Whether a disc of radius `margin` touches the shape."""
    x, y, radius, dx, dy, length, cosine = shape
    off_x, off_y = point_x - x, point_y - y
    ahead = muldiv(off_x * dx + off_y * dy, 1, ONE)
    along = min(max(ahead, 0), length)
    side_x, side_y = off_x - muldiv(dx, along, ONE), off_y - muldiv(dy, along, ONE)
    if side_x * side_x + side_y * side_y > (radius + margin) ** 2:
        return False
    return cosine == -ONE or (ahead + margin // 2) * ONE >= cosine * hypot(off_x, off_y)


@kernel
def bodies_in(
    bodies: Rows[Body],
    width: int,
    heads: Ints,
    links: Ints,
    shape: PackedShape,
    spared_team: int,
    found: Ints,
) -> int:
    cells = len(heads) - 1
    left, right, top, bottom = shape_cells(shape, heads[cells], width, cells // width)
    count = 0
    for row in range(top, bottom):
        for column in range(left, right):
            index = heads[row * width + column]
            while index != NOBODY:
                body = bodies[index]
                if body.team != spared_team and touches(shape, body.x, body.y, body.radius):
                    found[count] = hypot(body.x - shape[0], body.y - shape[1]) * INDEX_SPAN + index
                    count += 1
                index = links[index]
    return count


@kernel
def insert(keys: Ints, count: int, key: int) -> int:
    """Put a key among so many sorted ones. Returns their new number."""
    place = count
    while place and keys[place - 1] > key:
        keys[place], place = keys[place - 1], place - 1
    keys[place] = key
    return count + 1


@kernel
def few_in(bodies: Rows[Body], rows: int, shape: PackedShape, spared_team: int, found: Ints) -> int:
    """List indices, the nearest first. Without a crowd, this is quicker than making the grid."""
    count = 0
    for index in range(rows):
        body = bodies[index]
        is_standing = body.traits & OWN_TRAITS == ALIVE
        if is_standing and body.team != spared_team and touches(shape, body.x, body.y, body.radius):
            gap = hypot(body.x - shape[0], body.y - shape[1])
            count = insert(found, count, gap * INDEX_SPAN + index)
    for place in range(count):
        found[place] &= INDEX_SPAN - 1
    return count


@kernel
def opponents_of(
    bodies: Rows[Body], rows: int, players: int, eye: tuple[int, int, int], most: int, found: Ints
) -> int:
    """List those before the crowd who stand against (x, y, team), the nearest first."""
    (x, y, team), count = eye, 0
    for index in range(min(rows, FIRST_OF_CROWD)):
        body = bodies[index]
        is_ball = index >= players and body.owner == NOBODY and body.kind == NOBODY
        if body.traits & OWN_TRAITS == ALIVE and body.team != team and not is_ball:
            square = (body.x - x) ** 2 + (body.y - y) ** 2
            count = insert(found, count, square * FIRST_OF_CROWD + index)
    for place in range(count):
        found[place] %= FIRST_OF_CROWD
    return min(count, most)


@kernel
def keep_exposed(
    bodies: Rows[Body],
    tiles: Rows[Tile],
    width: int,
    origin: tuple[int, int, int],
    tick: int,
    found: Ints,
) -> int:
    """Keep those that can be hurt from (x, y, level). From the level NOBODY, walls are no cover."""
    x, y, level = origin
    kept = 0
    for entry in range(len(found)):
        body = bodies[found[entry]]
        if body.invulnerable_until >= tick:
            continue
        if level == NOBODY or is_clear(tiles, width, (x, y, body.x, body.y), WALL, level):
            found[kept] = found[entry]
            kept += 1
    return kept


@kernel
def tiles_in(width: int, height: int, shape: PackedShape, margin: int, found: Ints) -> int:
    """List the tiles whose centres lie within `margin` of the shape."""
    left, right, top, bottom = shape_cells(shape, margin, width, height)
    count = 0
    for row in range(top, bottom):
        for column in range(left, right):
            if touches(shape, column * TILE + TILE // 2, row * TILE + TILE // 2, margin):
                found[count] = row * width + column
                count += 1
    return count
