"""Each weapon, spell, enemy and boss on a turntable: what `riftrune viewer` opens."""

from riftrune.engine.input.menu import Press
from riftrune.engine.render.frame import Frame, Rect
from riftrune.engine.widgets.menu import Row, cycle, draw_value, press_row
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import ACCENT
from riftrune.presentation.creatures.rig import name_kind
from riftrune.screens.looks import style_of
from riftrune.screens.roster import Contender
from riftrune.screens.screen import HINT_PLACE, ProfileServices, Screen
from riftrune.screens.viewer.turntable import figure_ids, turntable_of


class GalleryScreen(Screen[ProfileServices]):
    def __init__(self, services: ProfileServices, figure: str, still: bool) -> None:
        super().__init__(services)
        self.figure = figure
        self._still = still
        self._catalog = services.catalog
        self._turn(0)

    def press(self, press: Press) -> None:
        if press.action == "confirm":
            self._still = not self._still
            self._turn(0)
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
        place = Rect(380, 88, 520, 56)
        painter.panel(place, ACCENT)
        draw_value(painter, self.feedback, self._row(), place, 24, ACCENT)
        painter.panel(HINT_PLACE)
        painter.paragraph(HINT_PLACE, tr.name("about", self.figure), 16, align="center")
        motion = "animate" if self._still else "still"
        self.draw_prompts(painter, [("right", "next"), ("confirm", motion), ("back", "back")])

    def _row(self) -> Row:
        listed = {"spell": list(self._catalog.spells), "weapon": list(self._catalog.weapons)}
        kind = next((k for k, ids in listed.items() if self.figure in ids), name_kind(self.figure))
        return Row("", value=self.tr.name(kind, self.figure), adjust=self._turn)

    def _turn(self, step: int) -> None:
        self.figure = cycle(figure_ids(self._catalog), self.figure, step)
        style = style_of(self.services, [Contender(0), Contender(1, bot="beginner")])
        self._turntable = turntable_of(self._catalog, style, self.figure, self._still)
