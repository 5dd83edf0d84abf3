"""A question with a few answers, such as whether to let somebody in."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Final

from riftrune.engine.input.menu import Press
from riftrune.engine.render.frame import WIDTH, Rect
from riftrune.engine.widgets.menu import Menu, Row
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import ACCENT
from riftrune.presentation import palette
from riftrune.screens.screen import INPUT_LOCKOUT_TICKS, Screen, Ui

Answer = tuple[str, Callable[[], object]]  # a label and its action

_PANEL: Final = Rect(200, 110, 880, 500)


class QuestionScreen(Screen[Ui]):
    """Closes when it is answered, or no longer `is_open`.

    It appears unasked, so it ignores the presses of its first moment.
    """

    def __init__(
        self,
        ui: Ui,
        title: str,
        text: str,
        answers: Sequence[Answer],
        is_open: Callable[[], bool] = lambda: True,
        on_back: Callable[[], object] = lambda: None,
    ) -> None:
        super().__init__(ui)
        rows = [Row(label, partial(self._answer, action)) for label, action in answers]
        self.menu = Menu(ui.feedback, lambda: rows)
        self._title = title
        self._text = text
        self._is_open = is_open
        self._on_back = on_back

    def press(self, press: Press) -> None:
        if self.age >= INPUT_LOCKOUT_TICKS // 2:
            self.menu.press(press.action)
            super().press(press)

    def leave(self) -> None:
        super().leave()
        self._on_back()

    def tick(self) -> None:
        if not self._is_open():
            self.router.pop()

    def draw(self, painter: Painter) -> None:
        painter.panel(_PANEL, ACCENT, lit=True)
        painter.text(WIDTH / 2, 158, self._title, 26, room=800, align="center", bold=True)
        body = Rect(240, 196, 800, 150)
        painter.paragraph(body, self._text, 18, palette.TEXT_SECONDARY, "center")
        self.menu.draw(painter, Rect(290, 360, 700, 232))
        self.draw_prompts(painter, [("confirm", "choose"), ("back", "back")])

    def _answer(self, action: Callable[[], object]) -> None:
        self.router.pop()
        action()
