"""The lines beneath the top strip: warnings and captions."""

from collections.abc import Iterable
from typing import Final, NamedTuple

from riftrune.engine.render.canvas import Canvas, text_width
from riftrune.engine.render.colors import Color, fade
from riftrune.engine.render.font import fitted
from riftrune.engine.render.frame import WIDTH, Rect
from riftrune.presentation.hud import icons, primitives
from riftrune.presentation.hud.scene import Scene
from riftrune.sim.units import FPS

CAPTION_FRAMES: Final = 5 * FPS // 2
MOST_CAPTIONS: Final = 3

_ROOM: Final = 700  # between the columns of cards


class Notice(NamedTuple):
    text: str
    color: Color
    icon: str = ""  # drawn on both sides of the text


def draw_all(canvas: Canvas, scene: Scene, top: float, lines: Iterable[Notice]) -> list[Rect]:
    """One beneath the other. Returns the room that they took."""
    taken = []
    for line in lines:
        taken.append(draw(canvas, scene, top, *line))
        top += taken[-1].height + 3
    return taken


def draw(canvas: Canvas, scene: Scene, top: float, text: str, color: Color, sign: str = "") -> Rect:
    size = fitted(text, 14 * scene.layout.scale, _ROOM)
    signs = 1.6 * size * bool(sign)
    width, height = text_width(text, size) + 2 * signs + 20, size * 1.3 + 4
    x, y = WIDTH / 2, top + height / 2
    canvas.box(x, y, width, height, fade(primitives.PLATE, 0.8 * color[3]), corner=3)
    canvas.text(x, y, text, size, color, "center", bold=True)
    for side in (-1, 1) if sign else ():
        icons.sign(canvas, x + side * (width / 2 - 6 - size * 0.6), y, size, sign, color)
    return Rect(x - width / 2, top, width, height)
