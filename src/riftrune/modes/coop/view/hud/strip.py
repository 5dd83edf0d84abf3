"""The top of the screen in a co-op run: the experience bar, and a row of counters."""

from collections.abc import Sequence
from typing import Final

from riftrune.engine.render.canvas import Canvas, text_width
from riftrune.engine.render.colors import Color, fade
from riftrune.engine.render.frame import WIDTH, Rect
from riftrune.presentation.hud import badges, primitives
from riftrune.presentation.hud.layout import MARGIN, strip_height
from riftrune.presentation.hud.scene import Scene

# An icon, a text, the characters to keep room for, a size and a colour.
Cell = tuple[str, str, int, int, Color]

_XP_BAR: Final = Rect(0, 0, WIDTH, 6)


def draw_xp_bar(canvas: Canvas, share: float) -> None:
    canvas.rect(*_XP_BAR, primitives.PLATE)
    primitives.bar(canvas, _XP_BAR, share, badges.badge_of("xp").color, 6)


def room(scene: Scene, extra_height: float) -> Rect:
    """The area that the strip covers, with `extra_height` beneath it."""
    clear = scene.layout.clear
    return Rect(clear.left, 0, clear.width, clear.top + extra_height)


def draw_cells(canvas: Canvas, scale: float, cells: Sequence[Cell]) -> list[Rect]:
    """Returns the place of each."""
    places = []
    widths = [
        text_width(text.ljust(room), size * scale) + 19 * scale * bool(icon) + 20
        for icon, text, room, size, _ in cells
    ]
    height, x = strip_height(scale), (WIDTH - sum(widths)) / 2
    y = MARGIN + height / 2
    canvas.rect(
        x - 6,
        MARGIN,
        sum(widths) + 12,
        height,
        primitives.PLATE,
        fade(primitives.DIM, 0.5),
        1.0,
        corner=height / 2,
    )
    for index, ((icon, text, _, size, color), width) in enumerate(zip(cells, widths, strict=True)):
        if index:
            canvas.box(x, y, 1, height * 0.5, fade(primitives.DIM, 0.6))
        if icon:
            badges.icon(canvas, x + 10 + 7 * scale, y, 13 * scale, icon)
        canvas.text(x + 10 + 19 * scale * bool(icon), y, text, size * scale, color, bold=True)
        places.append(Rect(x, MARGIN, width, height))
        x += width
    return places
