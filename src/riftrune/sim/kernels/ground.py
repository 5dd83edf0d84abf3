"""Queries on the tile grid. It is `width` tiles wide, and every floor in it is walled."""

from typing import Final

from riftrune.sim.kernels.arithmetic import hypot, muldiv
from riftrune.sim.kernels.jit import kernel
from riftrune.sim.rows import FOOTING, RAMP, Ints, Rows, Tile
from riftrune.sim.units import ONE, PX, TILE

FOOTHOLD: Final = 24 * PX
RAY_STEP: Final = 4 * PX
ABOVE_ALL: Final = 99  # the level of a ray that no ledge stops
_NEVER: Final = 1 << 62


@kernel
def tile_at(tiles: Rows[Tile], width: int, x: int, y: int) -> int:
    """The index of the tile under a point, or of the nearest one if the point is off the grid."""
    column = min(max(x // TILE, 0), width - 1)
    row = min(max(y // TILE, 0), len(tiles) // width - 1)
    return row * width + column


@kernel
def level_reached(tile: Tile) -> int:
    """The highest level that someone on this tile can step or shoot onto."""
    return tile.level + 1 if tile.flags & RAMP else tile.level


@kernel
def has_foothold(tiles: Rows[Tile], width: int, x: int, y: int) -> bool:
    for row in range((y - FOOTHOLD - 1) // TILE, (y + FOOTHOLD) // TILE + 1):
        for column in range((x - FOOTHOLD - 1) // TILE, (x + FOOTHOLD) // TILE + 1):
            left, top = column * TILE, row * TILE
            gap_x = max(left - x, x - left - TILE, 0)
            gap_y = max(top - y, y - top - TILE, 0)
            near = gap_x * gap_x + gap_y * gap_y <= FOOTHOLD * FOOTHOLD
            if near and tiles[tile_at(tiles, width, left, top)].flags & FOOTING:
                return True
    return False


@kernel
def next_crossing(start: int, way: int, at: int) -> int:
    """On one axis: how far along a ray from `start` its first step beyond the tile of `at` lies."""
    if way == 0:
        return _NEVER
    border = at // TILE * TILE
    gap = border + TILE - start if way > 0 else start - border + 1
    return -(-gap * ONE // (abs(way) * RAY_STEP)) * RAY_STEP


@kernel
def ray(
    tiles: Rows[Tile], width: int, line: tuple[int, int, int, int, int], stoppers: int, level: int
) -> int:
    """How far (x, y, dx, dy, length) gets before a tile with `stoppers` or above `level`."""
    x, y, dx, dy, length = line
    travelled = RAY_STEP
    while travelled < length:
        at_x, at_y = x + muldiv(dx, travelled, ONE), y + muldiv(dy, travelled, ONE)
        tile = tiles[tile_at(tiles, width, at_x, at_y)]
        if tile.flags & stoppers or tile.level > level:
            return travelled
        travelled = min(next_crossing(x, dx, at_x), next_crossing(y, dy, at_y))
    return length


@kernel
def is_clear(
    tiles: Rows[Tile], width: int, ends: tuple[int, int, int, int], stoppers: int, level: int
) -> bool:
    """Whether a ray gets from one point (x, y) to the other."""
    x, y, end_x, end_y = ends
    gap = max(1, hypot(end_x - x, end_y - y))
    line = x, y, muldiv(end_x - x, ONE, gap), muldiv(end_y - y, ONE, gap), gap
    return ray(tiles, width, line, stoppers, level) == gap


@kernel
def due_tiles(tiles: Rows[Tile], tick: int, found: Ints) -> tuple[int, int]:
    """List the tiles that turn now. Returns their count and the next tick on which any does."""
    count = next_due = 0
    for index in range(len(tiles)):
        tile = tiles[index]
        is_due = False
        for due in (tile.ground_due, tile.block_due, tile.surface_due):
            is_due = is_due or 0 < due <= tick
            if due > tick and (next_due == 0 or due < next_due):
                next_due = due
        if is_due:
            found[count] = index
            count += 1
    return count, next_due
