"""The Mods screen: lists the installed mods, shows all that each has, switches and exports them."""

from collections.abc import Iterator
from functools import partial
from math import ceil
from typing import Final

from riftrune.engine.errors import BadInputError
from riftrune.engine.input.menu import Action, Press
from riftrune.engine.render.colors import Color
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.menu import Menu, Row
from riftrune.engine.widgets.painter import LINE_SPACING, Painter, wrapped
from riftrune.engine.widgets.theme import ACCENT, FAINT, MUTED
from riftrune.presentation import palette
from riftrune.presentation.text import mod_report
from riftrune.presentation.text.faults import describe_fault
from riftrune.profile.mods import InstalledMod
from riftrune.screens.screen import HINT_RECT, MARGIN, ProfileServices, Screen
from riftrune.sim.units import FPS

_LIST: Final = Rect(MARGIN, 96, 560, 498)
_DETAILS: Final = Rect(MARGIN + 576, 96, 584, 498)
_BODY: Final = Rect(_DETAILS.left + 22, _DETAILS.top + 100, _DETAILS.width - 44, 366)
_SIZE: Final = 15
_COLORS: Final[dict[mod_report.Kind, Color]] = {
    "about": palette.TEXT_SECONDARY,
    "warning": palette.HP_MEDIUM,
    "heading": ACCENT,
    "text": palette.TEXT,
}

_Line = tuple[str, mod_report.Kind]


class ModsScreen(Screen[ProfileServices]):
    def __init__(self, services: ProfileServices, selected: str = "") -> None:
        """The cursor starts on the mod whose folder or zip is named `selected`."""
        super().__init__(services)
        self.menu = Menu(services.feedback, self._rows)
        self._mods = services.home.mods
        self._mods.refresh()
        folders = [mod.folder for mod in self._mods.installed]
        self.menu.index = folders.index(selected) if selected in folders else 0
        self._page = 0
        self._lines: list[_Line] = []
        self._lines_for: object = None

    def press(self, press: Press) -> None:
        if self._mods.installed:
            self.menu.press(press.action)
            if press.action == "x":
                self._export()
            elif press.action in ("tab_left", "tab_right"):
                self._page += 1 if press.action == "tab_right" else -1
                self.feedback("move")
        super().press(press)

    def tick(self) -> None:
        if self.age % FPS == 0:
            self._mods.refresh()

    def draw(self, painter: Painter) -> None:
        tr = self.tr
        self.draw_title(painter, tr("main.mods"))
        where = tr("mods.where", folder=self._mods.folder)
        painter.paragraph(HINT_RECT, where, 15, palette.TEXT_SECONDARY)
        if not self._mods.installed:
            painter.panel(_LIST._replace(width=1160))
            painter.text(640, 280, tr("mods.none"), 26, ACCENT, 1000, "center", True)
            painter.paragraph(Rect(240, 316, 800, 130), tr("mods.what"), 17, align="center")
            self.draw_prompts(painter, [("back", "back")])
            return
        painter.panel(_LIST)
        self.menu.draw(painter, Rect(_LIST.left + 14, _LIST.top + 18, _LIST.width - 28, 462))
        self._draw_heading(painter, self._selected)
        pages = self._draw_page(painter, self._selected)
        more: list[tuple[Action, str]] = [("tab_right", "more")] if pages > 1 else []
        prompts: list[tuple[Action, str]] = [("confirm", "switch_mod"), ("x", "export"), *more]
        self.draw_prompts(painter, [*prompts, ("back", "back")])

    @property
    def _selected(self) -> InstalledMod:
        return self._mods.installed[min(self.menu.index, len(self._mods.installed) - 1)]

    def _rows(self) -> list[Row]:
        return [
            Row(
                mod_report.name_of(self.tr, mod),
                value=self.tr(_state_of(mod)),
                adjust=partial(self._switch, mod),
                dimmed=not mod.is_on or bool(mod.fault),
            )
            for mod in self._mods.installed
        ]

    def _switch(self, mod: InstalledMod, _step: int) -> None:
        self._mods.switch(mod.folder, not mod.is_on)
        self.services.save_soon()

    def _export(self) -> None:
        try:
            path = self._mods.export(self._selected)
        except BadInputError as error:
            self.feedback("deny")
            self.services.warn(
                "notice.mod_not_exported", detail=describe_fault(self.tr, str(error))
            )
        else:
            self.feedback("confirm")
            self.services.toasts.show(self.tr("mods.exported"), str(path), ACCENT)

    def _draw_heading(self, painter: Painter, mod: InstalledMod) -> None:
        color = palette.HP_MEDIUM if mod.fault else ACCENT
        left, top, width = _BODY.left, _DETAILS.top, _BODY.width
        painter.panel(_DETAILS, color, lit=mod.is_on)
        painter.text(left, top + 34, mod_report.name_of(self.tr, mod), 24, color, width, bold=True)
        painter.text(left, top + 68, f"mods/{mod.folder[:60]}", 14, MUTED, width)
        painter.canvas.line(left, top + 90, left + width, top + 90, FAINT, 1)

    def _draw_page(self, painter: Painter, mod: InstalledMod) -> int:
        """Returns how many pages there are."""
        size = _SIZE * painter.scale
        if (shows := (mod, self._mods.modded, self.tr, size)) != self._lines_for:
            self._lines, self._lines_for, self._page = list(self._wrap(mod, size)), shows, 0
        pitch = size * LINE_SPACING
        most = int(_BODY.height / pitch)
        pages = max(1, ceil(len(self._lines) / most))
        self._page %= pages
        for number, (text, kind) in enumerate(self._lines[self._page * most :][:most]):
            y = _BODY.top + (number + 0.5) * pitch
            painter.text(_BODY.left, y, text, _SIZE, _COLORS[kind], _BODY.width)
        if pages > 1:
            y, count = _DETAILS.top + _DETAILS.height - 18, f"{self._page + 1}/{pages}"
            painter.text(_BODY.right, y, count, 13, MUTED, align="right")
        return pages

    def _wrap(self, mod: InstalledMod, size: float) -> Iterator[_Line]:
        for text, kind in mod_report.paragraphs(self.tr, self._mods, mod):
            yield from ((line, kind) for line in wrapped(text, size, _BODY.width))


def _state_of(mod: InstalledMod) -> str:
    if not mod.is_on:
        return "value.off"
    return "mods.broken" if mod.fault else "value.on"
