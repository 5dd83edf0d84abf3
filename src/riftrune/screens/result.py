"""The parts that the screens after a match or run share: a headline and buttons."""

from collections.abc import Callable
from functools import partial
from typing import Final

from riftrune.engine.input.menu import Action
from riftrune.engine.render.colors import Color, additive
from riftrune.engine.render.frame import WIDTH, Rect
from riftrune.engine.widgets.menu import ListCursor, Row, press_row
from riftrune.engine.widgets.painter import Hotspot, Painter
from riftrune.engine.widgets.theme import ACCENT, FAINT, MUTED
from riftrune.presentation.sound.moods import MENU
from riftrune.screens.screen import INPUT_LOCKOUT_TICKS, Screen, Ui
from riftrune.sim.units import FPS

_FANFARE_TICKS: Final = 3 * FPS


class ResultButtons(ListCursor):
    """Up to three, which wait for the figures to count up. "Back" presses the second, if any."""

    def __init__(self, screen: Screen[Ui], rows: Callable[[], list[Row]]) -> None:
        super().__init__(screen.feedback)
        self._screen = screen
        self._rows = rows

    @property
    def count_up(self) -> float:
        """How far the figures have counted up, from 0 to 1."""
        return min(1, self._screen.age / INPUT_LOCKOUT_TICKS)

    def press(self, action: Action) -> None:
        if self.count_up < 1:
            return
        rows = self._rows()
        if action in ("left", "up", "right", "down"):
            self.step(action in ("right", "down"), len(rows))
        elif action in ("back", "confirm", "start"):
            press_row(
                self.feedback, rows[:2][-1] if action == "back" else rows[self.index], "confirm"
            )

    def tick(self) -> None:
        """The menu's music returns after the fanfare."""
        if self._screen.age == _FANFARE_TICKS:
            self._screen.speaker.set_mood(MENU)

    def draw(self, painter: Painter) -> None:
        click = partial(self.press, "confirm")
        rows = self._rows()
        for index, row in enumerate(rows):
            rect = Rect(WIDTH / 2 + 9 + (index - len(rows) / 2) * 346, 576, 328, 58)
            focused = index == self.index and self.count_up == 1
            painter.panel(rect, ACCENT if focused else FAINT, focused)
            x, y = rect.left + rect.width / 2, rect.top + rect.height / 2
            ink = ACCENT if focused else MUTED
            painter.text(x, y, row.label, 20, ink, rect.width - 30, "center", focused)
            painter.hotspots.append(Hotspot(rect, click, partial(self.focus, index)))


def draw_headline(painter: Painter, headline: str, color: Color) -> None:
    painter.canvas.glow(WIDTH / 2, 56, 60, additive(color, 0.2), stretch=8)
    size = min(50, painter.fitted(headline.upper(), 44, 1100))
    painter.canvas.text(WIDTH / 2, 56, headline.upper(), size, color, "center", bold=True, glow=6)
