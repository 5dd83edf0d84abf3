"""The Mods screen: lists the installed mods with their content and faults, and switches them."""

from functools import partial
from typing import Final

from riftrune.content.mod_contents import contents_of
from riftrune.engine.input.menu import Press
from riftrune.engine.render.frame import Rect
from riftrune.engine.text.translator import readable
from riftrune.engine.widgets.menu import Menu, Row
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import ACCENT, FAINT, MUTED
from riftrune.presentation import palette
from riftrune.presentation.text.notices import describe_mod_notice
from riftrune.profile.mods import InstalledMod
from riftrune.screens.screen import HINT_RECT, MARGIN, ProfileServices, Screen
from riftrune.sim.units import FPS

_LIST: Final = Rect(MARGIN, 96, 620, 498)
_DETAILS: Final = Rect(MARGIN + 636, 96, 524, 498)
_LISTED_SECTIONS: Final = ("spell", "weapon", "arena", "enemy", "card")
_MOST_NAMES: Final = 4
_MOST_NOTICES: Final = 2
_LONGEST_NAME: Final = 40


class ModsScreen(Screen[ProfileServices]):
    def __init__(self, services: ProfileServices) -> None:
        super().__init__(services)
        self.menu = Menu(services.feedback, self._rows)
        self._mods = services.home.mods
        self._mods.refresh()

    def press(self, press: Press) -> None:
        if self._mods.installed:
            self.menu.press(press.action)
        super().press(press)

    def tick(self) -> None:
        if self.age % FPS == 0:
            self._mods.refresh()

    def draw(self, painter: Painter) -> None:
        tr, mods = self.tr, self._mods.installed
        self.draw_title(painter, tr("main.mods"))
        where = tr("mods.where", folder=self._mods.folder)
        painter.paragraph(HINT_RECT, where, 15, palette.TEXT_SECONDARY)
        if not mods:
            painter.panel(_LIST._replace(width=1160))
            painter.text(640, 280, tr("mods.none"), 26, ACCENT, 1000, "center", True)
            painter.paragraph(Rect(240, 316, 800, 130), tr("mods.what"), 17, align="center")
            self.draw_prompts(painter, [("back", "back")])
            return
        painter.panel(_LIST)
        self.menu.draw(painter, Rect(_LIST.left + 14, _LIST.top + 18, _LIST.width - 28, 462))
        self._draw_details(painter, mods[self.menu.index])
        self.draw_prompts(painter, [("confirm", "switch_mod"), ("back", "back")])

    def _rows(self) -> list[Row]:
        return [
            Row(
                self._name_of(mod),
                value=self.tr(_state_of(mod)),
                adjust=partial(self._switch, mod),
                dimmed=not mod.is_on or bool(mod.fault),
            )
            for mod in self._mods.installed
        ]

    def _switch(self, mod: InstalledMod, _step: int) -> None:
        self._mods.switch(mod.folder, not mod.is_on)
        self.services.save_soon()

    def _name_of(self, mod: InstalledMod) -> str:
        plain = readable(mod.folder.removesuffix(".toml"))[:_LONGEST_NAME]
        return self.tr.pick(mod.manifest.name) or plain

    def _draw_details(self, painter: Painter, mod: InstalledMod) -> None:
        tr, color = self.tr, palette.HP_MEDIUM if mod.fault else ACCENT
        left, top, width = _DETAILS.left + 22, _DETAILS.top, _DETAILS.width - 44
        painter.panel(_DETAILS, color, lit=mod.is_on)
        painter.text(left, top + 38, self._name_of(mod), 24, color, width, bold=True)
        painter.text(left, top + 74, f"mods/{mod.folder[:_LONGEST_NAME]}", 14, MUTED, width)
        about = tr.pick(mod.manifest.description)
        painter.paragraph(Rect(left, top + 94, width, 116), about, 16, palette.TEXT_SECONDARY)
        painter.canvas.line(left, top + 220, left + width, top + 220, FAINT, 1)
        if mod.fault:
            painter.text(left, top + 250, tr("mods.skipped"), 17, color, width, bold=True)
            height = min(206, (40 + 0.55 * len(mod.fault)) * painter.scale**2)
            painter.paragraph(Rect(left, top + 274, width, height), mod.fault, 16)
            return
        notices = [each for each in self._mods.notices if each.folder == mod.folder]
        if notices:
            texts = [describe_mod_notice(tr, each) for each in notices[:_MOST_NOTICES]]
            texts += [f"+{len(notices) - len(texts)}"] * (len(notices) > len(texts))
            area = Rect(left, top + 366, width, 122)
            painter.paragraph(area, " ".join(texts), 15, palette.HP_MEDIUM)
        entries = contents_of(mod.mod).added if mod.mod else {}
        sections = [section for section in _LISTED_SECTIONS if entries.get(section)]
        pitch = min(52, (130 if notices else 260) / max(1, len(sections)))
        for line, section in enumerate(sections):
            y, ids = top + 228 + (line + 0.5) * pitch, entries[section]
            names = [tr.name(section, name)[:_LONGEST_NAME] for name in ids[:_MOST_NAMES]]
            names += [f"+{len(ids) - len(names)}"] * (len(ids) > len(names))
            painter.text(left, y, tr(f"mods.section.{section}"), 15, MUTED, 120)
            area = Rect(left + 132, y - pitch / 2 + 2, width - 132, pitch - 4)
            painter.paragraph(area, ", ".join(names), 17)


def _state_of(mod: InstalledMod) -> str:
    if not mod.is_on:
        return "value.off"
    return "mods.broken" if mod.fault else "value.on"
