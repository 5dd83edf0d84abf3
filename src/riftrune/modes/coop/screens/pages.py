"""What the loadout screen's pages are made of: a grid of items with the selected one's details."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Final, NamedTuple

from riftrune.engine.input.menu import Action
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import Color, additive, fade
from riftrune.engine.render.frame import Rect
from riftrune.engine.text.translator import Translator
from riftrune.engine.widgets.menu import Feedback, ListCursor, draw_scroll_marks
from riftrune.engine.widgets.painter import Hotspot, Painter
from riftrune.engine.widgets.theme import FAINT, MUTED
from riftrune.modes.coop.rules.definitions import CARDS, Card
from riftrune.modes.coop.rules.loadout import Loadout, Source
from riftrune.modes.coop.view.skill_text import StatLine, modifier_lines
from riftrune.presentation import palette
from riftrune.presentation.hud import icons
from riftrune.presentation.hud.icons import Icon, icons_of
from riftrune.screens.screen import ProfileServices
from riftrune.sim.combat.stats import StatSheet
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.units import FPS

_GAP: Final = 8
_DETAILS_WIDTH: Final = 350
_LOWEST_TILE: Final = 84
_LINES_WHEN_SCROLLING: Final = 3
_MOST_PIPS: Final = 5
_MOST_FACTS: Final = 5


class GridItem(NamedTuple):
    id: str
    icon: Icon
    name: str
    caption: str = ""
    about: str = ""
    facts: Sequence[StatLine] = ()
    status: str = ""  # at the bottom of its details
    is_lit: bool = False  # equipped, or within reach
    is_dim: bool = False
    pips: tuple[int, int] = (0, 0)  # levels that it has, and can have
    share: float | None = None  # of the way to earning it


Sources = Sequence[Source]
Items = Callable[[], Sequence[GridItem]]
Picture = Callable[[Canvas, float, float, float, GridItem], None]


def medallion(canvas: Canvas, x: float, y: float, size: float, item: GridItem) -> None:
    dim = fade(MUTED, 0.6) if item.is_dim else None
    icons.medallion(canvas, x, y, size, item.icon, dim)


class ItemGrid(ListCursor):
    def __init__(
        self,
        feedback: Feedback,
        columns: int,
        items: Items,
        click: Callable[[], object],
        picture: Picture,
    ) -> None:
        super().__init__(feedback)
        self.items = items
        self._columns = columns
        self._lines = ListCursor(feedback)
        self._click = click
        self._picture = picture

    @property
    def item(self) -> GridItem:
        items = self.items()
        return items[min(self.index, len(items) - 1)]

    def press(self, action: Action) -> None:
        count = len(self.items())
        if action in ("left", "right"):
            self.step(action == "right", count)
        elif action in ("up", "down"):
            column = range(self.index % self._columns, count, self._columns)
            line = self.index // self._columns + (1 if action == "down" else -1)
            self.focus(column[line % len(column)] if column else 0)

    def draw(self, painter: Painter, rect: Rect) -> None:
        items, columns = self.items(), self._columns
        lines = -(-len(items) // columns)
        most = lines if rect.height / lines >= _LOWEST_TILE else _LINES_WHEN_SCROLLING
        width, height = (rect.width - _DETAILS_WIDTH - 4) / columns, (rect.height + _GAP) / most
        height = min(height, width * 1.75)
        self._lines.index = min(self.index // columns, lines - 1)
        shown = self._lines.scroll(lines, most)
        draw_scroll_marks(painter, rect._replace(width=width * columns), shown, lines)
        for index in range(shown.start * columns, min(len(items), shown.stop * columns)):
            item, (line, column) = items[index], divmod(index, columns)
            left, top = rect.left + column * width, rect.top + (line - shown.start) * height
            area = Rect(left, top, width - _GAP, height - _GAP)
            self._draw_tile(painter, area, item, index == self.index)
            painter.hotspots.append(Hotspot(area, self._click, partial(self.focus, index)))
        details = rect._replace(left=rect.left + rect.width - _DETAILS_WIDTH, width=_DETAILS_WIDTH)
        self._draw_details(painter, details, items[min(self.index, len(items) - 1)])

    def _draw_tile(self, painter: Painter, rect: Rect, item: GridItem, is_focused: bool) -> None:
        left, top, width, height = rect
        x, room, color = left + width / 2, width - 12, _color_of(item)
        is_framed = item.is_lit and not item.pips[1]
        painter.panel(rect, palette.COMBO_ACTIVE if is_framed else FAINT, is_framed)
        if is_focused:
            painter.canvas.rect(*rect, fade(color, 0.14), palette.TEXT, 2, 7, corner=3)
        text = min(height * 0.19, 40)
        size = min(width * 0.7, height - 2 * text - 20)
        middle = top + (height - 2 * text) / 2
        self._picture(painter.canvas, x, middle, size, item)
        y = top + height - 1.6 * text
        ink = MUTED if item.is_dim else palette.TEXT
        name_size = min(text * 0.72 / painter.scale, 12 + width / 50)
        painter.text(x, y, item.name, name_size, ink, room, "center", bold=is_focused)
        y = top + height - 0.62 * text
        if item.share is not None:
            painter.bar(left + 16, y, width - 32, item.share, MUTED)
        has, most = item.pips
        shown = most * (most <= _MOST_PIPS)
        start = left + 18 if item.caption else x - 7 * (shown - 1)
        for pip in range(shown):
            painter.canvas.polygon(start + 14 * pip, y, 5.5, 4, color if pip < has else FAINT)
        ink, size = palette.COMBO_ACTIVE if item.is_lit else MUTED, name_size * 0.88
        if shown:
            painter.text(left + width - 12, y, item.caption, size, ink, room - 90, "right")
        else:
            painter.text(x, y, item.caption, size, ink, room, "center")

    def _draw_details(self, painter: Painter, rect: Rect, item: GridItem) -> None:
        left, top, width, height = rect
        x, room, color = left + width / 2, width - 36, _color_of(item)
        painter.panel(rect, color, lit=True)
        painter.canvas.glow(x, top + 70, 70, additive(color, 0.25), 1.8)
        self._picture(painter.canvas, x, top + 68, 100, item)
        painter.text(x, top + 146, item.name, 21, room=room, align="center", bold=True)
        facts, bottom = item.facts[:_MOST_FACTS], top + height - 66
        pitch = min(20 + 10 * painter.scale, 28 if len(facts) > 3 else 40)
        spare = bottom - top - 176 - pitch * len(facts)
        about_height = min(spare, 80 * painter.scale) if item.about else 10
        about = Rect(left + 18, top + 170, room, about_height)
        if item.about:
            painter.paragraph(about, item.about, 15, palette.TEXT_SECONDARY, "center")
        for line, (label, value) in enumerate(facts):
            y = about.top + about.height + (line + 0.5) * pitch
            size = painter.fitted(f"{label}  {value}", 15, room - 8)
            painter.canvas.box(x, y, room, pitch - 4, fade(color, 0.08), corner=2)
            painter.canvas.text(left + 22, y, label, size, palette.TEXT_SECONDARY)
            painter.canvas.text(left + width - 22, y, value, size, palette.TEXT, "right", bold=True)
        if item.status:
            painter.canvas.line(left + 14, bottom, left + width - 14, bottom, FAINT, 1)
            ink = palette.COMBO_ACTIVE if item.is_lit else palette.TEXT_SECONDARY
            area = Rect(left + 14, bottom + 4, width - 28, 58)
            painter.paragraph(area, item.status, 15, ink, "center")


def _color_of(item: GridItem) -> Color:
    return MUTED if item.is_dim else item.icon.color


class TabPage:
    """The content of one tab of the loadout screen."""

    prompts: Sequence[tuple[Action, str]] = ()

    def __init__(self, services: ProfileServices) -> None:
        self.services = services
        self.tr = services.tr
        self.catalog = services.catalog

    def press(self, action: Action) -> None:
        """Handle a press. The screen itself changes the tab and leaves."""

    def hint(self) -> str:
        """By default, the text `armoury.hint.<tab>` shows."""
        return ""

    def draw(self, painter: Painter, rect: Rect) -> None:
        raise NotImplementedError


class GridPage(TabPage):
    """A page that is a grid of items. Unless a subclass handles presses, it is read-only."""

    def __init__(
        self, services: ProfileServices, columns: int, items: Items, picture: Picture = medallion
    ) -> None:
        super().__init__(services)
        click = partial(self.press, "confirm")
        self.grid = ItemGrid(services.feedback, columns, items, click, picture)

    def press(self, action: Action) -> None:
        self.grid.press(action)

    def draw(self, painter: Painter, rect: Rect) -> None:
        self.grid.draw(painter, rect)


def card_item(tr: Translator, catalog: Catalog, card: Card) -> GridItem:
    about, facts = tr.name("about_card", card.id), modifier_lines(tr, catalog, card.modifiers)
    icon = icons_of(catalog)[f"card.{card.id}"]
    return GridItem(card.id, icon, tr.name("card", card.id), about=about, facts=facts)


def ultimate_item(tr: Translator, catalog: Catalog, name: str, sources: Sources) -> GridItem:
    facts = [cooldown_line(tr, catalog, "ultimate_cooldown", name, sources)]
    icon = icons_of(catalog)[f"ability.{name}"]
    return GridItem(name, icon, tr.name("ability", name), "", tr.name("about_ability", name), facts)


def cooldown_line(
    tr: Translator, catalog: Catalog, stat: str, ability: str, sources: Sources
) -> StatLine:
    """The ability's cooldown, as `sources` change it through `stat`."""
    sheet = StatSheet(catalog.stats, (each for source in sources for each in source.modifiers))
    frames = sheet.value(stat, catalog.abilities[ability].cooldown_frames)
    seconds = tr("choice.unit.cooldown", value=tr.decimal(frames / FPS))
    return StatLine(tr("choice.fact.cooldown"), seconds)


def loadout_items(
    tr: Translator, catalog: Catalog, loadout: Loadout, sources: Sources
) -> list[GridItem]:
    ultimate = ultimate_item(tr, catalog, loadout.ultimate, sources)
    cards = (card_item(tr, catalog, catalog[CARDS][name]) for name in loadout.cards)
    return [
        ultimate._replace(caption=tr("armoury.tab.ultimate"), is_lit=True),
        *(card._replace(caption=tr("armoury.card"), is_lit=True) for card in cards),
    ]
