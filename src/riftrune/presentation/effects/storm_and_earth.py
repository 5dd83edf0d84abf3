"""Lightning strike, plasma bolt, thunderstorm, earth stomp, seismic pulse and rift fissure."""

from math import pi, sin, tau
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import (
    BLACK,
    CLEAR,
    WHITE,
    Color,
    additive,
    fade,
    from_hex,
    shade,
)
from riftrune.presentation.drawing import lightning, pale
from riftrune.presentation.effects.common import arc_bolt, shockwave
from riftrune.presentation.effects.one_shots import Emitter, ease_out

_ROCK: Final = from_hex("#20140A")
_THUNDERHEAD: Final = from_hex("#4A48A0")
_UP: Final = -pi / 2


def lightning_strike(canvas: Canvas, m: Emitter, t: float) -> None:
    reach, beat = m.length + m.radius, m.seed + int(t * 5) * 23
    canvas.glow(*m.at(reach / 2), 36, additive(m.color, 0.55 * (1 - t)), reach / 50, m.angle)
    arc_bolt(canvas, m._replace(length=reach + 14), t)
    for fork in (-1, 1):
        start, end = m.at(reach * (0.4 + 0.1 * fork)), m.at(reach * 1.05, fork * 38)
        lightning(canvas, start, end, fade(m.color, 1.2 - 1.2 * t * t), 1.8, beat + fork * 9)
    canvas.star(*m.at(reach), 26 * (1 - t), 3, 4, additive(WHITE), glow=6, angle=m.angle)


def plasma_bolt(canvas: Canvas, m: Emitter, age: float) -> None:
    """A needle inside a double helix."""
    tail = min(m.length, 120)
    for strand, color in ((1, m.color), (-1, m.tint)):
        start = m.at(0)
        for step in range(1, 8):
            end = m.at(-tail * step / 7, strand * 9 * sin(step * 1.15 - age * 0.5))
            canvas.line(*start, *end, additive(color, 1.1 - step / 7), 1.8, 3)
            start = end
    canvas.glow(m.x, m.y, 22, additive(m.color, 0.8), 2, m.angle)
    canvas.kite(m.x, m.y, 17, min(m.length, 40), 9, WHITE, m.color, 2, 7, m.angle)


def plasma_burst(canvas: Canvas, m: Emitter, t: float) -> None:
    size, light = 14 + 30 * ease_out(t), additive(pale(m.color, 0.3), 1.2 - 1.2 * t)
    canvas.polygon(m.x, m.y, size, 4, CLEAR, light, 2.5 - 2 * t, 6, m.angle)
    canvas.star(m.x, m.y, size * 1.4, 4 * (1 - t), 4, light, angle=m.angle + pi / 4)


def gathering_storm(canvas: Canvas, m: Emitter, t: float) -> None:
    beat = m.seed + int(t * 8) * 11
    for number in range(5):
        angle = number * tau / 5 + t * 0.7
        at = m.out(m.radius * 0.86, angle)
        canvas.cloud(
            *at, 34, additive(_THUNDERHEAD, 1.2 * t), number * 7 + t * 3, 2, angle + pi / 2
        )
        end = m.out(m.radius * 0.9, angle + 0.25)
        lightning(canvas, at, end, fade(m.color, t), 1.1, beat + number * 5)


def thunderstorm(canvas: Canvas, m: Emitter, t: float) -> None:
    """Bolts rain down all over the circle, one after another, and the ground around it crackles."""
    beat, light = m.seed + int(t * 6) * 29, fade(m.color, 1 - t)
    for number in range(9):
        life = t * 2.2 - number * 0.15 + 0.2
        if 0 < life < 1:
            x, y = m.out(m.radius * (0.62 + 0.3 * m.roll(number)), number * 2.4 + m.seed)
            bolt = fade(pale(m.color, 0.3), 1.2 - 1.2 * life)
            lightning(canvas, (x + 24, y - 130), (x, y), bolt, 2.2, beat + number * 13)
            canvas.glow(x, y, 18, additive(bolt), 2)
            canvas.cloud(x + 24, y - 130, 24, additive(_THUNDERHEAD, 2 - 2 * life), number, 2.2)
    for number in range(4):
        angle = number * tau / 4 + m.seed
        lightning(canvas, m.out(18, angle), m.out(80, angle), light, 1.4, beat + number * 7)
    canvas.ring(m.x, m.y, m.radius, additive(m.tint, 1 - t), 2)


def thunderbolt(canvas: Canvas, m: Emitter, t: float) -> None:
    """From the sky onto a victim."""
    beat, left = m.seed + int(t * 4) * 31, 1 - t
    sky = m.x + 50 * m.roll(0), m.y - 300
    canvas.cloud(*sky, 44, additive(_THUNDERHEAD, 1.6 * left), m.seed + t, 2.4)
    lightning(canvas, sky, (m.x, m.y), fade(m.tint, left), 1.5, beat + 70)
    lightning(canvas, sky, (m.x, m.y), fade(pale(m.color), 1.3 * left), 1 + 5 * left, beat)


def rock_spike(
    canvas: Canvas, at: tuple[float, float], tall: float, angle: float, rim: Color
) -> None:
    canvas.kite(*at, tall, tall * 0.25, tall * 0.7, _ROCK, rim, 1.5, 3, angle)
    canvas.line(at[0], at[1] + tall * 0.2, at[0] + 1, at[1] - tall * 0.6, shade(rim, 0.6), 1)


def earth_stomp(canvas: Canvas, m: Emitter, t: float) -> None:
    """A crown of rocks."""
    shockwave(canvas, m._replace(radius=m.radius * 1.25), t)
    growth = min(ease_out(t * 5 + 0.2), 3 - 3 * t)
    for number in range(12):
        # From the far side to the near one, so that the rocks overlap the right way.
        angle = _UP + (number // 2 + 0.5) * tau / 12 * (-1) ** number
        at = m.out(m.radius * (0.8 + 0.1 * m.roll(number)) * ease_out(t * 4 + 0.4), angle)
        tall = (27 + 8 * m.roll(number + 30)) * growth
        rock_spike(canvas, at, tall, _UP + (at[0] - m.x) / m.radius * 0.6, m.color)


def tremor(canvas: Canvas, m: Emitter, t: float) -> None:
    light = additive(m.color, 0.7 * t)
    canvas.polygon(m.x + 2 * t * sin(t * 50), m.y, m.radius * 0.5, 6, CLEAR, light, 1.5)


def seismic_pulse(canvas: Canvas, m: Emitter, t: float) -> None:
    """Six-sided waves, one after the other."""
    for wave in range(4):
        life = t * 1.6 - wave * 0.2 + 0.1
        if 0 < life < 1:
            light = additive(m.tint if wave == 2 else pale(m.color, 0.25), 1.3 - 1.3 * life)
            size = m.radius * 1.3 * ease_out(life)
            canvas.polygon(m.x, m.y, size, 6, CLEAR, light, 3 - 2.5 * life, 4, wave * pi / 6)
    canvas.glow(m.x, m.y, m.radius, additive(m.color, (1 - t) ** 5))


def rift_fissure(canvas: Canvas, m: Emitter, t: float) -> None:
    """A black tear with a molten edge runs along the line, and throws up rocks to both sides."""
    steps, reach = 9, m.length + m.radius
    start, opening = m.at(0), min(1.0, 2.2 - 2.2 * t)
    torn = []
    for step in range(1, min(steps, 2 + int(t * 45)) + 1):
        end = m.at(reach * step / steps, m.radius * (-1) ** step * (0.3 + 0.2 * m.roll(step)))
        width = m.radius * 0.6 * sin(pi * step / (steps + 1.5)) * opening + 2
        canvas.line(*start, *end, fade(pale(m.color, 0.3), opening), width + 4, 14)
        torn.append((start, end, width))
        start = end
    for start, end, width in torn:
        canvas.line(*start, *end, fade(BLACK, opening), width)
    for step, (start, end, _) in enumerate(torn):
        canvas.line(*start, *end, additive(m.tint, opening), 1.4)
        at = m.at(reach * (step + 0.9) / steps, m.radius * (-1) ** step * 0.85)
        rock_spike(
            canvas, at, (24 + 8 * m.roll(step + 20)) * opening, _UP + m.roll(step) / 3, m.color
        )
