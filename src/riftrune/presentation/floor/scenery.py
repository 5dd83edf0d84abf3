"""Each arena's decoration: the glowing pattern in its floor, and the background beneath it."""

from collections.abc import Callable
from itertools import pairwise
from math import ceil, cos, hypot, pi, sin, tau
from random import Random
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from riftrune.engine.render import bulk
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, CLEAR, Color, additive, shade
from riftrune.engine.render.frame import Pane, Point, Rect
from riftrune.presentation.floor.themes import FloorColors
from riftrune.presentation.palette import RIFT_ORANGE
from riftrune.presentation.strokes import RUNES, TILE_PX, pale

_STROKE_PX: Final = 13
_HALO_PX: Final = 10

Stroke = tuple[float, ...]  # x0, y0, x1, y1, width, and a colour

FOG_REACH: Final = 110


class FloorPattern:
    """Strokes around the origin, which is the middle of the floor."""

    def __init__(self, seed: str) -> None:
        self.rng = Random(seed)
        self.strokes: list[Stroke] = []

    def path(self, points: list[Point], color: Color, width: float = 1.4) -> None:
        for (x0, y0), (x1, y1) in pairwise(points):
            tileset = ceil(hypot(x1 - x0, y1 - y0) / _STROKE_PX) or 1
            dx, dy = (x1 - x0) / tileset, (y1 - y0) / tileset
            self.strokes += [
                (x0 + dx * n, y0 + dy * n, x0 + dx * (n + 1), y0 + dy * (n + 1), width, *color)
                for n in range(tileset)
            ]

    def circle(self, radius: float, color: Color, width: float = 1.2, at: Point = (0, 0)) -> None:
        steps = ceil(tau * radius / _STROKE_PX) + 4
        self.path([polar(radius, tau * n / steps, at) for n in range(steps + 1)], color, width)

    def script(self, radius: float, count: int, color: Color) -> None:
        """A ring of runes."""
        for number in range(count):
            angle = tau * number / count
            x, y = polar(radius, angle)
            right, down = -5.5 * sin(angle), 5.5 * cos(angle)
            for x0, y0, x1, y1 in self.rng.choice(RUNES):
                start = x + x0 * right - y0 * down, y + x0 * down + y0 * right
                end = x + x1 * right - y1 * down, y + x1 * down + y1 * right
                self.strokes.append((*start, *end, 1.0, *color))

    def ticks(
        self, inner: float, outer: float, count: int, color: Color, at: Point = (0, 0)
    ) -> None:
        for number in range(count):
            angle = tau * number / count
            self.path([polar(inner, angle, at), polar(outer, angle, at)], color, 1.0)

    def crack(self, at: Point, angle: float, length: float, color: Color, width: float) -> None:
        """A fracture that thins, dims and forks as it runs."""
        rng, travelled = self.rng, 0.0
        while travelled < length:
            step, left = rng.uniform(12, 30), 1 - travelled / length
            end = polar(step, angle + rng.uniform(-0.75, 0.75), at)
            here = shade(color, 0.4 + 0.6 * left)
            self.path([at, end], here, 0.6 + (width - 0.6) * left)
            at, travelled = end, travelled + step
            if length > 70 and rng.random() < 0.27:
                fork = angle + rng.choice((-1, 1)) * rng.uniform(0.6, 1.1)
                self.crack(at, fork, length * left * 0.42, here, 0.6 + width * left * 0.4)

    def mirror(self, *, diagonal: bool) -> None:
        """Reflect all so far in both axes, and if asked in the diagonals too."""
        strokes = self.strokes
        if diagonal:
            strokes += [(y0, x0, y1, x1, *rest) for x0, y0, x1, y1, *rest in strokes]
        strokes += [(-x0, y0, -x1, y1, *rest) for x0, y0, x1, y1, *rest in strokes]
        strokes += [(x0, -y0, x1, -y1, *rest) for x0, y0, x1, y1, *rest in strokes]


def polar(radius: float, angle: float, at: Point = (0, 0)) -> Point:
    return at[0] + radius * cos(angle), at[1] + radius * sin(angle)


class TiledPattern:
    """A `FloorPattern` whose strokes are assigned to tiles, so that each falls with its tile."""

    def __init__(self, pattern: FloorPattern, centre: Point, width: int, height: int) -> None:
        strokes = np.array(pattern.strokes)
        strokes[:, :4] += centre * 2
        x0, y0, x1, y1, thickness = strokes[:, :5].T
        color = strokes[:, 5:]
        x, y = (x0 + x1) / 2, (y0 + y1) / 2
        canvas = Canvas()
        halo = color * (1, 1, 1, 0) * (thickness * np.hypot(x1 - x0, y1 - y0) / 125)[:, None]
        bulk.glows(canvas, x, y, _HALO_PX, halo, 2, np.arctan2(y1 - y0, x1 - x0))
        bulk.lines(canvas, x0, y0, x1, y1, color, thickness)
        self._records = canvas.rows()
        columns = np.clip(x // TILE_PX, 0, width - 1)
        rows = np.clip(y // TILE_PX, 0, height - 1)
        self._tiles = np.tile((rows * width + columns).astype(np.intp), 2)

    def on(self, tiles: NDArray[np.bool_]) -> bytes:
        """The records of the strokes that lie on these tiles."""
        return self._records.compress(tiles[self._tiles], axis=0).tobytes()


def _mandala(pattern: FloorPattern, colors: FloorColors) -> None:
    blue, violet = shade(colors.rune, 0.62), shade(colors.second_rune, 0.74)
    pattern.crack(polar(172, 0.2), 0.24, 350, blue, 1.7)
    pattern.crack(polar(172, 0.62), 0.56, 430, violet, 1.8)

    pattern.mirror(diagonal=True)
    pattern.circle(142, blue, 1.0)
    pattern.script(157, 44, shade(blue, 1.1))
    pattern.circle(172, blue, 1.8)
    pattern.circle(352, shade(violet, 0.7), 1.2)
    pattern.ticks(356, 364, 72, shade(violet, 0.6))


def _fault_lines(pattern: FloorPattern, colors: FloorColors) -> None:
    for side, color in ((pi, shade(colors.rune, 0.66)), (0, shade(colors.second_rune, 0.9))):
        for y in (-270, -160, -45, 50, 170, 265):
            reach = pattern.rng.uniform(220, 440)
            angle = side + y / 900 * (-1 if side else 1)
            pattern.crack(polar(96, side, (0, y)), angle, reach, color, 2.4)
        spawn = polar(512, side)
        pattern.circle(62, color, 1.5, spawn)
        pattern.ticks(66, 74, 24, shade(color, 0.7), spawn)


def _conduits(pattern: FloorPattern, floor_colors: FloorColors) -> None:
    rng = pattern.rng
    colors = (
        shade(floor_colors.rune, 0.55),
        shade(floor_colors.outer_light, 0.42),
        shade(floor_colors.second_rune, 0.8),
    )
    for number in range(14):
        heading = round(number / 14 * 8) * pi / 4
        points = [polar(120, tau * number / 14, (32, 0))]
        for leg in range(4):
            turn = rng.choice((-1, 1)) * pi / 4 * (leg % 2)
            points.append(polar(rng.uniform(50, 135), heading + turn, points[-1]))
        color = colors[number % 3]
        pattern.path(points, color, 1.4)
        pattern.path([(x + 6, y + 4) for x, y in points[:4]], shade(color, 0.5), 0.9)
        pattern.circle(7, color, 1.2, points[-1])
    for at, radius in (((-330, 170), 84), ((250, -270), 66), ((-210, -270), 46)):
        pattern.circle(radius, colors[1], 1.4, at)
        pattern.circle(radius * 0.45, shade(colors[1], 0.7), 1.0, at)
        pattern.ticks(radius, radius + 10, radius // 3, colors[1], at)
        pattern.ticks(radius * 0.45, radius, 6, shade(colors[1], 0.6), at)
    for at in ((330, 0), (-190, 200), (60, -380), (430, 90)):
        pattern.crack(at, rng.uniform(0, tau), 200, colors[2], 2.0)


def _orbits(pattern: FloorPattern, colors: FloorColors) -> None:
    blue, violet = shade(colors.rune, 0.62), shade(colors.second_rune, 0.85)
    pattern.crack(polar(290, 0.12), 0.25, 170, violet, 2.2)
    pattern.crack(polar(290, 0.55), 0.5, 150, violet, 2.0)
    pattern.mirror(diagonal=True)
    pattern.circle(368, blue, 1.5)
    pattern.script(384, 96, shade(blue, 0.85))
    pattern.circle(400, shade(blue, 0.7), 1.0)


def _plain_depths(canvas: Canvas, centre: Point, colors: FloorColors) -> None:
    """Adds nothing to the city in the backdrop."""


def _river(canvas: Canvas, centre: Point, colors: FloorColors) -> None:
    rng, (x, y) = Random(3), centre
    for step in range(-4, 5):
        glow = additive(shade(RIFT_ORANGE, 0.8), 0.2)
        canvas.cloud(x, y + step * 80, 105, glow, step * 5, 1.2, pi / 2)
    for strand in range(4):
        at = x + rng.uniform(-20, 20), y - 420.0
        for step in range(28):
            end = x + rng.uniform(-1, 1) * (12 + strand * 9), at[1] + 30
            strength = min(1, (14 - abs(step - 13.5)) / 4) * 0.5 / (1 + strand)
            canvas.line(*at, *end, additive(pale(RIFT_ORANGE, 0.15), strength), 1.6, 7)
            at = end


def _furnaces(canvas: Canvas, centre: Point, colors: FloorColors) -> None:
    """Shafts, whose rings shrink towards a fire far below."""
    for dx, dy, size in ((456, 0, 84), (-205, 226, 52), (64, -410, 54)):
        at = centre[0] + dx, centre[1] + dy
        canvas.disc(*at, size * 1.4, BLACK)
        for ring in range(6):
            light = additive(RIFT_ORANGE, 0.1 + 0.07 * ring)
            canvas.polygon(*at, size * 0.72**ring, 8, CLEAR, light, 1, 0, pi / 8)
        canvas.glow(*at, size * 0.75, additive(RIFT_ORANGE, 0.3))


def _black_hole(canvas: Canvas, centre: Point, colors: FloorColors) -> None:
    rng = Random(5)
    canvas.cloud(*centre, 270, additive(colors.fog, 0.7), 4)
    for number in range(14):
        angle, fog = number * tau / 14, additive(colors.fog, rng.uniform(0.15, 0.3))
        canvas.cloud(*polar(520, angle, centre), 90, fog, number * 5, 2.4, angle + pi / 2)
    for _ in range(90):
        radius = 52 + 190 * rng.random() ** 1.8
        color = rng.choice((colors.second_rune, colors.second_rune, colors.rune))
        light = additive(color, rng.uniform(0.3, 1) * 42 / radius)
        canvas.arc(*centre, radius, rng.uniform(0, tau), rng.uniform(0.4, 1.7), light, 1.1)
    canvas.disc(*centre, 46, BLACK, shade(pale(colors.second_rune, 0.45), 0.9), 2, 26)


class Scenery(NamedTuple):
    draw_pattern: Callable[[FloorPattern, FloorColors], None]
    paint_depths: Callable[[Canvas, Point, FloorColors], None] = _plain_depths
    is_in_space: bool = False  # in cold space: no fire beneath, and no fog above
    orbit: float = 46  # the radius of the glyphs' path


_SCENERY: Final = {
    "rift_canyon": Scenery(_fault_lines, _river, orbit=52),
    "collapsed_foundry": Scenery(_conduits, _furnaces),
    "void_ring": Scenery(_orbits, _black_hole, is_in_space=True, orbit=120),
}


def scenery_of(layout: str) -> Scenery:
    return _SCENERY.get(layout, Scenery(_mandala))


def paint_air(canvas: Canvas, area: Rect, colors: FloorColors) -> None:
    """The spotlight on the middle, and fog along the edges."""
    left, top, width, height = area
    x, y = left + width / 2, top + height / 2
    canvas.glow(x, y, height * 0.42, additive(pale(colors.rune, 0.3), 0.085), width / height)
    rng = Random(11)
    for share in (number / 5 for number in range(6)):
        for at, angle in (
            ((left + width * share, top), 0.0),
            ((left + width * share, top + height), 0.0),
            ((left, top + height * share), pi / 2),
            ((left + width, top + height * share), pi / 2),
        ):
            stretch = 1.0 if share in (0, 1) else 1.9
            fog = additive(colors.fog, rng.uniform(0.22, 0.42))
            canvas.cloud(*at, FOG_REACH, fog, rng.uniform(0, 50), stretch, angle)


def paint_city(centre: Point, colors: FloorColors) -> Canvas:
    """Ruins far below: blocks of lit windows along faint streets."""
    canvas, rng, parallax = Canvas(), Random(2), Pane().parallax
    middle = centre[0] * parallax, centre[1] * parallax
    lights = colors.outer_light, colors.rune, colors.second_rune, colors.outer_light
    for _ in range(54):
        at = (
            middle[0] + rng.choice((-1, 1)) * rng.triangular(0, 820, 520),
            middle[1] + rng.uniform(-460, 460),
        )
        color, angle = rng.choice(lights), 0.5 + rng.randrange(2) * pi / 2
        canvas.glow(*at, 1.3, additive(color, 0.24), rng.uniform(40, 80), angle)
        for _ in range(rng.randint(3, 7)):
            plot = polar(7 * rng.randint(-2, 6), angle, at)
            window = polar(7 * rng.randint(-2, 2), angle + pi / 2, plot)
            canvas.glow(*window, rng.uniform(2.2, 3.8), additive(color, rng.uniform(0.25, 0.85)))
    return canvas
