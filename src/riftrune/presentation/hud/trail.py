"""Draws a motion as a trail of light around its caster: a turn is an arc, a reversal an angle."""

from itertools import pairwise
from math import cos, pi, remainder, sin, tau
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import CLEAR, Color, additive, fade
from riftrune.engine.render.frame import Point
from riftrune.presentation import palette
from riftrune.presentation.cameras.framing import lerp
from riftrune.presentation.hud import icons, primitives
from riftrune.presentation.hud.chain import Chain
from riftrune.sim.definitions.moves import ELEMENT_BY_DIRECTION

_LIFE_FRAMES: Final = 28
_STROKE_FRAMES: Final = 4
_SPIRAL_PX: Final = 4  # each stroke lies so much further out, or →↓→ would cover itself


def color_of(chain: Chain) -> Color:
    if chain.outcome == "fizzle":
        return palette.COMBO_ERROR
    if chain.spell:
        return icons.element_color(chain.spell.element)
    element = ELEMENT_BY_DIRECTION.get(chain.runes[-1].direction) if chain.mode == "L" else None
    return icons.element_color(element) if element else primitives.VIOLET


def draw(canvas: Canvas, chain: Chain, at: Point, zoom: float, age: int) -> None:
    if not chain.runes or age >= _LIFE_FRAMES:
        return

    def point(angle: float, radius: float) -> Point:
        return at[0] + radius * cos(angle), at[1] + radius * sin(angle)

    color = fade(color_of(chain), min(1.0, 2 - 2 * age / _LIFE_FRAMES))
    angles = [icons.heading(rune.direction) for rune in chain.runes]
    newest = min(1.0, (age + 1) / _STROKE_FRAMES) if chain.outcome == "open" else 1.0
    radius = 10 + 26 * zoom
    tip = point(angles[0], radius)
    canvas.line(*point(angles[0], 15 * zoom), *tip, CLEAR, 0.5, 4, 2.5, color)
    for count, (start, end) in enumerate(pairwise(angles), start=2):
        drawn, width = newest if count == len(angles) else 1.0, 1.2 + 0.7 * count
        turn = remainder(end - start, tau)
        if abs(turn) < 0.9 * pi:
            canvas.arc(*at, radius, start, turn * drawn, color, width, 6)
            tip = point(start + turn * drawn, radius)
        else:
            corner, goal = point(start + pi / 2, radius * 0.8), point(end, radius)
            canvas.line(*tip, *corner, color, width - 1, 5, width)
            tip = lerp(corner[0], goal[0], drawn), lerp(corner[1], goal[1], drawn)
            canvas.line(*corner, *tip, color, width, 5)
        radius += _SPIRAL_PX
    canvas.glow(*tip, 16, additive(color, 0.7))
    canvas.kite(*tip, 11, 2, 10, primitives.paler(color, 0.6), angle=angles[-1])
