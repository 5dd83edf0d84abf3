"""Menus: rows (a button, a choice or a slider each), a list of them with a cursor, and tabs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from math import pi
from typing import Literal, TypeVar

from riftrune.engine.input.menu import Action
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import CLEAR, Color, fade
from riftrune.engine.render.font import text_width
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.painter import Hotspot, Painter, button_prompt, prompt_width
from riftrune.engine.widgets.theme import ACCENT, MUTED, TEXT, TEXT_SECONDARY

T = TypeVar("T")
WidgetEvent = Literal["move", "adjust", "confirm", "deny", "switch_tab"]
Feedback = Callable[[WidgetEvent], None]  # the game answers with a sound
DrawIcon = Callable[[Canvas, float, float, float], object]  # with its centre and its height
_TAB_GAP = 34


@dataclass(frozen=True, slots=True)
class Row:
    label: str
    activate: Callable[[], object] | None = None
    value: str = ""
    adjust: Callable[[int], object] | None = None  # with -1 or 1
    share: float | None = None  # how full its slider is
    slide: Callable[[float], object] | None = None
    hint: str = ""
    dimmed: bool = False
    icon: DrawIcon | None = None  # before the label
    value_icon: DrawIcon | None = None  # before the value


def cycle(options: Sequence[T], current: T, step: int) -> T:
    """The option `step` places after `current`, wrapping around."""
    index = options.index(current) if current in options else -(step > 0)
    return options[(index + step) % len(options)]


def press_row(feedback: Feedback, row: Row, action: Action) -> None:
    """Activate or adjust the row, and give the matching feedback."""
    if action in ("left", "right") and row.adjust:
        row.adjust(1 if action == "right" else -1)
        feedback("adjust")
    elif action == "confirm" and row.activate:
        feedback("confirm")
        row.activate()
    elif action == "confirm" and row.adjust and row.share is None:
        press_row(feedback, row, "right")
    elif action == "confirm" and not row.adjust:
        feedback("deny")


def draw_row(
    painter: Painter,
    feedback: Feedback,
    row: Row,
    rect: Rect,
    size: float,
    focus: Color | None,
    hover: Callable[[], object] | None = None,
) -> None:
    """`focus` is the cursor's colour, or None if the cursor is not on this row."""
    left, top, width, height = rect
    y, canvas = top + height / 2, painter.canvas
    if focus:
        canvas.rect(left, top + 2, width, height - 4, fade(focus, 0.13), corner=2)
        canvas.line(left, top + 4, left, top + height - 4, focus, 3, 7)
        under = top + height - 2
        canvas.line(left, under, left + width, under, focus, 1, end_color=CLEAR)
    text_color = MUTED if row.dimmed else TEXT if focus else TEXT_SECONDARY
    value_width = max(width * 0.44, 280) if row.value else 0
    start, room, icon_size = left + 18, width - value_width - 30, size * 1.5
    if row.icon:
        row.icon(canvas, start + icon_size / 2, y, icon_size)
        start, room = start + icon_size + 12, room - icon_size - 12
    if row.value_icon:
        row.value_icon(canvas, start + room + 4 - icon_size / 2, y, icon_size)
        room -= icon_size
    painter.text(start, y, row.label, size, text_color, room, bold=bool(focus))
    painter.hotspots.append(Hotspot(rect, partial(press_row, feedback, row, "confirm"), hover))
    if row.value:
        area = Rect(left + width - value_width, top, value_width, height)
        draw_value(painter, feedback, row, area, size, focus)


def draw_value(
    painter: Painter, feedback: Feedback, row: Row, rect: Rect, size: float, focus: Color | None
) -> None:
    left, top, width, height = rect
    y = top + height / 2
    text_color = MUTED if row.dimmed else focus or TEXT
    if row.share is None:
        painter.text(left + width / 2, y, row.value, size, text_color, width - 64, "center")
    else:
        track = Rect(left + 34, top, width - 74 - 52 * painter.scale, height)
        knob = track.left + track.width * row.share
        painter.bar(track.left, y, track.width, row.share, focus or MUTED)
        painter.canvas.disc(knob, y, 6, text_color)
        painter.text(left + width - 32, y, row.value, size, text_color, 48 * painter.scale, "right")
        painter.hotspots.append(Hotspot(track, drag=row.slide))
    if row.adjust:
        arrows: tuple[tuple[float, float, Action], ...] = (
            (left + 17, pi, "left"),
            (left + width - 17, 0, "right"),
        )
        for x, angle, action in arrows:
            painter.canvas.polygon(x, y, 7, 3, focus or fade(MUTED, 0.5), angle=angle)
            press = partial(press_row, feedback, row, action)
            painter.hotspots.append(Hotspot(Rect(x - 16, top, 32, height), press))


class ListCursor:
    """The index of the selected entry of a list."""

    def __init__(self, feedback: Feedback) -> None:
        self.index = 0
        self.top = 0  # the first entry that shows
        self.feedback = feedback

    def focus(self, index: int) -> None:
        if index != self.index:
            self.index = index
            self.feedback("move")

    def step(self, is_forward: bool, count: int) -> None:
        """Move to the next or the previous of `count` entries, wrapping around."""
        self.focus((self.index + (1 if is_forward else -1)) % count)

    def scroll(self, count: int, shown: int) -> range:
        """The entries to draw, if `shown` of `count` fit. The selected one is among them."""
        self.top = max(min(self.top, self.index, count - shown), self.index - shown + 1, 0)
        return range(self.top, min(count, self.top + shown))


class Menu(ListCursor):
    """A list that scrolls. `rows` is called at each use, so it always shows the current values."""

    def __init__(self, feedback: Feedback, rows: Callable[[], Sequence[Row]]) -> None:
        super().__init__(feedback)
        self._rows = rows

    @property
    def row(self) -> Row:
        rows = self._rows()
        return rows[min(self.index, len(rows) - 1)]

    def press(self, action: Action) -> None:
        if action in ("up", "down"):
            self.step(action == "down", len(self._rows()))
        else:
            press_row(self.feedback, self.row, action)

    def draw(self, painter: Painter, rect: Rect, size: float = 20, color: Color = ACCENT) -> None:
        rows = self._rows()
        self.index = min(self.index, len(rows) - 1)
        pitch = size * (1.2 + painter.scale)
        if len(rows) * size * painter.scale * 1.5 <= rect.height:
            pitch = min(pitch, rect.height / len(rows))
        shown = min(len(rows), int(rect.height / pitch + 1e-6))
        for index in self.scroll(len(rows), shown):
            area = Rect(rect.left, rect.top + (index - self.top) * pitch, rect.width, pitch)
            focus, hover = color if index == self.index else None, partial(self.focus, index)
            draw_row(painter, self.feedback, rows[index], area, size, focus, hover)
        lines = range(self.top, self.top + shown)
        draw_scroll_marks(painter, rect._replace(height=shown * pitch), lines, len(rows))


def draw_scroll_marks(painter: Painter, rect: Rect, shown: range, count: int) -> None:
    """An arrow above and below `rect`, where the list goes on."""
    middle = rect.left + rect.width / 2
    if shown.start:
        painter.canvas.polygon(middle, rect.top - 6, 7, 3, MUTED, angle=-pi / 2)
    if shown.stop < count:
        painter.canvas.polygon(middle, rect.top + rect.height + 7, 7, 3, MUTED, angle=pi / 2)


class Tabs:
    """A row of tabs, switched with the shoulder buttons."""

    def __init__(
        self, feedback: Feedback, names: Sequence[str], changed: Callable[[], object] = lambda: None
    ) -> None:
        self.name = names[0]
        self._names = names
        self._feedback = feedback
        self._changed = changed

    def press(self, action: Action) -> None:
        if action in ("tab_left", "tab_right"):
            self.choose(cycle(self._names, self.name, 1 if action == "tab_right" else -1))

    def choose(self, name: str) -> None:
        self.name = name
        self._feedback("switch_tab")
        self._changed()

    def draw(
        self,
        painter: Painter,
        rect: Rect,
        title: Callable[[str], str],
        key: Callable[[Action], str],
    ) -> None:
        left, top, width, height = rect
        y, cap = top + height / 2, 22 * painter.scale
        caps = sum(prompt_width(key(action), cap) for action in ("tab_left", "tab_right"))
        titles = [title(name).upper() for name in self._names]
        size = painter.fitted("".join(titles), 19, width - caps - _TAB_GAP * (len(titles) + 1))
        x = left + button_prompt(painter.canvas, left, y, key("tab_left"), cap, MUTED) + _TAB_GAP
        for name, text in zip(self._names, titles, strict=True):
            extent, is_open = text_width(text, size), name == self.name
            painter.canvas.text(x, y, text, size, TEXT if is_open else MUTED, bold=is_open)
            if is_open:
                painter.canvas.line(x, y + size, x + extent, y + size, ACCENT, 2.5, 6)
            area = Rect(x - _TAB_GAP / 2, top, extent + _TAB_GAP, height)
            painter.hotspots.append(Hotspot(area, partial(self.choose, name)))
            x += extent + _TAB_GAP
        button_prompt(painter.canvas, x, y, key("tab_right"), cap, MUTED)
