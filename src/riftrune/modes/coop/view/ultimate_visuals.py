"""Drawings for the Ultimates."""

from math import pi, tau
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import CLEAR, additive, fade
from riftrune.presentation.effects import common
from riftrune.presentation.effects.marks import Mark, rush
from riftrune.presentation.strokes import hot, rune

_UP: Final = -pi / 2


def nova(canvas: Canvas, m: Mark, t: float) -> None:
    left, radius = 1 - t, m.radius * rush(t + 0.05)
    canvas.glow(m.x, m.y, 200, additive(hot(m.color), 2 * left**5))
    canvas.ring(m.x, m.y, radius, additive(hot(m.color, 0.7), 1.5 * left), 1 + 7 * left, 10)
    canvas.ring(m.x, m.y, radius * 0.9, additive(m.color, 0.4 * left), 30 * left)
    canvas.ring(m.x, m.y, radius * 0.7, additive(m.tint, left), 2)
    for ray in range(28):
        angle, reach = ray * tau / 28, radius * (0.9 + 0.2 * m.roll(ray))
        canvas.line(
            *m.out(reach * (0.3 + 0.6 * t), angle),
            *m.out(reach, angle),
            CLEAR,
            0.5,
            0,
            5 * left,
            additive(hot(m.color), left),
        )


def time_stop(canvas: Canvas, m: Mark, t: float) -> None:
    """A clock whose hands run down."""
    light, radius = additive(hot(m.color, 0.3), min(1.0, 2.5 - 2.5 * t)), 230 * rush(t * 4 + 0.1)
    canvas.ring(m.x, m.y, m.radius * rush(t), fade(light, 0.7), 3, 6)
    canvas.ring(m.x, m.y, radius, light, 2.5, 7)
    canvas.ring(m.x, m.y, radius * 0.95, fade(light, 0.6), 7, dashes=60)
    for hour in range(12):
        angle = hour * tau / 12
        rune(canvas, *m.out(radius * 0.82, angle), 12, angle + pi / 2, hour, light)
    for length, turns in ((0.72, 2.0), (0.45, 0.3)):
        canvas.kite(
            m.x, m.y, radius * length, 20, 13, light, angle=_UP + turns * tau * rush(t * 1.6)
        )


def overdrive(canvas: Canvas, m: Mark, t: float) -> None:
    common.beacon(canvas, m, t)
    for wave in range(3):
        size = 40 + 170 * rush(t) * (1 - wave / 4)
        light = additive(hot(m.color, 0.3), 1 - t)
        canvas.star(m.x, m.y, size, size * 0.72, 12, CLEAR, light, 2, 0, wave * 0.26 + t)
