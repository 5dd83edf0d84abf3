"""The capsule at the top of the screen, with a run's figures side by side."""

from collections.abc import Sequence

from riftrune.engine.render.canvas import Canvas, text_width
from riftrune.engine.render.colors import Color, fade
from riftrune.engine.render.frame import WIDTH, Rect
from riftrune.presentation.hud import badges, primitives
from riftrune.presentation.hud.layout import MARGIN, strip_height

# An icon, a text, the characters to keep room for, a size and a colour.
Cell = tuple[str, str, int, int, Color]


def draw(canvas: Canvas, scale: float, cells: Sequence[Cell]) -> list[Rect]:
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
