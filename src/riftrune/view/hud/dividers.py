"""The glowing lines between panes."""

from collections.abc import Sequence
from math import inf
from typing import Final

from riftrune.view import palette
from riftrune.view.cameras import Viewport
from riftrune.view.gl.canvas import Canvas
from riftrune.view.gl.frame import HEIGHT, WIDTH, HalfPlane
from riftrune.view.hud import pen
from riftrune.view.palette import fade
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
        return
    x, y = WIDTH / 2, HEIGHT / 2
    canvas.box(x, y, WIDTH, _GROOVE, palette.BLACK)
    canvas.box(x, y, _GROOVE, HEIGHT, palette.BLACK)
    for viewport, color in zip(viewports, colors, strict=True):
        outer_x, outer_y = 2 * viewport.pane.rect.left, 2 * viewport.pane.rect.top
        corner = x + (outer_x / x - 1) * _GROOVE / 2, y + (outer_y / y - 1) * _GROOVE / 2
        for end in ((outer_x, corner[1]), (corner[0], outer_y)):
            canvas.line(*corner, *end, color, 1.3, glow=5, end_color=fade(color, 0.35))


def _across(side: HalfPlane, inset: float) -> tuple[float, float, float, float]:
    """The ends of the side's edge on the screen, moved `inset` into the side."""
    x, y = side.x + side.normal_x * inset, side.y + side.normal_y * inset
    dx, dy = -side.normal_y, side.normal_x
    reach = _GROOVE + min(
        max(x, WIDTH - x) / abs(dx) if dx else inf, max(y, HEIGHT - y) / abs(dy) if dy else inf
    )
    return x - dx * reach, y - dy * reach, x + dx * reach, y + dy * reach
