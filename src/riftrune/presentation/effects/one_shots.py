"""Effects that play once, such as bursts and damage numbers, and the `Emitter` that places them."""

from collections.abc import Callable, Iterator
from math import atan2, cos, radians, sin, tau
from typing import Final, NamedTuple

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, WHITE, Color, fade
from riftrune.engine.render.frame import Point
from riftrune.presentation.drawing import noise
from riftrune.sim.geometry import Shape
from riftrune.sim.units import PX

ONE_SHOT_CAPACITY: Final = 96

_MARGIN_PX: Final = 300


_MOST_NUMBERS: Final = 24  # then the oldest ends early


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
        """From -1 to 1, and the same each time that this mark asks with this key."""
        return noise(self.seed + key)


def emitter_of(shape: Shape, color: Color, tint: Color, seed: int) -> Emitter:
    place = shape.x / PX, shape.y / PX
    sweep = tau if shape.length else radians(shape.cone_degrees)
    angle = atan2(shape.dy, shape.dx)
    return Emitter(*place, color, tint, seed, shape.radius / PX, angle, shape.length / PX, sweep)


# The number runs from 0 to 1 for what has an end, and counts ticks for shots and fields.
Drawing = Callable[[Canvas, Emitter, float], None]


Sight = Callable[[float, float], bool]  # whether a place is near enough to the picture


def ease_out(t: float) -> float:
    """From 0 to 1, fast at first."""
    return 1 - (1 - min(t, 1.0)) ** 3


class OneShots:
    """Drawings that play once. When there are too many, the oldest ends early."""

    def __init__(self) -> None:
        self.playing: list[tuple[Drawing, Emitter, int, int]] = []

    def add(self, drawing: Drawing, mark: Emitter, now: int, frames: int) -> None:
        self.playing.append((drawing, mark, now, frames))
        del self.playing[:-ONE_SHOT_CAPACITY]

    def expire(self, now: int) -> None:
        self.playing = [one_shot for one_shot in self.playing if one_shot[2] + one_shot[3] > now]

    def paint(
        self,
        canvas: Canvas,
        clock: float,
        sees: Callable[[float, float, float], bool] | None = None,
    ) -> None:
        """`sees` tells whether what reaches so far from a place can be in the picture."""
        for drawing, mark, born, frames in self.playing:
            if sees and not sees(mark.x, mark.y, mark.radius + mark.length + _MARGIN_PX):
                continue
            drawing(canvas, mark, min(max((clock - born) / frames, 0.0), 1.0))


class DamageNumber(NamedTuple):
    """One damage number at one moment, in world pixels."""

    x: float
    y: float
    text: str
    size: float
    color: Color
    opacity: float

    def paint(self, canvas: Canvas) -> None:
        x, y, text, size, color, opacity = self
        color, rim = fade(color, 0.9 * opacity), fade(BLACK, opacity)
        canvas.text(x, y, text, size, color, "center", bold=True, rim=rim)


class DamageNumbers:
    def __init__(self) -> None:
        self._rising: list[tuple[str, Emitter, int, int]] = []

    def add(self, text: str, mark: Emitter, now: int, frames: int) -> None:
        """The mark's `radius` is the text's size, and the sign of its `angle` the side it takes."""
        kept = [each for each in self._rising[1 - _MOST_NUMBERS :] if each[2] + each[3] > now]
        self._rising = [*kept, (text, mark, now, frames)]

    def at(self, clock: float) -> Iterator[DamageNumber]:
        """The oldest first."""
        for text, m, born, frames in self._rising:
            if (t := max(0.0, clock - born) / frames) < 1:
                risen, size = ease_out(t), m.radius * (1.5 - 0.5 * ease_out(t * 4))
                x, y = m.x + (26 + 14 * risen) * (1 if m.angle > 0 else -1), m.y - 16 - 26 * risen
                yield DamageNumber(x, y, text, size, m.color, min(1.0, 3 - 3 * t))
