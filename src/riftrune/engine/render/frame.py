"""One picture as plain data: world panes, their post-processing, and the overlay."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import CLEAR, NEAR_BLACK, Color

WIDTH, HEIGHT = 1280, 720

Point = tuple[float, float]
Size = tuple[int, int]


class Rect(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def centre(self) -> "Point":
        return self.left + self.width / 2, self.top + self.height / 2

    def grown(self, margin: float) -> "Rect":
        left, top, width, height = self
        return Rect(left - margin, top - margin, width + 2 * margin, height + 2 * margin)

    def holds(self, point: "Point") -> bool:
        return 0 <= point[0] - self.left < self.width and 0 <= point[1] - self.top < self.height


SCREEN = Rect(0, 0, WIDTH, HEIGHT)


def letterbox(size: Size) -> tuple[int, int, int, int]:
    """Left, top, width and height of the picture in a window of `size` pixels."""
    scale = min(size[0] / WIDTH, size[1] / HEIGHT)
    width, height = max(round(WIDTH * scale), 1), max(round(HEIGHT * scale), 1)
    return (size[0] - width) // 2, (size[1] - height) // 2, width, height


def to_logical(position: Point, size: Size) -> Point:
    """Where a position in a window of `size` lies in the picture. On a bar, it lies outside."""
    left, top, width, height = letterbox(size)
    return (position[0] - left) * WIDTH / width, (position[1] - top) * HEIGHT / height


class Camera(NamedTuple):
    """The world point looked at, and logical pixels per world pixel."""

    x: float = WIDTH / 2
    y: float = HEIGHT / 2
    zoom: float = 1.0


class HalfPlane(NamedTuple):
    """The side of a line through the logical point (x, y) that the normal points to."""

    x: float
    y: float
    normal_x: float
    normal_y: float


class StaticLayer:
    """A canvas that is baked to textures covering the world rectangle `bounds`.

    Keep the object from frame to frame. Its bright lines pulse as `Frame.seconds` passes,
    by the share `pulse` of their brightness, except at low quality; dark surfaces stay as they
    are. It is baked once for each of the `zooms`, rather than with mipmaps: those blur thin lines,
    and cannot be renewed in part.
    """

    def __init__(
        self,
        bounds: Rect,
        canvas: Canvas,
        pulse: float = 0.0,
        zooms: tuple[float, ...] = (0.7, 1.0, 1.5),
    ) -> None:
        self.zooms = zooms
        self.bounds = bounds
        self.canvas = canvas
        self.pulse = pulse
        self.changes: list[Rect] = []

    def redraw(self, canvas: Canvas, dirty: Rect | None = None) -> None:
        """Replace the whole layer's canvas. Only `dirty`, if given, is baked anew."""
        self.canvas = canvas
        self.changes.append(dirty or self.bounds)


class Sprites(NamedTuple):
    """Copies of parts of a baked layer, one for each of the `records` (see `sprites.py`)."""

    sheet: StaticLayer
    records: NDArray[np.float32]
    is_opaque: bool = False  # then they are copied, without blending, tint or flash


@dataclass(slots=True)
class Pane:
    """A view of the world: `backdrop`, `static`, `layers`, then `world`. Panes may share them.

    It is clipped to the logical `rect` and to `side`, whose edge is hard: draw a divider over
    it. The camera's point appears in the middle of `rect`. The backdrop's (0, 0) lies there too
    when the camera is at (0, 0), and it follows the share `parallax` of its movement and zoom.
    """

    camera: Camera = field(default_factory=Camera)
    world: Canvas | None = None
    static: StaticLayer | None = None
    backdrop: Canvas | None = None
    parallax: float = 0.3
    rect: Rect = SCREEN
    side: HalfPlane | None = None
    layers: Sequence[Canvas | Sprites] = ()
    inset: float = 0.0  # how far the divider reaches into the pane

    def area(self, margin: float = 0.0) -> Rect:
        """The part of the world that its rectangle shows, and `margin` more on every side."""
        (x, y), zoom, (left, top, width, height) = self.to_screen(0, 0), self.camera.zoom, self.rect
        corner = (left - x) / zoom - margin, (top - y) / zoom - margin
        return Rect(*corner, width / zoom + 2 * margin, height / zoom + 2 * margin)

    def to_screen(self, x: float, y: float) -> Point:
        """The logical position of a world point."""
        left, top, width, height = self.rect
        middle_x, middle_y = left + width / 2, top + height / 2
        camera = self.camera
        return middle_x + (x - camera.x) * camera.zoom, middle_y + (y - camera.y) * camera.zoom


@dataclass(slots=True)
class Grade:
    """The post-processing of the panes, before the overlay is drawn. Amounts run from 0 to 1.

    `flash` is laid over the field, so give it a faded or additive colour. `blur` blurs and
    desaturates within the logical `blur_rects`. Low quality omits `bloom` and `vignette`.
    """

    bloom: float = 1.0
    vignette: float = 0.35
    desaturation: float = 0.0
    flash: Color = CLEAR
    blur: float = 0.0
    blur_rects: Sequence[Rect] = (SCREEN,)


@dataclass(slots=True)
class Frame:
    """The `overlay` is in logical pixels and gets neither bloom nor grade.

    The `upcoming` layers may show in a later frame, and are baked a little at a time until then.
    """

    panes: Sequence[Pane] = ()
    overlay: Canvas | None = None
    grade: Grade = field(default_factory=Grade)
    seconds: float = 0.0
    background: Color = NEAR_BLACK
    upcoming: Sequence[StaticLayer] = ()
