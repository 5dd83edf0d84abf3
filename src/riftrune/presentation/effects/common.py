"""Drawings that many moves and events share, and those for moves without any of their own."""

from math import ceil, pi, sin, tau

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import CLEAR, WHITE, additive, fade
from riftrune.presentation.drawing import TILE_PX, lightning, pale
from riftrune.presentation.effects.one_shots import Emitter, ease_out
from riftrune.presentation.figures.body import paint_ghost


def shockwave(canvas: Canvas, m: Emitter, t: float) -> None:
    radius, left = m.radius * (0.15 + 0.85 * ease_out(t)), 1 - t
    light = additive(pale(m.color, 0.5 * left), 1.4 * left**1.5)
    canvas.ring(m.x, m.y, radius, light, 0.8 + 3 * left**2, 6)
    canvas.ring(m.x, m.y, radius * 0.85, additive(m.tint, 0.6 * left), 1)


def implosion(canvas: Canvas, m: Emitter, t: float) -> None:
    light = additive(m.color, sin(t * pi))
    canvas.ring(m.x, m.y, m.radius * (1.1 - t), light, 2, 4, dashes=8, angle=t * 2)


def flash(canvas: Canvas, m: Emitter, t: float) -> None:
    canvas.glow(m.x, m.y, m.radius, additive(m.color, (1 - t) ** 2))


def lit_seams(canvas: Canvas, m: Emitter, t: float) -> None:
    """Light runs out along the joints between the tiles."""
    reach = m.radius * (0.4 + 0.6 * ease_out(t))
    for centre, is_upright in ((m.x, True), (m.y, False)):
        for seam in range(ceil((centre - reach) / TILE_PX) * TILE_PX, int(centre + reach), TILE_PX):
            nearness = max(0.0, 1 - ((seam - centre) / reach) ** 2)
            x, y = (seam, m.y) if is_upright else (m.x, seam)
            light = additive(m.color, 1.1 * nearness * (1 - t))
            canvas.glow(x, y, 2.2, light, reach * nearness**0.5 * 0.7 + 1, is_upright * pi / 2)


def impact(canvas: Canvas, m: Emitter, t: float) -> None:
    """A spike of light along the hit, and a shorter one across it."""
    size, left = m.radius * (0.6 + 0.4 * ease_out(t)), 1 - t
    core, rim = additive(pale(m.color, 0.8), 1.4 * left), additive(m.tint, left)
    canvas.kite(m.x, m.y, size * 1.3, size * 0.6, 7 * left, core, rim, 1, 5, m.angle)
    canvas.kite(m.x, m.y, size * 0.7, size * 0.7, 5 * left, core, rim, 1, 5, m.angle + 1.3)


def crater(canvas: Canvas, m: Emitter, t: float) -> None:
    radius, light = m.radius * 0.8, additive(m.color, 0.6 * (1 - t) ** 2)
    canvas.ring(m.x, m.y, radius, light, 1.6)
    if t < 0.6:
        canvas.ring(m.x, m.y, radius * 0.55, fade(light, 1 - t / 0.6), 3, dashes=9, angle=m.seed)


def scar(canvas: Canvas, m: Emitter, t: float) -> None:
    light = additive(m.color, 0.45 * (1 - t) ** 2)
    canvas.line(*m.at(24), *m.at(m.length), light, 2, dash=22)


def arc_bolt(canvas: Canvas, m: Emitter, t: float) -> None:
    seed, end = m.seed + int(t * 4) * 17, m.at(m.length)
    lightning(canvas, (m.x, m.y), end, fade(m.tint, 0.8 - 0.8 * t), 1.1, seed + 200)
    lightning(canvas, (m.x, m.y), end, fade(pale(m.color), 1.2 - 1.2 * t * t), 3 - 2 * t, seed)


def deflection(canvas: Canvas, m: Emitter, t: float) -> None:
    light = additive(pale(m.color), 1.4 - 1.4 * t)
    canvas.polygon(m.x, m.y, 32 + 22 * ease_out(t), 6, CLEAR, light, 1 + 3 * (1 - t), 6)
    canvas.arc(m.x, m.y, 30 + 10 * t, m.angle - 0.9, 1.8, light, 7 * (1 - t), 8)


def beacon(canvas: Canvas, m: Emitter, t: float) -> None:
    """A column of light."""
    left = 1 - t
    top = m.y - 60 - 200 * ease_out(t)
    canvas.line(m.x, m.y, m.x, top, additive(m.color, 0.6 * left), 30 * left**2, 10, 2, CLEAR)
    canvas.line(m.x, m.y, m.x, top, additive(WHITE, left), 5 * left**2, 0, 1, CLEAR)


def cross(canvas: Canvas, m: Emitter, t: float) -> None:
    x, y, light = m.x + 16 * m.roll(0), m.y - 10 - 34 * t, additive(m.color, 1 - t * t)
    canvas.box(x, y, 10, 3, light, glow=4)
    canvas.box(x, y, 3, 10, light, glow=4)


def ghost(shape: str, canvas: Canvas, m: Emitter, t: float) -> None:
    paint_ghost(canvas, (m.x, m.y), shape, additive(m.tint, 0.7 * (1 - t)))


def soul(shape: str, canvas: Canvas, m: Emitter, t: float) -> None:
    """A player's shape, bursting out of them."""
    light = additive(pale(m.tint, 0.3), 1.3 * (1 - t) ** 2)
    canvas.emblem(m.x, m.y, 20 + 50 * ease_out(t), shape, CLEAR, light, 3, 8)
    for ray in range(10):
        angle, reach = ray * tau / 10 + 0.2 * m.roll(ray), 150 + 60 * m.roll(ray + 20)
        start, end = m.out(24 + reach * t, angle), m.out(50 + reach * ease_out(t), angle)
        canvas.line(*start, *end, light, 4, 0, 0.5)


def blast(canvas: Canvas, m: Emitter, t: float) -> None:
    """Fits any shape, so it serves every move that has no drawing of its own."""
    light, left = additive(pale(m.color, 0.3), 1 - t), 1 - t
    if m.length:
        end = m.at(m.length)
        canvas.line(m.x, m.y, *end, additive(m.color, 0.4 * left), 2 * m.radius * left, 6)
        canvas.line(m.x, m.y, *end, light, 4 * left, 5, end_color=additive(m.tint, left))
    elif m.sweep < tau:
        for wave in (1.0, 0.75, 0.5):
            radius = m.radius * wave * ease_out(t + 0.2)
            canvas.arc(m.x, m.y, radius, m.angle - m.sweep / 2, m.sweep, light, 4 * wave, 6)
    else:
        shockwave(canvas, m._replace(radius=max(m.radius, 30)), t)
        size = min(max(m.radius, 26), 70) * ease_out(t + 0.3)
        canvas.star(m.x, m.y, size, size * 0.3 * left, 7, fade(light, left), angle=m.seed)


def orb(canvas: Canvas, m: Emitter, age: float) -> None:
    tail, size = m.at(-min(m.length, 30 + 4 * m.radius)), m.radius * 0.8
    canvas.line(m.x, m.y, *tail, additive(m.tint, 0.8), size * 1.6, 4, 1, CLEAR)
    canvas.disc(m.x, m.y, size, pale(m.color, 0.8), m.color, 2, 11)


def field(canvas: Canvas, m: Emitter, age: float) -> None:
    canvas.ring(m.x, m.y, m.radius, additive(m.color, 0.7), 1.5, 4, dashes=12, angle=age / 60)


def swirl(canvas: Canvas, m: Emitter, age: float) -> None:
    """The field of a spell that has no drawing of its own: rings that wind inward."""
    radius = m.radius * ease_out(age / 10)
    canvas.glow(m.x, m.y, radius, additive(m.color, 0.22))
    canvas.ring(m.x, m.y, radius, additive(m.color, 0.9), 2, 6)
    for ring in range(4):
        share = 1 - (age / 70 + ring / 4) % 1
        ink = additive(pale(m.color, 0.3), sin(pi * share))
        for arm in range(3):
            start = age / 16 + ring + arm * tau / 3
            canvas.arc(m.x, m.y, radius * share, start, 1.2, ink, 2.2, 5)


def nothing(canvas: Canvas, m: Emitter, t: float) -> None:
    """For a part of a move that something else shows."""
