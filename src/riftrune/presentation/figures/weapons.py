"""Draws weapons. A model lists a weapon's parts and the animation clips of its attacks."""

from typing import Final, Literal, NamedTuple

from riftrune.engine.render.colors import WHITE, Color, from_hex, mix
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
