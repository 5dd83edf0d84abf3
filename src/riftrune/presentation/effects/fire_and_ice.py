"""Fireball, meteor, ice shield, glacier, frost wall and steam."""

from math import pi, sin, tau
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import CLEAR, WHITE, Color, additive, fade, from_hex, mix, shade
from riftrune.presentation.drawing import DEEP_ICE, pale
from riftrune.presentation.effects.common import shockwave
from riftrune.presentation.effects.one_shots import Emitter, ease_out

_FLAME: Final = from_hex("#FFB020")
_ROCK: Final = from_hex("#1C0802")

_UP: Final = -pi / 2


def flames(canvas: Canvas, m: Emitter, age: float, reach: float) -> None:
    """Tongues that stream back from a ball of the mark's radius."""
    for tongue in range(5):
        side = (tongue - 2) * 0.36
        length = reach * (1 - abs(side) * 0.7) * (0.8 + 0.2 * sin(age * 0.9 + tongue * 2.1))
        angle = m.angle + pi + 0.1 * sin(age * 0.6 + tongue)
        light = additive(_FLAME if tongue == 2 else m.color, 0.75)
        canvas.kite(*m.at(-2, side * m.radius), length, 4, m.radius, light, glow=4, angle=angle)


def fireball(canvas: Canvas, m: Emitter, age: float) -> None:
    canvas.glow(m.x, m.y, 52, additive(m.color, 0.6))
    canvas.line(*m.at(-10), *m.at(-min(m.length, 130)), additive(m.tint, 0.7), 7, 3, 1, CLEAR)
    flames(canvas, m, age, min(m.length + 12, 62))
    canvas.disc(m.x, m.y, m.radius * 0.85, _FLAME, m.color, 3, 10)
    canvas.disc(*m.at(2), m.radius * 0.5, shade(pale(_FLAME, 0.8), 1.3))


def fire_burst(canvas: Canvas, m: Emitter, t: float) -> None:
    """A white-hot heart, and petals of flame that redden as they fly."""
    size, left = max(m.radius, 46), 1 - t
    blaze = additive(mix(_FLAME, m.color, min(1.0, 0.4 + 2 * t)), 2.4 * left**3)
    canvas.cloud(m.x, m.y, size * (0.7 + 0.3 * ease_out(t)), blaze, m.seed + t * 6)
    for petal in range(14):
        angle, reach = petal * tau / 14 + 0.2 * m.roll(petal), 0.7 + 0.25 * m.roll(petal + 14)
        core = additive(mix(pale(_FLAME), m.color, min(1.0, petal % 2 * 0.4 + 1.5 * t)), 1.3 * left)
        at, span = m.out(size * reach * ease_out(t + 0.1), angle), size * 0.13 * left
        rim = additive(m.color, left)
        canvas.kite(*at, size * 0.16, size * 0.5 * left, span, core, rim, 1.5, 5, angle)
    canvas.glow(m.x, m.y, size * 0.6, additive(pale(_FLAME), 3 * left**4))


def falling_meteor(canvas: Canvas, m: Emitter, t: float) -> None:
    height, side = 400 * (1 - t**1.4), 0.5 if abs(m.angle) > pi / 2 else -0.5
    rock = Emitter(
        m.x + height * side, m.y - height, m.color, radius=24, angle=pi / 2 + side * 0.93
    )
    canvas.line(*rock.at(0), *rock.at(-240), additive(m.tint, 0.6), 20, 0, 2, CLEAR)
    canvas.glow(rock.x, rock.y, 80, additive(m.color, 0.8))
    flames(canvas, rock, t * 24, 150)
    canvas.polygon(rock.x, rock.y, 23, 7, _ROCK, pale(_FLAME, 0.3), 3, 12, t * 5)
    canvas.star(rock.x, rock.y, 19, 2.5, 5, m.color, angle=t * 5)


def meteor(canvas: Canvas, m: Emitter, t: float) -> None:
    fire_burst(canvas, m, t)
    shockwave(canvas, m._replace(radius=m.radius * 1.7), t)
    light, top = additive(pale(_FLAME, 0.3), 1.5 * (1 - t) ** 3), m.y - 70 - 170 * ease_out(t)
    canvas.line(m.x, m.y, m.x, top, light, 22 * (1 - t), 12, 1, CLEAR)


def spike(canvas: Canvas, at: tuple[float, float], tall: float, angle: float, ice: Color) -> None:
    body = fade(DEEP_ICE, 0.9)
    canvas.kite(*at, tall, tall * 0.16, tall * 0.42, body, pale(ice, 0.3), 1.3, 3, angle)
    canvas.kite(at[0] - 2, at[1], tall * 0.85, 3, tall * 0.13, additive(ice, 0.7), angle=angle)


def glacier(canvas: Canvas, m: Emitter, t: float) -> None:
    """Rows of spikes race out through the cone, stand, and sink."""
    spikes = []
    for row in range(1, 6):
        growth = min(ease_out(max(0.0, t * 9 + 0.8 - row * 0.35)), 4 - 4 * t)
        for place in range(row + 1 if growth > 0 else 0):
            key = row * 9 + place
            angle = m.angle + m.sweep * ((place + 0.5 + 0.25 * m.roll(key)) / (row + 1) - 0.5)
            at = m.out(m.radius * (row + 0.4 + 0.25 * m.roll(key + 60)) / 5.7, angle)
            tall = (20 + row * 6 + 8 * m.roll(key + 99)) * growth
            spikes.append((at[1], at[0], tall, _UP + (at[0] - m.x) / m.radius * 0.5))
    for y, x, tall, lean in sorted(spikes):
        spike(canvas, (x, y), tall, lean, m.color)
    start, light = m.angle - m.sweep / 2, additive(m.tint, (1 - t) ** 3)
    canvas.arc(m.x, m.y, m.radius * ease_out(t * 4), start, m.sweep, light, 3, 6)


def rime(canvas: Canvas, m: Emitter, t: float) -> None:
    light = additive(m.color, 0.4 * (1 - t) ** 2)
    for ray in range(5):
        end = m.out(m.radius, m.angle + m.sweep * (ray / 4 - 0.5))
        canvas.line(m.x, m.y, *end, CLEAR, 1, 0, 2, light)


def snowflake(canvas: Canvas, m: Emitter, t: float) -> None:
    size, light = 24 + 34 * ease_out(t), additive(pale(m.color), 1 - t)
    canvas.star(m.x, m.y - 8, size, size * 0.16, 6, CLEAR, light, 1.4, 4, t)
    canvas.polygon(m.x, m.y - 8, size * 0.8, 6, CLEAR, additive(m.tint, 1 - t), 1.2, 0, t)


def frost_wall(canvas: Canvas, m: Emitter, t: float) -> None:
    middle, half = m.length / 2, (m.length / 2 + m.radius) * ease_out(t * 3 + 0.2)
    for side in (-1, 1):
        aside = side * (16 + 22 * ease_out(t))
        light = additive(m.tint, 1 - t)
        canvas.line(*m.at(middle - half, aside), *m.at(middle + half, aside), light, 2, 5)
    canvas.glow(*m.at(middle), 36, additive(m.color, (1 - t) ** 3), half / 28, m.angle)


def steam(canvas: Canvas, m: Emitter, age: float) -> None:
    """One large billow and a few small ones: more would cost software GL too much."""
    radius = m.radius * (0.35 + 0.65 * ease_out(age / 24))
    canvas.cloud(m.x, m.y, radius * 1.25, fade(m.color, 1.35), m.seed + age / 22, 1, age / 160)
    curl = additive(WHITE, 0.28 * m.color[3])
    for number in range(6):
        angle = number * tau / 6 + age / 130
        at = m.out(radius * (0.68 + 0.05 * sin(age / 31 + number * 2)), angle)
        if number % 2:
            canvas.cloud(*at, radius * 0.42, fade(m.color, 0.8), number * 9 + age / 16)
        canvas.arc(*at, radius * 0.27, angle - 1.1 + sin(age / 40 + number) / 3, 2.2, curl, 1.3)
    canvas.ring(m.x, m.y, radius, additive(m.tint, 0.45), 1.2, dashes=28, angle=-age / 200)
