"""The Mods screen: lists the installed mods, shows all that each has, switches and exports them."""

from collections.abc import Iterator
from functools import partial
from math import pi
from typing import Final, NamedTuple

from riftrune.engine.errors import BadInputError
from riftrune.engine.input.menu import Action, Press
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import CLEAR, Color
from riftrune.engine.render.font import text_width
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.menu import Menu, Row
from riftrune.engine.widgets.painter import LINE_SPACING, Painter, wrapped
from riftrune.engine.widgets.theme import ACCENT, FAINT, MUTED
from riftrune.presentation import palette
from riftrune.presentation.hud import icons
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
    "section": palette.TEXT_SECONDARY,
}

# In multiples of the text's size.
_ICON: Final = 1.3
_ICON_ROOM: Final = 1.65
_GAP: Final = 1.1
_THINGS_SPACING: Final = 1.75


class _Piece(NamedTuple):
    indent: float
    text: str
    kind: mod_report.Kind
    icon: icons.Icon | None = None


class _Line(NamedTuple):
    height: float
    pieces: list[_Piece]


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
        self._pages: list[list[_Line]] = []
        self._pages_for: object = None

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
                value=self.tr(_state_of(mod, has_faults)),
                adjust=partial(self._switch, mod),
                dimmed=not mod.is_on or bool(mod.fault),
                value_icon=_draw_warning if has_faults else None,
            )
            for mod in self._mods.installed
            for has_faults in [mod_report.has_faults(self._mods, mod)]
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
        if (shows := (mod, self._mods.modded, self.tr, size)) != self._pages_for:
            self._pages, self._pages_for, self._page = _paged(self._wrap(mod, size)), shows, 0
        pages, top = len(self._pages), _BODY.top
        self._page %= pages
        for height, pieces in self._pages[self._page]:
            y, top = top + height / 2, top + height
            for indent, text, kind, icon in pieces:
                x = _BODY.left + indent
                if icon:
                    icons.draw(painter.canvas, x + size * _ICON / 2, y, size * _ICON, icon)
                    x += size * _ICON_ROOM
                painter.text(x, y, text, _SIZE, _COLORS[kind], _BODY.right - x)
        if pages > 1:
            y, count = _DETAILS.top + _DETAILS.height - 18, f"{self._page + 1}/{pages}"
            painter.text(_BODY.right, y, count, 13, MUTED, align="right")
        return pages

    def _wrap(self, mod: InstalledMod, size: float) -> Iterator[_Line]:
        for text, kind, things in mod_report.paragraphs(self.tr, self._mods, mod):
            if not things:
                for line in wrapped(text, size, _BODY.width):
                    yield _Line(size * LINE_SPACING, [_Piece(0, line, kind)])
                continue
            pieces, indent = [_Piece(0, text, kind)], text_width(text, size) + size * _GAP
            for name, address in things:
                icon = self._icon_at(address)
                width = text_width(name, size) + size * _ICON_ROOM * bool(icon)
                if indent + width > _BODY.width:
                    yield _Line(size * _THINGS_SPACING, pieces)
                    pieces, indent = [], size * _GAP
                pieces.append(_Piece(indent, name, "text", icon))
                indent += width + size * _GAP
            yield _Line(size * _THINGS_SPACING, pieces)

    def _icon_at(self, address: str) -> icons.Icon | None:
        """None for an entry without one, or one that only a mod that is off has."""
        catalog = self._mods.catalog
        section, _, name = address.partition(".")
        is_spell = section == "spell" and name in catalog.spells  # its element stands in
        has_icon = is_spell or address in catalog.assets["icon"]
        return icons.icons_of(catalog)[address] if has_icon else None


def _paged(lines: Iterator[_Line]) -> list[list[_Line]]:
    pages: list[list[_Line]] = [[]]
    room = _BODY.height
    for line in lines:
        if line.height > room:
            pages.append([])
            room = _BODY.height
        pages[-1].append(line)
        room -= line.height
    return pages


def _draw_warning(canvas: Canvas, x: float, y: float, size: float) -> None:
    """An exclamation mark in a triangle."""
    color, unit = palette.HP_MEDIUM, size / 30
    canvas.polygon(x, y + 3 * unit, 15 * unit, 3, CLEAR, color, 1.8, 0, -pi / 2)
    canvas.line(x, y - 3 * unit, x, y + 2.5 * unit, color, 2)
    canvas.disc(x, y + 6.5 * unit, 1.3, color)


def _state_of(mod: InstalledMod, has_faults: bool) -> str:
    if not mod.is_on:
        return "value.off"
    if mod.fault:
        return "mods.broken"
    return "mods.faulty" if has_faults else "value.on"
