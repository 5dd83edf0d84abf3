"""The base of the screens after a match or run: a headline and three buttons."""

from functools import partial
from typing import Final

from riftrune.engine.input.menu import Press
from riftrune.engine.render.colors import Color, additive
from riftrune.engine.render.frame import WIDTH, Rect
from riftrune.engine.widgets.menu import Row, press_row
from riftrune.engine.widgets.painter import Hotspot, Painter
from riftrune.engine.widgets.theme import ACCENT, FAINT, MUTED
from riftrune.presentation.sound.moods import MENU
from riftrune.screens.screen import INPUT_LOCKOUT_TICKS, MARGIN, Screen, Ui
from riftrune.sim.units import FPS

_FANFARE_TICKS: Final = 3 * FPS


class ResultScreen(Screen[Ui]):
    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        self.index = 0

    @property
    def count_up(self) -> float:
        """How far the figures have counted up, from 0 to 1."""
        return min(1, self.age / INPUT_LOCKOUT_TICKS)

    def rows(self) -> list[Row]:
        """The three buttons. The back button chooses the second."""
        raise NotImplementedError

    def press(self, press: Press) -> None:
        if self.age < INPUT_LOCKOUT_TICKS:
            return
        rows = self.rows()
        if press.action in ("left", "up", "right", "down"):
            self._focus((self.index + (1 if press.action in ("right", "down") else -1)) % len(rows))
        elif press.action == "back":
            press_row(self.feedback, rows[1], "confirm")
        elif press.action in ("confirm", "start"):
            press_row(self.feedback, rows[self.index], "confirm")

    def tick(self) -> None:
        if self.age == _FANFARE_TICKS:
            self.speaker.set_mood(MENU)

    def draw_headline(self, painter: Painter, headline: str, color: Color) -> None:
        painter.canvas.glow(WIDTH / 2, 56, 60, additive(color, 0.2), stretch=8)
        size = min(50, painter.fitted(headline.upper(), 44, 1100))
        painter.canvas.text(
            WIDTH / 2, 56, headline.upper(), size, color, "center", bold=True, glow=6
        )

    def draw_buttons(self, painter: Painter) -> None:
        click = partial(self.press, Press(self.device, "confirm"))
        for index, row in enumerate(self.rows()):
            rect = Rect(MARGIN + 70 + index * 346, 576, 328, 58)
            focused = index == self.index and self.age >= INPUT_LOCKOUT_TICKS
            painter.panel(rect, ACCENT if focused else FAINT, focused)
            x, y = rect.left + rect.width / 2, rect.top + rect.height / 2
            ink = ACCENT if focused else MUTED
            painter.text(x, y, row.label, 20, ink, rect.width - 30, "center", focused)
            painter.hotspots.append(Hotspot(rect, click, partial(self._focus, index)))

    def _focus(self, index: int) -> None:
        if index != self.index:
            self.index = index
            self.speaker.play("menu_move")
