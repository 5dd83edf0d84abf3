"""Drawing helpers that the floor, the figures and the effects share: noise, runes and lightning."""

from math import cos, hypot, sin
from random import Random
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import WHITE, Color, additive, from_hex, mix
from riftrune.engine.render.frame import Point, Rect
from riftrune.sim.geometry import Vector
from riftrune.sim.state import Floor
from riftrune.sim.units import PX, TILE

TILE_PX: Final = TILE // PX
DEEP_ICE: Final = from_hex("#0E2E58")

_dice = Random(7)
_NOISE: Final = tuple(_dice.uniform(-1, 1) for _ in range(1024))

# Each rune is three strokes, x0 y0 x1 y1, in a box from -1 to 1.
RUNES: Final = (
    ((0, -1, 0, 1), (0, -1, 0.7, -0.4), (0, -0.2, 0.7, 0.4)),
    ((0, -1, 0, 1), (0, 0, -0.7, -0.9), (0, 0, 0.7, -0.9)),
    ((0.4, -1, -0.5, 0.1), (-0.5, 0.1, 0.5, -0.1), (0.5, -0.1, -0.4, 1)),
    ((-0.4, -1, -0.4, 1), (-0.4, -0.6, 0.6, 0), (0.6, 0, -0.4, 0.6)),
    ((0, -1, 0, 1), (0, -1, -0.7, -0.2), (0, -1, 0.7, -0.2)),
    ((-0.6, -1, -0.6, 1), (0.6, -1, 0.6, 1), (-0.6, -0.4, 0.6, 0.4)),
    ((-0.7, 1, 0.6, -0.5), (0.7, 1, -0.6, -0.5), (-0.6, -1, 0.6, -1)),
    ((0, -1, 0, 1), (0, -1, 0.7, -0.4), (0, 1, -0.7, 0.4)),
)


def noise(key: int) -> float:
    """A number from -1 to 1 that depends only on `key`, so drawing twice draws the same."""
    return _NOISE[(key + (key >> 10) * 331) & 1023]


def pale(color: Color, share: float = 0.6) -> Color:
    """The colour mixed with white, as in the core of a bright light."""
    return mix(color, WHITE, share)


def rune(
    canvas: Canvas, x: float, y: float, size: float, angle: float, number: int, color: Color
) -> None:
    right, down = size * cos(angle), size * sin(angle)
    for x0, y0, x1, y1 in RUNES[number % len(RUNES)]:
        start = x + x0 * right - y0 * down, y + x0 * down + y0 * right
        end = x + x1 * right - y1 * down, y + x1 * down + y1 * right
        canvas.line(*start, *end, color, 0.8 + size / 9, size * 0.6)


def lightning(
    canvas: Canvas, start: Point, end: Point, color: Color, width: float, seed: int
) -> None:
    """A jagged bolt. Another `seed` gives it another path."""
    x, y = start
    dx, dy = end[0] - x, end[1] - y
    length = hypot(dx, dy) + 1e-6
    steps = min(3 + int(length / 20), 10)
    sway = min(0.22, 15 / length)
    light = additive(color)
    for step in range(1, steps + 1):
        along = (step + 0.3 * noise(seed + step + 50)) / steps if step < steps else 1.0
        aside = sway * noise(seed + step) if step < steps else 0.0
        to_x, to_y = start[0] + dx * along - dy * aside, start[1] + dy * along + dx * aside
        canvas.line(x, y, to_x, to_y, light, width, 2 + width * 2)
        x, y = to_x, to_y


def floor_rect(floor: Floor, margin: float = 0) -> Rect:
    """The floor in world pixels, and `margin` more on every side."""
    tiles = floor.left, floor.top, floor.width, floor.height
    return Rect(*(TILE_PX * count for count in tiles)).grown(margin)


def in_pixels(at: Vector) -> Point:
    return at[0] / PX, at[1] / PX
