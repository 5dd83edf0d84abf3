"""Places and draws floating text in the field, so that it overlaps no other text."""

from collections.abc import Iterable, Sequence
from math import inf
from typing import Final, NamedTuple

from riftrune.engine.render.canvas import Canvas, text_width
from riftrune.engine.render.colors import Color, fade
from riftrune.engine.render.frame import Point, Rect
from riftrune.engine.widgets.painter import button_prompt, prompt_width
from riftrune.presentation.cameras.framing import clamp
from riftrune.presentation.hud import widgets

_MOST_STEPS: Final = 6
_FARTHEST: Final = 7  # that a label moves, in its own heights
_LINE: Final = 1.2
_CAP: Final = 1.5


class Label(NamedTuple):
    x: float
    y: float
    text: str
    size: float
    color: Color
    is_key: bool = False


class Labels:
    def __init__(self, canvas: Canvas, taken: Iterable[Rect]) -> None:
        self._canvas = canvas
        self.taken = list(taken)

    def avoid(self, rect: Rect) -> None:
        self.taken.append(rect)

    def is_free(self, rect: Rect) -> bool:
        return not any(overlap(rect, other) for other in self.taken)

    def place(self, label: Label, within: Rect, downward: bool) -> None:
        """Draw it at the first free height, or leave it out if there is none nearby."""
        x, y, text, size, color, is_key = label
        height = size * (_CAP if is_key else _LINE)
        width = prompt_width(text, height) if is_key else text_width(text, size)
        left = clamp(x - width / 2, within.left + 2, within.right - width - 2)
        top = clamp(y - height / 2, within.top, within.bottom - height)
        if not (rect := self.claim(Rect(left, top, width, height), within, downward)):
            return
        y = rect.top + height / 2
        if is_key:
            button_prompt(self._canvas, left, y, text, height, color)
        else:
            rim = fade(widgets.OUTLINE, color[3])
            self._canvas.text(left, y, text, size, color, bold=True, rim=rim, width=2)

    def place_phrase(
        self, at: Point, parts: Sequence[str | widgets.Key], size: float, color: Color, within: Rect
    ) -> None:
        """Like `place`, for words and key caps."""
        width, height = widgets.phrase_width(parts, size), size * _CAP
        left = clamp(at[0] - width / 2, within.left + 2, within.right - width - 2)
        top = clamp(at[1] - height / 2, within.top, within.bottom - height)
        if rect := self.claim(Rect(left, top, width, height), within, downward=False):
            middle = left + width / 2, rect.top + height / 2
            widgets.phrase(self._canvas, *middle, parts, size, width, color)

    def claim(self, wanted: Rect, within: Rect, downward: bool) -> Rect | None:
        """Reserves the rectangle, or else the nearest free one above or below it, if any."""
        left, top, width, height = wanted
        right, lowest = left + width, within.bottom - height
        column = [(y, y + h) for x, y, w, h in self.taken if x < right and left < x + w]
        for way in (downward, not downward):
            free = _free_top(column, top, height, way)
            if free == top or (
                within.top <= free <= lowest and abs(free - top) < _FARTHEST * height
            ):
                self.taken.append(rect := Rect(left, free, width, height))
                return rect
        return None


def _free_top(taken: list[tuple[float, float]], top: float, height: float, downward: bool) -> float:
    """The top of the next gap in the `taken` spans. Infinite if a few steps find none."""
    for _ in range(_MOST_STEPS):
        for start, end in taken:
            if top < end and start < top + height:
                top = end + 0.1 if downward else start - height - 0.1
                break
        else:
            return top
    return inf


def overlap(one: Rect, other: Rect) -> bool:
    (left, top, width, height), (x, y, w, h) = one, other
    return left < x + w and x < left + width and top < y + h and y < top + height
