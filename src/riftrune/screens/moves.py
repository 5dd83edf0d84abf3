"""The move list. In a match, the scoreboard stands above it."""

from functools import partial
from typing import Final

from riftrune.engine.input.menu import Press
from riftrune.engine.render.colors import fade
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.menu import ListCursor, Tabs, draw_scroll_marks
from riftrune.engine.widgets.painter import Hotspot, Painter
from riftrune.engine.widgets.theme import FAINT, MUTED
from riftrune.presentation import palette
from riftrune.presentation.hud import icons
from riftrune.profile.controls import SLOT_SHORTCUTS
from riftrune.screens import element_pages
from riftrune.screens.motion_guide import arrows_of
from riftrune.screens.screen import MARGIN, DrawStandings, ProfileServices, Screen
from riftrune.screens.screens_spec import HelpPage, screens_specs
from riftrune.sim import buttons
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.moves import Spell
from riftrune.sim.units import FPS, ONE

_MODES: Final = ("R", "L", "B")
_BASICS: Final = HelpPage(
    ("move", "attack", "heavy", "special", "dodge", "craft", "lock", "switch"), "moves.magic"
)
_FIGHT: Final = HelpPage(
    ("cancel", "counter", "interrupt", "burst", "push", "recover", "guard_edge", "clash"),
    "moves.strings",
)
_MOST_SHOWN: Final = 8  # of one mode
_STEPS: Final = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


class MovesScreen(Screen[ProfileServices]):
    def __init__(
        self, ui: ProfileServices, catalog: Catalog, draw_standings: DrawStandings | None = None
    ) -> None:
        super().__init__(ui)
        of_modes = {mode: spec.help_page for mode, spec in screens_specs() if spec.help_page}
        self._pages = {"basics": _BASICS, "fight": _FIGHT, **of_modes}
        self.entry_pages = {
            "charges": element_pages.charges_page(ui.feedback, ui.tr, catalog),
            "surfaces": element_pages.surfaces_page(ui.feedback, ui.tr, catalog),
            "reactions": element_pages.reactions_page(
                ui.feedback, ui.tr, catalog, ui.home.progress
            ),
        }
        self.tabs = Tabs(ui.feedback, ("spells", *self.entry_pages, *self._pages))
        self._draw_standings = draw_standings
        self._icons = icons.icons_of(catalog)
        self._columns = [catalog.spells_of_mode[mode] for mode in _MODES]
        self._catalog = catalog
        self._options = ui.options_of(ui.hub.seating.seat_of(self.device) or 0)
        self._cursor = 0, 0
        self._lists = [ListCursor(ui.feedback) for _ in _MODES]

    def press(self, press: Press) -> None:
        self.tabs.press(press.action)
        if press.action in ("back", "select", "start"):
            self.leave()
        elif page := self.entry_pages.get(self.tabs.name):
            page.press(press.action)
        elif press.action in _STEPS and self.tabs.name == "spells":
            across, down = _STEPS[press.action]
            column = (self._cursor[0] + across) % len(self._columns)
            self._point_at(column, (self._cursor[1] + down) % len(self._columns[column]))

    def draw(self, painter: Painter) -> None:
        tr = self.tr
        if not (self._draw_standings and self._draw_standings(painter, Rect(MARGIN, 16, 1160, 84))):
            self.draw_title(painter, tr("main.moves"))
        area = Rect(MARGIN, 106, 1160, 50)
        self.tabs.draw(painter, area, lambda tab: tr(f"moves.{tab}"), self.key)
        if self.tabs.name == "spells":
            for column in range(len(_MODES)):
                self._draw_mode(painter, column, Rect(MARGIN + column * 392, 170, 376, 384))
            self._draw_details(painter, self._columns[self._cursor[0]][self._cursor[1]])
        elif page := self.entry_pages.get(self.tabs.name):
            page.draw(painter, self._button)
        else:
            self._draw_basics(painter)
        self.draw_prompts(painter, [("back", "back")])

    def _point_at(self, column: int, line: int) -> None:
        if self._cursor != (column, line):
            self._cursor = column, line
            self.speaker.play("menu_move")

    def _button(self, name: str) -> str:
        if name in SLOT_SHORTCUTS:
            return self.hub.prompts.shortcut(SLOT_SHORTCUTS[name])
        return self.hub.prompts.button(self.device, buttons.BY_NAME[name])

    def _draw_mode(self, painter: Painter, column: int, rect: Rect) -> None:
        tr, spells, (left, top, width, height) = self.tr, self._columns[column], rect
        painter.panel(rect)
        how, area = tr(f"moves.mode.{_MODES[column]}"), Rect(left + 12, top + 6, width - 24, 68)
        painter.paragraph(area, how, 15, align="center", keys=self._button)
        painter.canvas.line(left + 14, top + 78, left + width - 14, top + 78, FAINT, 1)
        scrolled, shown = self._lists[column], min(len(spells), _MOST_SHOWN)
        if self._cursor[0] == column:
            scrolled.index = self._cursor[1]
        pitch, lines = (height - 90) / shown, scrolled.scroll(len(spells), shown)
        draw_scroll_marks(painter, Rect(left, top + 86, width, height - 95), lines, len(spells))
        for line in lines:
            spell = spells[line]
            area = Rect(left + 8, top + 84 + (line - lines.start) * pitch, width - 16, pitch)
            y, color = area.top + pitch / 2, self._icons[f"spell.{spell.id}"].color
            if self._cursor == (column, line):
                painter.canvas.rect(*area, fade(color, 0.13), color, 1, 3, corner=3)
            arrows = arrows_of(self._options, self._catalog, spell)
            icon = self._icons[f"spell.{spell.id}"]
            icons.draw(painter.canvas, left + 36, y, 30, icon)
            extent = icons.motion_width(arrows, 25)
            icons.motion(painter.canvas, left + width - 18 - extent, y, 25, arrows, color)
            painter.text(left + 62, y, tr.name("spell", spell.id), 17, room=width - 92 - extent)
            painter.hotspots.append(Hotspot(area, hover=partial(self._point_at, column, line)))

    def _draw_details(self, painter: Painter, spell: Spell) -> None:
        tr = self.tr
        hit_defs = (effect.hit_def for effect in spell.effects)
        damage = sum(hit.damage for hit in hit_defs if hit) // ONE
        facts = [tr("moves.damage", count=damage)] if damage else []
        facts.append(tr("moves.cooldown", seconds=tr.decimal(spell.cooldown_frames / FPS)))
        name, color = tr.name("spell", spell.id), self._icons[f"spell.{spell.id}"].color
        width = painter.text(MARGIN, 582, name, 20, color, 500, bold=True)
        painter.text(MARGIN + width + 24, 582, " · ".join(facts), 15, MUTED, 1130 - width)
        about = tr.name("about_spell", spell.id)
        painter.paragraph(Rect(MARGIN, 604, 1160, 56), about, 16, palette.TEXT_SECONDARY)

    def _draw_basics(self, painter: Painter) -> None:
        tr = self.tr
        painter.panel(Rect(MARGIN, 170, 1160, 384))
        for index, name in enumerate(self._pages[self.tabs.name].topics):
            column, line = divmod(index, 4)
            left, top = MARGIN + 28 + column * 570, 182 + line * 91
            painter.text(left, top + 18, tr(f"moves.basic.{name}.name"), 17, room=540, bold=True)
            how = tr(f"moves.basic.{name}.how")
            painter.paragraph(Rect(left, top + 36, 540, 44), how, 15, MUTED, keys=self._button)
        footer, area = tr(self._pages[self.tabs.name].footer), Rect(MARGIN, 564, 1160, 96)
        painter.paragraph(area, footer, 15, palette.TEXT_SECONDARY, keys=self._button)
