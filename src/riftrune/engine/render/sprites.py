"""Packs small drawings into a sprite sheet, so that thousands of copies take one draw call.

A sprite costs one textured quad however many shapes its drawing has. Its record is sixteen floats:

    x, y, scale x, scale y | the cell in the sheet | the cell's anchor, angle, flash | tint

A flash above 0 adds white. One below 0 takes the colour out before the tint, all of it at -1.
"""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.frame import Rect, StaticLayer

Records = NDArray[np.float32]

FLOATS: Final = 16
X, Y, SCALE_X, SCALE_Y = range(4)
ANGLE, FLASH = 10, 11
TINT, LIGHT = slice(12, 16), slice(12, 15)  # the tint, and the tint without its opacity

_GUTTER: Final = 2
# One bake serves every zoom: sharp up to this one, and without shimmer down to half of it.
_ZOOMS: Final = (1.25,)


class Sheet(NamedTuple):
    """Baked drawings, and a record of each to copy: `cells[numbers]` are ready to be placed."""

    layer: StaticLayer
    cells: Records


def baked(drawing: Canvas, bounds: Rect) -> StaticLayer:
    return StaticLayer(bounds, drawing, zooms=_ZOOMS)


class SheetPacker:
    """Lays drawings out in rows, for one `Sheet`."""

    def __init__(self, width: float) -> None:
        self._width = width
        self._canvas = Canvas()
        self._cells: list[tuple[float, ...]] = []
        self._x = self.row_top = self.bottom = 0.0

    def add(self, drawing: Canvas, area: Rect, bleed: float = 0.0) -> int:
        """Keep the part `area` of a drawing, whose origin is its anchor. Returns its number.

        The drawing may reach `bleed` beyond the area, so that tiles join without a seam.
        """
        margin = bleed + _GUTTER
        if self._x + area.width + 2 * margin > self._width:
            self._x, self.row_top = 0.0, self.bottom
        left, top = self._x + margin, self.row_top + margin
        self._canvas.extend(drawing, left - area.left, top - area.top)
        cell = left, top, area.width, area.height
        self._cells.append((0, 0, 1, 1, *cell, -area.left, -area.top, 0, 0, 1, 1, 1, 1))
        self._x = left + area.width + margin
        self.bottom = max(self.bottom, top + area.height + margin)
        return len(self._cells) - 1

    def sheet(self, height: float | None = None) -> Sheet:
        """With a `height`, later drawings can be added, and the layer redrawn where they lie."""
        layer = baked(self._canvas, Rect(0, 0, self._width, height or self.bottom))
        return Sheet(layer, np.array(self._cells, np.float32))
