"""Draws the menus' background: the outline of an arena, turning slowly in the dark."""

from itertools import pairwise
from math import cos, hypot, sin, tau
from random import Random
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, CLEAR, Color, additive, fade
from riftrune.engine.render.frame import Frame, Grade, Pane, Point
from riftrune.presentation import palette

_HALF: Final = 7  # tiles from the centre to a wall
_PILLARS: Final = ((-4.5, -4.5), (4.5, -4.5), (4.5, 4.5), (-4.5, 4.5))
_RIFT: Final = ((-7, 2), (-5.2, 1.4), (-4.3, 2.3), (-2.9, 1.2), (-2, 1.3))
_CORNERS: Final = ((-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1))
_RANDOM: Final = Random(7)
_EMBERS: Final = [[_RANDOM.random() for _ in range(4)] for _ in range(46)]


def backdrop(seconds: float, brightness: float, record_text: bool) -> Frame:
    scene = _Backdrop(seconds, brightness)
    scene.floor()
    scene.rifts()
    scene.pillars()
    scene.glyphs()
    scene.embers()
    return Frame([Pane(world=scene.canvas)], Canvas(record_text), Grade(vignette=0.6), seconds)


class _Backdrop:
    def __init__(self, seconds: float, brightness: float) -> None:
        self.canvas = Canvas()
        self._seconds = seconds
        self._brightness = brightness
        self._cos, self._sin = cos(0.6 + seconds * 0.035), sin(0.6 + seconds * 0.035)

    def floor(self) -> None:
        for line in range(-_HALF + 1, _HALF):
            strength = 0.3 - 0.03 * abs(line)
            for end in (-_HALF, _HALF):
                self._line((line, 0, 0), (line, end, 0), palette.RUNE_BLUE, strength, fades=True)
                self._line((0, line, 0), (end, line, 0), palette.RUNE_BLUE, strength, fades=True)
        self._square(0, 0, _HALF, 0, palette.WALL_CIRCUIT, 0.9)
        self._square(0, 0, _HALF + 0.25, 0.5, palette.RUNE_VIOLET, 0.45)
        self._square(0, 0, 1.5, 0, palette.RUNE_BLUE, 0.5)
        self._square(0, 0, 1.3, 0.35, palette.RUNE_BLUE, 1)

    def rifts(self) -> None:
        for turn, color in enumerate((palette.RIFT_ORANGE, palette.RUNE_VIOLET) * 2):
            pulse = 0.8 + 0.2 * sin(self._seconds * 1.1 + turn)
            points = [complex(*point) * 1j**turn for point in _RIFT]
            for a, b in pairwise(points):
                self._line((a.real, a.imag, 0), (b.real, b.imag, 0), color, pulse, 2.2, 9)

    def pillars(self) -> None:
        for number, (x, y) in enumerate(_PILLARS):
            for segment in range(3 - number % 2):
                low = segment * 0.85 + 0.05 * segment * sin(self._seconds * 0.8 + number)
                self._square(x, y, 0.4, low + 0.65, palette.RUNE_BLUE, 0.6)
                for dx, dy in _CORNERS[:4]:
                    top, foot = ((x + dx * 0.4, y + dy * 0.4, z) for z in (low + 0.65, low))
                    self._line(top, foot, palette.RUNE_BLUE, 0.5, fades=True)

    def glyphs(self) -> None:
        core = self._project(0, 0, 3.1 + 0.12 * sin(self._seconds * 0.7))
        violet, amber = self._light(palette.GLYPH_TRANSFORM), self._light(palette.GLYPH_OVERCHARGE)
        self.canvas.glow(*core, 130, fade(violet, 0.3))
        self._line((0, 0, 2.4), (0, 0, 0.35), palette.GLYPH_TRANSFORM, 0.8, 2, 10, fades=True)
        self.canvas.kite(*core, 44, 44, 46, BLACK, amber, 2, 10, tau / 4)
        self.canvas.kite(*core, 20, 20, 18, amber, glow=6, angle=tau / 4)
        for number, (element, color) in enumerate(palette.ELEMENTS.items()):
            angle = self._seconds * 0.22 + number * tau / 6
            at = self._project(2.7 * cos(angle), 2.7 * sin(angle), 2.9 + 0.25 * sin(angle * 3))
            ink = self._light(palette.SHADOW_OUTLINE if element == "shadow" else color)
            self.canvas.polygon(*at, 13, 3 + number % 4, CLEAR, ink, 1.8, 8, angle * 2)
            self.canvas.disc(*at, 2, ink)

    def embers(self) -> None:
        for across, along, phase, speed in _EMBERS:
            life = (self._seconds * (0.03 + 0.05 * speed) + phase) % 1
            at = self._project(18 * across - 9, 18 * along - 9, life * 8)
            color = palette.RIFT_ORANGE if speed > 0.5 else palette.RUNE_BLUE
            self.canvas.disc(*at, 1.2, self._light(color, sin(life * tau / 2) * 0.8), glow=3)

    def _light(self, color: Color, strength: float = 1) -> Color:
        return additive(color, strength * self._brightness)

    def _project(self, x: float, y: float, height: float) -> Point:
        across, depth = x * self._cos - y * self._sin, x * self._sin + y * self._cos
        zoom = 1250 / hypot(27 - depth, 3)
        return 860 + across * zoom, 440 + (depth * 0.42 - height) * zoom

    def _line(
        self,
        start: tuple[float, float, float],
        end: tuple[float, float, float],
        color: Color,
        strength: float,
        width: float = 1.2,
        glow: float = 0,
        fades: bool = False,
    ) -> None:
        light = self._light(color, strength)
        ends = *self._project(*start), *self._project(*end)
        self.canvas.line(*ends, light, width, glow, end_color=fade(light, 0.15) if fades else None)

    def _square(
        self, x: float, y: float, half: float, height: float, color: Color, strength: float
    ) -> None:
        for a, b in pairwise((x + dx * half, y + dy * half, height) for dx, dy in _CORNERS):
            self._line(a, b, color, strength, 1.4, 4)
