"""Text across the middle of the screen: large banners, and small notices and captions."""

from collections.abc import Callable, Iterable, Sequence
from typing import Final, NamedTuple

from riftrune.engine.render.canvas import Canvas, text_width
from riftrune.engine.render.colors import BLACK, CLEAR, Color, additive, fade
from riftrune.engine.render.font import fitted
from riftrune.engine.render.frame import WIDTH, Rect
from riftrune.engine.widgets.theme import GLASS
from riftrune.presentation import palette
from riftrune.presentation.hud import icons, widgets
from riftrune.presentation.hud.layout import Scene
from riftrune.sim.events import Event
from riftrune.sim.units import FPS

_SLAM_FRAMES: Final = 9
_FADE_FRAMES: Final = 16
_BANNER_WIDTH: Final = 720  # between the columns of cards

CAPTION_FRAMES: Final = 5 * FPS // 2
MOST_CAPTIONS: Final = 3

_NOTICE_WIDTH: Final = 700  # between the columns of cards
_REWORDING_FRAMES: Final = 10  # after which a caption follows the world again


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


def banner_beneath(text: BannerText, top: float, age: int, scale: float) -> Banner:
    """The banner for a text, just beneath `top`."""
    opacity = min(1.0, (text.frames - age) / _FADE_FRAMES)
    y = top + 16 + (text.size * 0.55 + 34 * bool(text.above)) * scale
    above, title, size, color, _ = text
    return Banner(y, above, title, size, color, age, opacity)


def draw_banner(canvas: Canvas, scene: Scene, banner: Banner) -> Rect:
    """The title slams in between two rays. Returns the room that it took."""
    scale, x, y = scene.layout.scale, WIDTH / 2, banner.y
    arrived = 1 - (1 - min(1.0, (banner.age + 1) / _SLAM_FRAMES)) ** 3
    settled = fitted(banner.title, banner.size * scale, _BANNER_WIDTH)
    size = fitted(banner.title, settled * (1.35 - 0.35 * arrived), _BANNER_WIDTH)
    opacity = banner.opacity * (0.3 + 0.7 * arrived)
    color, width = fade(banner.color, opacity), text_width(banner.title, size)
    small = 16 * scale
    above_y = y - settled * 0.52 - small
    half = max(width, text_width(banner.above, small, 3)) / 2

    shadow = fade(BLACK, 0.4 * banner.opacity)
    canvas.glow(x, y - small / 2, settled * 0.6 + 55, shadow, (half + 130) / (settled * 0.6 + 55))
    canvas.glow(x, y, settled * 0.6, additive(color, 0.3), (width / 2 + 90) / (settled * 0.6))
    for side in (-1, 1):
        start = x + side * (width / 2 + 22)
        end = x + side * min(_BANNER_WIDTH / 2 + 22, width / 2 + 22 + 170 * arrived)
        canvas.line(start, y, end, y, color, 2.5, 6, 0.5, CLEAR)
        canvas.polygon(start, y, 5, 4, color, glow=5)
    core = widgets.paler(color, 0.75)
    canvas.text(
        x, y, banner.title, size, core, "center", True, glow=size / 9, rim=color, width=size / 36
    )
    if banner.above:
        tint, rim = fade(palette.TEXT, banner.opacity), fade(widgets.OUTLINE, banner.opacity)
        canvas.text(
            x, above_y, banner.above, small, tint, "center", True, spacing=3, rim=rim, width=2
        )
    top = above_y - small if banner.above else y - size * 0.4
    return Rect(x - half, top, 2 * half, y + size * 0.6 - top)


class NoticeLine(NamedTuple):
    text: str
    color: Color
    icon: str = ""  # drawn on both sides of the text


def draw_notices(
    canvas: Canvas, scene: Scene, top: float, lines: Iterable[NoticeLine]
) -> list[Rect]:
    """Draws the lines one below the other, beneath `top`. Returns the room that they took."""
    taken, top = [], top + 4
    for line in lines:
        taken.append(_draw_notice(canvas, scene, top, *line))
        top += taken[-1].height + 3
    return taken


def notices_height(scene: Scene, lines: Iterable[NoticeLine]) -> float:
    return 4 + sum(_notice_size(scene, line.text) * 1.3 + 7 for line in lines)


def _notice_size(scene: Scene, text: str) -> float:
    return fitted(text, 14 * scene.layout.scale, _NOTICE_WIDTH)


def _draw_notice(
    canvas: Canvas, scene: Scene, top: float, text: str, color: Color, sign: str = ""
) -> Rect:
    size = _notice_size(scene, text)
    signs = 1.6 * size * bool(sign)
    width, height = text_width(text, size) + 2 * signs + 20, size * 1.3 + 4
    x, y = WIDTH / 2, top + height / 2
    canvas.box(x, y, width, height, fade(GLASS, color[3]), corner=3)
    canvas.text(x, y, text, size, color, "center", True, rim=fade(widgets.OUTLINE, color[3]))
    for side in (-1, 1) if sign else ():
        icons.draw(
            canvas, x + side * (width / 2 - 6 - size * 0.6), y, size, scene.icons[sign], color
        )
    return Rect(x - width / 2, top, width, height)


class Caption(NamedTuple):
    text: str
    color: Color
    frames: int = CAPTION_FRAMES


class Captions:
    """The last few captions. `caption_of` says which events have one."""

    def __init__(self, caption_of: Callable[[Scene, Event], Caption | None]) -> None:
        self._caption_of = caption_of
        self.shown: dict[Event, int] = {}  # and since when

    def observe(self, scene: Scene, happened: Sequence[Event]) -> None:
        for event in happened:
            if caption := self._caption_of(scene, event):
                others = [e for e in self.shown if self._caption_of(scene, e) != caption]
                kept = others[1 - MOST_CAPTIONS :]
                self.shown = {e: self.shown[e] for e in kept} | {event: scene.now}

    def lines(self, scene: Scene) -> list[NoticeLine]:
        if not (shown := list(self.shown.items())):
            return []
        captions = scene.drawings.remember(
            self,
            (shown, scene.now // _REWORDING_FRAMES),
            lambda: [self._caption_of(scene, event) for event, _ in shown],
        )
        lines = []
        for (event, born), caption in zip(shown, captions, strict=True):
            if caption and (left := born + caption.frames - scene.now) > 0:
                lines.append(NoticeLine(caption.text, fade(caption.color, min(1.0, left / 15))))
            else:
                del self.shown[event]
        return lines

    def draw(self, canvas: Canvas, scene: Scene, top: float) -> list[Rect]:
        return draw_notices(canvas, scene, top, self.lines(scene))


def player_caption(scene: Scene, key: str, player: int) -> Caption:
    name = scene.style.looks[player].name.upper()
    return Caption(scene.style.tr(key, name=name), scene.color_of(player))
