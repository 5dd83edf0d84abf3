"""A small panel over another screen, and the dialog that offers actions in it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Final

from riftrune.engine.input.menu import Press
from riftrune.engine.render.colors import Color
from riftrune.engine.render.frame import WIDTH, Rect
from riftrune.engine.widgets.menu import Menu, Row
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import ACCENT
from riftrune.presentation import palette
from riftrune.screens.screen import Screen, Ui

_PANEL: Final = Rect(240, 180, 800, 330)
BODY: Final = Rect(290, 316, 700, 160)
TWO_ROWS: Final = BODY._replace(top=340, height=130)
Choice = tuple[str, Callable[[], object]]  # a label and its action


class ChoiceDialog(Screen[Ui]):
    """Offers labelled actions. Choosing one closes the dialog first."""

    def __init__(
        self, ui: Ui, title: str, subject: str, choices: Sequence[Choice], deletes: bool = False
    ) -> None:
        """`title` is the key of a text. With `deletes`, all choices but the first show in red."""
        super().__init__(ui)
        rows = [Row(label, partial(self._choose, action)) for label, action in choices]
        self.menu = Menu(ui.feedback, lambda: rows)
        self._heading = self.tr(title), subject
        self._deletes = deletes

    def press(self, press: Press) -> None:
        self.menu.press(press.action)
        super().press(press)

    def draw(self, painter: Painter) -> None:
        draw_dialog(painter, *self._heading, palette.HP_CRITICAL if self._deletes else ACCENT)
        if self._deletes:
            color = palette.HP_CRITICAL if self.menu.index else ACCENT
            self.menu.draw(painter, TWO_ROWS, 22, color)
        else:
            self.menu.draw(painter, BODY._replace(top=304, height=190))
        self.draw_prompts(painter, [("confirm", "choose"), ("back", "back")])

    def _choose(self, action: Callable[[], object]) -> None:
        self.router.pop()
        action()


def draw_dialog(painter: Painter, title: str, subject: str, color: Color) -> None:
    painter.panel(_PANEL, color, lit=True)
    painter.text(WIDTH / 2, 228, title, 26, room=720, align="center", bold=True)
    painter.text(WIDTH / 2, 276, subject, 16, palette.TEXT_SECONDARY, 720, "center")
