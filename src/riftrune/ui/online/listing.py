"""A screen that is one list of people."""

from riftrune.devices.menu import Action, Press
from riftrune.ui.game import Game
from riftrune.ui.screen import HINT_PLACE, MARGIN, Screen
from riftrune.ui.widgets.menu import Menu
from riftrune.ui.widgets.pen import Pen
from riftrune.ui.widgets.rows import Row
from riftrune.view import palette
from riftrune.view.gl.frame import Rect


class ListScreen(Screen):
    title_key: str

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.menu = Menu(game.speaker, self.rows)

    def rows(self) -> list[Row]:
        """At least one."""
        raise NotImplementedError

    def confirm_prompt(self) -> str:
        """For the row under the cursor."""
        raise NotImplementedError

    def press(self, press: Press) -> None:
        self.menu.press(press.action)
        super().press(press)

    def draw(self, pen: Pen) -> None:
        self.draw_title(pen, self.game.words(self.title_key))
        pen.panel(Rect(MARGIN, 96, 1160, 498))
        self.menu.draw(pen, Rect(MARGIN + 24, 114, 1112, 462))
        row = self.menu.row
        pen.paragraph(HINT_PLACE, row.hint, 16, palette.TEXT_SECONDARY)
        confirm: list[tuple[Action, str]] = [("confirm", self.confirm_prompt())]
        self.draw_prompts(pen, [*(confirm if row.activate else ()), ("back", "back")])
