"""Lines of sight, coarse enough to draw hundreds in a frame."""

from typing import Final

from riftrune.sim.kernels.arithmetic import rough_length
from riftrune.sim.kernels.jit import kernel
from riftrune.sim.rows import OPAQUE, Ints, Rows, Tile
from riftrune.sim.units import TILE

STRIDE: Final = TILE // 2


@kernel
def is_in_sight(tiles: Rows[Tile], width: int, x: int, y: int, end_x: int, end_y: int) -> bool:
    strides = rough_length(end_x - x, end_y - y) // STRIDE + 1
    step_x, step_y = (end_x - x) // strides, (end_y - y) // strides
    for _ in range(strides - 1):
        x, y = x + step_x, y + step_y
        if tiles[max(0, y) // TILE * width + max(0, x) // TILE].flags & OPAQUE:
            return False
    return True


@kernel
def reveal(
    tiles: Rows[Tile],
    width: int,
    eye: tuple[int, int, int],
    floor: tuple[int, int, int],
    seen: Ints,
) -> None:
    """Set the bit of each tile seen from (x, y, radius), and of the walls around those.

    `seen` has a number for each row of the floor (left, top, columns).
    """
    x, y, radius = eye
    left, top, columns = floor
    first, last = (x - radius) // TILE - left, (x + radius) // TILE - left
    for row in range(max(0, (y - radius) // TILE - top), len(seen)):
        at_y = (top + row) * TILE + TILE // 2
        for column in range(max(0, first), min(columns, last + 1) if at_y < y + radius else 0):
            at_x = (left + column) * TILE + TILE // 2
            if tiles[(top + row) * width + left + column].flags & OPAQUE:
                continue
            is_near = (at_x - x) ** 2 + (at_y - y) ** 2 < radius**2
            if is_near and is_in_sight(tiles, width, x, y, at_x, at_y):
                for near in range(max(0, row - 1), min(len(seen), row + 2)):
                    seen[near] |= 7 << column >> 1 & (1 << columns) - 1
