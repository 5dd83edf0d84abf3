"""Draws the gaps between split-screen panes, and a coloured frame around each pane."""

from collections.abc import Sequence
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, fade
from riftrune.engine.render.frame import HEIGHT, WIDTH, HalfPlane, Point
from riftrune.presentation.cameras.framing import GUTTER
from riftrune.presentation.cameras.viewports import Viewport
from riftrune.presentation.hud import widgets
from riftrune.presentation.style import Style

_RIM: Final = 4  # between a frame and the edge of the screen


def draw(canvas: Canvas, viewports: Sequence[Viewport], style: Style) -> None:
    """Each frame is in its owner's colour. It fades in as the gutter widens."""
    if len(viewports) == 1:
        return
    inset, side = viewports[0].pane.inset, viewports[0].pane.side
    opacity = min(1.0, 6 * inset / GUTTER)
    black = fade(BLACK, opacity)
    if side:
        dx, dy = -side.normal_y * WIDTH, side.normal_x * WIDTH
        canvas.line(side.x - dx, side.y - dy, side.x + dx, side.y + dy, black, 2 * inset)
    else:
        canvas.box(WIDTH / 2, HEIGHT / 2, GUTTER, HEIGHT, black)
        if len(viewports) > 2:
            canvas.box(WIDTH / 2, HEIGHT / 2, WIDTH, GUTTER, black)
    for viewport in viewports:
        owner, corners = viewport.owner, _outline(viewport)
        color = widgets.DIM if owner is None else style.looks[owner].identity.primary
        for start, end in zip(corners, [*corners[1:], *corners[:1]], strict=True):
            canvas.line(*start, *end, fade(color, opacity), 2.5, glow=4)


def _outline(viewport: Viewport) -> list[Point]:
    """The corners of the part of a pane that no gutter covers."""
    (left, top, width, height), inset = viewport.pane.rect, viewport.pane.inset
    x0, x1 = left + (inset if left else _RIM), left + width
    y0, y1 = top + (inset if top else _RIM), top + height
    x1, y1 = x1 - (inset if x1 < WIDTH else _RIM), y1 - (inset if y1 < HEIGHT else _RIM)
    corners = [(x0, y0), (x1, y0), (x1, y1), (x0, y1)]
    return _clipped(corners, viewport.pane.side, inset) if viewport.pane.side else corners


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
