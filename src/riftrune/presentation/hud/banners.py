"""Draws a banner: a large title across the screen, with a small line above it."""

from typing import Final, NamedTuple

from riftrune.engine.render.canvas import Canvas, text_width
from riftrune.engine.render.colors import BLACK, CLEAR, Color, additive, fade
from riftrune.engine.render.font import fitted
from riftrune.engine.render.frame import WIDTH, Rect
from riftrune.presentation import palette
from riftrune.presentation.hud import primitives
from riftrune.presentation.hud.scene import Scene

_SLAM_FRAMES: Final = 9
_FADE_FRAMES: Final = 16
_ROOM: Final = 720  # between the columns of cards


class Banner(NamedTuple):
    y: float
    above: str
    title: str
    size: float
    color: Color
    age: int
    opacity: float = 1.0


class BannerText(NamedTuple):
    above: str
    title: str
    size: float
    color: Color
    frames: int


def placed(banner_text: BannerText, top: float, age: int, scale: float) -> Banner:
    """The banner for a text, just beneath `top`."""
    opacity = min(1.0, (banner_text.frames - age) / _FADE_FRAMES)
    y = top + 16 + (banner_text.size * 0.55 + 34 * bool(banner_text.above)) * scale
    return Banner(
        y, banner_text.above, banner_text.title, banner_text.size, banner_text.color, age, opacity
    )


def draw(canvas: Canvas, scene: Scene, banner: Banner) -> Rect:
    """The title slams in between two rays. Returns the room that it took."""
    scale, x, y = scene.layout.scale, WIDTH / 2, banner.y
    arrived = 1 - (1 - min(1.0, (banner.age + 1) / _SLAM_FRAMES)) ** 3
    settled = fitted(banner.title, banner.size * scale, _ROOM)
    size = fitted(banner.title, settled * (1.35 - 0.35 * arrived), _ROOM)
    opacity = banner.opacity * (0.3 + 0.7 * arrived)
    color, width = fade(banner.color, opacity), text_width(banner.title, size)
    small = 16 * scale
    above_y = y - settled * 0.52 - small
    half = max(width, text_width(banner.above, small, 3)) / 2

    shadow = fade(BLACK, 0.85 * banner.opacity)
    canvas.glow(x, y - small / 2, settled * 0.6 + 55, shadow, (half + 130) / (settled * 0.6 + 55))
    canvas.glow(x, y, settled * 0.6, additive(color, 0.3), (width / 2 + 90) / (settled * 0.6))
    for side in (-1, 1):
        start = x + side * (width / 2 + 22)
        end = x + side * min(_ROOM / 2 + 22, width / 2 + 22 + 170 * arrived)
        canvas.line(start, y, end, y, color, 2.5, 6, 0.5, CLEAR)
        canvas.polygon(start, y, 5, 4, color, glow=5)
    core = primitives.paler(color, 0.75)
    canvas.text(
        x, y, banner.title, size, core, "center", True, glow=size / 9, rim=color, width=size / 36
    )
    if banner.above:
        ink, rim = fade(palette.TEXT, banner.opacity), fade(primitives.OUTLINE, banner.opacity)
        canvas.text(
            x, above_y, banner.above, small, ink, "center", True, spacing=3, rim=rim, width=2
        )
    top = above_y - small if banner.above else y - size * 0.4
    return Rect(x - half, top, 2 * half, y + size * 0.6 - top)
