"""A list of rows with a cursor. It scrolls when large text leaves too little room."""

from collections.abc import Callable, Sequence
from functools import partial
from math import pi

from riftrune.engine.audio.commands import Speaker
from riftrune.engine.input.menu import Action
from riftrune.engine.render.colors import Color
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.rows import Row, draw_row, press_row
from riftrune.engine.widgets.theme import ACCENT, MUTED


class Menu:
    """`rows` is called at each use, so the menu always shows the current values."""

    def __init__(self, speaker: Speaker, rows: Callable[[], Sequence[Row]]) -> None:
        self.index = 0
        self._speaker = speaker
        self._rows = rows
        self._top = 0

    @property
    def row(self) -> Row:
        rows = self._rows()
        return rows[min(self.index, len(rows) - 1)]

    def press(self, action: Action) -> None:
        if action in ("up", "down"):
            self.focus((self.index + (1 if action == "down" else -1)) % len(self._rows()))
        else:
            press_row(self._speaker, self.row, action)

    def focus(self, index: int) -> None:
        if index != self.index:
            self.index = index
            self._speaker.play("menu_move")

    def draw(self, painter: Painter, rect: Rect, size: float = 20, color: Color = ACCENT) -> None:
        rows = self._rows()
        self.index = min(self.index, len(rows) - 1)
        pitch = size * (1.2 + painter.scale)
        if len(rows) * size * painter.scale * 1.5 <= rect.height:
            pitch = min(pitch, rect.height / len(rows))
        shown = min(len(rows), int(rect.height / pitch + 1e-6))
        self._top = max(min(self._top, self.index, len(rows) - shown), self.index - shown + 1)
        for index in range(self._top, self._top + shown):
            place = Rect(rect.left, rect.top + (index - self._top) * pitch, rect.width, pitch)
            focus = color if index == self.index else None
            draw_row(
                painter, self._speaker, rows[index], place, size, focus, partial(self.focus, index)
            )
        middle = rect.left + rect.width / 2
        if self._top:
            painter.canvas.polygon(middle, rect.top - 6, 7, 3, MUTED, angle=-pi / 2)
        if self._top + shown < len(rows):
            painter.canvas.polygon(middle, rect.top + shown * pitch + 7, 7, 3, MUTED, angle=pi / 2)
