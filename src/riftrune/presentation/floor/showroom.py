"""The grid behind the figure viewer, and the look of its dummy."""

from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import CLEAR, additive, shade
from riftrune.presentation.floor.themes import FloorColors
from riftrune.presentation.palette import NEUTRAL, PlayerColors
from riftrune.presentation.strokes import TILE_PX
from riftrune.presentation.style import Look

_GRID_TILES: Final = 13
_GREY: Final = shade(NEUTRAL, 0.55)

DUMMY_LOOK: Final = Look("", PlayerColors(_GREY, _GREY, "square"), is_person=False)


def paint_grid(x: float, y: float, colors: FloorColors) -> Canvas:
    """Lines that fade with their distance from the figure."""
    canvas = Canvas()
    for number in range(-_GRID_TILES, _GRID_TILES):
        offset = (number + 0.5) * TILE_PX
        light = additive(colors.circuit, 0.3 * (1 - abs(number + 0.5) / _GRID_TILES))
        for reach in (-_GRID_TILES * TILE_PX, _GRID_TILES * TILE_PX):
            canvas.line(x + offset, y, x + offset, y + reach, light, 0.6, end_color=CLEAR)
            canvas.line(x, y + offset, x + reach, y + offset, light, 0.6, end_color=CLEAR)
    return canvas
