"""Draws a fighter's body in a pose, and chooses its colours from its look, magic and hits.

The body stands upright and turns on the spot, seen from above and ahead.
"""

from colorsys import hsv_to_rgb
from functools import lru_cache
from math import atan2, cos, hypot, sin
from typing import Final, NamedTuple

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import (
    BLACK,
    CLEAR,
    WHITE,
    Color,
    additive,
    fade,
    from_hex,
    mix,
    shade,
)
from riftrune.engine.render.frame import Point
from riftrune.presentation.figures import weapons
from riftrune.presentation.figures.poses import Pose
from riftrune.presentation.figures.weapons import WeaponColors, WeaponPart
from riftrune.presentation.palette import GLYPH_OVERCHARGE, RIFT_ORANGE, SHADOW_OUTLINE
from riftrune.presentation.strokes import noise, pale
from riftrune.presentation.style import Look
from riftrune.sim.fighter.controls import HEAVY_FRAMES
from riftrune.sim.fighter.magic import active_mode
from riftrune.sim.state import FULL_MAGIC, Fighter

SIZE: Final = 1.2
FEET_PX: Final = 14  # below the body's position, which lies at the height of the hands
_TILT: Final = 0.72  # how much the floor is foreshortened around a figure

MODE_COLORS: Final = {"R": pale(RIFT_ORANGE, 0.15), "L": SHADOW_OUTLINE, "B": GLYPH_OVERCHARGE}
SPENT: Final = from_hex("#80808E")
SLOWED: Final = from_hex("#B060FF")
_DARK: Final = from_hex("#050509")


class Costume(NamedTuple):
    shape: str
    dark: Color
    cloth: Color
    rim: Color
    eyes: Color
    hands: Color
    aura: float  # the reach of the light around the hands
    weapon: str
    nodes: int
    weapon_colors: WeaponColors


@lru_cache(maxsize=64)
def _parts(weapon: str, nodes: int) -> tuple[WeaponPart, ...]:
    return tuple(part for part in weapons.model_of(weapon).parts if min(nodes, 3) in part.nodes)


def paint_figure(canvas: Canvas, at: Point, facing: float, pose: Pose, costume: Costume) -> None:
    size, angle = SIZE * pose.size, facing + pose.twist
    dark, cloth, edge, stride = costume.dark, costume.cloth, costume.rim, pose.stride
    ahead_x, ahead_y = cos(angle), sin(angle)
    x, y = at[0], at[1] + FEET_PX * pose.size

    def place(ahead: float, right: float, up: float) -> Point:
        depth = (ahead * ahead_y + right * ahead_x) * _TILT
        return x + (ahead * ahead_x - right * ahead_y) * size, y + (depth - up) * size

    def plate(start: Point, end: Point, waist: float, span: float, fill: Color, rim: float) -> None:
        dx, dy = end[0] - start[0], end[1] - start[1]
        length, x, y = hypot(dx, dy), start[0] + dx * waist, start[1] + dy * waist
        front, back, glow = length * (1 - waist), length * waist, 3.0 if rim > 1.2 else 0.0
        canvas.kite(x, y, front, back, span * size, fill, edge, rim, glow, atan2(dy, dx))

    def arm(ahead: float, right: float, up: float, aim: float, is_armed: bool) -> None:
        hand = place(ahead, right, up)
        if is_armed:
            flat = cos(pose.pitch)
            dx, dy = cos(angle + aim) * flat, sin(angle + aim) * flat - sin(pose.pitch) * 0.7
            stretch = size * max(1.0, 0.7 / (hypot(dx, dy) + 1e-3))
            parts = _parts(costume.weapon, costume.nodes)
            axis = dx * stretch, dy * stretch
            weapons.paint_weapon(canvas, parts, hand, axis, size, costume.weapon_colors)
        if costume.aura:
            canvas.glow(*hand, costume.aura * size, additive(costume.hands, 0.9))
        canvas.disc(*hand, 2.5 * size, costume.eyes if costume.aura else costume.hands)

    lean, low, cape = pose.lean, pose.crouch, pose.cape
    hover = max(0.0, -low)
    neck = place(lean, 0, 25 - low)
    breadth, is_paired = 0.72 + 0.28 * abs(ahead_y), weapons.model_of(costume.weapon).is_paired
    arms = [
        (pose.hand_ahead, pose.hand_right, pose.hand_up, pose.aim, True),
        (pose.free_ahead, pose.free_right, pose.free_up, -pose.aim, is_paired),
    ]

    def paint_cape() -> None:
        for side in (-1, 1):
            hem = place(-7 - 11 * cape, side * 12 + stride / 4, 1 + 6 * cape + hover)
            plate(place(lean - 2, side * 2, 25 - low), hem, 0.62, 12, cloth, 0.8)

    for held in arms:
        if held[0] * ahead_y + held[1] * ahead_x < 0:
            arm(*held)
    if ahead_y > -0.35:
        paint_cape()
    for side in (-1, 1):
        foot = place(stride * side, side * 4.5, hover + max(0.0, -stride * side * 0.3))
        plate(place(lean * 0.3, side * 3, 14 - low * 0.6), foot, 0.35, 5.5, dark, 0.9)
    plate(neck, place(lean * 0.2, 0, 7 - low * 0.6), 0.2, 20 * breadth, dark, 1.3)
    if ahead_y <= -0.35:
        paint_cape()
    else:
        canvas.polygon(*place(lean * 0.8 + 2, 0, 18.5 - low), 2.6 * size, 4, costume.hands)
    for side in (-1, 1):
        tip = place(lean - 2, side * 15, 26 - low)
        plate(place(lean, side * 4, 21 - low), tip, 0.4, 6.5, dark, 1.0)

    head_x, head_y = place(lean * 1.3 + 1, 0, 31 - low)
    canvas.emblem(head_x, head_y, 7 * size, costume.shape, dark, edge, 1.6, 4)
    if ahead_y > -0.6:
        eye_x, eye_y = head_x + ahead_x * 2.4 * size, head_y + (0.6 + ahead_y) * size
        for side in (-1, 1):
            spot = eye_x + side * 2.3 * size * breadth, eye_y
            canvas.box(*spot, 3.1 * size, 1.7 * size, costume.eyes, CLEAR, angle=-side * 0.35)
    for held in arms:
        if held[0] * ahead_y + held[1] * ahead_x >= 0:
            arm(*held)


def paint_ghost(canvas: Canvas, at: Point, shape: str, color: Color) -> None:
    """The bare outline that a fast figure leaves behind."""
    x, y = at[0], at[1] + FEET_PX
    fill = additive(color, 0.2)
    canvas.kite(x, y - 20 * SIZE, 19 * SIZE, 4 * SIZE, 18 * SIZE, fill, color, 1.2, 0, 1.5708)
    canvas.emblem(x, y - 29 * SIZE, 6.6 * SIZE, shape, fill, color, 1.2)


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


def costume_of(look: Look, fighter: Fighter, clock: float, weapon_look: str = "") -> Costume:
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
        weapon_look or fighter.weapon,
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


def slowed(costume: Costume) -> Costume:
    return costume._replace(
        dark=mix(costume.dark, SLOWED, 0.4),
        cloth=mix(costume.cloth, SLOWED, 0.5),
        rim=mix(costume.rim, pale(SLOWED, 0.3), 0.7),
    )


def faded(costume: Costume, opacity: float) -> Costume:
    shape, dark, cloth, rim, eyes, hands, aura, weapon, nodes, colors = costume
    dark, cloth, rim, eyes, hands = (fade(c, opacity) for c in (dark, cloth, rim, eyes, hands))
    steel, glow, core = (fade(color, opacity) for color in colors[:3])
    colors = WeaponColors(steel, glow, core, colors.halo)
    return Costume(shape, dark, cloth, rim, eyes, hands, aura, weapon, nodes, colors)
