"""Draws a screen's text, panels and key caps, and collects the areas that react to the mouse."""

import re
from collections.abc import Callable, Iterator
from typing import Final, NamedTuple

from riftrune.engine.render.canvas import Align, Canvas
from riftrune.engine.render.colors import BLACK, CLEAR, Color, fade, from_hex
from riftrune.engine.render.font import fitted, split_columns, text_width
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.theme import ACCENT, FAINT, GLASS, PANEL, TEXT

LINE_SPACING: Final = 1.45
_CAP_HEIGHT: Final = 1.3
_PIECE: Final = re.compile(r"\[\w+\]|[^\[]+|\[")
_WORD: Final = re.compile(r"[\S\u00a0]+")  # a no-break space joins two

KeyLabels = Callable[[str], str] | None
_CAP_TEXT: Final = 0.62
_CAP_FILL: Final = from_hex("#14141FE6")


class Hotspot(NamedTuple):
    """An area that reacts to the mouse."""

    rect: Rect
    click: Callable[[], object] | None = None
    hover: Callable[[], object] | None = None
    drag: Callable[[float], object] | None = None  # gets the mouse's x in it, from 0 to 1


class Painter:
    """Sizes are those at 100% text. Text that is wider than `room` pixels is drawn smaller.

    `in_play`, panels let the field show through, and text has a dark outline instead.
    """

    def __init__(self, canvas: Canvas, scale: float, seconds: float, in_play: bool = False) -> None:
        self.in_play = in_play
        self.canvas = canvas
        self.scale = scale
        self.seconds = seconds
        self.hotspots: list[Hotspot] = []

    def fitted(self, text: str, size: float, room: float) -> float:
        return fitted(text, size * self.scale, room)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: float,
        color: Color = TEXT,
        room: float = 1200,
        align: Align = "left",
        bold: bool = False,
        glow: float = 0,
    ) -> float:
        size = self.fitted(text, size, room)
        return self.canvas.text(
            x, y, text, size, color, align, bold, glow=glow, rim=self._rim(color)
        )

    def paragraph(
        self,
        rect: Rect,
        text: str,
        size: float,
        color: Color = TEXT,
        align: Align = "left",
        keys: KeyLabels = None,
    ) -> None:
        """Wrap `text` into `rect`. With `keys`, a [name] in it becomes the key cap `keys(name)`."""
        size *= self.scale
        _, _, width, height = rect
        while len(lines := wrapped(text, size, width, keys)) * size * LINE_SPACING > height:
            size *= 0.94
        pitch = size * LINE_SPACING
        y = rect.top + (height - pitch * (len(lines) - 1)) / 2
        for line in lines:
            spare = width - _width(line, size, keys)
            x = rect.left + spare * {"left": 0, "center": 0.5, "right": 1}[align]
            for piece in _PIECE.findall(line):
                if keys and _is_key(piece):
                    label = keys(piece[1:-1])
                    x += button_prompt(self.canvas, x, y, label, size * _CAP_HEIGHT, ACCENT)
                else:
                    x += self.canvas.text(x, y, piece, size, color, rim=self._rim(color))
            y += pitch

    def panel(self, rect: Rect, color: Color = FAINT, lit: bool = False) -> None:
        """A dark pane with brackets at its corners."""
        left, top, width, height = rect
        self.canvas.rect(*rect, GLASS if self.in_play else PANEL, fade(color, 0.45), 1, corner=3)
        for x, dx in ((left, 14), (left + width, -14)):
            for y, dy in ((top, 14), (top + height, -14)):
                self.canvas.line(x, y, x + dx, y, color, 2, 5 * lit)
                self.canvas.line(x, y, x, y + dy, color, 2, 5 * lit)

    def bar(self, left: float, y: float, width: float, share: float, color: Color) -> None:
        self.canvas.line(left, y, left + width, y, FAINT, 4)
        if share > 0:
            self.canvas.line(left, y, left + width * share, y, color, 4, 4)

    def _rim(self, color: Color) -> Color:
        return fade(BLACK, color[3]) if self.in_play else CLEAR


def _is_key(piece: str) -> bool:
    return len(piece) > 2 and piece[0] == "["


def _width(line: str, size: float, keys: KeyLabels) -> float:
    return sum(
        prompt_width(keys(piece[1:-1]), size * _CAP_HEIGHT)
        if keys and _is_key(piece)
        else text_width(piece, size)
        for piece in _PIECE.findall(line)
    )


def wrapped(text: str, size: float, width: float, keys: KeyLabels = None) -> list[str]:
    lines = [""]
    for word in _words(text, max(1, int(width / text_width("m", size)))):
        longer = f"{lines[-1]} {word}".lstrip()
        if lines[-1] and _width(longer, size, keys) > width:
            lines.append(word)
        else:
            lines[-1] = longer
    return lines


def _words(text: str, longest: int) -> Iterator[str]:
    """A word longer than a line, such as a path, comes in pieces."""
    for word in _WORD.findall(text):
        yield from split_columns(word, longest)


def prompt_width(label: str, size: float) -> float:
    return max(size, text_width(label, size * _CAP_TEXT) + size * 0.5)


def button_prompt(
    canvas: Canvas, x: float, y: float, label: str, size: float, color: Color = TEXT
) -> float:
    """A key cap whose left edge is `x`. Returns its width."""
    width = prompt_width(label, size)
    fill, rim = fade(_CAP_FILL, color[3]), fade(color, 0.7)
    canvas.box(x + width / 2, y, width, size, fill, rim, 1.1, corner=size * 0.26)
    canvas.text(x + width / 2, y, label, size * _CAP_TEXT, color, "center", bold=True)
    return width
