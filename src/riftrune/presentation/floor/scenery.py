"""Each arena's decoration: the pattern in its floor, and the background beneath it."""

from collections.abc import Callable
from math import pi, tau
from random import Random
from typing import Final, NamedTuple

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, CLEAR, additive, shade
from riftrune.engine.render.frame import Pane, Point, Rect
from riftrune.presentation.floor.runes import FloorPattern, polar
from riftrune.presentation.floor.themes import Scheme
from riftrune.presentation.palette import RIFT_ORANGE
from riftrune.presentation.strokes import hot

FOG_REACH: Final = 110


def _mandala(pattern: FloorPattern, scheme: Scheme) -> None:
    blue, violet = shade(scheme.rune, 0.62), shade(scheme.second_rune, 0.74)
    pattern.crack(polar(172, 0.2), 0.24, 350, blue, 1.7)
    pattern.crack(polar(172, 0.62), 0.56, 430, violet, 1.8)

    pattern.mirror(diagonal=True)
    pattern.circle(142, blue, 1.0)
    pattern.script(157, 44, shade(blue, 1.1))
    pattern.circle(172, blue, 1.8)
    pattern.circle(352, shade(violet, 0.7), 1.2)
    pattern.ticks(356, 364, 72, shade(violet, 0.6))


def _fault_lines(pattern: FloorPattern, scheme: Scheme) -> None:
    for side, color in ((pi, shade(scheme.rune, 0.66)), (0, shade(scheme.second_rune, 0.9))):
        for y in (-270, -160, -45, 50, 170, 265):
            reach = pattern.rng.uniform(220, 440)
            pattern.crack(
                polar(96, side, (0, y)), side + y / 900 * (-1 if side else 1), reach, color, 2.4
            )
        spawn = polar(512, side)
        pattern.circle(62, color, 1.5, spawn)
        pattern.ticks(66, 74, 24, shade(color, 0.7), spawn)


def _conduits(pattern: FloorPattern, scheme: Scheme) -> None:
    rng = pattern.rng
    colors = (
        shade(scheme.rune, 0.55),
        shade(scheme.outer_light, 0.42),
        shade(scheme.second_rune, 0.8),
    )
    for number in range(14):
        heading = round(number / 14 * 8) * pi / 4
        points = [polar(120, tau * number / 14, (32, 0))]
        for leg in range(4):
            turn = rng.choice((-1, 1)) * pi / 4 * (leg % 2)
            points.append(polar(rng.uniform(50, 135), heading + turn, points[-1]))
        color = colors[number % 3]
        pattern.path(points, color, 1.4)
        pattern.path([(x + 6, y + 4) for x, y in points[:4]], shade(color, 0.5), 0.9)
        pattern.circle(7, color, 1.2, points[-1])
    for at, radius in (((-330, 170), 84), ((250, -270), 66), ((-210, -270), 46)):
        pattern.circle(radius, colors[1], 1.4, at)
        pattern.circle(radius * 0.45, shade(colors[1], 0.7), 1.0, at)
        pattern.ticks(radius, radius + 10, radius // 3, colors[1], at)
        pattern.ticks(radius * 0.45, radius, 6, shade(colors[1], 0.6), at)
    for at in ((330, 0), (-190, 200), (60, -380), (430, 90)):
        pattern.crack(at, rng.uniform(0, tau), 200, colors[2], 2.0)


def _orbits(pattern: FloorPattern, scheme: Scheme) -> None:
    blue, violet = shade(scheme.rune, 0.62), shade(scheme.second_rune, 0.85)
    pattern.crack(polar(290, 0.12), 0.25, 170, violet, 2.2)
    pattern.crack(polar(290, 0.55), 0.5, 150, violet, 2.0)
    pattern.mirror(diagonal=True)
    pattern.circle(368, blue, 1.5)
    pattern.script(384, 96, shade(blue, 0.85))
    pattern.circle(400, shade(blue, 0.7), 1.0)


def _plain_depths(canvas: Canvas, centre: Point, scheme: Scheme) -> None:
    """Only the city shows through."""


def _river(canvas: Canvas, centre: Point, scheme: Scheme) -> None:
    rng, (x, y) = Random(3), centre
    for step in range(-4, 5):
        canvas.cloud(
            x, y + step * 80, 105, additive(shade(RIFT_ORANGE, 0.8), 0.2), step * 5, 1.2, pi / 2
        )
    for strand in range(4):
        at = x + rng.uniform(-20, 20), y - 420.0
        for step in range(28):
            end = x + rng.uniform(-1, 1) * (12 + strand * 9), at[1] + 30
            strength = min(1, (14 - abs(step - 13.5)) / 4) * 0.5 / (1 + strand)
            canvas.line(*at, *end, additive(hot(RIFT_ORANGE, 0.15), strength), 1.6, 7)
            at = end


def _furnaces(canvas: Canvas, centre: Point, scheme: Scheme) -> None:
    """Shafts, whose rings shrink towards a fire far below."""
    for dx, dy, size in ((456, 0, 84), (-205, 226, 52), (64, -410, 54)):
        at = centre[0] + dx, centre[1] + dy
        canvas.disc(*at, size * 1.4, BLACK)
        for ring in range(6):
            light = additive(RIFT_ORANGE, 0.1 + 0.07 * ring)
            canvas.polygon(*at, size * 0.72**ring, 8, CLEAR, light, 1, 0, pi / 8)
        canvas.glow(*at, size * 0.75, additive(RIFT_ORANGE, 0.3))


def _black_hole(canvas: Canvas, centre: Point, scheme: Scheme) -> None:
    rng = Random(5)
    canvas.cloud(*centre, 270, additive(scheme.fog, 0.7), 4)
    for number in range(14):
        angle, fog = number * tau / 14, additive(scheme.fog, rng.uniform(0.15, 0.3))
        canvas.cloud(*polar(520, angle, centre), 90, fog, number * 5, 2.4, angle + pi / 2)
    for _ in range(90):
        radius = 52 + 190 * rng.random() ** 1.8
        color = rng.choice((scheme.second_rune, scheme.second_rune, scheme.rune))
        light = additive(color, rng.uniform(0.3, 1) * 42 / radius)
        canvas.arc(*centre, radius, rng.uniform(0, tau), rng.uniform(0.4, 1.7), light, 1.1)
    canvas.disc(*centre, 46, BLACK, shade(hot(scheme.second_rune, 0.45), 0.9), 2, 26)


class Scenery(NamedTuple):
    etch: Callable[[FloorPattern, Scheme], None]
    paint_depths: Callable[[Canvas, Point, Scheme], None] = _plain_depths
    is_adrift: bool = False  # in cold space: no fire beneath, and no fog above
    orbit: float = 46  # the radius of the glyphs' path


_SCENERY: Final = {
    "rift_canyon": Scenery(_fault_lines, _river, orbit=52),
    "collapsed_foundry": Scenery(_conduits, _furnaces),
    "void_ring": Scenery(_orbits, _black_hole, is_adrift=True, orbit=120),
}


def scenery_of(layout: str) -> Scenery:
    return _SCENERY.get(layout, Scenery(_mandala))


def paint_air(canvas: Canvas, area: Rect, scheme: Scheme) -> None:
    """The spotlight on the middle, and fog along the edges."""
    left, top, width, height = area
    x, y = left + width / 2, top + height / 2
    canvas.glow(x, y, height * 0.42, additive(hot(scheme.rune, 0.3), 0.085), width / height)
    rng = Random(11)
    for share in (number / 5 for number in range(6)):
        for at, angle in (
            ((left + width * share, top), 0.0),
            ((left + width * share, top + height), 0.0),
            ((left, top + height * share), pi / 2),
            ((left + width, top + height * share), pi / 2),
        ):
            stretch = 1.0 if share in (0, 1) else 1.9
            fog = additive(scheme.fog, rng.uniform(0.22, 0.42))
            canvas.cloud(*at, FOG_REACH, fog, rng.uniform(0, 50), stretch, angle)


def paint_city(centre: Point, scheme: Scheme) -> Canvas:
    """Ruins far below: blocks of lit windows along faint streets."""
    canvas, rng, parallax = Canvas(), Random(2), Pane().parallax
    middle = centre[0] * parallax, centre[1] * parallax
    lights = scheme.outer_light, scheme.rune, scheme.second_rune, scheme.outer_light
    for _ in range(54):
        at = (
            middle[0] + rng.choice((-1, 1)) * rng.triangular(0, 820, 520),
            middle[1] + rng.uniform(-460, 460),
        )
        color, angle = rng.choice(lights), 0.5 + rng.randrange(2) * pi / 2
        canvas.glow(*at, 1.3, additive(color, 0.24), rng.uniform(40, 80), angle)
        for _ in range(rng.randint(3, 7)):
            plot = polar(7 * rng.randint(-2, 6), angle, at)
            window = polar(7 * rng.randint(-2, 2), angle + pi / 2, plot)
            canvas.glow(*window, rng.uniform(2.2, 3.8), additive(color, rng.uniform(0.25, 0.85)))
    return canvas
