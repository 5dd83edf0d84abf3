"""Draws the gaps between split-screen panes, and a coloured frame around each pane."""

from collections.abc import Sequence
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, Color, fade
from riftrune.engine.render.frame import HEIGHT, WIDTH, HalfPlane, Point, Rect
from riftrune.engine.render.memoized import memoized
from riftrune.presentation.cameras.framing import GUTTER
from riftrune.presentation.cameras.viewports import Viewport
from riftrune.presentation.hud import widgets
from riftrune.presentation.style import Style

_RIM: Final = 4  # between a frame and the edge of the screen

_Shape = tuple[Rect, HalfPlane | None, float]  # of a pane, with its inset


def draw(canvas: Canvas, viewports: Sequence[Viewport], style: Style) -> None:
    """Each frame is in its owner's colour. It fades in as the gutter widens."""
    if len(viewports) == 1:
        return
    owners = (one.owner for one in viewports)
    colors = (widgets.DIM if one is None else style.looks[one].identity.primary for one in owners)
    _draw(canvas, tuple((v.pane.rect, v.pane.side, v.pane.inset) for v in viewports), tuple(colors))


@memoized
def _draw(canvas: Canvas, panes: tuple[_Shape, ...], colors: tuple[Color, ...]) -> None:
    _, side, inset = panes[0]
    opacity = min(1.0, 6 * inset / GUTTER)
    black = fade(BLACK, opacity)
    if side:
        dx, dy = -side.normal_y * WIDTH, side.normal_x * WIDTH
        canvas.line(side.x - dx, side.y - dy, side.x + dx, side.y + dy, black, 2 * inset)
    else:
        canvas.box(WIDTH / 2, HEIGHT / 2, GUTTER, HEIGHT, black)
        if len(panes) > 2:
            canvas.box(WIDTH / 2, HEIGHT / 2, WIDTH, GUTTER, black)
    for pane, color in zip(panes, colors, strict=True):
        corners = _outline(*pane)
        for start, end in zip(corners, [*corners[1:], *corners[:1]], strict=True):
            canvas.line(*start, *end, fade(color, opacity), 2.5, glow=4)


def _outline(rect: Rect, side: HalfPlane | None, inset: float) -> list[Point]:
    """The corners of the part of a pane that no gutter covers."""
    left, top, width, height = rect
    x0, x1 = left + (inset if left else _RIM), left + width
    y0, y1 = top + (inset if top else _RIM), top + height
    x1, y1 = x1 - (inset if x1 < WIDTH else _RIM), y1 - (inset if y1 < HEIGHT else _RIM)
    corners = [(x0, y0), (x1, y0), (x1, y1), (x0, y1)]
    return _clipped(corners, side, inset) if side else corners


def _clipped(corners: list[Point], side: HalfPlane, inset: float) -> list[Point]:
    """The part of a polygon that lies at least `inset` deep in a half plane."""
    depths = [(x - side.x) * side.normal_x + (y - side.y) * side.normal_y for x, y in corners]
    kept = []
    for index, (x, y) in enumerate(corners):
        (last_x, last_y), last, depth = corners[index - 1], depths[index - 1], depths[index]
        if (last < inset) != (depth < inset):
            share = (inset - last) / (depth - last)
            kept.append((last_x + (x - last_x) * share, last_y + (y - last_y) * share))
        if depth >= inset:
            kept.append((x, y))
    return kept
