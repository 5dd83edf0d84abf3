"""Text that floats in the field, and steps aside for other text."""

from collections.abc import Iterable
from typing import Final, NamedTuple

from riftrune.view.cameras_framing import clamp
from riftrune.view.gl.canvas import Canvas, text_width
from riftrune.view.gl.frame import Rect
from riftrune.view.hud import icons, pen
from riftrune.view.palette import Color, fade

_MOST_STEPS: Final = 4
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
        self._taken = list(taken)

    def avoid(self, rect: Rect) -> None:
        self._taken.append(rect)

    def is_free(self, rect: Rect) -> bool:
        return not any(overlap(rect, other) for other in self._taken)

    def place(self, label: Label, within: Rect, downward: bool) -> None:
        """Draw it at the first free height, or leave it out if there is none nearby."""
        x, y, text, size, color, is_key = label
        height = size * (_CAP if is_key else _LINE)
        width = icons.prompt_width(text, height) if is_key else text_width(text, size)
        left = clamp(x - width / 2, within.left + 2, within.left + within.width - width - 2)
        lowest = within.top + within.height - height
        start = Rect(left, clamp(y - height / 2, within.top, lowest), width, height)
        for way in (downward, not downward):
            rect = self._free(start, way)
            if rect and within.top <= rect.top <= lowest and abs(rect.top - start.top) < 5 * height:
                break
        else:
            return
        self._taken.append(rect)
        y = rect.top + height / 2
        if is_key:
            icons.button_prompt(self._canvas, left, y, text, height, color)
        else:
            self._canvas.text(
                left, y, text, size, color, bold=True, rim=fade(pen.OUTLINE, color[3]), width=2
            )

    def _free(self, rect: Rect, downward: bool) -> Rect | None:
        for _ in range(_MOST_STEPS):
            other = next((other for other in self._taken if overlap(rect, other)), None)
            if other is None:
                return rect
            top = other.top + other.height + 0.1 if downward else other.top - rect.height - 0.1
            rect = rect._replace(top=top)
        return None


def overlap(one: Rect, other: Rect) -> bool:
    return (
        one.left < other.left + other.width
        and other.left < one.left + one.width
        and one.top < other.top + other.height
        and other.top < one.top + one.height
    )
