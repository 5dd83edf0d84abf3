"""Where a camera should look to show some points, and how it glides there."""

from collections.abc import Sequence
from math import inf
from typing import Final, NamedTuple

from riftrune.engine.render.frame import Camera, Point, Rect

_ROOM_PX: Final = 120  # of world around each fighter, to see what is coming
_FOLLOW: Final = 0.2
_ZOOM_OUT: Final = 0.2
_ZOOM_IN: Final = 0.025


class Lens(NamedTuple):
    """A camera's `rect` on screen, the `clear` part that no HUD covers, and its zoom range."""

    rect: Rect
    clear: Rect
    widest: float
    closest: float
    berth_px: float = _ROOM_PX  # of world between a needed point and the clear part's edge


def zoom_for(lens: Lens, points: Sequence[Point]) -> float:
    xs, ys = zip(*points, strict=True)
    across = lens.clear.width / (max(xs) - min(xs) + 2 * _ROOM_PX)
    down = lens.clear.height / (max(ys) - min(ys) + 2 * _ROOM_PX)
    return clamp(min(across, down), lens.widest, lens.closest)


def reach_px(lens: Lens) -> float:
    """The distance up to which it can show two points, in whichever direction they lie."""
    return min(lens.clear.width, lens.clear.height) / lens.widest - 2 * _ROOM_PX


def centre_for(
    lens: Lens, zoom: float, walls: Rect, wanted: Sequence[Point], needed: Sequence[Point]
) -> Point:
    """Centre the `wanted` points, stay within the walls, and above all keep the `needed` clear."""

    def along(axis: int, all_of: Sequence[float], own: Sequence[float]) -> float:
        half = lens.rect[axis + 2] / 2
        before = (lens.rect[axis] + half - lens.clear[axis]) / zoom
        after = lens.clear[axis + 2] / zoom - before
        at = (min(all_of) + max(all_of) + before - after) / 2
        at = clamp(at, walls[axis] + half / zoom, walls[axis] + walls[axis + 2] - half / zoom)
        return clamp(at, max(own) + lens.berth_px - after, min(own) - lens.berth_px + before)

    x, y = map(along, (0, 1), zip(*wanted, strict=True), zip(*needed, strict=True))
    return x, y


def clamp(value: float, low: float, high: float) -> float:
    """If the low bound is above the high one, returns their middle."""
    if low > high:
        return (low + high) / 2
    return low if value < low else high if value > high else value


def lerp(start: float, end: float, share: float) -> float:
    return start + (end - start) * share


def smoothstep(share: float) -> float:
    share = clamp(share, 0.0, 1.0)
    return share * share * (3 - 2 * share)


def blend(start: Camera, end: Camera, share: float) -> Camera:
    (x, y, zoom), (to_x, to_y, to_zoom) = start, end
    return Camera(x + (to_x - x) * share, y + (to_y - y) * share, zoom + (to_zoom - zoom) * share)


class Glide:
    """A value that follows its goal through two stages of easing, so it never jerks."""

    def __init__(self, start: Camera) -> None:
        self.lead = self._before = self._now = start

    def pull(self, goal: Camera) -> None:
        x, y, _ = self.lead
        self.lead = Camera(lerp(x, goal.x, _FOLLOW), lerp(y, goal.y, _FOLLOW), goal.zoom)
        self._before, self._now = self._now, blend(self._now, self.lead, _FOLLOW)

    def at(self, between: float) -> Camera:
        return blend(self._before, self._now, between)


class Rig:
    """A smoothed camera behind one lens. It starts on its first aim."""

    def __init__(self, lens: Lens, walls: Rect) -> None:
        self.lens = lens
        self._walls = walls
        self._glide: Glide | None = None

    def aim(self, wanted: Sequence[Point], needed: Sequence[Point], closest: float = inf) -> None:
        zoom = min(zoom_for(self.lens, wanted), closest)
        if self._glide:
            last = self._glide.lead.zoom
            zoom = lerp(last, zoom, _ZOOM_OUT if zoom < last else _ZOOM_IN)
        goal = Camera(*centre_for(self.lens, zoom, self._walls, wanted, needed), zoom)
        self._glide = self._glide or Glide(goal)
        self._glide.pull(goal)

    def at(self, between: float) -> Camera:
        assert self._glide, "a rig is aimed before it is read"
        return self._glide.at(between)
