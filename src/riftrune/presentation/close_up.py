"""Shows a clip's highlight: slow motion, a close camera, and a caption between black bars."""

from collections.abc import Sequence
from math import dist
from typing import Final

from riftrune.engine.audio.commands import Speaker
from riftrune.engine.render.canvas import Canvas, text_width
from riftrune.engine.render.colors import BLACK, CLEAR, Color, additive, fade
from riftrune.engine.render.font import fitted
from riftrune.engine.render.frame import HEIGHT, WIDTH, Camera, Frame, Point
from riftrune.presentation import palette
from riftrune.presentation.sound.director import Director, Listener
from riftrune.presentation.style import Style
from riftrune.presentation.text.move_names import move_name
from riftrune.presentation.view import View
from riftrune.replay.highlight import LEAD_FRAMES, Highlight
from riftrune.sim.events import Event
from riftrune.sim.rows import ALIVE, NOBODY
from riftrune.sim.units import PX
from riftrune.sim.world import World

BAR_PX: Final = 72
# The frames around the blow that run slowest, and the real frames of each of the three parts.
_BEFORE: Final = 10
_AFTER: Final = 8
_RUN_UP_TICKS: Final = 70
_SLOW_TICKS: Final = 92
_TAIL_TICKS: Final = 76

_ZOOMS: Final = (0.9, 1.9)
_CLOSEST: Final = 2.9
_PADDING_PX: Final = 110
_NEAR_PX: Final = 260
_FAR_PX: Final = 600
_EASING: Final = 0.09
_CHASING: Final = 0.17  # after the blow, when the victim flies
_STAMP_FRAMES: Final = 2.5
_WAVE_FRAMES: Final = 8


class CloseUp:
    """`position` counts the clip's frames that have been played, of `frames` in all."""

    def __init__(self, highlight: Highlight, frames: int, style: Style, speaker: Speaker) -> None:
        self._highlight, self._frames, self._style = highlight, frames, style
        self._speaker = speaker
        self._camera: Camera | None = None
        self._impact: Point | None = None

    def pace(self, position: int) -> float:
        """Frames of the clip for one of real time."""
        blow = self._highlight.frame
        if position < blow - _BEFORE:
            return (LEAD_FRAMES - _BEFORE) / _RUN_UP_TICKS
        if position < blow + _AFTER:
            return (_BEFORE + _AFTER) / _SLOW_TICKS
        return min(1.0, max(_AFTER, self._frames - blow - _AFTER) / _TAIL_TICKS)

    def hear(
        self, director: Director, view: View, world: World, events: Sequence[Event], position: int
    ) -> None:
        """Call after each frame of the clip. Sounds are deeper in slow motion."""
        director.semitones = round(-8 * (1 - self.pace(position)))
        director.hear(world, events, Listener(*view.hearing()))
        if position == self._highlight.frame:
            self._speaker.play("replay_blow")

    def pass_time(self, view: View, world: World, position: int) -> None:
        """Call 60 times a second."""
        goal = self._goal(view, world, position)
        now = self._camera or goal
        share = _CHASING if self._impact else _EASING
        self._camera = Camera(*(a + (b - a) * share for a, b in zip(now, goal, strict=True)))
        if position >= self._highlight.frame and not self._impact:
            self._impact = self._subject(view, world, position)

    def frame(self, view: View, world: World, position: int, between: float, hud: bool) -> Frame:
        view.fixed_camera = self._camera or self._goal(view, world, position)
        frame = view.frame(world, between, hud=False)
        frame.grade.desaturation, frame.grade.vignette = 0, 0.7
        assert frame.overlay is not None
        since = position - 1 + between - self._highlight.frame
        if self._impact and 0 <= since < _WAVE_FRAMES and self._style.settings.flashes:
            at = frame.panes[0].to_screen(*self._impact)
            _draw_wave(frame.overlay, at, since / _WAVE_FRAMES, self._color)
        if hud:
            self._draw_bars(frame.overlay, (position + between) / (self._frames + 1))
            self._draw_caption(frame.overlay, world)
            if (decided := since - self._highlight.delay) >= 0:
                self._draw_stamp(frame.overlay, min(1.0, decided / _STAMP_FRAMES))
        return frame

    @property
    def _color(self) -> Color:
        player = self._highlight.player
        return (
            palette.RIFT_ORANGE if player == NOBODY else self._style.looks[player].identity.primary
        )

    def _subject(self, view: View, world: World, position: int) -> Point:
        """The victim, or else the place where it ends."""
        victim, (x, y) = self._highlight.victim, self._highlight.at
        if victim != NOBODY and world.bodies.at[victim].traits & ALIVE:
            return view.mode.stage.position(world, victim)
        return x / PX, y / PX

    def _goal(self, view: View, world: World, position: int) -> Camera:
        """Both sides, but at the blow only the victim if the other is far away."""
        highlight, points = self._highlight, [self._subject(view, world, position)]
        is_close = position >= highlight.frame - _BEFORE // 2
        if highlight.player != NOBODY and world.bodies.at[highlight.player].traits & ALIVE:
            other = view.mode.stage.position(world, highlight.player)
            if dist(points[0], other) < (_NEAR_PX if is_close else _FAR_PX):
                points.append(other)
        xs, ys = zip(*points, strict=True)
        across = WIDTH / (max(xs) - min(xs) + 2 * _PADDING_PX)
        down = (HEIGHT - 2 * BAR_PX) / (max(ys) - min(ys) + 1.5 * _PADDING_PX)
        is_slow = position >= highlight.frame - _BEFORE and highlight.victim != NOBODY
        zoom = max(_ZOOMS[0], min(across, down, _CLOSEST if is_slow else _ZOOMS[1]))
        return Camera((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2, zoom)

    def _draw_bars(self, canvas: Canvas, share: float) -> None:
        for top in (0, HEIGHT - BAR_PX):
            canvas.rect(0, top, WIDTH, BAR_PX, BLACK)
        canvas.line(0, BAR_PX, WIDTH, BAR_PX, fade(self._color, 0.4), 1)
        canvas.line(0, HEIGHT - BAR_PX, WIDTH * share, HEIGHT - BAR_PX, self._color, 2.5, 6)
        title = self._style.tr("instant.title").upper()
        canvas.polygon(44, BAR_PX / 2, 11, 3, palette.HP_CRITICAL, glow=6)
        canvas.text(66, BAR_PX / 2, title, fitted(title, 20, 180), bold=True, spacing=2)

    def _draw_caption(self, canvas: Canvas, world: World) -> None:
        """Who, with what, and whom."""
        highlight, looks = self._highlight, self._style.looks
        parts = [(move_name(self._style.tr, world.catalog, highlight.move), palette.TEXT)]
        for place, player in ((0, highlight.player), (2, highlight.victim)):
            if player != NOBODY:
                parts.insert(place, (looks[player].name, looks[player].identity.primary))
        parts = [part for part in parts if part[0]]
        arrows = len(parts)
        parts += [(looks[one].name, looks[one].identity.primary) for one in highlight.more_victims]
        line = "   ".join(text for text, _ in parts)
        size = fitted(line, 26 * self._style.settings.text_size / 100, 720)
        x, y, gap = (WIDTH - text_width(line, size)) / 2, BAR_PX / 2, text_width("   ", size)
        for index, (text, color) in enumerate(parts):
            if index >= arrows:
                canvas.text(x - gap / 2, y, "+", size, palette.TEXT_SECONDARY, "center")
            elif index:
                canvas.polygon(x - gap / 2, y, size * 0.28, 3, palette.TEXT_SECONDARY)
            x += canvas.text(x, y, text, size, color, bold=True, glow=3) + gap

    def _draw_stamp(self, canvas: Canvas, share: float) -> None:
        text = self._style.tr(f"instant.{self._highlight.kind}").upper()
        size = fitted(text, 68, 760) * (1 + 0.6 * (1 - share) ** 2)
        x, y, ink = WIDTH / 2, HEIGHT - BAR_PX - 66, fade(palette.TEXT, share)
        canvas.glow(x, y, 80, fade(BLACK, 0.8 * share), stretch=6)
        canvas.text(x, y, text, size, ink, "center", True, 4, 8, fade(self._color, share), 3)


def _draw_wave(canvas: Canvas, at: Point, share: float, color: Color) -> None:
    """A ring and rays that fly out from the blow."""
    radius, light = 50 + 330 * share**0.6, additive(color, 0.9 * (1 - share))
    canvas.ring(*at, radius, light, 1 + 5 * (1 - share), 8)
    for ray in range(16):
        way = complex(0, 1) ** (4 * (ray + 0.3 * (ray % 3)) / 16)
        inner, outer = (complex(*at) + way * radius * k for k in (1.15, 1.9 + ray % 3 * 0.4))
        canvas.line(inner.real, inner.imag, outer.real, outer.imag, light, 1, 0, 5, CLEAR)
