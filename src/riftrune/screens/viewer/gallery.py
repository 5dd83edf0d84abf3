"""The Gallery screen, which `riftrune viewer` opens too: each weapon, spell and creature."""

from riftrune.engine.input.menu import Press
from riftrune.engine.render.frame import Frame, Rect
from riftrune.engine.widgets.menu import Row, cycle, draw_value, press_row
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import ACCENT
from riftrune.presentation.creatures.library import section_of
from riftrune.screens.looks import style_of
from riftrune.screens.roster import Participant
from riftrune.screens.screen import HINT_RECT, ProfileServices, Screen
from riftrune.screens.viewer.turntable import figure_ids, turntable_of


class GalleryScreen(Screen[ProfileServices]):
    def __init__(self, services: ProfileServices, figure: str, still: bool) -> None:
        super().__init__(services)
        self.figure = figure
        self._still = still
        self._catalog = services.catalog
        self._cycle_figure(0)

    def press(self, press: Press) -> None:
        if press.action == "confirm":
            self._still = not self._still
            self._cycle_figure(0)
        else:
            press_row(self.feedback, self._row(), press.action)
            super().press(press)

    def tick(self) -> None:
        self._turntable.tick()

    def scene(self, between: float) -> Frame:
        return self._turntable.frame(between)

    def draw(self, painter: Painter) -> None:
        tr = self.tr
        self.draw_title(painter, tr("main.gallery"))
        area = Rect(380, 88, 520, 56)
        painter.panel(area, ACCENT)
        draw_value(painter, self.feedback, self._row(), area, 24, ACCENT)
        painter.panel(HINT_RECT)
        about = tr.name(f"about_{self._kind()}", self.figure)
        painter.paragraph(HINT_RECT, about, 16, align="center")
        motion = "animate" if self._still else "still"
        self.draw_prompts(painter, [("right", "next"), ("confirm", motion), ("back", "back")])

    def _kind(self) -> str:
        listed = {"spell": list(self._catalog.spells), "weapon": list(self._catalog.weapons)}
        return next(
            (k for k, ids in listed.items() if self.figure in ids),
            section_of(self._catalog, self.figure),
        )

    def _row(self) -> Row:
        return Row("", value=self.tr.name(self._kind(), self.figure), adjust=self._cycle_figure)

    def _cycle_figure(self, step: int) -> None:
        self.figure = cycle(figure_ids(self._catalog), self.figure, step)
        style = style_of(self.services, [Participant(0), Participant(1, bot="beginner")])
        self._turntable = turntable_of(self._catalog, style, self.figure, self._still)
