"""Keeps a full picture readable: the players' effects dim, and each fighter gets a mark."""

from math import pi
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, WHITE, additive, fade, mix
from riftrune.engine.render.frame import Point
from riftrune.presentation.palette import PlayerColors

_MOST_DIMMING: Final = 0.68
_MOST_BLOOM_CUT: Final = 0.65  # the haze of many lights would fill the holes and the clearings
_CROWD_DIMMING: Final = 0.14  # more than it dims by itself
_EASING: Final = 0.06  # a sudden change of all effects would be a flash
_MARKED_FROM, _MARKED_FULLY = 0.12, 0.3
_RING_PX: Final = 43
_ARROW_PX: Final = 11, 34  # on the screen: its size, and its height over the ring


class Clutter:
    """How full the picture is, from 0 to 1."""

    def __init__(self, share: float = 0.0) -> None:
        self._share = share

    def follow(self, share: float) -> None:
        """Call after each tick."""
        self._share += (share - self._share) * _EASING

    @property
    def opacity(self) -> float:
        """Of the players' effects."""
        return round(1 - _MOST_DIMMING * self._share, 2)

    @property
    def bloom(self) -> float:
        return 1 - _MOST_BLOOM_CUT * self._share

    @property
    def crowd_light(self) -> float:
        return 1 - _CROWD_DIMMING * self._share

    @property
    def marking(self) -> float:
        """The opacity of the fighters' marks."""
        return min(1.0, max(0.0, (self._share - _MARKED_FROM) / (_MARKED_FULLY - _MARKED_FROM)))

    def paint_clearing(self, canvas: Canvas, at: Point) -> None:
        """Those who stand within it stay faintly visible."""
        if self.marking:
            canvas.disc(at[0], at[1] - 12, _RING_PX + 6, fade(BLACK, 0.7 * self.marking))

    def paint_mark(self, canvas: Canvas, at: Point, identity: PlayerColors, zoom: float) -> None:
        """A light behind the figure, and a ring and an arrowhead that are as bold at any zoom."""
        if not (strength := self.marking):
            return
        x, y, dark = at[0], at[1] - 12, fade(BLACK, strength)
        color, white = fade(identity.primary, strength), fade(WHITE, strength)
        canvas.glow(x, y, _RING_PX * 1.1, additive(mix(color, white, 0.3), 0.7))
        canvas.ring(x, y, _RING_PX, dark, 9 / zoom)
        canvas.ring(x, y, _RING_PX, color, 4 / zoom, 3)
        canvas.ring(x, y, _RING_PX - 1.5 / zoom, mix(color, white, 0.8), 1.4 / zoom)
        size, top = _ARROW_PX[0] / zoom, y - _RING_PX - _ARROW_PX[1] / zoom
        canvas.polygon(x, top, size * 1.7, 3, dark, angle=pi / 2)
        canvas.polygon(x, top, size, 3, color, white, 2 / zoom, 2, pi / 2)
