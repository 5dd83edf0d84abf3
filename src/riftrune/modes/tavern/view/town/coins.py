"""Draws piles of gold, and coins that fly to a hero or into the tavern."""

from functools import cache
from math import cos, pi, sin
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import WHITE, additive, fade, from_hex, shade
from riftrune.engine.render.frame import Point
from riftrune.engine.render.memoized import memoized
from riftrune.modes.coop.view.vfx_system import CoopVfxSystem
from riftrune.modes.tavern.rules.heroes import gold
from riftrune.presentation.drawings.emitter import Emitter
from riftrune.presentation.strokes import noise, pale
from riftrune.sim.units import PX
from riftrune.sim.world import World

GOLD: Final = from_hex("#FFC830")
# For each size of pile, the least gold and the height of each stack.
_SIZES: Final = (
    (0, (1, 2)),
    (5, (2, 3, 1)),
    (12, (3, 5, 2, 2)),
    (30, (4, 7, 5, 3, 2)),
    (80, (6, 10, 7, 4, 5, 3, 3)),
)
_STACKS: Final = (-6, -2), (2, -3), (10, -1), (-2, 4), (7, 5), (-14, 2), (17, 3)
_GLINT_FRAMES: Final = 100


@cache
def _pile(heights: tuple[int, ...]) -> Canvas:
    canvas = Canvas()
    canvas.glow(0, -3, 14 + 4 * len(heights), additive(GOLD, 0.35))
    for (x, y), height in zip(_STACKS, heights, strict=False):
        for coin in range(height):
            left, fill = x + noise(x + 7 * coin), shade(GOLD, 0.95 if coin == height - 1 else 0.5)
            canvas.box(left, y - 2.8 * coin, 9, 4.6, fill, pale(GOLD, 0.3), 0.7, corner=2.3)
    return canvas


@memoized
def _paint_pile(canvas: Canvas, x: float, y: float, heights: tuple[int, ...]) -> None:
    canvas.extend(_pile(heights), x, y)


def paint_piles(canvas: Canvas, world: World, vfx: CoopVfxSystem, clock: float) -> None:
    for pile in gold.of(world).piles:
        if not vfx.sees(x := pile.x / PX, y := pile.y / PX, 30):
            continue
        heights = [heights for least, heights in _SIZES if pile.amount >= least][-1]
        if (t := (world.state.tick - pile.born) / gold.SETTLE_FRAMES) < 1:
            y -= 44 * abs(sin(2 * pi * t)) * (1 - t) ** 2 / 0.56
        _paint_pile(canvas, x, y, heights)
        if (t := (clock + pile.x // PX * 7) % _GLINT_FRAMES / 20) < 1:
            size = 9 * sin(pi * t)
            canvas.star(x + 4, y - 3 * heights[1], size, size / 5, 4, WHITE, glow=3, angle=t)


def flying(goal: Point, count: int, rise: float, canvas: Canvas, e: Emitter, t: float) -> None:
    """Coins that leave the emitter one after another, and spin along an arc to the goal."""
    for number in range(count):
        if not 0 < (own := 2 * t - number / count) < 1:
            continue
        lift = sin(pi * own)
        x = e.x + (goal[0] - e.x) * own + lift * rise * 0.5 * noise(number + e.seed)
        y = e.y + (goal[1] - e.y) * own - lift * rise * (1 + 0.3 * noise(number + 50))
        width = 2 + 7 * abs(cos(own * 9 + number))
        canvas.box(x, y, width, 9, GOLD, pale(GOLD), 1, 4, width / 2)


def seal(canvas: Canvas, e: Emitter, t: float) -> None:
    """The tavern's door lights up as the coins go in, and a ring spreads when all are safe."""
    canvas.glow(e.x, e.y, 70, additive(GOLD, 0.7 * sin(pi * t)))
    if (after := 3 * t - 2) > 0:
        canvas.ring(e.x, e.y, 20 + 70 * after, fade(pale(GOLD), 1 - after), 2.5, 6)
