"""The trails that weapons leave, and the cannon's shots."""

from math import pi, tau

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, CLEAR, additive
from riftrune.presentation.drawing import pale
from riftrune.presentation.effects.common import shockwave
from riftrune.presentation.effects.one_shots import Emitter, ease_out


def crescent(canvas: Canvas, m: Emitter, t: float, radius: float, width: float) -> None:
    """Swept from right to left: layered arcs that thicken towards the leading end."""
    head, left = m.angle + m.sweep * (0.5 - ease_out(0.35 + t * 2)), 1 - t
    trail = (m.angle + m.sweep / 2 - head) * (1 - 0.6 * t)
    for layer in (1.0, 0.68, 0.38):
        thickness = width * (1.25 - layer) * left
        light = additive(m.tint if layer == 1 else m.color, 0.4 * left)
        canvas.arc(m.x, m.y, radius - thickness / 2, head, trail * layer, light, thickness)
    canvas.arc(
        m.x, m.y, radius, head, trail, additive(pale(m.color), 1.3 * left), 2 * left + 0.4, 5
    )


def slash(canvas: Canvas, m: Emitter, t: float) -> None:
    crescent(canvas, m, t, m.radius, 15)


def cleave(canvas: Canvas, m: Emitter, t: float) -> None:
    crescent(canvas, m, t, m.radius, 28)
    start, light = m.angle - m.sweep / 2, additive(m.tint, 1 - t)
    canvas.arc(m.x, m.y, m.radius + 4 + 16 * ease_out(t), start, m.sweep, light, 1.5, 4)


def whirl(canvas: Canvas, m: Emitter, t: float) -> None:
    for half in (0, pi):
        crescent(canvas, m._replace(angle=m.angle + half - 3 * t, sweep=pi), t, m.radius, 18)


def rake(canvas: Canvas, m: Emitter, t: float) -> None:
    for talon in range(3):
        crescent(
            canvas, m._replace(sweep=m.sweep * (1 - talon / 7)), t, m.radius + 6 - talon * 8, 5
        )


def thrust(canvas: Canvas, m: Emitter, t: float) -> None:
    reach, left = (m.length + m.radius) * ease_out(0.5 + 2 * t), 1 - t
    core, rim = additive(pale(m.color), 0.9 * left), additive(m.tint, left)
    waist = m.at(reach * 0.8)
    canvas.kite(*waist, reach * 0.2, reach * 0.65, m.radius * left, core, rim, 1.2, 6, m.angle)
    for side in (-m.radius, m.radius):
        start, end = m.at(reach * (0.2 + 0.5 * t), side), m.at(reach * 0.85, side * 0.7)
        canvas.line(*start, *end, CLEAR, 1, end_color=rim)


def pounce(canvas: Canvas, m: Emitter, t: float) -> None:
    light = additive(pale(m.color, 0.4), 1 - t)
    for talon in (-9, 0, 9):
        end = m.at((m.length - abs(talon) * 2) * ease_out(0.3 + 2 * t), talon)
        canvas.line(*m.at(m.length * t * 0.8, talon), *end, CLEAR, 0.5, 4, 3.5, light)


def bash(canvas: Canvas, m: Emitter, t: float) -> None:
    for wave in (1.0, 0.8, 0.62):
        radius, sweep = m.radius * wave * (0.7 + 0.35 * ease_out(t * 2)), m.sweep * wave
        light = additive(pale(m.color, 0.4) if wave == 1 else m.tint, wave * (1 - t))
        canvas.arc(m.x, m.y, radius, m.angle - sweep / 2, sweep, light, 5 * wave * (1 - t), 5)


def ram(canvas: Canvas, m: Emitter, t: float) -> None:
    for wave in (1.0, 0.75, 0.5):
        x, y = m.at(m.length * wave * ease_out(0.5 + 2 * t))
        light = additive(pale(m.color, 0.4) if wave == 1 else m.tint, wave * (1 - t))
        canvas.arc(x, y, m.radius, m.angle - 1.3, 2.6, light, 6 * wave * (1 - t), 5)


def slug(canvas: Canvas, m: Emitter, age: float) -> None:
    size = m.radius
    tail = m.at(-min(m.length, 9 * size))
    canvas.line(m.x, m.y, *tail, additive(m.tint, 0.8), size * 1.3, 3, 0.5, CLEAR)
    canvas.box(
        m.x, m.y, size * 2.4, size * 0.95, pale(m.color, 0.8), m.color, 1.6, 8, size, m.angle
    )


def muzzle(canvas: Canvas, m: Emitter, t: float) -> None:
    light = additive(pale(m.color), 1.3 - 1.3 * t)
    for turn, reach in ((0, 30), (0.7, 16), (-0.7, 16)):
        canvas.kite(
            *m.at(36), reach * (0.7 + t), 4, 8 * (1 - t), light, glow=5, angle=m.angle + turn
        )


def mortar_shell(canvas: Canvas, m: Emitter, t: float) -> None:
    def above(time: float) -> tuple[float, float]:
        x, y = m.at(-150 * (1 - time))
        return x, y - 480 * time * (1 - time)

    flight = (t - 0.3) / 0.7
    if flight > 0:
        tail = above(max(0.0, flight - 0.15))
        canvas.line(*above(flight), *tail, additive(m.tint), 8, 4, 1, CLEAR)
        canvas.polygon(*above(flight), 8, 6, BLACK, pale(m.color), 2.4, 9, t * 12)


def mortar_blast(canvas: Canvas, m: Emitter, t: float) -> None:
    shockwave(canvas, m, t)
    light = additive(pale(m.color), 1.2 * (1 - t) ** 2)
    for piece in range(6):
        angle = m.seed + piece * tau / 6
        canvas.kite(
            *m.out(m.radius * 0.7 * ease_out(t), angle), 20, 22, 11 * (1 - t), light, angle=angle
        )
