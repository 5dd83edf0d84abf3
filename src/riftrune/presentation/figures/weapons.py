"""Draws weapons. A model lists a weapon's parts and the animation clips of its attacks."""

from math import atan2, hypot
from typing import Final, Literal, NamedTuple

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import CLEAR, WHITE, Color, from_hex, mix
from riftrune.presentation.figures import poses
from riftrune.presentation.figures.poses import Clip

_NODE_TINTS: Final = (
    (WHITE, 0.1),
    (WHITE, 0.6),
    (from_hex("#B860FF"), 0.85),
    (from_hex("#FF8A40"), 0.88),
)


class WeaponPart(NamedTuple):
    """Runs from `start` to `end`, each (along, across) from the hand."""

    form: Literal["edge", "rod", "plate", "gem", "halo", "bow"]
    start: tuple[float, float]
    end: tuple[float, float]
    span: float
    nodes: range = range(4)  # the numbers of nodes with which it shows


class WeaponModel(NamedTuple):
    parts: tuple[WeaponPart, ...]
    light: Clip = poses.SLASH
    heavy: Clip = poses.CLEAVE
    special: Clip = poses.THRUST
    is_paired: bool = False  # one for each hand


def _from(node: int) -> range:
    return range(node, 4)


def _both_sides(part: WeaponPart) -> tuple[WeaponPart, WeaponPart]:
    (a, b), (c, d) = part.start, part.end
    return part, part._replace(start=(a, -b), end=(c, -d))


MODELS: Final = {
    "blade": WeaponModel(
        (
            *_both_sides(WeaponPart("edge", (8, 5), (27, 9), 3, _from(2))),
            WeaponPart("edge", (3, 0), (31, 0), 6, range(1)),
            WeaponPart("edge", (3, 0), (37, 0), 7.5, range(1, 3)),
            WeaponPart("edge", (3, 0), (44, 0), 9, _from(3)),
            WeaponPart("rod", (3, -5), (3, 5), 2),
            WeaponPart("edge", (-2, 0), (-13, 0), 4, _from(1)),
            WeaponPart("halo", (6, 0), (6, 0), 8, _from(3)),
        )
    ),
    "staff": WeaponModel(
        (
            WeaponPart("rod", (-17, 0), (26, 0), 2.2),
            WeaponPart("gem", (31, 0), (31, 0), 5),
            WeaponPart("edge", (-15, 0), (-28, 0), 5, _from(1)),
            WeaponPart("bow", (25, 0), (33, 0), 3.4, _from(1)),
            WeaponPart("halo", (32, 0), (32, 0), 12, _from(2)),
            WeaponPart("edge", (36, 0), (54, 0), 6, _from(3)),
        ),
        light=poses.THRUST,
        heavy=poses.THRUST,
        special=poses.SPIN,
    ),
    "cannon": WeaponModel(
        (
            *_both_sides(WeaponPart("edge", (8, 5), (-11, 11), 5, _from(2))),
            WeaponPart("plate", (12, 0), (25, 0), 6.5, range(1)),
            WeaponPart("plate", (12, 0), (33, 0), 6.5, _from(1)),
            WeaponPart("plate", (-5, 0), (15, 0), 11),
            WeaponPart("rod", (1, 0), (21, 0), 2),
            WeaponPart("rod", (28, -5), (28, 5), 2.4, _from(1)),
            *_both_sides(WeaponPart("edge", (17, 7), (42, 6), 4, _from(3))),
        ),
        light=poses.SHOOT,
        heavy=poses.SHOOT,
        special=poses.LOB,
    ),
    "claw": WeaponModel(
        (
            *_both_sides(WeaponPart("edge", (1, 2.5), (15, 5), 2.6, range(3))),
            *_both_sides(WeaponPart("edge", (1, 3), (23, 7), 3.4, _from(3))),
            WeaponPart("edge", (2, 0), (18, 0), 2.6, range(1)),
            WeaponPart("edge", (2, 0), (25, 0), 3.4, _from(1)),
            WeaponPart("edge", (-1, 0), (-14, 0), 5, _from(2)),
        ),
        special=poses.POUNCE,
        is_paired=True,
    ),
    "shield_arm": WeaponModel(
        (
            WeaponPart("edge", (8, 0), (23, 0), 6, _from(1)),
            *_both_sides(WeaponPart("edge", (6, 8), (0, 23), 6, _from(2))),
            WeaponPart("plate", (6, -12), (6, 12), 9),
            WeaponPart("bow", (13, 0), (-7, 0), 1.5),
            WeaponPart("gem", (6, 0), (6, 0), 3),
            WeaponPart("bow", (19, 0), (-8, 0), 1.7, _from(3)),
        ),
        light=poses.THRUST,
        special=poses.BRACE,
    ),
}


def model_of(weapon: str) -> WeaponModel:
    return MODELS.get(weapon) or MODELS["blade"]


def glow_of(base: Color, nodes: int) -> Color:
    """Each node moves the glow on from the wielder's colour: paler, violet, then ember."""
    tint, share = _NODE_TINTS[min(nodes, 3)]
    return mix(base, tint, share)


class WeaponColors(NamedTuple):
    dark: Color
    glow: Color
    core: Color
    halo: float


def paint_weapon(
    canvas: Canvas,
    parts: tuple[WeaponPart, ...],
    hand: tuple[float, float],
    axis: tuple[float, float],
    size: float,
    colors: WeaponColors,
) -> None:
    """`axis` is where one pixel along the weapon leads on screen."""
    (x, y), (ax, ay), (dark, glow, core, halo) = hand, axis, colors
    reach = hypot(ax, ay)
    sx, sy = -ay / reach * size, ax / reach * size
    for form, (a, b), (c, d), span, _ in parts:
        x0, y0 = x + ax * a + sx * b, y + ay * a + sy * b
        dx, dy = ax * (c - a) + sx * (d - b), ay * (c - a) + sy * (d - b)
        length, angle, wide = hypot(dx, dy), atan2(dy, dx), span * size
        if form == "edge":
            fill = dark if span > 5.5 else core
            at = x0 + dx * 0.22, y0 + dy * 0.22
            canvas.kite(*at, length * 0.78, length * 0.22, wide, fill, glow, 1.0, halo, angle)
            if span > 5.5:
                canvas.line(x0, y0, x0 + dx * 0.85, y0 + dy * 0.85, core, 1.8, end_width=0.6)
        elif form == "rod":
            canvas.line(x0, y0, x0 + dx, y0 + dy, glow, wide, halo, end_color=core)
        elif form == "plate":
            canvas.box(x0 + dx / 2, y0 + dy / 2, length, wide, dark, glow, 1.1, halo, 2.5, angle)
        elif form == "gem":
            canvas.polygon(x0, y0, wide, 4, core, glow, 1.4, halo * 2, atan2(ay, ax))
        elif form == "halo":
            canvas.disc(x0, y0, wide, CLEAR, glow, 1.0, halo)
        else:  # an arc through `start` around `end`, `span` radians wide
            away = atan2(-dy, -dx) - span / 2
            canvas.arc(x0 + dx, y0 + dy, length, away, span, glow, 2 * size, halo)
