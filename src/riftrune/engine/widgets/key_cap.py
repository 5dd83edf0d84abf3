"""Draws the label of a key or pad button as a key cap."""

from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import Color, fade, from_hex
from riftrune.engine.render.font import text_width
from riftrune.engine.widgets.theme import TEXT

_CAP_TEXT: Final = 0.62
_CAP_FILL: Final = from_hex("#14141FE6")


def prompt_width(label: str, size: float) -> float:
    return max(size, text_width(label, size * _CAP_TEXT) + size * 0.5)


def button_prompt(
    canvas: Canvas, x: float, y: float, label: str, size: float, color: Color = TEXT
) -> float:
    """A key cap whose left edge is `x`. Returns its width."""
    width = prompt_width(label, size)
    fill, rim = fade(_CAP_FILL, color[3]), fade(color, 0.7)
    canvas.box(x + width / 2, y, width, size, fill, rim, 1.1, corner=size * 0.26)
    canvas.text(x + width / 2, y, label, size * _CAP_TEXT, color, "center", bold=True)
    return width
