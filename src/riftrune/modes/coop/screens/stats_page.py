"""The armoury's page that lists a fighter's stats."""

from collections.abc import Callable, Sequence
from typing import Final

from riftrune.engine.input.menu import Action
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.menu import Menu
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.rows import Row
from riftrune.engine.widgets.theme import ACCENT, FAINT, MUTED
from riftrune.modes.coop.rules.loadout import Source
from riftrune.modes.coop.screens.page import Page
from riftrune.modes.coop.screens.stat_text import Entry, entries_of
from riftrune.modes.coop.view.hud.facts import Fact
from riftrune.presentation import palette
from riftrune.presentation.hud import badges
from riftrune.screens.services import Services

_LIST_WIDTH: Final = 640


class StatsPage(Page):
    def __init__(
        self, services: Services, sources: Callable[[], Sequence[Source]], weapon: str
    ) -> None:
        super().__init__(services)
        self.menu = Menu(services.speaker, self._rows)
        self._sources = sources
        self._weapon = weapon
        self._known: tuple[Sequence[Source], list[Entry]] = (), []

    @property
    def entries(self) -> list[Entry]:
        if (sources := self._sources()) != self._known[0]:
            self._known = sources, entries_of(self.tr, self.catalog, sources, self._weapon)
        return self._known[1]

    def press(self, action: Action) -> None:
        if action in ("up", "down"):
            self.menu.press(action)

    def hint(self) -> str:
        tr = self.tr
        weapon = tr("armoury.hint.weapon", weapon=tr.name("weapon", self._weapon))
        return f"{weapon} " * bool(self._weapon) + tr("armoury.hint.stats")

    def draw(self, painter: Painter, rect: Rect) -> None:
        left, top, width, height = rect
        painter.panel(Rect(left, top, _LIST_WIDTH, height))
        self.menu.draw(painter, Rect(left + 14, top + 18, _LIST_WIDTH - 28, height - 36), 17)
        details = Rect(left + _LIST_WIDTH + 12, top, width - _LIST_WIDTH - 12, height)
        self._draw_entry(painter, details, self.entries[self.menu.index])

    def _rows(self) -> list[Row]:
        return [Row(each.name, value="⚠ " * each.is_over_cap + each.value) for each in self.entries]

    def _draw_entry(self, painter: Painter, rect: Rect, entry: Entry) -> None:
        tr, (left, top, width, height) = self.tr, rect
        painter.panel(rect, ACCENT, lit=True)
        badges.medallion(painter.canvas, left + 54, top + 52, 68, entry.stat)
        painter.text(left + 104, top + 32, entry.name, 17, palette.TEXT_SECONDARY, width - 124)
        painter.canvas.text(left + 104, top + 70, entry.value, 32, ACCENT, bold=True, glow=3)
        painter.canvas.line(left + 14, top + 102, left + width - 14, top + 102, FAINT, 1)
        facts = [Fact(tr("stats.base"), entry.base)] * bool(entry.base) + entry.parts
        foot = top + height - 64
        if not facts:
            place = Rect(left + 20, top + 110, width - 40, 60)
            painter.paragraph(place, tr("stats.unchanged"), 15, MUTED)
        pitch = min(22 + 12 * painter.scale, (foot - top - 114) / max(1, len(facts)))
        for line, (label, value) in enumerate(facts):
            y, size = top + 110 + (line + 0.5) * pitch, min(16, pitch * 0.7 / painter.scale)
            painter.text(left + 20, y, label, size, palette.TEXT_SECONDARY, width * 0.56)
            painter.text(
                left + width - 20, y, value, size, room=width * 0.33, align="right", bold=True
            )
        if entry.cap:
            painter.canvas.line(left + 14, foot, left + width - 14, foot, FAINT, 1)
            ink = palette.HP_MEDIUM if entry.is_over_cap else MUTED
            painter.paragraph(Rect(left + 20, foot + 4, width - 40, 56), entry.cap, 15, ink)
