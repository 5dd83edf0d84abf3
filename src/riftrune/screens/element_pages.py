"""The move list's pages of charges, surfaces and reactions, made from the catalog."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from math import ceil
from typing import Final, NamedTuple

from riftrune.engine.input.menu import Action
from riftrune.engine.render.colors import fade
from riftrune.engine.render.frame import Rect
from riftrune.engine.text.translator import Translator
from riftrune.engine.widgets.menu import Feedback, ListCursor, draw_scroll_marks
from riftrune.engine.widgets.painter import Hotspot, Painter
from riftrune.engine.widgets.theme import FAINT, MUTED
from riftrune.presentation import palette
from riftrune.presentation.hud import icons
from riftrune.presentation.hud.icon_library import Icon
from riftrune.profile.career.experience import reaction_counter
from riftrune.profile.progress import Progress
from riftrune.screens.screen import MARGIN
from riftrune.sim import buttons
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.elements import Reaction, Surface
from riftrune.sim.definitions.moves import ELEMENT_BY_DIRECTION
from riftrune.sim.units import FPS

_PANEL: Final = Rect(MARGIN, 170, 1160, 384)
_INTRO_HEIGHT: Final = 58
_COLUMNS: Final = 3
_MOST_ROWS: Final = 7
_ROOMY: Final = 70  # a cell this high holds its description too
_SIGN: Final = 25.0
_MOST_ALTERNATIVES: Final = 2  # of one ingredient, as icons
_MOST_SOURCES: Final = 6
_HEAVY_ICON: Final = "plain_weapon"


class Entry(NamedTuple):
    name: str
    icon: Icon
    about: str
    facts: str
    more: str = ""  # said with its description, beneath the page
    direction: int = 0  # that selects it
    ingredients: tuple[Sequence[Icon], ...] = ()  # each with its alternatives
    is_found: bool = True
    sign: str = "+"  # between the ingredients


class EntryPage:
    """A grid of entries that scrolls, with the details of the selected one beneath it."""

    def __init__(self, feedback: Feedback, intro: str, entries: Sequence[Entry]) -> None:
        self._intro, self.entries = intro, entries
        self._cursor, self._rows = ListCursor(feedback), ListCursor(feedback)

    def press(self, action: Action) -> None:
        index, count = self._cursor.index, len(self.entries)
        if count and action in ("left", "right"):
            self._cursor.step(action == "right", count)
        elif count and action in ("up", "down"):
            column = range(index % _COLUMNS, count, _COLUMNS)
            row = index // _COLUMNS + (1 if action == "down" else -1)
            self._cursor.focus(column[row % len(column)])

    def draw(self, painter: Painter, keys: Callable[[str], str]) -> None:
        left, top, width, height = _PANEL
        painter.panel(_PANEL)
        intro = Rect(left + 20, top + 3, width - 40, _INTRO_HEIGHT - 6)
        painter.paragraph(intro, self._intro, 15, align="center", keys=keys)
        top, height = top + _INTRO_HEIGHT, height - _INTRO_HEIGHT
        painter.canvas.line(left + 14, top, left + width - 14, top, FAINT, 1)
        if not self.entries:
            return
        count = ceil(len(self.entries) / _COLUMNS)
        self._rows.index = self._cursor.index // _COLUMNS
        rows = self._rows.scroll(count, min(count, _MOST_ROWS))
        grid = Rect(left + 10, top + 7, width - 20, height - 14)
        draw_scroll_marks(painter, grid, rows, count)
        size = grid.width / _COLUMNS, grid.height / len(rows)
        for index in range(rows.start * _COLUMNS, min(len(self.entries), rows.stop * _COLUMNS)):
            row, column = divmod(index, _COLUMNS)
            cell = Rect(
                grid.left + column * size[0], grid.top + (row - rows.start) * size[1], *size
            )
            if index == self._cursor.index:
                color = self.entries[index].icon.color
                painter.canvas.rect(*cell, fade(color, 0.13), color, 1, 3, corner=3)
            _draw_entry(painter, cell, self.entries[index])
            painter.hotspots.append(Hotspot(cell, hover=partial(self._cursor.focus, index)))
        _draw_details(painter, self.entries[self._cursor.index])


def _draw_entry(painter: Painter, cell: Rect, entry: Entry) -> None:
    canvas, is_roomy = painter.canvas, cell.height >= _ROOMY and not entry.ingredients
    x, y = cell.left + 12, cell.top + cell.height / 2
    for number, alternatives in enumerate(entry.ingredients):
        shown, room = alternatives[:_MOST_ALTERNATIVES], _SIGN * _MOST_ALTERNATIVES
        for index, icon in enumerate(shown):
            icons.draw(canvas, x + room / 2 + (index - (len(shown) - 1) / 2) * _SIGN, y, 22, icon)
        if number + 1 < len(entry.ingredients):
            canvas.text(x + room + 9, y, entry.sign, 16, MUTED, "center")
        else:
            icons.arrow(canvas, x + room + 9, y, 14, buttons.RIGHT, MUTED)
        x += room + 20
    if entry.direction:
        icons.arrow(canvas, x + 12, y, 24, entry.direction, entry.icon.color)
        x += 30
    size = min(56.0, cell.height - 8) if is_roomy else 36.0
    if entry.is_found:
        icons.medallion(canvas, x + size / 2, y, size, entry.icon)
    else:
        canvas.ring(x + size / 2, y, size * 0.42, MUTED, 1.2, dashes=10)
        canvas.text(x + size / 2, y, "?", 18, MUTED, "center", bold=True)
    x += size + 10
    room, color = cell.right - x - 10, palette.TEXT if entry.is_found else MUTED
    if not is_roomy:
        painter.text(x, y, entry.name, 17, color, room)
        return
    height = min(cell.height - 8, 84)
    painter.text(x, y - height / 2 + 13, entry.name, 17, color, room, bold=True)
    painter.paragraph(Rect(x, y - height / 2 + 27, room, height - 27), entry.about, 14, MUTED)


def _draw_details(painter: Painter, entry: Entry) -> None:
    width = painter.text(MARGIN, 582, entry.name, 20, entry.icon.color, 400, bold=True)
    painter.text(MARGIN + width + 24, 582, entry.facts, 15, MUTED, 1130 - width)
    about = f"{entry.about} {entry.more}".strip()
    painter.paragraph(Rect(MARGIN, 604, 1160, 56), about, 16, palette.TEXT_SECONDARY)


def charges_page(feedback: Feedback, tr: Translator, catalog: Catalog) -> EntryPage:
    directions = {element: direction for direction, element in ELEMENT_BY_DIRECTION.items()}
    entries = []
    for name, element in catalog.elements.items():
        reactions = (tr.name("reaction", one.id) for one in catalog.reactions if name in one.by)
        entries.append(
            Entry(
                tr.name("element", name),
                icons.icons_of(catalog)[name],
                tr.name("about_element", name),
                tr("moves.charge.cost", cost=element.cost),
                _listed(tr, "moves.charge.sets_off", reactions),
                next(way for known, way in directions.items() if known == name),
            )
        )
    return EntryPage(feedback, tr("moves.charge.intro"), entries)


def surfaces_page(feedback: Feedback, tr: Translator, catalog: Catalog) -> EntryPage:
    entries = [
        Entry(
            tr.name("surface", surface.id),
            icons.icons_of(catalog)[f"surface.{surface.id}"],
            tr.name("about_surface", surface.id),
            tr("moves.surface.lasts", seconds=tr.decimal(surface.frames / FPS)),
            _listed(tr, "moves.surface.sources", _sources_of(tr, catalog, surface)),
        )
        for surface in catalog.surfaces
    ]
    return EntryPage(feedback, tr("moves.surface.intro"), entries)


def _sources_of(tr: Translator, catalog: Catalog, surface: Surface) -> list[str]:
    """The charges, reactions and other surfaces that leave it."""
    laid = {surface.id, *(one.id for one in catalog.surfaces if one.over_holes == surface.id)}
    charges = (name for name, element in catalog.elements.items() if element.surface in laid)
    return [
        *(tr("moves.surface.charge", element=tr.name("element", name)) for name in charges),
        *(tr.name("reaction", one.id) for one in catalog.reactions if one.leaves == surface.id),
        *(tr.name("surface", one.id) for one in catalog.surfaces if one.then == surface.id),
    ]


def reactions_page(
    feedback: Feedback, tr: Translator, catalog: Catalog, progress: Progress
) -> EntryPage:
    entries = [
        _reaction_entry(tr, catalog, reaction, progress.count(reaction_counter(reaction.id)))
        for reaction in catalog.reactions
    ]
    found = sum(entry.is_found for entry in entries)
    return EntryPage(feedback, tr("moves.reaction.intro", found=found, all=len(entries)), entries)


def _reaction_entry(tr: Translator, catalog: Catalog, reaction: Reaction, times: int) -> Entry:
    library = icons.icons_of(catalog)
    kind, subjects = next(
        (kind, names)
        for kind, names in (
            ("surface", reaction.surfaces),
            ("status", reaction.statuses),
            ("element", reaction.shots),
        )
        if names
    )
    causes = (
        tr("moves.basic.heavy.name") if name == "heavy" else tr.name("element", name)
        for name in reaction.by
    )
    recipe = tr(
        f"moves.reaction.on_{kind}",
        cause=_joined(causes, " / "),
        subject=_joined((tr.name(kind, name) for name in subjects), " / "),
    )
    return Entry(
        tr.name("reaction", reaction.id),
        library[f"reaction.{reaction.id}"],
        tr.name("about_reaction", reaction.id),
        tr("moves.reaction.caused", count=times) if times else tr("moves.reaction.not_caused"),
        recipe,
        ingredients=(
            [library[_HEAVY_ICON if name == "heavy" else name] for name in reaction.by],
            [library[name if kind == "element" else f"{kind}.{name}"] for name in subjects],
        ),
        is_found=times > 0,
        sign="×" if reaction.shots else "+",
    )


def _joined(names: Iterable[str], separator: str) -> str:
    """A mod's list may be too long for the page, so it is cut."""
    distinct = list(dict.fromkeys(names))
    return separator.join([*distinct[:_MOST_SOURCES], *["…"] * (len(distinct) > _MOST_SOURCES)])


def _listed(tr: Translator, key: str, names: Iterable[str]) -> str:
    joined = _joined(names, ", ")
    return tr(key, names=joined) if joined else ""
