"""Drawings for Survival's skills, their evolutions, the Ultimates and the abilities of Cards."""

from math import cos, pi, sin, tau
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, CLEAR, WHITE, Color, additive, fade, from_hex, mix
from riftrune.presentation.drawing import lightning, pale, rune
from riftrune.presentation.effects import common
from riftrune.presentation.effects.fire_and_ice import flames
from riftrune.presentation.effects.one_shots import Emitter, ease_out
from riftrune.presentation.effects.shadow_and_light import shadow_jump
from riftrune.presentation.palette import POISON

_UP: Final = -pi / 2
_GOLD: Final = from_hex("#FFB020")
_IRON: Final = from_hex("#14100A")


def sword_trail(canvas: Canvas, m: Emitter, age: float) -> None:
    """The swing hangs in the air as thin blades of light."""
    start = m.angle + m.sweep / 2
    for blade, (share, width) in enumerate(((1.0, 2.2), (0.86, 7.0), (0.7, 1.2))):
        drawn = m.sweep * ease_out(age / 7 + 0.3) * (1 - 0.12 * blade)
        light = additive(m.tint if blade == 1 else m.color, 0.3 if blade == 1 else 0.8)
        canvas.arc(m.x, m.y, m.radius * share, start - 0.1 * blade, -drawn, light, width)


def inferno_trail(canvas: Canvas, m: Emitter, age: float) -> None:
    start, drawn = m.angle + m.sweep / 2, ease_out(age / 8 + 0.2)
    canvas.arc(m.x, m.y, m.radius * 0.84, start, -m.sweep * drawn, additive(m.color, 0.3), 6, 22)
    canvas.arc(m.x, m.y, m.radius, start, -m.sweep * drawn, additive(_GOLD, m.color[3]), 1.6, 4)
    for flame in range(int(16 * drawn)):
        angle = start - m.sweep * (flame + 0.5 + 0.4 * m.roll(flame)) / 16
        tall = (26 + 12 * sin(age / 3 + flame * 2.2)) * m.color[3]
        light = additive(mix(m.color, fade(_GOLD, m.color[3]), flame % 3 / 3), 0.9)
        at = m.out(m.radius * (0.8 + 0.14 * m.roll(flame + 20)), angle)
        lean = _UP + 0.2 * sin(age / 5 + flame)
        canvas.kite(*at, tall, 6, 13, light, glow=8, angle=lean)
        canvas.kite(*at, tall / 2, 3, 6, additive(pale(_GOLD), m.color[3]), angle=lean)


def firebolt(canvas: Canvas, m: Emitter, age: float) -> None:
    canvas.glow(m.x, m.y, 24, additive(m.color, 0.8))
    tail = min(m.length, 46 + 6 * sin(age))
    canvas.kite(m.x, m.y, m.radius, tail, m.radius * 1.6, additive(m.color), glow=4, angle=m.angle)
    canvas.kite(m.x, m.y, m.radius * 0.8, tail / 2, m.radius, pale(_GOLD, 0.6), angle=m.angle)


def pop(canvas: Canvas, m: Emitter, t: float) -> None:
    """A small explosion, cheap enough for dozens."""
    size, left = max(m.radius, 20) * ease_out(t + 0.2), 1 - t
    canvas.glow(m.x, m.y, size * 1.2, additive(mix(_GOLD, m.color, t), 1.6 * left**2))
    canvas.ring(m.x, m.y, size, additive(m.color, left), 0.6 + 3 * left)
    canvas.star(
        m.x, m.y, size * 0.7, size * 0.2 * left, 6, additive(pale(m.color), left**2), angle=m.seed
    )


def comet(canvas: Canvas, m: Emitter, age: float) -> None:
    flames(canvas, m._replace(radius=m.radius * 0.8), age, min(m.length + 10, 84))
    canvas.polygon(m.x, m.y, m.radius * 0.8, 6, _IRON, pale(m.color, 0.4), 2.2, 7, age / 4)
    canvas.star(m.x, m.y, m.radius * 0.6, 2, 3, m.color, angle=age / 4)


def teleport(canvas: Canvas, m: Emitter, t: float) -> None:
    """The jump itself is a line; where it ends, space folds inward."""
    if m.length:
        shadow_jump(canvas, m, t)
        return
    for fold in range(3):
        size, light = m.radius * (1 - ease_out(t)) * (1 - fold / 4) + 6, additive(m.color, 1.2 - t)
        canvas.polygon(m.x, m.y, size, 4, CLEAR, light, 2 - fold / 2, 4, fold * 0.5 + t * 2)


def trap(canvas: Canvas, m: Emitter, age: float) -> None:
    """Open jaws."""
    radius = m.radius * ease_out(age / 10 + 0.2)
    canvas.disc(m.x, m.y, radius, fade(_IRON, 0.85 * m.color[3]), m.color, 1.8, 5)
    for tooth in range(10):
        angle = (tooth + 0.5) * tau / 10
        canvas.kite(*m.out(radius, angle), radius * 0.45, 0, 8, m.color, angle=angle + pi)
    canvas.disc(m.x, m.y, 3.5 + sin(age / 8), m.tint, glow=7)


def snare(canvas: Canvas, m: Emitter, t: float) -> None:
    """Chains shoot out, and the jaws close over all of it."""
    light = additive(pale(m.color, 0.3), min(1.0, 2 - 2 * t))
    canvas.ring(m.x, m.y, m.radius, light, 2, 5)
    for chain in range(12):
        angle = chain * tau / 12
        canvas.line(
            m.x, m.y, *m.out(m.radius * ease_out(t * 4), angle), fade(light, 0.5), 2, dash=9
        )
        bite = m.radius * 0.3 * sin(min(1.0, t * 3) * pi / 2)
        canvas.kite(
            *m.out(m.radius, angle + 0.26), bite, 0, 18, _IRON, light, 1.4, 0, angle + 0.26 + pi
        )


def gas(canvas: Canvas, m: Emitter, age: float) -> None:
    radius = m.radius * (0.3 + 0.7 * ease_out(age / 20))
    canvas.cloud(m.x, m.y, radius * 1.3, additive(m.color, 0.62), m.seed + age / 20, 1, age / 150)
    canvas.ring(m.x, m.y, radius, additive(m.color, 0.55), 1.2, dashes=24, angle=age / 160)
    for bubble in range(7):
        life = (age / 50 + bubble / 7) % 1
        x, y = m.out(
            radius * (0.5 + 0.35 * m.roll(bubble)), bubble * 2.4 + int(age / 50 + bubble / 7)
        )
        canvas.ring(x, y - 16 * life, 2 + 6 * life, additive(m.color, 1 - life), 1.1)


def plague(canvas: Canvas, m: Emitter, age: float) -> None:
    gas(canvas, m, age)
    light = additive(POISON, 0.6 * m.color[3])
    for arm in range(6):
        life = (age / 70 + arm / 6) % 1
        canvas.arc(
            m.x,
            m.y,
            m.radius * (1 - life),
            arm * 2.1 + life * 3,
            1.2,
            fade(light, sin(life * pi)),
            2,
        )


def aura(canvas: Canvas, m: Emitter, clock: float) -> None:
    beat = clock / 30 % 1
    canvas.ring(m.x, m.y, m.radius, additive(m.color, 0.6), 1.3, 6)
    canvas.ring(
        m.x, m.y, m.radius * (0.4 + 0.6 * ease_out(beat)), additive(m.color, 0.22 * (1 - beat)), 9
    )
    for number in range(4):
        angle = number * tau / 4 + clock / 50
        rune(canvas, *m.out(m.radius - 10, angle), 5, angle + pi / 2, number, additive(m.color))


def blizzard(canvas: Canvas, m: Emitter, clock: float) -> None:
    canvas.ring(m.x, m.y, m.radius, additive(m.color, 0.6), 1.3, dashes=36, angle=clock / 60)
    for gust in range(9):
        radius, angle = m.radius * (0.35 + gust * 0.075), gust * 2.4 + clock / (12 + gust * 2)
        canvas.arc(m.x, m.y, radius, angle, -0.9, additive(m.color, 0.4), 2.2)
        canvas.star(*m.out(radius, angle), 8, 2, 6, additive(pale(m.color)), angle=clock / 9)


def frost_ring(canvas: Canvas, m: Emitter, clock: float) -> None:
    canvas.ring(m.x, m.y, m.radius, additive(m.color, 0.4), 3, dashes=60, angle=-clock / 300)


def boomerang(canvas: Canvas, m: Emitter, age: float) -> None:
    spin, size = age * 0.45, m.radius * 1.15
    canvas.line(m.x, m.y, *m.at(-min(m.length, 56)), additive(m.color, 0.4), size, 0, 1, CLEAR)
    canvas.arc(m.x, m.y, size, spin - 1.9, -1.7, additive(m.color, 0.6), 1.4)
    at = m.out(-size * 0.4, spin)
    canvas.kite(
        *at,
        size * 1.1,
        -size * 0.55,
        size * 2.3,
        mix(BLACK, m.color, 0.5),
        pale(m.color),
        1.5,
        5,
        spin,
    )


def storm_glaive(canvas: Canvas, m: Emitter, age: float) -> None:
    tail = m.at(-min(m.length, 80))
    lightning(canvas, (m.x, m.y), tail, fade(m.color, 0.8), 1.3, m.seed + int(age / 3) * 7)
    canvas.star(
        m.x, m.y, m.radius, m.radius * 0.26, 4, _IRON, pale(m.color, 0.4), 1.8, 6, age * 0.5
    )


def thorns(canvas: Canvas, m: Emitter, t: float) -> None:
    growth = min(ease_out(t * 5 + 0.2), 2 - 2 * t)
    for thorn in range(14):
        angle, reach = thorn * tau / 14 + m.seed, (m.radius - 20) * (0.85 + 0.15 * (-1) ** thorn)
        canvas.kite(
            *m.out(20, angle),
            reach * growth,
            0,
            9 * growth,
            mix(BLACK, m.color, 0.25),
            m.color,
            1.2,
            0,
            angle,
        )


def drain(canvas: Canvas, m: Emitter, t: float) -> None:
    """A drop of life curves from a victim, at the mark's end, to the healed player."""
    head, tail = (
        m.at(m.length * (1 - u * u), 26 * sin(u * pi) * m.roll(0)) for u in (t, max(0.0, t - 0.16))
    )
    canvas.line(*head, *tail, additive(pale(m.color, 0.2)), 4, 4, 0.5, CLEAR)


def sunstrike(canvas: Canvas, m: Emitter, t: float) -> None:
    common.beacon(canvas, m, t)
    left = 1 - t
    canvas.glow(m.x, m.y, m.radius, additive(m.color, left**3))
    canvas.ring(m.x, m.y, m.radius * 0.55 * ease_out(t + 0.3), additive(pale(m.color), left), 3, 6)
    for ray in range(16):
        angle, reach = ray * tau / 16 + t * 0.4, m.radius * (0.4 if ray % 2 else 0.25)
        canvas.kite(
            *m.out(m.radius * 0.62 * ease_out(t + 0.3), angle),
            reach,
            0,
            14 * left,
            additive(m.color, left),
            angle=angle,
        )


def echo(canvas: Canvas, m: Emitter, t: float) -> None:
    for wave in (1.0, 0.8, 0.6):
        canvas.ring(
            m.x,
            m.y,
            m.radius * wave * ease_out(t),
            additive(m.color, wave * (1 - t)),
            2,
            dashes=6,
            angle=wave * 9,
        )


def shield(canvas: Canvas, x: float, y: float, clock: float, share: float, color: Color) -> None:
    """Six plates, of which as many are lit as there is shield left."""
    for plate in range(6):
        strength = min(1.0, max(0.0, share * 6 - plate))
        start, end = (clock / 70 + (plate + side) * tau / 6 for side in (0.08, 0.92))
        ends = x + 36 * cos(start), y + 36 * sin(start), x + 36 * cos(end), y + 36 * sin(end)
        canvas.line(
            *ends, additive(mix(color, WHITE, 0.2), 0.08 + 0.6 * strength), 1.6, 4 * strength
        )


def nova(canvas: Canvas, m: Emitter, t: float) -> None:
    left, radius = 1 - t, m.radius * ease_out(t + 0.05)
    canvas.glow(m.x, m.y, 200, additive(pale(m.color), 2 * left**5))
    canvas.ring(m.x, m.y, radius, additive(pale(m.color, 0.7), 1.5 * left), 1 + 7 * left, 10)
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
            additive(pale(m.color), left),
        )


def time_stop(canvas: Canvas, m: Emitter, t: float) -> None:
    """A clock whose hands run down."""
    light = additive(pale(m.color, 0.3), min(1.0, 2.5 - 2.5 * t))
    radius = 230 * ease_out(t * 4 + 0.1)
    canvas.ring(m.x, m.y, m.radius * ease_out(t), fade(light, 0.7), 3, 6)
    canvas.ring(m.x, m.y, radius, light, 2.5, 7)
    canvas.ring(m.x, m.y, radius * 0.95, fade(light, 0.6), 7, dashes=60)
    for hour in range(12):
        angle = hour * tau / 12
        rune(canvas, *m.out(radius * 0.82, angle), 12, angle + pi / 2, hour, light)
    for length, turns in ((0.72, 2.0), (0.45, 0.3)):
        canvas.kite(
            m.x, m.y, radius * length, 20, 13, light, angle=_UP + turns * tau * ease_out(t * 1.6)
        )


def overdrive(canvas: Canvas, m: Emitter, t: float) -> None:
    common.beacon(canvas, m, t)
    for wave in range(3):
        size = 40 + 170 * ease_out(t) * (1 - wave / 4)
        light = additive(pale(m.color, 0.3), 1 - t)
        canvas.star(m.x, m.y, size, size * 0.72, 12, CLEAR, light, 2, 0, wave * 0.26 + t)
