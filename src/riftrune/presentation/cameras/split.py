"""The dynamic split screen for two players, whose dividing line turns with their positions."""

from math import dist, hypot
from typing import Final

from riftrune.engine.render.frame import HEIGHT, WIDTH, Camera, HalfPlane, Pane, Point, Rect
from riftrune.presentation.cameras.framing import Glide, lerp, smoothstep

GUTTER: Final = 28  # the width of the black gap between two panes

_REJOIN_SHARE: Final = 5 / 6  # of the distance at which the screen splits
_PARTING_FRAMES: Final = 36
_ZOOM: Final = 0.9
_OFF_CENTRE: Final = 0.35  # of the clear area: where each fighter stands in their half


class Split:
    def __init__(self, split_px: float, clear: Rect, pair: tuple[Point, Point]) -> None:
        self._split_px = split_px
        self._clear = clear
        self._glides = [Glide(Camera(*spot)) for spot in pair]
        self._apart = dist(*pair) > split_px
        self._before = self._frames = _PARTING_FRAMES * self._apart

    def advance(self, pair: tuple[Point, Point], both_play: bool) -> None:
        limit = self._split_px * (_REJOIN_SHARE if self._apart else 1)
        self._apart = both_play and dist(*pair) > limit
        self._before = self._frames
        self._frames = min(max(self._frames + (1 if self._apart else -1), 0), _PARTING_FRAMES)
        for glide, spot in zip(self._glides, pair, strict=True):
            glide.pull(Camera(*spot))

    def openness(self, between: float) -> float:
        """0 while the screen is one, and 1 once it has parted."""
        return smoothstep(lerp(self._before, self._frames, between) / _PARTING_FRAMES)

    def panes(self, shared: Camera, between: float) -> list[Pane]:
        """Both begin as the `shared` picture, and slide apart from there."""
        share = self.openness(between)
        zoom = lerp(shared.zoom, _ZOOM, share)
        first, second = (glide.at(between) for glide in self._glides)
        gap = hypot(second.x - first.x, second.y - first.y)
        dx, dy = ((second.x - first.x) / gap, (second.y - first.y) / gap) if gap else (1.0, 0.0)
        left, top, width, height = self._clear
        # No further apart than they really are, or both halves would show the same ground.
        reach = min(_OFF_CENTRE / hypot(dx / width, dy / height), gap * _ZOOM / 2)

        panes, line_x, line_y = [], 0.0, 0.0
        for spot, sign in ((first, -1), (second, 1)):
            joined_x, joined_y = Pane(shared).to_screen(spot.x, spot.y)
            x = lerp(joined_x, left + width / 2 + sign * dx * reach, share)
            y = lerp(joined_y, top + height / 2 + sign * dy * reach, share)
            looks_at = spot.x - (x - WIDTH / 2) / zoom, spot.y - (y - HEIGHT / 2) / zoom
            panes.append(Pane(Camera(*looks_at, zoom), inset=share * GUTTER / 2))
            line_x, line_y = line_x + x / 2, line_y + y / 2
        panes[0].side = HalfPlane(line_x, line_y, -dx, -dy)
        panes[1].side = HalfPlane(line_x, line_y, dx, dy)
        return panes
