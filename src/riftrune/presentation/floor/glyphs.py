"""The glyphs that circle a floor's middle, and the dust that drifts through its light."""

from functools import lru_cache
from math import cos, sin, tau
from typing import Final

import numpy as np

from riftrune.engine.render import bulk
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import CLEAR, Color, additive
from riftrune.engine.render.frame import Point, Rect
from riftrune.presentation.floor.themes import Scheme
from riftrune.presentation.palette import GLYPH_OVERCHARGE, GLYPH_TRANSFORM
from riftrune.presentation.strokes import hot, rune
from riftrune.sim.fighter.magic import active_mode
from riftrune.sim.world import World

_GLYPHS: Final = 6
_DUST_TICKS: Final = 4  # from one drawing to the next, in which it drifts less than a pixel
_MOTES: Final = np.random.default_rng(4).random((4, 44))


def mood(world: World, is_crumbling: bool, scheme: Scheme) -> tuple[Color, float]:
    """The glyphs' colour, and how many radians they turn in a tick."""
    fighters = world.state.fighters
    modes = [active_mode(fighter) for fighter in fighters]
    if is_crumbling or "B" in modes:
        return GLYPH_OVERCHARGE, 0.022
    if any(modes) or any(fighter.panel for fighter in fighters):
        return GLYPH_TRANSFORM, 0.012
    return scheme.glyph, 0.005


def paint_glyphs(canvas: Canvas, centre: Point, orbit: float, turn: float, color: Color) -> None:
    x, y = centre
    faint, bright = additive(color, 0.55), additive(hot(color, 0.2), 0.9)
    canvas.glow(x, y, 26, additive(color, 0.4))
    canvas.polygon(x, y, 25, 3, CLEAR, faint, 1.1, 0, turn * 1.5)
    canvas.polygon(x, y, 25, 3, CLEAR, faint, 1.1, 0, -turn * 1.5)
    canvas.polygon(x, y, 6, 4, bright, CLEAR, 0, 8, turn * 3)
    canvas.ring(x, y, 28, faint, 1.2, dashes=3, angle=-turn * 2)
    canvas.ring(x, y, orbit + 13, additive(color, 0.4), 1.0, dashes=36, angle=-turn)
    for number in range(_GLYPHS):
        angle = turn + number * tau / _GLYPHS
        hover = 2.5 * sin(turn * 7 + number * 2)
        rune(canvas, x + orbit * cos(angle), y + orbit * sin(angle) + hover, 7, 0, number, bright)


def paint_dust(canvas: Canvas, area: Rect, clock: float, color: Color) -> None:
    canvas.extend(_dust(area, clock // _DUST_TICKS * _DUST_TICKS, color))


@lru_cache(maxsize=1)
def _dust(area: Rect, clock: float, color: Color) -> Canvas:
    canvas, (across, down, pace, phase) = Canvas(), _MOTES
    x = area.left + (across + clock * (0.4 + pace) / 9000) % 1 * area.width
    y = area.top + (down - clock * (0.2 + phase) / 14000) % 1 * area.height
    shine = 0.22 + 0.2 * np.sin(clock / 50 + phase * 40)
    bulk.glows(canvas, x, y, 2.5 + 2.5 * pace, shine[:, None] * additive(color))
    return canvas
