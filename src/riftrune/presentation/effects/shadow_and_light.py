"""Shadow jump, mirror clone, shadow storm, light beam, sun lance and heal field.

Shadow is drawn in black with a bright outline, since its own colour vanishes on the floor.
"""

from math import pi, sin, tau
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, CLEAR, WHITE, additive, fade, mix
from riftrune.presentation.drawing import pale, rune
from riftrune.presentation.effects.one_shots import Emitter, ease_out
from riftrune.presentation.palette import ELEMENTS

_SHADE: Final = mix(ELEMENTS["shadow"], BLACK, 0.55)


def shadow_jump(canvas: Canvas, m: Emitter, t: float) -> None:
    """A slit closes where the jumper was, another opens where they are, and a wake joins them."""
    left = 1 - t
    rim = fade(m.color, min(1.0, 2 * left))
    canvas.line(*m.at(m.length * t * t), *m.at(m.length), CLEAR, 1, 4, 3, additive(m.tint, left))
    for step in range(1, 5):
        at, size = m.at(m.length * (step + t) / 6), (8 + step * 2.5) * left
        canvas.kite(*at, size, -size * 0.4, size * 1.7, _SHADE, rim, 1.2, 3, m.angle)
    for (x, y), span in ((m.at(0), 26 * left**2), (m.at(m.length), 30 * sin(pi * ease_out(t)))):
        tall = 34 * rim[3]
        canvas.kite(x, y - 8, tall, tall, span, _SHADE, rim, 2, 9, pi / 2)


def mirror_clone(canvas: Canvas, m: Emitter, t: float) -> None:
    """A pane of glass between the two falls into pieces."""
    x, y = m.at(-m.radius * 2)
    rim = additive(pale(m.color, 0.3), 1.2 - 1.2 * t)
    for piece in range(6):
        angle = piece * tau / 6 + pi / 6
        out = m._replace(x=x, y=y - 8).out(24 + 30 * ease_out(t), angle)
        turn = angle + pi + t * 2 * m.roll(piece)
        canvas.kite(*out, 24 * (1 - t), 0, 26 * (1 - t), fade(_SHADE, 0.5), rim, 1.3, 4, turn)
    canvas.line(x, y - 56, x, y + 40, additive(m.tint, 1 - t), 2, 6)


def _vortex(canvas: Canvas, m: Emitter, turn: float, radius: float, size: float) -> None:
    rim = fade(m.color, min(1.0, size * 1.5))
    for arm in range(6):
        for step in range(1, 4):
            angle = arm * tau / 6 - turn + step * 0.45
            at, blade = m.out(radius * (0.08 + step * 0.27), angle), (12 + step * 8) * size
            canvas.kite(*at, blade * 1.2, blade, blade * 0.45, _SHADE, rim, 1.3, 3, angle - 2.05)
        light = additive(m.tint if arm % 2 else m.color, 0.8 * size)
        canvas.arc(m.x, m.y, radius * (0.45 + arm * 0.11), arm * 2.3 - turn * 1.5, 1.3, light, 1.5)


def gathering_shadows(canvas: Canvas, m: Emitter, t: float) -> None:
    _vortex(canvas, m, t * 1.5, m.radius, 0.45 * t)


def shadow_storm(canvas: Canvas, m: Emitter, t: float) -> None:
    size = min(1.0, 2.5 - 2.5 * t)
    canvas.glow(m.x, m.y, m.radius * 1.1, fade(_SHADE, size))
    _vortex(canvas, m, 1.5 + 5 * t, m.radius * (1 - 0.6 * t * t), size)


def gathering_light(canvas: Canvas, m: Emitter, t: float) -> None:
    x, y = m.at(26)
    canvas.line(x, y, *m.at(m.length), additive(m.color, 0.5 * t), 1)
    canvas.star(x, y, 8 + m.radius * t, 3, 4, additive(pale(m.color)), glow=7, angle=t * 2)


def light_beam(canvas: Canvas, m: Emitter, t: float) -> None:
    """Thin and white, with a prism's fringes."""
    start, end, left = m.at(24), m.at(max(24, m.length + m.radius)), 1 - t
    canvas.line(*start, *end, additive(m.color, left), m.radius * 0.55 * left, 16)
    canvas.line(*start, *end, additive(WHITE, 1.5 * left), 5 * left)
    for side in (-1, 1):
        aside, light = side * m.radius * (0.7 + 0.6 * t), additive(m.tint, left)
        canvas.line(
            *m.at(30, aside), *m.at(m.length, aside), light, 1.3, dash=46, dash_offset=t * 150
        )
    for x, y in (start, end):
        canvas.star(x, y, 36 * left, 4, 4, additive(pale(m.color)), glow=5, angle=m.angle + pi / 4)


def _sun(canvas: Canvas, m: Emitter, size: float, turn: float) -> None:
    x, y = m.at(40)
    canvas.star(x, y, size, size * 0.5, 12, additive(m.color, 0.5), m.color, 1.2, 8, turn)
    canvas.disc(x, y, size * 0.36, pale(m.color, 0.85))


def gathering_sun(canvas: Canvas, m: Emitter, t: float) -> None:
    _sun(canvas, m, 8 + 22 * t, t * 2)


def sun_lance(canvas: Canvas, m: Emitter, t: float) -> None:
    """A golden spear out of a sun, through a row of hoops."""
    reach, left = max(80.0, m.length + m.radius), 1 - t
    width = m.radius * left * (1 + 0.1 * sin(t * 40))
    canvas.line(*m.at(56), *m.at(reach - 40), additive(m.color, 1.3 * left), width * 0.7, 30)
    canvas.line(*m.at(40), *m.at(reach - 40), additive(WHITE, 1.6 * left), width * 0.4)
    head, rim = additive(pale(m.color), 1.2 * left), additive(m.color, left)
    canvas.kite(
        *m.at(reach - 64), 64, -14, m.radius * 2.6 * ease_out(left), head, rim, 2, 9, m.angle
    )
    for hoop in range(1, int(reach / 100)):
        x, y = m.at(hoop * 100 + 50 * t - 20)
        canvas.arc(x, y, m.radius * (1.3 + t), m.angle - 1.2, 2.4, additive(m.tint, left), 2.4, 4)
    _sun(canvas, m, 44 * ease_out(left), 2 + t * 2)


def heal_field(canvas: Canvas, m: Emitter, age: float) -> None:
    radius, light = m.radius * ease_out(age / 16), additive(m.color, 0.6)
    canvas.glow(m.x, m.y, radius * 1.2, additive(m.color, 0.22 + 0.06 * sin(age / 14)))
    canvas.ring(m.x, m.y, radius, light, 1.6, 4)
    canvas.ring(m.x, m.y, radius * 0.68, additive(m.tint, 0.5), 1, dashes=8, angle=age / 90)
    for number in range(4):
        angle = number * tau / 4 - age / 120
        rune(canvas, *m.out(radius * 0.84, angle), 5, angle + pi / 2, number, light)
        life = (age / 70 + number / 4) % 1
        x, y = m.out(radius * 0.5, number * 2.4 + int(age / 70 + number / 4) * 1.7)
        glint = additive(m.color, sin(life * pi))
        canvas.box(x, y - life * 28, 11, 3.2, glint)
        canvas.box(x, y - life * 28, 3.2, 11, glint)
