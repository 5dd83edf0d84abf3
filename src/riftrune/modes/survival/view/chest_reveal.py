"""Draws the opening of a chest: it shakes, bursts, and throws out its prizes one by one."""

from math import cos, pi, sin
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import CLEAR, additive, fade, from_hex
from riftrune.engine.render.frame import Rect
from riftrune.modes.survival.rules.builds.offers import CHEST_OPENING_FRAMES
from riftrune.presentation.effects.one_shots import ease_out
from riftrune.presentation.palette import COMBO_ACTIVE

_WOOD: Final = from_hex("#140C04")
_BURST_FRAMES: Final = CHEST_OPENING_FRAMES - 10
_FADE_FRAMES: Final = 30
_RAYS: Final = 10  # and two more for each prize
_SPARKS: Final = 26


def draw(canvas: Canvas, room: Rect, age: int, prizes: int) -> None:
    """Behind the cards. The rays stay and turn slowly once the chest is gone."""
    (x, y), size = room.centre, room.height * 0.3
    burst = ease_out(min(1.0, max(0.0, age - _BURST_FRAMES) / _FADE_FRAMES))
    rays = _RAYS + 2 * prizes
    for ray in range(rays):
        reach, angle = (
            room.height * (0.7 + 0.2 * (ray % 2)) * burst,
            2 * pi * ray / rays + age / 140,
        )
        tip = x + reach * cos(angle) * 1.3, y + reach * sin(angle)
        canvas.line(x, y, *tip, additive(COMBO_ACTIVE, 0.5 * burst), 2, 0, size * 0.3, CLEAR)
    if burst == 1:
        return
    strain = min(1.0, age / _BURST_FRAMES)
    x += sin(age * 1.3) * size * 0.06 * strain * (1 - burst)
    gold, wood = fade(COMBO_ACTIVE, 1 - burst), fade(_WOOD, 1 - burst)
    canvas.glow(x, y, size * (1 + strain), additive(COMBO_ACTIVE, 0.5 * strain * (1 - burst)))
    lift = size * (0.07 * strain + 1.1 * burst)
    canvas.box(x, y + size * 0.22, size * 1.3, size * 0.62, wood, gold, 2.5, 8, 4)
    canvas.box(x, y - size * 0.28 - lift, size * 1.36, size * 0.36, wood, gold, 2.5, 8, 14, -burst)
    canvas.polygon(x, y + size * 0.1, size * 0.13, 4, gold, CLEAR, 1, 6)
    for spark in range(_SPARKS if burst else 0):
        angle, speed = spark * 2.4, size * (1.2 + spark % 5 * 0.45) * burst
        at = x + speed * sin(angle) * 1.6, y + speed * cos(angle)
        canvas.star(*at, 9, 2.5, 4, gold, angle=age / 6)
