"""Draws a telegraph: the outline of what will be hit, which fills as its time runs out."""

from math import pi, tau
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import CLEAR, additive
from riftrune.presentation.effects.marks import Mark
from riftrune.presentation.strokes import hot

# Filling a larger circle would take software GL several milliseconds, so it gets a moving band.
_LARGEST_FILL_PX: Final = 140


def telegraph(canvas: Canvas, m: Mark, t: float) -> None:
    edge = additive(hot(m.color, 0.4 * t), 0.65 + 0.45 * t)
    fill, front = additive(m.color, 0.1 + 0.1 * t), additive(m.color, 0.8)
    owner = additive(m.tint, 0.75)
    if m.length:
        span = m.length + m.radius
        canvas.box(*m.at(span * t / 2), span * t, 2 * m.radius, fill, angle=m.angle)
        canvas.line(*m.at(span * t, -m.radius), *m.at(span * t, m.radius), front, 2.5, 5)
        canvas.arc(*m.at(m.length), m.radius, m.angle - pi / 2, pi, edge, 1.6)
        for side in (-m.radius, m.radius):
            canvas.line(*m.at(0, side), *m.at(m.length, side), edge, 1.6, 3)
        for arrow in range(1, int(span / 64)):
            canvas.kite(*m.at(arrow * 64 + 20 * t), 10, -6, m.radius, owner, angle=m.angle)
        return
    start, filled = m.angle - m.sweep / 2, m.radius * t
    if m.sweep < tau:
        canvas.pie(m.x, m.y, filled, start, m.sweep, fill, front, 1.5)
        for side in (start, start + m.sweep):
            canvas.line(m.x, m.y, *m.out(m.radius, side), edge, 1.6, 3)
    elif m.radius <= _LARGEST_FILL_PX:
        canvas.disc(m.x, m.y, filled, fill, front, 1.5)
    else:
        canvas.ring(m.x, m.y, max(0.0, filled - 12), fill, min(24.0, filled))
        canvas.ring(m.x, m.y, filled, front, 1.5)
    canvas.arc(m.x, m.y, m.radius, start, m.sweep, edge, 1.8, 4)
    canvas.arc(m.x, m.y, m.radius - 6, start, m.sweep, owner, 2, dash=m.radius * tau / 24)
    if m.sweep >= tau:
        canvas.star(m.x, m.y, 11, 2.5, 4, edge, CLEAR)
