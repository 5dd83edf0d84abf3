"""Draws what a portal holds, without words: around it, on its arrow and on the map."""

from cmath import phase, rect
from math import pi, sin, tau
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, Color, additive, fade, shade
from riftrune.engine.render.frame import Point
from riftrune.modes.tavern.rules.portals import growth, twists
from riftrune.modes.tavern.rules.state import Portal
from riftrune.presentation import palette
from riftrune.presentation.floor.biomes import biomes_of
from riftrune.presentation.hud import icons
from riftrune.presentation.hud.icons import Icon, icons_of
from riftrune.presentation.strokes import noise, pale
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.units import PX

_SCALE_PER_GROWTH: Final = 0.17
_THORNS_PER_GROWTH: Final = 5


def scale_of(portal: Portal) -> float:
    return (1.4 if portal.is_red else 1.0) + _SCALE_PER_GROWTH * portal.growth


def color_of(catalog: Catalog, portal: Portal) -> Color:
    if portal.is_red:
        return icons_of(catalog)["structure.red_portal"].color
    return biomes_of(catalog).of_dungeon(portal.theme).light


def main_icon(catalog: Catalog, portal: Portal) -> Icon:
    return icons_of(catalog)["structure.red_portal" if portal.is_red else f"reward_{portal.reward}"]


def twist_icon(catalog: Catalog, portal: Portal) -> Icon | None:
    return icons_of(catalog)[f"twist.{portal.twist}"] if portal.twist else None


def draw_danger(canvas: Canvas, x: float, y: float, size: float, danger: int) -> None:
    """A row of diamonds around `x`."""
    for number in range(danger):
        across = (number - (danger - 1) / 2) * size * 2.1
        canvas.polygon(x + across, y, size, 4, pale(palette.DANGER, 0.15), BLACK, 0.8)


def draw_chip(canvas: Canvas, at: Point, size: float, catalog: Catalog, portal: Portal) -> None:
    """Its reward in a ring of its theme's colour, its twist beside that, and its danger below."""
    x, y = at
    if twist := twist_icon(catalog, portal):
        canvas.disc(x + size * 0.9, y - size * 0.6, size * 0.6, BLACK)
        icons.draw(canvas, x + size * 0.95, y - size * 0.65, size * 0.85, twist)
    canvas.disc(x, y, size * 0.72, BLACK, color_of(catalog, portal), 1 + 0.3 * portal.growth)
    icons.draw(canvas, x, y, size * (1.1 if portal.is_red else 0.9), main_icon(catalog, portal))
    if not portal.is_red:
        danger = growth.danger_of(portal, portal.depth)
        draw_danger(canvas, x, y + size * 0.95, size * 0.21, danger)


def paint_ground(canvas: Canvas, catalog: Catalog, portal: Portal, clock: float) -> None:
    """Thorns that spread as it grows, and a sample of its twist."""
    here, color = complex(*portal.at) / PX, color_of(catalog, portal)
    radius = 82 * scale_of(portal)
    for number in range(_THORNS_PER_GROWTH * portal.growth):
        _paint_thorn(canvas, here, radius, number, color, clock)
    if (twist := twists.twist_of(catalog, portal)) and (icon := twist_icon(catalog, portal)):
        light = additive(icon.color, 0.55)
        if twist.sight:
            canvas.cloud(here.real, here.imag, radius * 2.1, fade(BLACK, 1.6), clock / 50)
        if twist.surface:
            canvas.glow(here.real, here.imag, radius * 1.7, additive(icon.color, 0.3))
            for ripple in range(3):
                age = (clock / 150 + ripple / 3) % 1
                canvas.ring(here.real, here.imag, radius * (0.6 + age), fade(light, 1 - age), 1.6)
        for number in range(9 * bool(twist.ground)):
            at = here + rect(radius * 0.8, number * tau / 9)
            lift, turn = 9 + 7 * sin(clock / 24 + number * 2), noise(number) + clock / 200
            canvas.glow(at.real, at.imag + 6, 20, BLACK)
            canvas.box(
                at.real, at.imag - lift, 17, 13, shade(icon.color, 0.2), light, 1.2, angle=turn
            )
        if twist.seconds:
            canvas.ring(here.real, here.imag, radius * 0.88, light, 6, dashes=24)
            canvas.arc(
                here.real,
                here.imag,
                radius * 1.02,
                -pi / 2,
                tau * (1 - clock / 240 % 1),
                light,
                3,
                4,
            )


def _paint_thorn(
    canvas: Canvas, middle: complex, radius: float, number: int, color: Color, clock: float
) -> None:
    """A root that creeps outward in three bends. Each stage of growth adds longer ones."""
    angle, stage = number * 2.4, number // _THORNS_PER_GROWTH
    at, step = middle + rect(radius * 0.45, angle), radius * (0.3 + 0.07 * stage)
    light = fade(color, 0.35 + 0.15 * sin(clock / 20 - number))
    for bend in range(3):
        way = rect(step, angle + 0.55 * noise(number * 3 + bend) + 0.04 * sin(clock / 40 + bend))
        end, width = at + way, 15 - 4.5 * bend
        canvas.line(at.real, at.imag, end.real, end.imag, shade(color, 0.18), width + 4, 0, width)
        canvas.line(at.real, at.imag, end.real, end.imag, light, width / 4, 4, width / 7)
        spike = phase(way) + (-1) ** (number + bend) * 0.9 * (bend < 2)
        canvas.kite(end.real, end.imag, 26, 3, 11, shade(color, 0.3), light, 1, angle=spike)
        at = end
