"""A grid of cells with a cursor, which scrolls by lines."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from riftrune.engine.input.menu import Action
from riftrune.engine.render.colors import BLACK, Color, fade
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.menu import Feedback, ListCursor, draw_scroll_marks
from riftrune.engine.widgets.painter import Hotspot, Painter
from riftrune.engine.widgets.theme import ACCENT, FAINT, MUTED, TEXT, TEXT_SECONDARY

_GAP = 4


class Cell(NamedTuple):
    label: str
    draw: Callable[[Painter, Rect], object]  # the picture above the label
    activate: Callable[[], bool]  # False if it refuses
    hint: str = ""
    mark: Color | None = None  # the colour of a chosen cell
    dimmed: bool = False


class Grid(ListCursor):
    """`cells` is called at each use, so it always shows the current values."""

    def __init__(
        self, feedback: Feedback, cells: Callable[[], Sequence[Cell]], columns: int, lines: int
    ) -> None:
        super().__init__(feedback)
        self._cells = cells
        self._columns = columns
        self._lines = lines

    @property
    def cell(self) -> Cell:
        cells = self._cells()
        return cells[min(self.index, len(cells) - 1)]

    def press(self, action: Action) -> None:
        count = len(self._cells())
        if action in ("left", "right"):
            self.step(action == "right", count)
        elif action in ("up", "down"):
            line, column = divmod(self.index, self._columns)
            line = (line + (1 if action == "down" else -1)) % self._line_count(count)
            self.focus(min(line * self._columns + column, count - 1))
        elif action == "confirm":
            self.feedback("confirm" if self.cell.activate() else "deny")

    def draw(self, painter: Painter, rect: Rect) -> None:
        cells, columns = self._cells(), self._columns
        self.index = min(self.index, len(cells) - 1)
        line = self.index // columns
        self.top = max(min(self.top, line), line - self._lines + 1)
        width, height = rect.width / columns, rect.height / self._lines
        for index in range(self.top * columns, min(len(cells), (self.top + self._lines) * columns)):
            line, column = divmod(index - self.top * columns, columns)
            left, top = rect.left + column * width, rect.top + line * height
            area = Rect(left + _GAP, top + _GAP, width - 2 * _GAP, height - 2 * _GAP)
            _draw_cell(painter, cells[index], area, index == self.index)
            click = partial(self._click, index)
            painter.hotspots.append(Hotspot(area, click, partial(self.focus, index)))
        shown = range(self.top, self.top + self._lines)
        draw_scroll_marks(painter, rect, shown, self._line_count(len(cells)))

    def _line_count(self, cells: int) -> int:
        return -(-cells // self._columns)

    def _click(self, index: int) -> None:
        self.index = index
        self.press("confirm")


def _draw_cell(painter: Painter, cell: Cell, rect: Rect, has_cursor: bool) -> None:
    left, top, width, height = rect
    fill = fade(cell.mark, 0.22) if cell.mark else fade(BLACK, 0.7)
    painter.canvas.rect(*rect, fill, cell.mark or FAINT, 1.5, corner=4)
    label_height = 14 + 14 * painter.scale
    picture = Rect(left + 8, top + 8, width - 16, height - 8 - label_height)
    cell.draw(painter, picture)
    if cell.dimmed:
        painter.canvas.rect(left + 2, top + 2, width - 4, height - label_height, fade(BLACK, 0.72))
    ink = MUTED if cell.dimmed else TEXT if has_cursor or cell.mark else TEXT_SECONDARY
    y = top + height - label_height / 2
    painter.text(left + width / 2, y, cell.label, 14, ink, width - 10, "center")
    if has_cursor:
        ring = Rect(left - 2, top - 2, width + 4, height + 4)
        painter.canvas.rect(*ring, fade(BLACK, 0), ACCENT, 2.5, 6, corner=5)
