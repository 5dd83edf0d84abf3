"""Draws the icons of `icons.toml`, and motion arrows. (x, y) is the centre, `size` the height."""

import tomllib
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise
from math import atan2, cos, radians, sin
from pathlib import Path
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import Color, shade
from riftrune.presentation import palette
from riftrune.sim import buttons
from riftrune.sim.definitions.moves import Spell, directions_of

_GRID: Final = 20
_ARROW_PITCH: Final = 1.08
# The true colours of these two are too dark for a thin line on black.
_ELEMENT_COLORS: Final = palette.ELEMENTS | {
    "shadow": palette.SHADOW_OUTLINE,
    "earth": shade(palette.ELEMENTS["earth"], 1.35),
}

IconShape = tuple[str, tuple[float, ...]]


def element_color(element: str | None) -> Color:
    """The element's colour, as it reads on the HUD."""
    return _ELEMENT_COLORS.get(element or "", palette.NEUTRAL)


def element_icon(
    canvas: Canvas, x: float, y: float, size: float, element: str, color: Color | None = None
) -> None:
    shapes = _drawings()[f"element.{element}"]
    draw_shapes(canvas, x, y, size, shapes, color or element_color(element))


def spell_icon(
    canvas: Canvas, x: float, y: float, size: float, spell: Spell, color: Color | None = None
) -> None:
    """A spell without a drawing of its own has its element's."""
    drawings = _drawings()
    fallback = drawings.get(f"element.{spell.element}", drawings["sign.special"])
    shapes = drawings.get(f"spell.{spell.look}") or fallback
    draw_shapes(canvas, x, y, size, shapes, color or element_color(spell.element))


def weapon_icon(
    canvas: Canvas, x: float, y: float, size: float, weapon_id: str, color: Color
) -> None:
    drawings = _drawings()
    shapes = drawings.get(f"weapon.{weapon_id}", drawings["weapon.blade"])
    draw_shapes(canvas, x, y, size, shapes, color)


def drawing_of(content_id: str) -> tuple[IconShape, ...] | None:
    """The icon of the spell or weapon with this id."""
    return _drawings().get(f"spell.{content_id}") or _drawings().get(f"weapon.{content_id}")


def sign(canvas: Canvas, x: float, y: float, size: float, name: str, color: Color) -> None:
    """One of the drawings under [sign] in icons.toml."""
    draw_shapes(canvas, x, y, size, _drawings()[f"sign.{name}"], color)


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


@cache
def _drawings() -> dict[str, tuple[IconShape, ...]]:
    tables = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    return {
        f"{kind}.{name}": parse_shapes(texts)
        for kind, table in tables.items()
        for name, texts in table.items()
    }


def parse_shapes(texts: Iterable[str]) -> tuple[IconShape, ...]:
    """Read a drawing in the notation of icons.toml."""
    return tuple(emitter for text in texts for emitter in _shapes_in(text))


def _shapes_in(text: str) -> Iterator[IconShape]:
    shape, *words = text.split()
    numbers = tuple(map(float, words))
    if shape != "line":
        yield shape, numbers
        return
    for start, end in pairwise(zip(numbers[::2], numbers[1::2], strict=True)):
        yield shape, (*start, *end)


def draw_shapes(
    canvas: Canvas, x: float, y: float, size: float, shapes: tuple[IconShape, ...], color: Color
) -> None:
    unit, stroke = size / _GRID, 0.55 + size * 0.055
    for shape, (across, down, *rest) in shapes:
        at = x + across * unit, y + down * unit
        match shape, rest:
            case "line", [end_x, end_y]:
                canvas.line(*at, x + end_x * unit, y + end_y * unit, color, stroke)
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
            case _:
                raise ValueError(f"icons.toml: {shape!r} with {len(rest) + 2} numbers is no shape")
