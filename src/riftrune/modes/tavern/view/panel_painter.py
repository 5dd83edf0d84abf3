"""Where a hero's bag or offer panel lies, and drawing on it in its own units."""

import textwrap
from typing import Final, NamedTuple

from riftrune.engine.render.canvas import Align, Canvas, text_width
from riftrune.engine.render.colors import Color
from riftrune.engine.render.frame import HEIGHT, WIDTH, Point, Rect
from riftrune.presentation.hud import widgets
from riftrune.presentation.hud.layout import MARGIN, Scene

PANEL_WIDTH, PANEL_HEIGHT = 624, 322
TEXT: Final = 10.5

_LINE: Final = 13.5


def place_of(scene: Scene, player: int) -> Rect:
    """At the bottom for one person, and on their side or in their corner for more."""
    people, clear = scene.layout.people, scene.layout.clear
    if len(people) == 1:
        zoom = max(1.0, 1.1 * scene.layout.scale)
        width, height = PANEL_WIDTH * zoom, PANEL_HEIGHT * zoom
        return Rect((WIDTH - width) / 2, HEIGHT - MARGIN / 2 - height, width, height)
    row, column = divmod(people.index(player), 2)
    left = (WIDTH / 2 - PANEL_WIDTH - 4, WIDTH / 2 + 4)[column]
    top = HEIGHT - MARGIN / 2 - PANEL_HEIGHT if row or len(people) == 2 else clear.top + 4
    return Rect(left, top, PANEL_WIDTH, PANEL_HEIGHT)


class PanelPainter(NamedTuple):
    """Draws on a panel in the panel's own units, which are `zoom` pixels each."""

    canvas: Canvas
    scene: Scene
    rect: Rect
    zoom: float

    def at(self, x: float, y: float) -> Point:
        return self.rect.left + x * self.zoom, self.rect.top + y * self.zoom

    def box(self, rect: Rect) -> Rect:
        return Rect(*self.at(rect.left, rect.top), rect.width * self.zoom, rect.height * self.zoom)

    def write(
        self,
        x: float,
        y: float,
        text: str,
        size: float,
        room: float,
        color: Color,
        align: Align = "left",
        bold: bool = False,
    ) -> float:
        at, zoom = self.at(x, y), self.zoom
        width = widgets.write(self.canvas, *at, text, size * zoom, room * zoom, color, align, bold)
        return width / zoom

    def paragraph(
        self,
        x: float,
        y: float,
        text: str,
        room: float,
        color: Color,
        squeeze: float = 1.0,
        size: float = TEXT,
    ) -> float:
        """Returns where the next line would be. With `squeeze`, a line may hold so much more."""
        for line in textwrap.wrap(text, int(room * squeeze / text_width("m", size))):
            self.write(x, y, line, size, room, color)
            y += _LINE * size / TEXT
        return y
