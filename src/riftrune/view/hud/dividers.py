"""The glowing lines between panes."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from math import inf
from typing import Final

from riftrune.view import palette
from riftrune.view.cameras import Viewport
from riftrune.view.gl.canvas import Canvas
from riftrune.view.gl.frame import HEIGHT, WIDTH, HalfPlane
from riftrune.view.hud import pen
from riftrune.view.palette import Color, fade
from riftrune.view.style import Style

_GROOVE: Final = 7


def draw(canvas: Canvas, viewports: Sequence[Viewport], style: Style, parting: float) -> None:
    """Each pane's edge is lit in its owner's colour."""
    if len(viewports) == 1:
        return
    colors = [
        pen.DIM if viewport.owner is None else style.looks[viewport.owner].identity.primary
        for viewport in viewports
    ]
    sides = [viewport.pane.side for viewport in viewports if viewport.pane.side]
    if sides:
        opacity = min(1.0, 3 * parting)
        canvas.line(*_across(sides[0], 0), fade(palette.BLACK, opacity), _GROOVE * opacity)
        for side, color in zip(sides, colors, strict=True):
            canvas.line(*_across(side, opacity * _GROOVE / 2), fade(color, opacity), 1.3, glow=6)
    else:
        canvas.extend(_cross(tuple(colors)))


@lru_cache(maxsize=4)
def _cross(colors: tuple[Color, ...]) -> Canvas:
    canvas, x, y = Canvas(), WIDTH / 2, HEIGHT / 2
    canvas.box(x, y, _GROOVE, HEIGHT, palette.BLACK)
    if len(colors) == 2:
        for edge, color in zip((x - _GROOVE / 2, x + _GROOVE / 2), colors, strict=True):
            canvas.line(edge, 0, edge, HEIGHT, color, 1.3, glow=5)
        return canvas
    canvas.box(x, y, WIDTH, _GROOVE, palette.BLACK)
    for (down, across), color in zip(product((-1, 1), repeat=2), colors, strict=True):
        corner = x + across * _GROOVE / 2, y + down * _GROOVE / 2
        for end in ((x + across * x, corner[1]), (corner[0], y + down * y)):
            canvas.line(*corner, *end, color, 1.3, glow=5, end_color=fade(color, 0.35))
    return canvas


def _across(side: HalfPlane, inset: float) -> tuple[float, float, float, float]:
    """The ends of the side's edge on the screen, moved `inset` into the side."""
    x, y = side.x + side.normal_x * inset, side.y + side.normal_y * inset
    dx, dy = -side.normal_y, side.normal_x
    reach = _GROOVE + min(
        max(x, WIDTH - x) / abs(dx) if dx else inf, max(y, HEIGHT - y) / abs(dy) if dy else inf
    )
    return x - dx * reach, y - dy * reach, x + dx * reach, y + dy * reach
