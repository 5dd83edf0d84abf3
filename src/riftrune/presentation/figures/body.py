"""Draws a fighter's body in a pose, and chooses its colours from its look, magic and hits.

The body stands upright and turns on the spot, seen from above and ahead.
"""

from colorsys import hsv_to_rgb
from functools import lru_cache
from math import cos, hypot, sin
from typing import Final, NamedTuple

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
from riftrune.presentation.drawings.parametric import EMBLEMS, ParametricDrawing
from riftrune.presentation.figures import weapons
from riftrune.presentation.figures.poses import Pose
from riftrune.presentation.figures.weapon_parts import paint_weapon, parts_of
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
_TILT: Final = 0.72  # how much the floor is foreshortened around a figure

MODE_COLORS: Final = {"R": pale(RIFT_ORANGE, 0.15), "L": SHADOW_OUTLINE, "B": GLYPH_OVERCHARGE}
SPENT: Final = from_hex("#80808E")
_DARK: Final = from_hex("#050509")

_FIGURE: Final = ParametricDrawing(__file__, "figure")
_HAND: Final = ParametricDrawing(__file__, "hand")
_GHOST: Final = ParametricDrawing(__file__, "ghost")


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
    shape, dark, cloth, rim, eyes, hands, aura, weapon, nodes, weapon_colors = costume
    size, angle = SIZE * pose.size, facing + pose.twist
    ahead_x, ahead_y = cos(angle), sin(angle)
    x, y = at[0], at[1] + FEET_PX * pose.size

    def arm(ahead: float, right: float, up: float, aim: float, is_armed: bool) -> None:
        depth = (ahead * ahead_y + right * ahead_x) * _TILT
        hand = x + (ahead * ahead_x - right * ahead_y) * size, y + (depth - up) * size
        if is_armed:
            flat = cos(pose.pitch)
            dx, dy = cos(angle + aim) * flat, sin(angle + aim) * flat - sin(pose.pitch) * 0.7
            stretch = size * max(1.0, 0.7 / (hypot(dx, dy) + 1e-3))
            axis = dx * stretch, dy * stretch
            paint_weapon(canvas, parts_of(weapon, nodes), hand, axis, size, weapon_colors)
        _HAND.paint(canvas, *hand, size, aura, *eyes, *hands)

    is_paired, in_front = weapon.is_paired, []
    for held in (
        (pose.hand_ahead, pose.hand_right, pose.hand_up, pose.aim, True),
        (pose.free_ahead, pose.free_right, pose.free_up, -pose.aim, is_paired),
    ):
        if held[0] * ahead_y + held[1] * ahead_x < 0:
            arm(*held)
        else:
            in_front.append(held)
    stance = angle, size, pose.lean, pose.crouch, pose.stride, pose.cape
    _FIGURE.paint(canvas, x, y, *stance, EMBLEMS[shape], *dark, *cloth, *rim, *eyes, *hands)
    for held in in_front:
        arm(*held)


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
    # Dark hues, such as magenta, need more white to shine as brightly as the others.
    return shade(pale(color, 0.24 - 0.16 * color[1]), 1.2)


def weapon_glow(look: Look, fighter: Fighter) -> Color:
    return _glow(look.identity.primary, look.weapon_glow, fighter.nodes.get(fighter.weapon, 0))


@lru_cache(maxsize=32)
def _glow(color: Color, chosen: Color | None, nodes: int) -> Color:
    by_nodes = weapons.glow_of(chosen or color, nodes)
    return mix(by_nodes, chosen, 0.65) if chosen else by_nodes


@lru_cache(maxsize=32)
def _weapon_colors(glow: Color, is_charged: bool) -> WeaponColors:
    glow, halo = (shade(pale(glow), 1.5), 9.0) if is_charged else (glow, 2.5)
    return WeaponColors(mix(_DARK, glow, 0.18), glow, pale(glow, 0.75), halo)


def costume_of(catalog: Catalog, look: Look, fighter: Fighter, clock: float) -> Costume:
    color, mode = look.identity.primary, active_mode(fighter)
    magic = fighter.magic / FULL_MAGIC
    if fighter.magic_locked:
        hands, aura = SPENT, 0.0
    elif mode:
        hands, aura = MODE_COLORS[mode], 10 + 7 * magic + 1.5 * sin(clock / 2)
    else:
        hands, aura = pale(color, 0.25), 5 + 7 * magic
    return Costume(
        look.identity.shape,
        _DARK,
        mix(_DARK, color, 0.04 if fighter.magic_locked else 0.14),
        shade(rim_of(look, clock), 0.72 if fighter.magic_locked else 1.0),
        WHITE,
        hands,
        aura,
        weapons.model_of(catalog, fighter.weapon),
        fighter.nodes.get(fighter.weapon, 0),
        _weapon_colors(
            weapon_glow(look, fighter), fighter.input_state.charge_frames >= HEAVY_FRAMES
        ),
    )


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
