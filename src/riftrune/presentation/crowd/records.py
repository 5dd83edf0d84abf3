"""What the other kernels share: writing a shape's record as `Canvas` does, and simple look-ups."""

import math
from typing import Final

from riftrune.engine.render import instances
from riftrune.engine.render.instances import ANGLE, FLOATS, KIND, LINE, SIZES, X, Y
from riftrune.presentation.drawings.interpreter import Matrix, Records
from riftrune.sim.kernels.jit import kernel
from riftrune.sim.rows import FOOTING, WALL, Rows, Tile
from riftrune.sim.units import PX, TILE

FILL: Final = instances.FILL.start
RIM: Final = instances.RIM.start


@kernel
def shape(
    out: Records, at: int, kind: float, x: float, y: float, a: float, b: float, c: float
) -> None:
    """With the sizes `a`, `b` and `c`, and no colour yet."""
    for column in range(FLOATS):
        out[at, column] = 0
    out[at, X], out[at, Y], out[at, KIND] = x, y, kind
    out[at, SIZES], out[at, SIZES + 1], out[at, SIZES + 2] = a, b, c


@kernel
def line(
    out: Records, at: int, x: float, y: float, dx: float, dy: float, width: float, end_width: float
) -> None:
    """Its colour goes from that of `FILL` to that of `RIM`."""
    shape(out, at, LINE, x, y, math.sqrt(dx * dx + dy * dy), width / 2, end_width / 2)
    out[at, ANGLE] = math.atan2(dy, dx)


@kernel
def color(
    out: Records, at: int, column: int, opacity: float, r: float, g: float, b: float, a: float
) -> None:
    out[at, column], out[at, column + 1] = r * opacity, g * opacity
    out[at, column + 2], out[at, column + 3] = b * opacity, a * opacity


@kernel
def is_seen(views: Matrix, x: int, y: int, margin_px: float) -> bool:
    """Of a point in world units. A view is left, top, width and height, in pixels."""
    for view in range(len(views)):
        across, down = x / PX - views[view, 0], y / PX - views[view, 1]
        is_level = -margin_px < down < views[view, 3] + margin_px
        if is_level and -margin_px < across < views[view, 2] + margin_px:
            return True
    return False


@kernel
def is_hole(tiles: Rows[Tile], width: int, x: int, y: int) -> bool:
    index = min(max(y // TILE * width + x // TILE, 0), len(tiles) - 1)
    return tiles[index].flags & (FOOTING | WALL) == 0
