"""What enemies and bosses throw, spit and leave on the floor.

An omen's mark lies where the attack will land; its `length` and `angle` lead back to the beast.
"""

from collections.abc import Callable
from math import pi, sin, tau
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, CLEAR, WHITE, additive, fade, from_hex, mix, shade
from riftrune.presentation.drawing import pale, rune
from riftrune.presentation.effects import common
from riftrune.presentation.effects.fire_and_ice import flames, spike
from riftrune.presentation.effects.one_shots import Drawing, Emitter, ease_out
from riftrune.presentation.effects.storm_and_earth import rock_spike
from riftrune.presentation.palette import DANGER

_UP: Final = -pi / 2
_STONE: Final = from_hex("#20160C")
_INK: Final = from_hex("#06020E")
_FLIGHT: Final = 0.5  # the last share of a warning, in which the thing is in the air

Thing = Callable[[Canvas, Emitter, float], None]


def boulder(canvas: Canvas, m: Emitter, spin: float) -> None:
    canvas.polygon(m.x, m.y, m.radius, 6, _STONE, pale(m.color, 0.2), 2, 5, spin / 8)
    canvas.star(m.x, m.y, m.radius * 0.85, 1.5, 3, shade(m.color, 0.7), angle=spin / 8)


def glob(canvas: Canvas, m: Emitter, age: float) -> None:
    body = mix(BLACK, m.color, 0.18)
    for drop in (3, 2, 1):
        at = m.at(-drop * m.radius * 0.9, 2 * sin(age / 3 + drop))
        canvas.disc(*at, m.radius * (0.75 - drop * 0.17), body, m.color, 1.2)
    canvas.disc(m.x, m.y, m.radius, body, pale(m.color, 0.3), 2, 7)
    canvas.arc(m.x, m.y, m.radius * 0.55, 3.6, 1.0, WHITE, 1.4)


def icicle(canvas: Canvas, m: Emitter, age: float) -> None:
    spike(canvas, (m.x, m.y - 40), 44, -_UP, m.color)


def flaming(canvas: Canvas, m: Emitter, age: float) -> None:
    canvas.glow(m.x, m.y, m.radius * 3.4, additive(m.color, 0.6))
    flames(canvas, m, age, m.radius * 4.5)
    canvas.disc(m.x, m.y, m.radius * 0.85, mix(BLACK, m.color, 0.3), pale(m.color, 0.45), 2.5, 6)


def skull(canvas: Canvas, m: Emitter, age: float) -> None:
    flames(canvas, m, age, m.radius * 3.6)
    canvas.disc(m.x, m.y, m.radius, pale(m.color, 0.7), BLACK, 1.2)
    for side in (-0.4, 0.4):
        canvas.disc(m.x + side * m.radius, m.y, m.radius * 0.27, BLACK)
    canvas.box(m.x, m.y + m.radius * 0.62, m.radius * 0.6, 1.2, BLACK)


def lobbed(thing: Thing, size: float) -> Drawing:
    def windup(canvas: Canvas, m: Emitter, t: float) -> None:
        if (flown := (t - 1 + _FLIGHT) / _FLIGHT) > 0:
            x, y = m.at(m.length * (flown - 1))
            canvas.glow(x, y, size * 1.3, fade(BLACK, 0.8), 1.5)
            height = (60 + m.length * 0.3) * 4 * flown * (1 - flown) + 30 * (1 - flown)
            thing(canvas, m._replace(x=x, y=y - height, radius=size), t * 60)

    return windup


def falling(thing: Thing, size: float) -> Drawing:
    def windup(canvas: Canvas, m: Emitter, t: float) -> None:
        canvas.glow(m.x, m.y, m.radius * t, fade(BLACK, 0.9))
        if (fallen := (t - 1 + _FLIGHT) / _FLIGHT) > 0:
            above = m._replace(
                y=m.y - 380 * (1 - fallen**2), radius=size * min(1.0, 4 * fallen), angle=-_UP
            )
            canvas.line(
                m.x, above.y, m.x, above.y - 110, additive(m.color, 0.35), size, 0, 1, CLEAR
            )
            thing(canvas, above, t * 60)

    return windup


def growing_shadow(canvas: Canvas, m: Emitter, t: float) -> None:
    canvas.glow(m.x, m.y, m.radius * (0.5 + 1.1 * t), fade(BLACK, 1.6))


def growing_glow(canvas: Canvas, m: Emitter, t: float) -> None:
    light, radius = additive(m.color, 0.4 + 0.7 * t), max(m.radius, 22)
    canvas.glow(m.x, m.y, radius * (0.6 + 1.4 * t), light)
    canvas.star(m.x, m.y, radius * t, radius * t * 0.38, 5, CLEAR, light, 1.3, 0, t * 2)
    for number in range(3):
        rune(canvas, *m.out(radius, number * tau / 3 - t * 3), 5, 0, number + m.seed, light)


def ripples(canvas: Canvas, m: Emitter, t: float) -> None:
    for wave in range(2):
        life = (t * 3 + wave / 2) % 1
        canvas.ring(m.x, m.y, m.radius * 0.8 * life, additive(m.color, 1 - life), 3)


def frost(canvas: Canvas, m: Emitter, t: float) -> None:
    size = m.radius * 0.6 * t
    canvas.star(m.x, m.y, size, size * 0.25, 6, CLEAR, m.color, 1.4)


def egg(canvas: Canvas, m: Emitter, t: float) -> None:
    x, size = m.x + 3 * t * sin(t * 60), 6 + 12 * ease_out(t)
    canvas.glow(x, m.y, size * 2.4, additive(m.color, 0.7 * t))
    canvas.box(x, m.y, size * 1.6, size * 2, mix(BLACK, m.color, 0.2), m.color, 1.6, 4, size)
    canvas.star(x, m.y, size * 0.8 * t, 1, 5, pale(m.color), angle=m.seed)


def slam(canvas: Canvas, m: Emitter, t: float) -> None:
    """The floor splits, and rocks jump from it."""
    common.shockwave(canvas, m._replace(radius=m.radius * 1.15), t)
    growth = min(ease_out(t * 5 + 0.2), 2.5 - 2.5 * t)
    for number in range(7):
        angle = number * tau / 7 + m.seed
        at = m.out(m.radius * (0.72 + 0.14 * m.roll(number)), angle)
        canvas.line(m.x, m.y, *at, additive(pale(m.color, 0.3), 1 - t), 4 * (1 - t), 4, 0.5)
        rock_spike(
            canvas,
            at,
            min(30, m.radius * 0.36) * growth,
            _UP + (at[0] - m.x) / m.radius * 0.6,
            m.color,
        )


def ice_burst(canvas: Canvas, m: Emitter, t: float) -> None:
    common.shockwave(canvas, m, t)
    growth = min(ease_out(t * 6 + 0.2), 2.5 - 2.5 * t)
    for dx, dy, tall in ((0, -0.1, 1.3), (-0.5, 0.2, 0.8), (0.5, 0.25, 0.9)):
        at = m.x + dx * m.radius, m.y + dy * m.radius
        spike(canvas, at, min(m.radius, 50) * tall * growth, _UP + dx * 0.8, m.color)


def splash(canvas: Canvas, m: Emitter, t: float) -> None:
    radius = max(m.radius, 22)
    canvas.ring(m.x, m.y, radius * ease_out(t), additive(m.color, 1 - t), 2)
    for drop in range(7):
        x, y = m.out(radius * (0.9 + 0.3 * m.roll(drop)) * ease_out(t), drop * tau / 7 + m.seed)
        canvas.disc(x, y - 70 * t * (1 - t), 5 * (1 - t), mix(BLACK, m.color, 0.3), m.color, 1.2)


def puddle(canvas: Canvas, m: Emitter, age: float) -> None:
    radius, opacity = m.radius * ease_out(age / 12 + 0.3), m.color[3]
    lobes = [
        (
            *m.out(radius * 0.52, n * tau / 6 + m.seed),
            radius * (0.46 + 0.07 * m.roll(n) + 0.02 * sin(age / 14 + n)),
        )
        for n in range(6)
    ]
    for x, y, size in lobes:
        canvas.ring(x, y, size, m.color, 3)
    for x, y, size in (*lobes, (m.x, m.y, radius * 0.3)):
        canvas.disc(x, y, size, mix(fade(_INK, opacity), m.color, 0.1))
    life = age / 60 % 1
    canvas.ring(m.x, m.y, radius * 0.7 * life, additive(m.color, 0.6 - 0.6 * life), 1.2)


def spore_cloud(canvas: Canvas, m: Emitter, age: float) -> None:
    radius = m.radius * ease_out(age / 14 + 0.2)
    canvas.cloud(m.x, m.y, radius * 1.4, fade(shade(m.color, 0.8), 1.1), m.seed + age / 18)
    canvas.ring(
        m.x, m.y, radius, additive(DANGER, 0.9 * m.color[3]), 1.6, dashes=14, angle=age / 90
    )


def web(canvas: Canvas, m: Emitter, age: float) -> None:
    radius, light = m.radius * ease_out(age / 8 + 0.3), additive(m.color, 0.8)
    for share in (0.35, 0.65, 0.95):
        canvas.star(m.x, m.y, radius * share, radius * share * 0.84, 8, CLEAR, light, 1, 0, m.seed)
    for spoke in range(4):
        angle = m.seed + spoke * pi / 4
        canvas.line(*m.out(-radius * 1.1, angle), *m.out(radius * 1.1, angle), light, 1.1)


def mending(canvas: Canvas, m: Emitter, t: float) -> None:
    canvas.ring(m.x, m.y, m.radius * ease_out(t), additive(m.color, 0.7 * (1 - t)), 1.6)
    for number in range(5):
        x, y = m.out(m.radius * 0.65, number * tau / 5 + m.seed)
        common.cross(canvas, m._replace(x=x, y=y), t)


def tentacle(canvas: Canvas, m: Emitter, t: float) -> None:
    """It bursts from the floor, curls, and sinks."""
    growth, heading, (x, y) = min(ease_out(t * 5 + 0.1), 2.5 - 2.5 * t), _UP, (m.x, m.y)
    splash(canvas, m, t)
    for joint in range(8):
        size, heading = (
            12 * 0.84**joint * growth,
            heading + (0.12 + 0.4 * t) * m.roll(0) * joint / 2,
        )
        end = m._replace(x=x, y=y).out(size * 1.7, heading)
        canvas.line(x, y, *end, m.color, 2 * size + 2, 0, 1.68 * size + 2)
        canvas.line(x, y, *end, mix(BLACK, m.color, 0.2), 2 * size, 0, 1.68 * size)
        x, y = end


def word(text: str, canvas: Canvas, m: Emitter, t: float) -> None:
    opacity, size = min(1.0, 3 - 3 * t), 22 * (1 + 0.5 * (1 - ease_out(t * 4)))
    color, rim = fade(m.color, opacity), fade(BLACK, opacity)
    canvas.text(m.x, m.y - 22 * ease_out(t), text, size, color, "center", True, 2, rim=rim, width=3)
