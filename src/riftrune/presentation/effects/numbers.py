"""The damage numbers that rise from a hit."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, Color, fade
from riftrune.presentation.effects.marks import Mark, rush

_CAPACITY: Final = 24  # then the oldest ends early


class Number(NamedTuple):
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


class Numbers:
    def __init__(self) -> None:
        self._rising: list[tuple[str, Mark, int, int]] = []

    def add(self, text: str, mark: Mark, now: int, frames: int) -> None:
        """The mark's `radius` is the text's size, and the sign of its `angle` the side it takes."""
        kept = [each for each in self._rising[1 - _CAPACITY :] if each[2] + each[3] > now]
        self._rising = [*kept, (text, mark, now, frames)]

    def at(self, clock: float) -> Iterator[Number]:
        """The oldest first."""
        for text, m, born, frames in self._rising:
            if (t := max(0.0, clock - born) / frames) < 1:
                risen, size = rush(t), m.radius * (1.5 - 0.5 * rush(t * 4))
                x, y = m.x + (26 + 14 * risen) * (1 if m.angle > 0 else -1), m.y - 16 - 26 * risen
                yield Number(x, y, text, size, m.color, min(1.0, 3 - 3 * t))
