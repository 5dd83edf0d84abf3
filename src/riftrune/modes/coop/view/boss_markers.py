"""Markers around a boss that show how it can be hurt, and the ink that blinds a player."""

from math import atan2, cos, pi, radians, sin, tau
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, additive, fade, from_hex
from riftrune.engine.render.frame import Point
from riftrune.presentation.effects.marks import Mark
from riftrune.presentation.palette import COMBO_ACTIVE, DANGER, HP_FULL, NEUTRAL
from riftrune.presentation.strokes import hot, noise

_INK: Final = from_hex("#05010C")
_INK_SIGHT_PX: Final = 250


def guard(canvas: Canvas, m: Mark, degrees: int, clock: float) -> None:
    """Steel plates where it blocks, and green arrows into the gap at its back."""
    sweep = radians(degrees)
    canvas.arc(m.x, m.y, m.radius, m.angle - sweep / 2, sweep, fade(BLACK, 0.7), 11)
    canvas.arc(m.x, m.y, m.radius, m.angle - sweep / 2, sweep, hot(NEUTRAL, 0.3), 5, 3)
    gap, light = tau - sweep, additive(HP_FULL)
    canvas.arc(m.x, m.y, m.radius, m.angle + sweep / 2 + 0.15, gap - 0.3, light, 1.6, 4, dash=10)
    for side in (-0.28, 0, 0.28):
        angle = m.angle + pi + side * gap
        at = m.out(m.radius + 16 + 4 * sin(clock / 7), angle)
        canvas.kite(*at, 10, -4, 15, light, glow=4, angle=angle + pi)


def stars(canvas: Canvas, x: float, y: float, radius: float, clock: float) -> None:
    for number in range(5):
        angle = clock / 11 + number * tau / 5
        at, size = (x + radius * cos(angle), y + radius * 0.3 * sin(angle)), 9 + 2.5 * sin(angle)
        canvas.star(*at, size, size * 0.42, 5, hot(COMBO_ACTIVE, 0.3), BLACK, 1, angle=angle)


def rage(canvas: Canvas, x: float, y: float, radius: float, clock: float) -> None:
    """Red spikes, since some bosses are red already."""
    for spike in range(14):
        life, angle = (clock / 26 + noise(spike)) % 1, spike * tau / 14
        reach, light = radius * (1.5 + life), additive(DANGER, sin(life * pi))
        at = x + reach * cos(angle), y + reach * sin(angle)
        canvas.kite(*at, radius * 0.8, radius * 0.2, 9, light, glow=4, angle=angle)


def way_arrow(canvas: Canvas, at: Point, goal: Point, clock: float) -> None:
    angle = atan2(goal[1] - at[1], goal[0] - at[0])
    for step in range(3):
        reach, lit = 46 + 14 * step, 0.65 + 0.35 * sin(clock / 6 - step * 1.2)
        x, y = at[0] + reach * cos(angle), at[1] + reach * sin(angle)
        canvas.kite(x, y, 14, -6, 17 + 4 * step, fade(COMBO_ACTIVE, lit), BLACK, 1, angle=angle)


def ink(canvas: Canvas, at: Point, strength: float, clock: float) -> None:
    """It leaves a ragged hole around the fighter. Warnings still glimmer through."""
    x, y = at
    canvas.ring(x, y, _INK_SIGHT_PX + 600, fade(_INK, 0.75 * strength), 1100)
    for blot in range(18):
        angle, reach = blot * tau / 18 + clock / 400, _INK_SIGHT_PX + 35 + 20 * noise(blot)
        spot = x + reach * cos(angle), y + reach * sin(angle)
        canvas.cloud(*spot, 150, fade(_INK, 1.6 * strength), blot * 7 + clock / 40)
