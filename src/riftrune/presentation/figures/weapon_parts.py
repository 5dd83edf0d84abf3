"""Draws a held weapon from its parts."""

from functools import lru_cache
from math import hypot
from typing import Final

import numpy as np

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.frame import Point
from riftrune.presentation.drawings.interpreter import Matrix
from riftrune.presentation.drawings.parametric import ParametricDrawing
from riftrune.presentation.figures.weapons import WeaponColors, WeaponModel

FORMS: Final = ("edge", "rod", "plate", "gem", "halo", "bow")

_PART: Final = ParametricDrawing(__file__, "part")


@lru_cache(maxsize=64)
def parts_of(weapon: WeaponModel, nodes: int) -> Matrix:
    """A row for each part that shows with so many nodes."""
    shown = (part for part in weapon.parts if min(nodes, 3) in part.nodes)
    rows = [(FORMS.index(part.form), *part.start, *part.end, part.span) for part in shown]
    return np.array(rows, np.float64).reshape(-1, 6)


def paint_weapon(
    canvas: Canvas, parts: Matrix, hand: Point, axis: Point, size: float, colors: WeaponColors
) -> None:
    """`axis` is where one pixel along the weapon leads on screen."""
    (x, y), (dark, glow, core, halo) = axis, colors
    scale = size / hypot(x, y)
    across = -y * scale, x * scale
    _PART.paint_rows(canvas, parts, *hand, x, y, *across, size, *dark, *glow, *core, halo)
