"""Appends thousands of shapes to a canvas at once, from NumPy arrays.

Each function matches the `Canvas` method of the same name in the singular. `x` has one value
a shape; every other argument is one value for all, or one each (colours as an (n, 4) array).
"""

from typing import Any

import numpy as np

from riftrune.engine.render import instances as record
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import CLEAR

Values = Any  # a number or a colour, or an array of them


# fmt: off
def _append(canvas: Canvas, kind: float, x: Values, y: Values, angle: Values,
            sizes: tuple[Values, ...], fill: Values, rim: Values = CLEAR,
            width: Values = 0.0, glow: Values = 0.0) -> None:
    rows = np.zeros((len(x), record.FLOATS), np.float32)
    for column, values in enumerate((x, y, angle, kind, *sizes)):
        rows[:, column] = values
    rows[:, record.FILL] = fill
    if rim is not CLEAR:
        rows[:, record.RIM] = rim
    rows[:, record.RIM_WIDTH] = width
    rows[:, record.GLOW_RADIUS] = glow
    canvas.data += rows.data


def discs(canvas: Canvas, x: Values, y: Values, radius: Values, fill: Values,
          rim: Values = CLEAR, width: Values = 1.5, glow: Values = 0.0) -> None:
    _append(canvas, record.BOX, x, y, 0.0, (radius, radius, radius), fill, rim, width, glow)


def glows(canvas: Canvas, x: Values, y: Values, radius: Values, color: Values,
          stretch: Values = 1.0, angle: Values = 0.0) -> None:
    _append(canvas, record.GLOW, x, y, angle, (radius * stretch, radius), color)


def lines(canvas: Canvas, x: Values, y: Values, x1: Values, y1: Values,
          color: Values, width: Values = 1.5, glow: Values = 0.0,
          end_width: Values | None = None, end_color: Values | None = None) -> None:
    dx, dy = x1 - x, y1 - y
    sizes = (np.hypot(dx, dy), width / 2, (width if end_width is None else end_width) / 2)
    _append(canvas, record.LINE, x, y, np.arctan2(dy, dx), sizes,
            color, color if end_color is None else end_color, 0.0, glow)


def boxes(canvas: Canvas, x: Values, y: Values, w: Values, h: Values,
          fill: Values, rim: Values = CLEAR, width: Values = 1.5, glow: Values = 0.0,
          corner: Values = 0.0, angle: Values = 0.0) -> None:
    sizes = (w / 2, h / 2, corner)
    _append(canvas, record.BOX, x, y, angle, sizes, fill, rim, width, glow)


def stars(canvas: Canvas, x: Values, y: Values, radius: Values, inner_radius: Values,
          points: Values, fill: Values, rim: Values = CLEAR, width: Values = 1.5,
          glow: Values = 0.0, angle: Values = 0.0) -> None:
    sizes = (radius, inner_radius, points)
    _append(canvas, record.STAR, x, y, angle, sizes, fill, rim, width, glow)


def kites(canvas: Canvas, x: Values, y: Values, front: Values, back: Values,
          span: Values, fill: Values, rim: Values = CLEAR, width: Values = 1.5,
          glow: Values = 0.0, angle: Values = 0.0) -> None:
    sizes = (front, back, span / 2)
    _append(canvas, record.KITE, x, y, angle, sizes, fill, rim, width, glow)
# fmt: on
