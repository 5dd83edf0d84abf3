"""A grid of arenas as cards with thumbnails, and its cursor."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Final, NamedTuple

from riftrune.engine.input.menu import Action
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import Color
from riftrune.engine.render.frame import WIDTH, Rect
from riftrune.engine.widgets.menu import Feedback, ListCursor, draw_scroll_marks
from riftrune.engine.widgets.painter import Hotspot, Painter
from riftrune.engine.widgets.theme import ACCENT, FAINT, MUTED, TEXT, TEXT_SECONDARY
from riftrune.screens.screen import MARGIN

COLUMNS: Final = 5

_ROWS: Final = 2
_AREA: Final = Rect(MARGIN, 92, WIDTH - 2 * MARGIN, 504)
_GAP: Final = 14


class Card(NamedTuple):
    label: str
    activate: Callable[[], object]
    picture: Callable[[Canvas, Rect], object]
    hint: str = ""
    note: str = ""
    note_color: Color = MUTED


class CardGrid(ListCursor):
    def __init__(self, feedback: Feedback, cards: Sequence[Card]) -> None:
        super().__init__(feedback)
        self.cards = cards
        self._lines = ListCursor(feedback)

    @property
    def row(self) -> Card:
        return self.cards[self.index]

    def press(self, action: Action) -> None:
        count = len(self.cards)
        if action in ("left", "right"):
            self.step(action == "right", count)
        elif action in ("up", "down"):
            line, column = divmod(self.index, COLUMNS)
            line = (line + (1 if action == "down" else -1)) % -(-count // COLUMNS)
            self.focus(min(line * COLUMNS + column, count - 1))
        elif action == "confirm":
            self._activate(self.row)

    def draw(self, painter: Painter) -> None:
        self._lines.index, count = self.index // COLUMNS, -(-len(self.cards) // COLUMNS)
        lines = self._lines.scroll(count, _ROWS)
        width, height = (_AREA.width + _GAP) / COLUMNS, (_AREA.height + _GAP) / _ROWS
        for index in range(lines.start * COLUMNS, min(len(self.cards), lines.stop * COLUMNS)):
            line, column = divmod(index, COLUMNS)
            left, top = _AREA.left + column * width, _AREA.top + (line - lines.start) * height
            self._draw_card(painter, Rect(left, top, width - _GAP, height - _GAP), index)
        draw_scroll_marks(painter, _AREA, lines, count)

    def _draw_card(self, painter: Painter, rect: Rect, index: int) -> None:
        card, is_here = self.cards[index], index == self.index
        painter.panel(rect, ACCENT if is_here else FAINT, lit=is_here)
        left, top, width, _ = rect.grown(-14)
        card.picture(painter.canvas, Rect(left, top, width, 152))
        color = TEXT if is_here else TEXT_SECONDARY
        painter.paragraph(Rect(left, top + 158, width, 44), card.label, 16, color, "center")
        painter.text(left + width / 2, top + 212, card.note, 12, card.note_color, width, "center")
        hover = partial(self.focus, index)
        painter.hotspots.append(Hotspot(rect, partial(self._activate, card), hover))

    def _activate(self, card: Card) -> None:
        self.feedback("confirm")
        card.activate()
