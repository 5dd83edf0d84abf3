"""The base of the screens that show a list of people."""

from riftrune.engine.input.menu import Action, Press
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.menu import Menu
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.rows import Row
from riftrune.screens.screen import MARGIN, Screen, Ui


class ListScreen(Screen):
    title_key: str

    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        self.menu = Menu(ui.speaker, self.rows)

    def rows(self) -> list[Row]:
        """The list, with at least one row."""
        raise NotImplementedError

    def confirm_prompt(self) -> str:
        """The name of the prompt for confirming the row under the cursor."""
        raise NotImplementedError

    def press(self, press: Press) -> None:
        self.menu.press(press.action)
        super().press(press)

    def draw(self, painter: Painter) -> None:
        self.draw_title(painter, self.tr(self.title_key))
        painter.panel(Rect(MARGIN, 96, 1160, 498))
        self.menu.draw(painter, Rect(MARGIN + 24, 114, 1112, 462))
        row = self.menu.row
        self.draw_hint(painter, row.hint)
        confirm: list[tuple[Action, str]] = [("confirm", self.confirm_prompt())]
        self.draw_prompts(painter, [*(confirm if row.activate else ()), ("back", "back")])
