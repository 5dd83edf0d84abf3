"""Draws a fighter's body in a pose, and chooses its colours from its look, magic and hits.

The body stands upright and turns on the spot, seen from above and ahead.
"""

from collections.abc import Sequence
from colorsys import hsv_to_rgb
from functools import lru_cache
from math import cos, sin
from typing import Final, NamedTuple

import numpy as np

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import (
    BLACK,
    WHITE,
    Color,
    fade,
    from_hex,
    mix,
    shade,
)
from riftrune.engine.render.frame import Point
from riftrune.presentation.drawings.interpreter import Matrix
from riftrune.presentation.drawings.parametric import EMBLEMS, ParametricDrawing
from riftrune.presentation.figures import weapons
from riftrune.presentation.figures.poses import Pose
from riftrune.presentation.figures.weapons import WeaponColors, WeaponModel
from riftrune.presentation.palette import GLYPH_OVERCHARGE, RIFT_ORANGE, SHADOW_OUTLINE
from riftrune.presentation.strokes import noise, pale
from riftrune.presentation.style import Look
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.fighter.controls import HEAVY_FRAMES
from riftrune.sim.fighter.magic import active_mode
from riftrune.sim.state import FULL_MAGIC, Fighter

SIZE: Final = 1.2
FEET_PX: Final = 14  # below the body's position, which lies at the height of the hands
CHEST: Final = 8  # above the body's position

MODE_COLORS: Final = {"R": pale(RIFT_ORANGE, 0.15), "L": SHADOW_OUTLINE, "B": GLYPH_OVERCHARGE}
SPENT: Final = from_hex("#80808E")
_DARK: Final = from_hex("#050509")
_SPENT_RIM: Final = 0.72  # its brightness while the magic is locked

_FIGURE: Final = ParametricDrawing(__file__, "figure")
_GHOST: Final = ParametricDrawing(__file__, "ghost")
_STEPS: Final = ("edge", "rod", "plate", "gem", "halo", "bow", "hand", "body")


class Costume(NamedTuple):
    shape: str
    dark: Color
    cloth: Color
    rim: Color
    eyes: Color
    hands: Color
    aura: float  # the reach of the light around the hands
    weapon: WeaponModel
    nodes: int
    weapon_colors: WeaponColors


def paint_figure(canvas: Canvas, at: Point, facing: float, pose: Pose, costume: Costume) -> None:
    shape, dark, cloth, rim, eyes, hands, aura, weapon, nodes, (steel, edge, core, halo) = costume
    twist, _, _, hand_ahead, hand_right, _, free_ahead, free_right, *_, scale, _ = pose
    angle = facing + twist
    dx, dy = cos(angle), sin(angle)
    are_behind = hand_ahead * dy + hand_right * dx < 0, free_ahead * dy + free_right * dx < 0
    _FIGURE.paint_rows(
        canvas,
        _steps(weapon, nodes, *are_behind),
        *(at[0], at[1] + FEET_PX * scale, angle, dx, dy, SIZE * scale),
        *pose[1:-2],  # from lean to cape
        *(EMBLEMS[shape], *dark, *cloth, *rim, *eyes, *hands, aura),
        *(*steel, *edge, *core, halo),
    )


@lru_cache(maxsize=128)
def _steps(weapon: WeaponModel, nodes: int, is_hand_behind: bool, is_free_behind: bool) -> Matrix:
    """The rows of the drawing "figure", from the back to the front."""
    shown = (part for part in weapon.parts if min(nodes, 3) in part.nodes)
    parts = [(_STEPS.index(part.form), *part.start, *part.end, part.span) for part in shown]
    hand, body = ((_STEPS.index(step), 0, 0, 0, 0, 0) for step in ("hand", "body"))
    layers: Sequence[tuple[int, bool, Sequence[tuple[float, ...]]]] = (
        (-1 if is_hand_behind else 1, False, [*parts, hand]),
        (-1 if is_free_behind else 1, True, [*parts * weapon.is_paired, hand]),
        (0, False, [body]),
    )
    return np.array([(free, *row) for _, free, rows in sorted(layers) for row in rows], np.float64)


def paint_ghost(canvas: Canvas, at: Point, shape: str, color: Color) -> None:
    """The bare outline that a fast figure leaves behind."""
    _GHOST.paint(canvas, at[0], at[1] + FEET_PX, SIZE, EMBLEMS[shape], *color)


def rim_of(look: Look, clock: float) -> Color:
    color = look.identity.primary
    match look.rim:
        case "pulse":
            return shade(pale(color, 0.2 + 0.2 * sin(clock / 7)), 1.2 + 0.5 * sin(clock / 7))
        case "static":
            return shade(pale(color, 0.35 + 0.35 * noise(int(clock / 3))), 1.15)
        case "rainbow":
            return shade(pale((*hsv_to_rgb(clock / 150 % 1, 1, 1), 1.0), 0.2), 1.25)
    return _plain_rim(color)


def _plain_rim(color: Color) -> Color:
    # Dark hues, such as magenta, need more white to shine as brightly as the others.
    return shade(pale(color, 0.24 - 0.16 * color[1]), 1.2)


def weapon_glow(look: Look, fighter: Fighter) -> Color:
    return _glow(look.identity.primary, look.weapon_glow, fighter.nodes.get(fighter.weapon, 0))


@lru_cache(maxsize=32)
def _glow(color: Color, chosen: Color | None, nodes: int) -> Color:
    by_nodes = weapons.glow_of(chosen or color, nodes)
    return mix(by_nodes, chosen, 0.65) if chosen else by_nodes


@lru_cache(maxsize=64)
def _colors(
    color: Color, chosen_glow: Color | None, nodes: int, is_locked: bool, is_charged: bool
) -> tuple[Color, Color, Color, WeaponColors]:
    """Those of the cloth, a plain rim, the hands and the weapon."""
    glow = _glow(color, chosen_glow, nodes)
    glow, halo = (shade(pale(glow), 1.5), 9.0) if is_charged else (glow, 2.5)
    return (
        mix(_DARK, color, 0.04 if is_locked else 0.14),
        shade(_plain_rim(color), _SPENT_RIM if is_locked else 1.0),
        SPENT if is_locked else pale(color, 0.25),
        WeaponColors(mix(_DARK, glow, 0.18), glow, pale(glow, 0.75), halo),
    )


def costume_of(catalog: Catalog, look: Look, fighter: Fighter, clock: float) -> Costume:
    (color, _, shape), mode = look.identity, active_mode(fighter)
    is_locked, magic = fighter.magic_locked, fighter.magic / FULL_MAGIC
    nodes = fighter.nodes.get(fighter.weapon, 0)
    is_charged = fighter.input_state.charge_frames >= HEAVY_FRAMES
    cloth, rim, hands, steel = _colors(color, look.weapon_glow, nodes, is_locked, is_charged)
    if look.rim != "plain":
        rim = shade(rim_of(look, clock), _SPENT_RIM if is_locked else 1.0)
    if mode:
        hands, aura = MODE_COLORS[mode], 10 + 7 * magic + 1.5 * sin(clock / 2)
    else:
        aura = 0.0 if is_locked else 5 + 7 * magic
    weapon = weapons.model_of(catalog, fighter.weapon)
    return Costume(shape, _DARK, cloth, rim, WHITE, hands, aura, weapon, nodes, steel)


def flashed(costume: Costume, strength: float, is_inverted: bool) -> Costume:
    """White all over; or for a heavy hit the negative: a white body with a complementary rim."""
    red, green, blue, _ = costume.rim
    opposite = (max(0.0, 1 - red), max(0.0, 1 - green), max(0.0, 1 - blue), 1.0)
    return costume._replace(
        dark=mix(costume.dark, WHITE, strength),
        cloth=mix(costume.cloth, WHITE, strength),
        rim=mix(costume.rim, opposite if is_inverted else WHITE, strength),
        eyes=mix(costume.eyes, BLACK, strength),
    )


def dyed(costume: Costume, dye: Color) -> Costume:
    return costume._replace(
        dark=mix(costume.dark, dye, 0.4),
        cloth=mix(costume.cloth, dye, 0.5),
        rim=mix(costume.rim, pale(dye, 0.3), 0.7),
    )


def faded(costume: Costume, opacity: float) -> Costume:
    shape, dark, cloth, rim, eyes, hands, aura, weapon, nodes, colors = costume
    dark, cloth, rim, eyes, hands = (fade(c, opacity) for c in (dark, cloth, rim, eyes, hands))
    steel, glow, core = (fade(color, opacity) for color in colors[:3])
    colors = WeaponColors(steel, glow, core, colors.halo)
    return Costume(shape, dark, cloth, rim, eyes, hands, aura, weapon, nodes, colors)
