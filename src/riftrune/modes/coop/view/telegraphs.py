"""Telegraphs of creature attacks: red, or striped yellow if a hop clears the attack."""

from math import pi, sin, tau
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, CLEAR, Color, additive, fade, shade
from riftrune.presentation.drawing import pale
from riftrune.presentation.effects.one_shots import Emitter
from riftrune.presentation.effects.zones import telegraph
from riftrune.presentation.palette import DANGER, LOW_DANGER
from riftrune.sim.definitions.moves import Move

_CASING: Final = fade(BLACK, 0.75)  # sets a line off from the crowd beneath it
_THIN_PX: Final = 12
_HOP_SIGN_PITCH: Final = 110


def is_low(move: Move) -> bool:
    return any(effect.hit_def and effect.hit_def.low for effect in move.effects)


def warning(canvas: Canvas, m: Emitter, t: float, low: bool) -> None:
    color = LOW_DANGER if low else DANGER
    if m.length and m.radius < _THIN_PX:
        (_sweep_line if low else _sight_line)(canvas, m, t, color)
        return
    if not m.length:
        canvas.arc(m.x, m.y, m.radius, m.angle - m.sweep / 2, m.sweep, _CASING, 7)
    if not low:
        telegraph(canvas, m._replace(color=color, tint=shade(color, 0.8)), t)
        return
    telegraph(canvas, m._replace(color=shade(color, 0.7), tint=CLEAR), t)
    if m.length:
        for side in (-m.radius, m.radius):
            low_line(canvas, m._replace(x=m.at(0, side)[0], y=m.at(0, side)[1]), 0.5 + 0.5 * t)
    else:
        low_arc(canvas, m, 0.5 + 0.5 * t)


def low_arc(canvas: Canvas, m: Emitter, opacity: float = 1.0) -> None:
    """The one look of all that can be hopped: a striped band, with arrows pointing up."""
    start, color = m.angle - m.sweep / 2, fade(LOW_DANGER, opacity)
    canvas.arc(m.x, m.y, m.radius, start, m.sweep, fade(BLACK, 0.85 * opacity), 11)
    canvas.arc(
        m.x,
        m.y,
        m.radius,
        start,
        m.sweep,
        color,
        6,
        4,
        dash=max(1.0, m.radius) * tau / 72 if m.radius > 200 else 17,
    )
    signs = max(1, round(m.radius * m.sweep / _HOP_SIGN_PITCH)) if m.sweep < tau else 12
    for sign in range(signs if m.radius > 50 else 0):
        _hop_sign(canvas, *m.out(m.radius, start + m.sweep * (sign + 0.5) / signs), color)


def low_line(canvas: Canvas, m: Emitter, opacity: float = 1.0) -> None:
    color = fade(LOW_DANGER, opacity)
    canvas.line(m.x, m.y, *m.at(m.length), fade(BLACK, 0.85 * opacity), 11)
    canvas.line(m.x, m.y, *m.at(m.length), color, 6, 4, dash=17)
    for sign in range(1, int(m.length / _HOP_SIGN_PITCH) + 1):
        _hop_sign(canvas, *m.at(sign * _HOP_SIGN_PITCH - 20), color)


def low_wave(canvas: Canvas, m: Emitter, age: float) -> None:
    """A ring on its way outward, with a wake in the colour of its maker."""
    canvas.arc(
        m.x,
        m.y,
        max(0.0, m.radius - 16),
        m.angle - m.sweep / 2,
        m.sweep,
        additive(m.color, 0.3),
        22,
    )
    canvas.arc(m.x, m.y, m.radius + 6, m.angle - m.sweep / 2, m.sweep, additive(pale(m.color)), 1.6)
    low_arc(canvas, m)


def _hop_sign(canvas: Canvas, x: float, y: float, color: Color) -> None:
    for rise in (12, 22):
        canvas.kite(x, y - rise + 4, 11, -5, 20, color, fade(BLACK, color[3]), 1, angle=-pi / 2)


def _sweep_line(canvas: Canvas, m: Emitter, t: float, color: Color) -> None:
    """For an arm that will go round clockwise: where it starts, its way and its reach."""
    low_line(canvas, m, 0.4 + 0.6 * t)
    canvas.ring(m.x, m.y, m.length, fade(color, 0.5), 2, dashes=60)
    for share in (0.35, 0.65, 0.95):
        radius, turned = m.length * share, 0.1 + 0.5 * t
        canvas.arc(m.x, m.y, radius, m.angle, turned, fade(color, 0.8), 2)
        canvas.kite(
            *m.out(radius, m.angle + turned), 12, -4, 14, color, angle=m.angle + turned + pi / 2
        )


def _sight_line(canvas: Canvas, m: Emitter, t: float, color: Color) -> None:
    """For an arrow: a thread that tightens."""
    end = m.at(m.length)
    canvas.line(*m.at(14), *end, fade(_CASING, t), 5)
    light = additive(pale(color, 0.35 * t), 0.45 + 0.7 * t)
    canvas.line(*m.at(14), *end, light, 1 + 1.2 * t, dash=14 * (t < 0.75), dash_offset=t * 60)
    canvas.kite(*m.at(m.length * t), 10, -4, 11 + 2 * sin(t * 20), light, angle=m.angle)
