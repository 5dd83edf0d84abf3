"""Draws icons and motion arrows. (x, y) is the centre, and `size` the height."""

from functools import cache, lru_cache
from math import atan2, cos, pi, radians, sin
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, CLEAR, Color, additive, fade, from_hex, mix
from riftrune.presentation.hud.icon_library import Icon, element_color, icons_of
from riftrune.presentation.strokes import pale
from riftrune.sim import buttons
from riftrune.sim.definitions.moves import directions_of

__all__ = ["Icon", "element_color", "icons_of"]

_GRID: Final = 20
_ARROW_PITCH: Final = 1.08
_DARK: Final = from_hex("#06060E")


def draw(
    canvas: Canvas, x: float, y: float, size: float, icon: Icon, color: Color | None = None
) -> None:
    """The bare drawing, by default in its own colour."""
    canvas.extend(_drawing(size, icon, color or icon.color), x, y)


def medallion(
    canvas: Canvas, x: float, y: float, size: float, icon: Icon, color: Color | None = None
) -> None:
    """The icon in a glowing hexagon."""
    color = color or icon.color
    fill = mix(fade(_DARK, color[3]), color, 0.14)
    canvas.polygon(x, y, size / 2, 6, fill, color, 1 + size / 90, size / 9, pi / 2)
    canvas.polygon(x, y, size * 0.44, 6, CLEAR, fade(color, 0.3), 0.8, 0, pi / 2)
    draw(canvas, x, y, size * 0.52, icon, fade(pale(color, 0.25), color[3]))


@lru_cache(maxsize=64)
def loot_beacon(icon: Icon, size: float, beam_px: float, glow: float, beam: float) -> Canvas:
    """A medallion on the floor, in a glow and under a beam of light of these strengths."""
    canvas = Canvas()
    canvas.glow(0, 0, 34, fade(BLACK, 1.1))
    canvas.glow(0, 0, 30, additive(icon.color, glow))
    canvas.line(0, 0, 0, -beam_px, additive(icon.color, beam), 9, 0, 1, CLEAR)
    medallion(canvas, 0, 0, size, icon)
    return canvas


@cache
def heading(direction: int) -> float:
    """The angle of a direction of the pad."""
    x = bool(direction & buttons.RIGHT) - bool(direction & buttons.LEFT)
    y = bool(direction & buttons.DOWN) - bool(direction & buttons.UP)
    return atan2(y, x)


def arrow(canvas: Canvas, x: float, y: float, size: float, direction: int, color: Color) -> None:
    angle = heading(direction)
    dx, dy = cos(angle) * size, sin(angle) * size
    canvas.line(x - dx * 0.38, y - dy * 0.38, x + dx * 0.1, y + dy * 0.1, color, size * 0.17)
    canvas.kite(x + dx * 0.03, y + dy * 0.03, size * 0.47, 0, size * 0.72, color, angle=angle)


def motion_width(arrows: str, size: float) -> float:
    return len(directions_of(arrows)) * size * _ARROW_PITCH


def motion(canvas: Canvas, x: float, y: float, size: float, arrows: str, color: Color) -> float:
    """A row of arrows, such as "↓→", whose left edge is `x`. Returns its width."""
    for index, direction in enumerate(directions_of(arrows)):
        arrow(canvas, x + (index + 0.5) * size * _ARROW_PITCH, y, size, direction, color)
    return motion_width(arrows, size)


@lru_cache(maxsize=512)
def _drawing(size: float, icon: Icon, color: Color) -> Canvas:
    canvas, unit, stroke = Canvas(), size / _GRID, 0.55 + size * 0.055
    for shape, (across, down, *rest) in icon.shapes:
        at = across * unit, down * unit
        match shape, rest:
            case "line", [end_x, end_y]:
                canvas.line(*at, end_x * unit, end_y * unit, color, stroke)
            case "ring", [radius]:
                canvas.ring(*at, radius * unit, color, stroke)
            case "dot", [radius]:
                canvas.disc(*at, radius * unit, color)
            case "arc", [radius, start, sweep]:
                canvas.arc(*at, radius * unit, radians(start), radians(sweep), color, stroke)
            case "shard", [front, back, span, angle]:
                sizes = front * unit, back * unit, span * unit
                canvas.kite(*at, *sizes, color, angle=radians(angle))
            case "star", [outer, inner, points, angle]:
                radii = outer * unit, inner * unit
                canvas.star(*at, *radii, int(points), color, angle=radians(angle))
    return canvas
