"""Directions, angles and shapes in integers.

A direction is an (x, y) pair of length ONE. Angles are whole degrees, clockwise from the right.
Results are rounded toward zero. The hottest functions do that themselves, to spare calling `scale`.
"""

from bisect import bisect_left
from math import isqrt
from typing import Final

from msgspec import Struct

from riftrune.sim import buttons
from riftrune.sim.rows import Body
from riftrune.sim.units import ONE, scale

Vector = tuple[int, int]

_PRECISION: Final = 10**18
_PI: Final = 3_141_592_653_589_793_238


def _sine(numerator: int, denominator: int) -> int:
    """The sine of a share of a turn, by Taylor series: a C library's may differ by platform."""
    angle = 2 * _PI * numerator // denominator
    term = total = angle
    for n in range(2, 44, 2):
        term = -term * angle * angle // (_PRECISION * _PRECISION * n * (n + 1))
        total += term
    return (total * ONE + _PRECISION // 2) // _PRECISION


def _compass(steps: int) -> tuple[Vector, ...]:
    quarter = [_sine(step, steps) for step in range(steps // 4 + 1)]
    half = quarter + quarter[-2:0:-1]
    sines = half + [-value for value in half]
    return tuple((sines[(step + steps // 4) % steps], sines[step]) for step in range(steps))


BY_DEGREE: Final = _compass(360)
BY_AIM_STEP: Final = _compass(buttons.AIM_STEPS)
BY_BUTTONS: Final = {
    bits: BY_DEGREE[(270 + 45 * turn) % 360] for turn, bits in enumerate(buttons.ARROWS)
}
_QUARTER_SINES: Final = [y for _, y in BY_DEGREE[:46]]


def length(x: int, y: int) -> int:
    return isqrt(x * x + y * y)


def direction(x: int, y: int, fallback: Vector = (ONE, 0)) -> Vector:
    """The direction of (x, y), or `fallback` if it has none."""
    if not (size := isqrt(x * x + y * y)):
        return fallback
    return (
        x * ONE // size if x >= 0 else -(-x * ONE // size),
        y * ONE // size if y >= 0 else -(-y * ONE // size),
    )


def degrees(x: int, y: int) -> int:
    """The angle of (x, y), from 0 to 359."""
    across, down = direction(abs(x), abs(y))
    angle = min(45, bisect_left(_QUARTER_SINES, min(across, down)))
    if down > across:
        angle = 90 - angle
    if x < 0:
        angle = 180 - angle
    return -angle % 360 if y < 0 else angle


def dot(first: Vector, second: Vector) -> int:
    product = first[0] * second[0] + first[1] * second[1]
    return product // ONE if product >= 0 else -(-product // ONE)


def along(start: Vector, way: Vector, distance: int) -> Vector:
    """The point that lies `distance` from `start` in the direction `way`."""
    x, y = way[0] * distance, way[1] * distance
    return (
        start[0] + (x // ONE if x >= 0 else -(-x // ONE)),
        start[1] + (y // ONE if y >= 0 else -(-y // ONE)),
    )


def distance_between(first: Vector, second: Vector) -> int:
    x, y = first[0] - second[0], first[1] - second[1]
    return isqrt(x * x + y * y)


def gap_between(first: Body, second: Body) -> int:
    """The distance between the centres of two bodies."""
    x, y = first.x - second.x, first.y - second.y
    return isqrt(x * x + y * y)


class Shape(Struct, frozen=True, array_like=True):
    """Every area in the game: all points within `radius` of a segment, cut to a cone.

    The segment runs `length` from (x, y) along (dx, dy). A circle has no length and no cone.
    """

    x: int
    y: int
    radius: int
    dx: int = ONE
    dy: int = 0
    length: int = 0
    cone_degrees: int = 360

    @property
    def end(self) -> Vector:
        return self.x + scale(self.dx, self.length), self.y + scale(self.dy, self.length)

    def packed(self) -> tuple[int, int, int, int, int, int, int]:
        """The form that kernels take, with the cone as the cosine of half its angle."""
        cosine = BY_DEGREE[self.cone_degrees // 2][0]
        return self.x, self.y, self.radius, self.dx, self.dy, self.length, cosine
