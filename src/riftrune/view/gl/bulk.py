"""Thousands of shapes at once, from NumPy arrays.

Each function matches the `Canvas` method of the same name in the singular. `x` has one value
a shape; every other argument is one value for all, or one each (colours as an (n, 4) array).
"""

import numpy as np
from numpy.typing import ArrayLike

from riftrune.view.gl import instances as record
from riftrune.view.gl.canvas import Canvas
from riftrune.view.palette import CLEAR


# fmt: off
def _append(canvas: Canvas, kind: float, x: ArrayLike, y: ArrayLike, angle: ArrayLike,
            sizes: tuple[ArrayLike, ...], fill: ArrayLike, rim: ArrayLike = CLEAR,
            width: ArrayLike = 0.0, glow: ArrayLike = 0.0) -> None:
    rows = np.zeros((np.size(x), record.FLOATS), np.float32)
    for column, values in enumerate((x, y, angle, kind, *sizes)):
        rows[:, column] = values
    rows[:, record.FILL] = fill
    rows[:, record.RIM] = rim
    rows[:, record.RIM_WIDTH] = width
    rows[:, record.GLOW_RADIUS] = glow
    canvas.data += rows.data


def discs(canvas: Canvas, x: ArrayLike, y: ArrayLike, radius: ArrayLike, fill: ArrayLike,
          rim: ArrayLike = CLEAR, width: ArrayLike = 1.5, glow: ArrayLike = 0.0) -> None:
    _append(canvas, record.BOX, x, y, 0.0, (radius, radius, radius), fill, rim, width, glow)


def glows(canvas: Canvas, x: ArrayLike, y: ArrayLike, radius: ArrayLike, color: ArrayLike,
          stretch: ArrayLike = 1.0, angle: ArrayLike = 0.0) -> None:
    _append(canvas, record.GLOW, x, y, angle, (np.multiply(radius, stretch), radius), color)


def lines(canvas: Canvas, x: ArrayLike, y: ArrayLike, x1: ArrayLike, y1: ArrayLike,
          color: ArrayLike, width: ArrayLike = 1.5, glow: ArrayLike = 0.0,
          end_width: ArrayLike | None = None, end_color: ArrayLike | None = None) -> None:
    dx, dy = np.subtract(x1, x), np.subtract(y1, y)
    sizes = (np.hypot(dx, dy), np.divide(width, 2),
             np.divide(width if end_width is None else end_width, 2))
    _append(canvas, record.LINE, x, y, np.arctan2(dy, dx), sizes,
            color, color if end_color is None else end_color, 0.0, glow)


def boxes(canvas: Canvas, x: ArrayLike, y: ArrayLike, w: ArrayLike, h: ArrayLike,
          fill: ArrayLike, rim: ArrayLike = CLEAR, width: ArrayLike = 1.5, glow: ArrayLike = 0.0,
          corner: ArrayLike = 0.0, angle: ArrayLike = 0.0) -> None:
    sizes = (np.divide(w, 2), np.divide(h, 2), corner)
    _append(canvas, record.BOX, x, y, angle, sizes, fill, rim, width, glow)


def polygons(canvas: Canvas, x: ArrayLike, y: ArrayLike, radius: ArrayLike, sides: ArrayLike,
             fill: ArrayLike, rim: ArrayLike = CLEAR, width: ArrayLike = 1.5,
             glow: ArrayLike = 0.0, angle: ArrayLike = 0.0) -> None:
    _append(canvas, record.STAR, x, y, angle, (radius, -1.0, sides), fill, rim, width, glow)


def stars(canvas: Canvas, x: ArrayLike, y: ArrayLike, radius: ArrayLike, inner_radius: ArrayLike,
          points: ArrayLike, fill: ArrayLike, rim: ArrayLike = CLEAR, width: ArrayLike = 1.5,
          glow: ArrayLike = 0.0, angle: ArrayLike = 0.0) -> None:
    sizes = (radius, inner_radius, points)
    _append(canvas, record.STAR, x, y, angle, sizes, fill, rim, width, glow)


def kites(canvas: Canvas, x: ArrayLike, y: ArrayLike, front: ArrayLike, back: ArrayLike,
          span: ArrayLike, fill: ArrayLike, rim: ArrayLike = CLEAR, width: ArrayLike = 1.5,
          glow: ArrayLike = 0.0, angle: ArrayLike = 0.0) -> None:
    sizes = (front, back, np.divide(span, 2))
    _append(canvas, record.KITE, x, y, angle, sizes, fill, rim, width, glow)
# fmt: on
