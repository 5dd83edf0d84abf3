"""The glowing pattern in a floor, cut into short strokes so that it breaks with the tiles."""

from itertools import pairwise
from math import ceil, cos, hypot, sin, tau
from random import Random
from typing import Final

import numpy as np
from numpy.typing import NDArray

from riftrune.engine.render import bulk
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import Color, shade
from riftrune.engine.render.frame import Point
from riftrune.presentation.strokes import RUNES, TILE_PX

_STROKE_PX: Final = 13
_HALO_PX: Final = 10

Stroke = tuple[float, ...]  # x0, y0, x1, y1, width, and a colour


class FloorPattern:
    """Strokes around the origin, which is the middle of the floor."""

    def __init__(self, seed: str) -> None:
        self.rng = Random(seed)
        self.strokes: list[Stroke] = []

    def path(self, points: list[Point], color: Color, width: float = 1.4) -> None:
        for (x0, y0), (x1, y1) in pairwise(points):
            pieces = ceil(hypot(x1 - x0, y1 - y0) / _STROKE_PX) or 1
            dx, dy = (x1 - x0) / pieces, (y1 - y0) / pieces
            self.strokes += [
                (x0 + dx * n, y0 + dy * n, x0 + dx * (n + 1), y0 + dy * (n + 1), width, *color)
                for n in range(pieces)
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


class Inlay:
    """An etching laid on the tile grid."""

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
