"""Camera maths: framing a set of points, smooth following, and the two-player split screen."""

from collections.abc import Sequence
from math import dist, hypot, inf
from typing import Final, NamedTuple

from riftrune.engine.render.frame import HEIGHT, WIDTH, Camera, HalfPlane, Pane, Point, Rect

_PADDING_PX: Final = 120  # of world around each fighter, to see what is coming
_FOLLOW: Final = 0.2
_ZOOM_OUT: Final = 0.2
_ZOOM_IN: Final = 0.025


GUTTER: Final = 28  # the width of the black gap between two panes

_REJOIN_SHARE: Final = 5 / 6  # of the distance at which the screen splits
_PARTING_FRAMES: Final = 36
_SPLIT_ZOOM: Final = 0.9
_OFF_CENTRE: Final = 0.35  # of the clear area: where each fighter stands in their half


_Bounds = tuple[float, float, float, float]  # left, top, right and bottom


class Lens(NamedTuple):
    """A camera's `rect` on screen, the `clear` part that no HUD covers, and its zoom range."""

    rect: Rect
    clear: Rect
    widest: float
    closest: float
    padding_px: float = _PADDING_PX  # of world between a needed point and the clear part's edge


def _bounds_of(points: Sequence[Point]) -> _Bounds:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _zoom_for(lens: Lens, bounds: _Bounds) -> float:
    (_, _, width, height), (left, top, right, bottom) = lens.clear, bounds
    across = width / (right - left + 2 * _PADDING_PX)
    down = height / (bottom - top + 2 * _PADDING_PX)
    return clamp(min(across, down), lens.widest, lens.closest)


def reach_px(lens: Lens) -> float:
    """The largest distance at which two points fit in the picture, in any direction."""
    return min(lens.clear.width, lens.clear.height) / lens.widest - 2 * _PADDING_PX


def _centre_along(
    axis: int, lens: Lens, zoom: float, walls: Rect, wanted: _Bounds, needed: _Bounds
) -> float:
    """Centres the `wanted` points within the walls. Keeping the `needed` in view comes first."""
    rect, clear, _, _, padding = lens
    half = rect[axis + 2] / 2
    before = (rect[axis] + half - clear[axis]) / zoom
    after = clear[axis + 2] / zoom - before
    at = (wanted[axis] + wanted[axis + 2] + before - after) / 2
    at = clamp(at, walls[axis] + half / zoom, walls[axis] + walls[axis + 2] - half / zoom)
    return clamp(at, needed[axis + 2] + padding - after, needed[axis] - padding + before)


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


class SmoothCamera:
    """Follows its goal through two stages of easing, so that it never jerks."""

    def __init__(self, start: Camera) -> None:
        self.lead = self._before = self._now = start

    def pull(self, goal: Camera) -> None:
        x, y, _ = self.lead
        self.lead = Camera(lerp(x, goal.x, _FOLLOW), lerp(y, goal.y, _FOLLOW), goal.zoom)
        self._before, self._now = self._now, blend(self._now, self.lead, _FOLLOW)

    def at(self, between: float) -> Camera:
        return blend(self._before, self._now, between)


class CameraRig:
    """A smoothed camera that frames points within a `Lens`. Call `aim` before `at`."""

    def __init__(self, lens: Lens, walls: Rect) -> None:
        self.lens = lens
        self._walls = walls
        self._camera: SmoothCamera | None = None

    def aim(self, wanted: Sequence[Point], needed: Sequence[Point], closest: float = inf) -> None:
        bounds = _bounds_of(wanted)
        zoom = min(_zoom_for(self.lens, bounds), closest)
        if self._camera:
            last = self._camera.lead.zoom
            zoom = lerp(last, zoom, _ZOOM_OUT if zoom < last else _ZOOM_IN)
        own = bounds if needed == wanted else _bounds_of(needed)
        framing = self.lens, zoom, self._walls, bounds, own
        goal = Camera(_centre_along(0, *framing), _centre_along(1, *framing), zoom)
        self._camera = self._camera or SmoothCamera(goal)
        self._camera.pull(goal)

    def at(self, between: float) -> Camera:
        assert self._camera, "a rig is aimed before it is read"
        return self._camera.at(between)


class SplitScreen:
    def __init__(self, split_px: float, clear: Rect, pair: tuple[Point, Point]) -> None:
        self._split_px = split_px
        self._clear = clear
        self._cameras = [SmoothCamera(Camera(*spot)) for spot in pair]
        self._apart = dist(*pair) > split_px
        self._before = self._frames = _PARTING_FRAMES * self._apart

    def advance(self, pair: tuple[Point, Point], both_play: bool) -> None:
        limit = self._split_px * (_REJOIN_SHARE if self._apart else 1)
        self._apart = both_play and dist(*pair) > limit
        self._before = self._frames
        self._frames = min(max(self._frames + (1 if self._apart else -1), 0), _PARTING_FRAMES)
        for glide, spot in zip(self._cameras, pair, strict=True):
            glide.pull(Camera(*spot))

    def openness(self, between: float) -> float:
        """0 while the screen is one, and 1 once it has parted."""
        return smoothstep(lerp(self._before, self._frames, between) / _PARTING_FRAMES)

    def panes(self, shared: Camera, between: float) -> list[Pane]:
        """The two halves. They begin as the `shared` picture, and slide apart from there."""
        share = self.openness(between)
        zoom = lerp(shared.zoom, _SPLIT_ZOOM, share)
        first, second = (glide.at(between) for glide in self._cameras)
        gap = hypot(second.x - first.x, second.y - first.y)
        dx, dy = ((second.x - first.x) / gap, (second.y - first.y) / gap) if gap else (1.0, 0.0)
        left, top, width, height = self._clear
        # No further apart than they really are, or both halves would show the same ground.
        reach = min(_OFF_CENTRE / hypot(dx / width, dy / height), gap * _SPLIT_ZOOM / 2)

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
