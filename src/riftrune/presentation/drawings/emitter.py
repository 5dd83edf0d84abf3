"""Where an effect plays, how large it is, and in which colours."""

from math import atan2, cos, radians, sin, tau
from typing import NamedTuple

from riftrune.engine.render.colors import WHITE, Color
from riftrune.engine.render.frame import Point
from riftrune.presentation.strokes import noise
from riftrune.sim.geometry import Shape
from riftrune.sim.units import PX


class Emitter(NamedTuple):
    """A `Shape` in pixels and radians, with the colour of its move and the `tint` of its user."""

    x: float
    y: float
    color: Color = WHITE
    tint: Color = WHITE
    seed: int = 0
    radius: float = 16.0
    angle: float = 0.0
    length: float = 0.0
    sweep: float = tau

    def at(self, ahead: float, aside: float = 0.0) -> Point:
        dx, dy = cos(self.angle), sin(self.angle)
        return self.x + dx * ahead - dy * aside, self.y + dy * ahead + dx * aside

    def out(self, distance: float, angle: float) -> Point:
        return self.x + distance * cos(angle), self.y + distance * sin(angle)

    def roll(self, key: int) -> float:
        """From -1 to 1, and the same each time that this emitter asks with this key."""
        return noise(self.seed + key)


def emitter_of(shape: Shape, color: Color, tint: Color, seed: int) -> Emitter:
    place = shape.x / PX, shape.y / PX
    sweep = tau if shape.length else radians(shape.cone_degrees)
    angle = atan2(shape.dy, shape.dx)
    return Emitter(*place, color, tint, seed, shape.radius / PX, angle, shape.length / PX, sweep)
