"""Parses one line of a figure's data into shapes: `[both] MATERIAL SHAPE numbers`.

`both` adds the mirror image. Lengths are pixels, y points down, and angles are degrees.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from math import cos, pi, radians, sin, tau
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from riftrune.engine.errors import unknown
from riftrune.engine.files.schema import Place
from riftrune.engine.render import instances as record
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, CLEAR, Color, additive, fade, from_hex, mix, shade
from riftrune.presentation.asset_reader import numbers_in
from riftrune.presentation.strokes import noise, pale

MOST_CORNERS: Final = 96  # of one outline, once it is mirrored and rounded
MOST_QUADS: Final = 2000  # of one figure
LARGEST: Final = 720

# Each with its numbers. Those before `...` repeat.
NUMBERS: Final = {
    **dict.fromkeys(("poly", "blob"), "x y x y x y ..."),
    **dict.fromkeys(("sym", "round", "line", "curve"), "x y x y ..."),
    **dict.fromkeys(("limb", "horn"), "x y radius x y radius ..."),
    **dict.fromkeys(("dot", "glow"), "x y radius"),
    "oval": "x y across down",
    "arc": "x y radius start sweep",
    "star": "x y radius inner points angle",
}

_DARK: Final = from_hex("#040408")
_BONE: Final = from_hex("#D8D0BC")


class Material(NamedTuple):
    top: Color  # of the fill, which is lit from above
    bottom: Color
    rim: Color
    glow: float = 0.0
    stroke: float = 1.0  # the width of its rim


def materials_of(color: Color, accent: Color) -> dict[str, Material]:
    def solid(hue: Color, top: float, bottom: float, rim: Color) -> Material:
        return Material(mix(_DARK, hue, top), mix(_DARK, hue, bottom), rim)

    return {
        "body": solid(color, 0.3, 0.03, color),
        "dim": solid(color, 0.13, 0.02, shade(color, 0.55)),
        "lit": solid(color, 0.62, 0.2, pale(color, 0.25)),
        "trim": solid(accent, 0.4, 0.07, accent),
        "bone": solid(_BONE, 0.62, 0.16, _BONE),
        "hot": Material(pale(accent, 0.55), accent, pale(accent, 0.3), 3.0),
        "mist": Material(fade(shade(color, 0.55), 0.85), fade(shade(color, 0.2), 0.35), color),
        "void": Material(BLACK, BLACK, BLACK),
    }


class Sketch:
    """A canvas, and circles that together cover what is on it."""

    def __init__(self) -> None:
        self.canvas = Canvas()
        self.hull: list[tuple[complex, float]] = []

    def draw(
        self, text: str, materials: dict[str, Material], place: Place, is_mirrored: bool = False
    ) -> None:
        """The shapes are on separate lines, or between semicolons. Raises PlacedError."""
        for line in filter(str.strip, re.split("[;\n]", text)):
            try:
                self._draw(line.lower().replace(",", " ").split(), materials, is_mirrored)
            except ValueError as error:
                raise place.error(f"{line.strip()[:40]!r}: {error}") from None
            if len(self.canvas) > MOST_QUADS or len(self.hull) > MOST_QUADS:
                raise place.error(f"has over {MOST_QUADS:,} strokes and facets")

    def _draw(self, words: list[str], materials: dict[str, Material], is_mirrored: bool) -> None:
        sides = (1, -1) if words[:1] == ["both"] else (1,)
        if len(words) <= len(sides):
            raise ValueError("expected a material, a shape and numbers, as in 'body dot 0 0 5'")
        material, shape, *rest = words[len(sides) - 1 :]
        if material not in materials:
            raise ValueError(unknown("material", material, materials))
        if shape not in _SHAPES:
            raise ValueError(unknown("shape", shape, _SHAPES))
        if len(rest) > 3 * MOST_CORNERS:
            raise ValueError(f"has over {MOST_CORNERS} corners")
        numbers, names = numbers_in(rest, LARGEST), NUMBERS[shape].removesuffix("...").split()
        step = len(set(names))
        if len(numbers) != len(names) and not (
            "..." in NUMBERS[shape] and len(numbers) > len(names) and len(numbers) % step == 0
        ):
            raise ValueError(f"expected '{shape} {NUMBERS[shape]}', found {len(numbers)} numbers")
        if "radius" in names and min(numbers[2::step]) < 0:
            raise ValueError("a radius cannot be negative")
        if shape == "star" and not (2 <= numbers[4] <= 64 and 0 <= numbers[3] <= numbers[2]):
            raise ValueError("a star has 2 to 64 points, and its inner radius is the smaller one")
        for side in sides:
            _SHAPES[shape](self, materials[material], numbers, -side if is_mirrored else side)


def areas_of(rows: NDArray[np.float32]) -> NDArray[np.float32]:
    """An estimate of the square pixels that each record covers."""
    a, b, c, d = rows[:, record.SIZES : record.SIZES + 4].T
    kind, side = rows[:, record.KIND], 2 * np.maximum(b, c) + 2
    rounded = (2 * a + 2) ** 2 / np.where(rows[:, record.PART] > 0, record.ARC_PARTS, 1)
    others = np.where(kind == record.LINE, (a + side) * side, rounded)
    areas: NDArray[np.float32] = np.where(kind == record.FACET, np.abs(a * d - b * c) / 2, others)
    return areas


def _points(numbers: Sequence[float], side: int, step: int = 2) -> list[complex]:
    return [complex(x * side, y) for x, y in zip(numbers[::step], numbers[1::step], strict=True)]


def _smooth(values: list[Any], is_closed: bool) -> list[Any]:
    """Cut each corner of a run of points or of radii, twice."""
    for _ in range(2):
        pairs = pairwise([*values, values[0]] if is_closed else values)
        cut = [a + (b - a) * share for a, b in pairs for share in (0.25, 0.75)]
        values = cut if is_closed else [values[0], *cut[1:-1], values[-1]]
    return values


def _cross(a: complex, b: complex, c: complex) -> float:
    return ((b - a).conjugate() * (c - a)).imag


def triangles(outline: Sequence[complex]) -> Iterator[tuple[complex, complex, complex]]:
    """Clip the ears of an outline that does not cross itself."""
    left = list(outline)
    if sum(_cross(0j, a, b) for a, b in pairwise([*left, left[0]])) < 0:
        left.reverse()
    corner = misses = 0
    while len(left) > 2 and misses < len(left):
        corner %= len(left)
        a, b, c = left[corner - 2], left[corner - 1], left[corner]
        is_ear = _cross(a, b, c) >= -1e-6 and not any(
            _cross(a, b, p) > 1e-6 and _cross(b, c, p) > 1e-6 and _cross(c, a, p) >= -1e-6
            for p in left
        )
        misses = 0 if is_ear else misses + 1
        if is_ear:
            yield a, b, c
            del left[corner - 1]
        corner += 1


def _stroke(sketch: Sketch, material: Material, points: list[complex]) -> None:
    glow = material.glow * (len(points) < 12)  # the halos of many short pieces would pile up
    for a, b in pairwise(points):
        sketch.canvas.line(a.real, a.imag, b.real, b.imag, material.rim, material.stroke, glow)
    sketch.hull += [(point, material.stroke + glow) for point in points]


def _fill(sketch: Sketch, material: Material, outline: list[complex], unevenness: float) -> None:
    top, bottom = min(p.imag for p in outline), max(p.imag for p in outline)
    if len(outline) > MOST_CORNERS:
        raise ValueError(f"has {len(outline)} corners when drawn, and may have {MOST_CORNERS}")
    if bottom - top < 0.01:
        raise ValueError("has no height; use a line")
    for a, b, c in triangles(outline):
        tone = unevenness * noise(int(abs(a + b + c) * 7))
        first, second, third = ((p.imag - top) / (bottom - top) + tone for p in (a, b, c))
        sketch.canvas.facet((a, b, c), material.top, material.bottom, (first, second, third))
    _stroke(sketch, material, [*outline, outline[0]])


def _outline(
    is_half: bool,
    is_round: bool,
    sketch: Sketch,
    material: Material,
    numbers: list[float],
    side: int,
) -> None:
    points = _points(numbers, side)
    if is_half:
        points += [-point.conjugate() for point in reversed(points) if point.real]
    outline = _smooth(points, True) if is_round else points
    _fill(sketch, material, outline, 0.0 if is_round else 0.16)


def _line(
    is_round: bool, sketch: Sketch, material: Material, numbers: list[float], side: int
) -> None:
    points = _points(numbers, side)
    _stroke(sketch, material, _smooth(points, False) if is_round else points)


def _limb(
    is_round: bool, sketch: Sketch, material: Material, numbers: list[float], side: int
) -> None:
    points, radii = _points(numbers, side, 3), numbers[2::3]
    if is_round:
        points, radii = _smooth(points, False), _smooth(radii, False)
    joints = list(zip(points, radii, strict=True))
    for color, grown in (
        (material.rim, material.stroke),
        (mix(material.top, material.bottom, 0.45), -material.stroke),
    ):
        for (a, start), (b, end) in pairwise(joints):
            if 2 * max(start, end) + grown > 0:
                widths = max(0.0, 2 * start + grown), max(0.0, 2 * end + grown)
                sketch.canvas.line(a.real, a.imag, b.real, b.imag, color, widths[0], 0, widths[1])
    sketch.hull += [(point, radius + material.stroke) for point, radius in joints]


def _dot(sketch: Sketch, material: Material, numbers: list[float], side: int) -> None:
    x, y, radius = numbers
    if material.glow or radius < 1.5:
        sketch.canvas.disc(x * side, y, radius, material.rim, glow=material.glow)
    else:
        fill = mix(material.top, material.bottom, 0.4)
        sketch.canvas.disc(x * side, y, radius, fill, material.rim, material.stroke)
    sketch.hull.append((complex(x * side, y), radius + material.stroke + material.glow))


def _oval(sketch: Sketch, material: Material, numbers: list[float], side: int) -> None:
    x, y, across, down = numbers
    corners = min(32, 10 + 2 * int(max(across, down) / 2))
    angles = (tau * corner / corners for corner in range(corners))
    _fill(
        sketch,
        material,
        [complex(x * side + across * cos(a), y + down * sin(a)) for a in angles],
        0,
    )


def _glow(sketch: Sketch, material: Material, numbers: list[float], side: int) -> None:
    x, y, radius = numbers
    sketch.canvas.glow(x * side, y, radius, additive(material.rim, 0.7))
    sketch.hull.append((complex(x * side, y), radius * 0.9))


def _arc(sketch: Sketch, material: Material, numbers: list[float], side: int) -> None:
    x, y, radius, start, sweep = numbers
    begin = radians(start) if side > 0 else pi - radians(start + sweep)
    sketch.canvas.arc(
        x * side, y, radius, begin, radians(sweep), material.rim, material.stroke, material.glow
    )
    sketch.hull.append((complex(x * side, y), radius + material.stroke + material.glow))


def _star(sketch: Sketch, material: Material, numbers: list[float], side: int) -> None:
    x, y, radius, inner, points, degrees = numbers
    angle = radians(degrees if side > 0 else 180 - degrees)
    style = (
        (material.top, CLEAR)
        if material.glow
        else (mix(material.top, material.bottom, 0.4), material.rim)
    )
    sketch.canvas.star(
        x * side, y, radius, inner, int(points), *style, material.stroke, material.glow, angle
    )
    sketch.hull.append((complex(x * side, y), radius + material.stroke + material.glow))


_SHAPES: Final[dict[str, Callable[[Sketch, Material, list[float], int], None]]] = {
    "poly": partial(_outline, False, False),
    "blob": partial(_outline, False, True),
    "sym": partial(_outline, True, False),
    "round": partial(_outline, True, True),
    "line": partial(_line, False),
    "curve": partial(_line, True),
    "limb": partial(_limb, False),
    "horn": partial(_limb, True),
    "dot": _dot,
    "oval": _oval,
    "glow": _glow,
    "arc": _arc,
    "star": _star,
}
