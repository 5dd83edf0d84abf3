"""Draws what the score screen and the bracket's ceremony celebrate with."""

from collections.abc import Sequence
from math import cos, sin, tau
from random import Random
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import CLEAR, Color, additive, fade
from riftrune.engine.render.frame import Point, Rect

_RANDOM: Final = Random(3)
_CONFETTI: Final = [[_RANDOM.random() for _ in range(4)] for _ in range(110)]
_AREA_PER_PIECE: Final = 1500
_RAYS: Final = 12


def draw_confetti(
    canvas: Canvas, rect: Rect, colors: Sequence[Color], seconds: float, opacity: float
) -> None:
    pieces = _CONFETTI[: int(rect.width * rect.height / _AREA_PER_PIECE)]
    for number, (across, down, speed, spin) in enumerate(pieces):
        x = rect.left + across * rect.width + 26 * sin(seconds * (1 + spin) + number)
        y = rect.top + (down * rect.height + seconds * (66 + 80 * speed)) % rect.height
        color = fade(colors[number % len(colors)], 0.8 * opacity)
        flutter = 1 + 5 * abs(sin(seconds * 5 * (0.5 + spin) + number))
        canvas.box(x, y, 11, flutter, color, angle=seconds * (spin - 0.5) * 6 + number)


def draw_rays(canvas: Canvas, at: Point, length: float, color: Color, seconds: float) -> None:
    (x, y), light = at, additive(color, 0.3)
    for ray in range(_RAYS):
        angle = seconds * 0.25 + ray * tau / _RAYS
        tip = x + cos(angle) * length, y + sin(angle) * length
        canvas.line(x, y, *tip, light, 2, 0, length / 5, CLEAR)
    canvas.glow(x, y, length * 0.57, light)
