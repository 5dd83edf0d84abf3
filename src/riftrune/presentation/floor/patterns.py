"""The inlaid pattern in an arena's floor: its notation, and the strokes that it makes.

Places are pixels from the middle of the floor, and angles are degrees.
"""

from collections.abc import Iterable
from itertools import pairwise
from math import ceil, cos, hypot, pi, radians, sin, tau
from random import Random
from typing import Annotated, Final, Literal, NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from riftrune.engine.files.schema import Number, Place
from riftrune.engine.render import bulk
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.frame import Point
from riftrune.presentation.floor.themes import FloorColors
from riftrune.presentation.strokes import RUNES, TILE_PX

MOST_STROKES: Final = 8000

_STROKE_PX: Final = 13
_INLAY: Final = 0.3  # the share of a mark's light that it adds to its tile
_GREYED: Final = 0.15

Stroke = tuple[float, ...]  # x0, y0, x1, y1, width, and an `Ink`

_Place = Annotated[float, Number(-1000, 1000, 1000)]
_Length = Annotated[float, Number(0, 1000, 1000)]
_Degrees = Annotated[float, Number(-360, 360, 1000)]
_Count = Annotated[int, Number(1, 200)]


class Ink(NamedTuple):
    """One of the colours of whichever theme the player has chosen."""

    color: int  # its index in `FloorColors`
    brightness: float

    def shaded(self, share: float) -> "Ink":
        return Ink(self.color, self.brightness * share)


class Pattern:
    def __init__(self, seed: str) -> None:
        self.rng = Random(seed)
        self.strokes: list[Stroke] = []

    def path(self, points: Iterable[Point], ink: Ink, width: float) -> None:
        for (x0, y0), (x1, y1) in pairwise(points):
            steps = ceil(hypot(x1 - x0, y1 - y0) / _STROKE_PX) or 1
            dx, dy = (x1 - x0) / steps, (y1 - y0) / steps
            self.strokes += [
                (x0 + dx * n, y0 + dy * n, x0 + dx * (n + 1), y0 + dy * (n + 1), width, *ink)
                for n in range(steps if len(self.strokes) <= MOST_STROKES else 0)
            ]

    def circle(self, at: Point, radius: float, ink: Ink, width: float) -> None:
        steps = ceil(tau * radius / _STROKE_PX) + 4
        self.path([polar(radius, tau * n / steps, at) for n in range(steps + 1)], ink, width)

    def crack(self, at: Point, angle: float, length: float, ink: Ink, width: float) -> None:
        rng, travelled = self.rng, 0.0
        while travelled < length:
            step, left = rng.uniform(12, 30), 1 - travelled / length
            end = polar(step, angle + rng.uniform(-0.75, 0.75), at)
            here = ink.shaded(0.4 + 0.6 * left)
            self.path([at, end], here, 0.6 + (width - 0.6) * left)
            at, travelled = end, travelled + step
            if length > 70 and rng.random() < 0.27:
                fork = angle + rng.choice((-1, 1)) * rng.uniform(0.6, 1.1)
                self.crack(at, fork, length * left * 0.42, here, 0.6 + width * left * 0.4)


class Mark(Struct, tag_field="type", kw_only=True):
    at: tuple[_Place, _Place] = (0, 0)
    color: Literal["rune", "second_rune", "circuit", "outer_light", "fog", "glyph"] = "rune"
    brightness: Annotated[float, Number(0, 2, 1000)] = 0.6
    width: Annotated[float, Number(0, 6, 1000)] = 1.0

    @property
    def ink(self) -> Ink:
        return Ink(FloorColors._fields.index(self.color), self.brightness)

    def add_to(self, pattern: Pattern) -> None:
        raise NotImplementedError


class Path(Mark, tag="path"):
    """From `at` through the points."""

    points: tuple[tuple[_Place, _Place], ...]

    def add_to(self, pattern: Pattern) -> None:
        pattern.path((self.at, *self.points), self.ink, self.width)


class Circle(Mark, tag="circle"):
    radius: _Length

    def add_to(self, pattern: Pattern) -> None:
        pattern.circle(self.at, self.radius, self.ink, self.width)


class Runes(Mark, tag="runes"):
    """A ring of them."""

    radius: _Length
    count: _Count

    def add_to(self, pattern: Pattern) -> None:
        for number in range(self.count):
            angle = tau * number / self.count
            x, y = polar(self.radius, angle, self.at)
            right, down = -5.5 * sin(angle), 5.5 * cos(angle)
            for x0, y0, x1, y1 in pattern.rng.choice(RUNES):
                start = x + x0 * right - y0 * down, y + x0 * down + y0 * right
                end = x + x1 * right - y1 * down, y + x1 * down + y1 * right
                pattern.strokes.append((*start, *end, self.width, *self.ink))


class Ticks(Mark, tag="ticks"):
    """Spokes between two radii."""

    inner: _Length
    radius: _Length
    count: _Count

    def add_to(self, pattern: Pattern) -> None:
        for number in range(self.count):
            ends = [polar(r, tau * number / self.count, self.at) for r in (self.inner, self.radius)]
            pattern.path(ends, self.ink, self.width)


class Crack(Mark, tag="crack"):
    """A fracture that thins, dims and forks as it runs."""

    length: _Length
    longest: _Length = 0  # if given, the length is random, up to this
    angle: _Degrees | None = None  # random if left out

    def add_to(self, pattern: Pattern) -> None:
        length = pattern.rng.uniform(self.length, self.longest) if self.longest else self.length
        angle = pattern.rng.uniform(0, tau) if self.angle is None else radians(self.angle)
        pattern.crack(self.at, angle, length, self.ink, self.width)


class Conduit(Mark, tag="conduit"):
    """A double track of four legs, which ends in a ring."""

    angle: _Degrees

    def add_to(self, pattern: Pattern) -> None:
        rng, points = pattern.rng, [self.at]
        for leg in range(4):
            turn = rng.choice((-1, 1)) * pi / 4 * (leg % 2)
            points.append(polar(rng.uniform(50, 135), radians(self.angle) + turn, points[-1]))
        pattern.path(points, self.ink, self.width)
        pattern.path([(x + 6, y + 4) for x, y in points[:4]], self.ink.shaded(0.5), 0.9)
        pattern.circle(points[-1], 7, self.ink, 1.2)


class Mirror(Mark, tag="mirror"):
    """Reflects all so far in both axes."""

    diagonal: bool = False  # and in the diagonals

    def add_to(self, pattern: Pattern) -> None:
        strokes = pattern.strokes
        if self.diagonal:
            strokes += [(y0, x0, y1, x1, *rest) for x0, y0, x1, y1, *rest in strokes]
        strokes += [(-x0, y0, -x1, y1, *rest) for x0, y0, x1, y1, *rest in strokes]
        strokes += [(x0, -y0, x1, -y1, *rest) for x0, y0, x1, y1, *rest in strokes]


def strokes_of(marks: Iterable[Mark], place: Place) -> list[Stroke]:
    """What is random in them depends on the id of the entry in which they were typed."""
    pattern = Pattern(str(place.path[1]))
    for number, mark in enumerate(marks):
        mark.add_to(pattern)
        if max(number, len(pattern.strokes)) > MOST_STROKES:
            raise place.error(f"has over {MOST_STROKES:,} strokes of {_STROKE_PX} pixels")
    return pattern.strokes


def polar(radius: float, angle: float, at: Point = (0, 0)) -> Point:
    return at[0] + radius * cos(angle), at[1] + radius * sin(angle)


class TiledPattern:
    """Strokes that are assigned to tiles, so that each falls with its tile."""

    def __init__(
        self, pattern: list[Stroke], colors: FloorColors, centre: Point, width: int, height: int
    ) -> None:
        strokes = np.array(pattern).reshape(-1, 7)
        strokes[:, :4] += centre * 2
        x0, y0, x1, y1, thickness = strokes[:, :5].T
        color = np.array(colors)[strokes[:, 5].astype(np.intp)]
        color += (color[:, :3].mean(axis=1, keepdims=True) - color) * _GREYED
        color[:, :3] = colors.tile[:3] + color[:, :3] * strokes[:, 6:] * _INLAY
        color[:, 3] = 1
        x, y = (x0 + x1) / 2, (y0 + y1) / 2
        canvas = Canvas()
        bulk.lines(canvas, x0, y0, x1, y1, color, thickness)
        self._records = canvas.rows()
        columns = np.clip(x // TILE_PX, 0, width - 1)
        rows = np.clip(y // TILE_PX, 0, height - 1)
        self._tiles = (rows * width + columns).astype(np.intp)

    def on(self, tiles: NDArray[np.bool_]) -> bytes:
        """The records of the strokes that lie on these tiles."""
        return self._records.compress(tiles[self._tiles], axis=0).tobytes()
