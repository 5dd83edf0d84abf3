"""Effects that play once, such as bursts and damage numbers."""

from collections.abc import Callable, Iterator, Sequence
from typing import Final, NamedTuple

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, Color, fade
from riftrune.engine.render.frame import Rect
from riftrune.presentation.drawings.emitter import Emitter
from riftrune.presentation.drawings.library import Drawing, Drawings

ONE_SHOT_CAPACITY: Final = 96
MOST_AREA_PX: Final = 12_000_000  # that all of one pool cover

_MOST_NUMBERS: Final = 24  # then the oldest ends early
_FUNCTION_REACH_PX: Final = 400  # how far a function may paint from its emitter

# For what the notation has no shapes for, such as text and figures. The number runs from 0 to 1.
PaintFunction = Callable[[Canvas, Emitter, float], None]
Sight = Callable[[float, float], bool]  # whether a place is near enough to the picture


def ease_out(t: float) -> float:
    """From 0 to 1, fast at first."""
    return 1 - (1 - min(t, 1.0)) ** 3


class OneShot(NamedTuple):
    drawing: Drawing | PaintFunction
    emitter: Emitter
    born: int
    frames: int
    instance: bytes  # empty for a function


class OneShots:
    """Drawings that play once. When there are too many, the oldest ends early."""

    def __init__(self, drawings: Drawings, capacity: int = ONE_SHOT_CAPACITY) -> None:
        self._drawings, self._capacity = drawings, capacity
        self.playing: list[OneShot] = []

    def add(
        self, drawing: str | Drawing | PaintFunction, emitter: Emitter, now: int, frames: int
    ) -> None:
        """A text names a `[drawing.NAME]`."""
        drawing = self._drawings[drawing] if isinstance(drawing, str) else drawing
        instance = drawing.instance(emitter, now, frames) if isinstance(drawing, Drawing) else b""
        self.playing.append(OneShot(drawing, emitter, now, frames, instance))
        del self.playing[: -self._capacity]

    def expire(self, now: int) -> None:
        self.playing = [each for each in self.playing if each.born + each.frames > now]

    def paint(self, canvas: Canvas, clock: float, areas: Sequence[Rect] | None = None) -> None:
        """With `areas`, drawings that are far from all of them are left out."""
        if not self.playing:
            return
        begun = [each.instance for each in self.playing if each.born <= clock]
        self._drawings.paint(canvas, begun, clock, areas, MOST_AREA_PX)
        for drawing, emitter, born, frames, _ in self.playing:
            if not isinstance(drawing, Drawing) and (areas is None or _is_near(emitter, areas)):
                drawing(canvas, emitter, min(max((clock - born) / frames, 0.0), 1.0))


def _is_near(emitter: Emitter, areas: Sequence[Rect]) -> bool:
    reach = emitter.radius + emitter.length + _FUNCTION_REACH_PX
    for left, top, width, height in areas:
        if -reach < emitter.y - top < height + reach and -reach < emitter.x - left < width + reach:
            return True
    return False


class DamageNumber(NamedTuple):
    """One damage number at one moment, in world pixels."""

    x: float
    y: float
    text: str
    size: float
    color: Color
    opacity: float

    def paint(self, canvas: Canvas, lower_by: float = 0.0) -> None:
        x, y, text, size, color, opacity = self
        color, rim = fade(color, 0.9 * opacity), fade(BLACK, opacity)
        canvas.text(x, y + lower_by, text, size, color, "center", bold=True, rim=rim)


class DamageNumbers:
    def __init__(self) -> None:
        self._rising: list[tuple[str, Emitter, int, int]] = []

    def add(self, text: str, emitter: Emitter, now: int, frames: int) -> None:
        """The emitter's `radius` is the text's size, and the sign of its `angle` is its side."""
        kept = [each for each in self._rising[1 - _MOST_NUMBERS :] if each[2] + each[3] > now]
        self._rising = [*kept, (text, emitter, now, frames)]

    def at(self, clock: float) -> Iterator[DamageNumber]:
        """The oldest first."""
        for text, m, born, frames in self._rising:
            if (t := max(0.0, clock - born) / frames) < 1:
                risen, size = ease_out(t), m.radius * (1.5 - 0.5 * ease_out(t * 4))
                x, y = m.x + (26 + 14 * risen) * (1 if m.angle > 0 else -1), m.y - 16 - 26 * risen
                yield DamageNumber(x, y, text, size, m.color, min(1.0, 3 - 3 * t))
