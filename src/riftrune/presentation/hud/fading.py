"""Fades a part of the HUD as a fighter comes near it on the screen, so that it hides nobody.

The opacity follows from the distance alone, so it changes smoothly and needs no state.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Final, NamedTuple

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.frame import Rect


class Fade(NamedTuple):
    reach_px: float  # the gap to a figure at which it begins
    faintest: float  # the opacity once they touch


PANEL: Final = Fade(44, 0.25)  # early enough to show the floor ahead of a fighter
MENU: Final = Fade(20, 0.5)  # it is in use, and must stay legible
MARKER: Final = Fade(5, 0.25)  # a health bar or a row of runes, near another fighter


def opacity(rect: Rect, figures: Iterable[Rect], fade: Fade = PANEL) -> float:
    left, top, width, height = rect
    gap = fade.reach_px
    for x, y, w, h in figures:
        if -w - gap < x - left < width + gap and -h - gap < y - top < height + gap:
            gap = max(x - left - width, left - x - w, y - top - height, top - y - h, 0.0)
    return fade.faintest + (1 - fade.faintest) * gap / fade.reach_px


def extend(canvas: Canvas, part: Canvas, rects: Iterable[Rect], figures: Sequence[Rect]) -> None:
    """Appends a part that takes these rectangles."""
    least = 1.0
    for rect in rects:
        least = min(least, opacity(rect, figures, MENU))
    canvas.extend(part, opacity=least)


def draw(canvas: Canvas, opacity: float, draw_part: Callable[[Canvas], object]) -> None:
    if opacity == 1:
        draw_part(canvas)
        return
    draw_part(part := Canvas(canvas.record_text))
    canvas.extend(part, opacity=opacity)
