"""Draws a fighter's body in a pose, and chooses its colours from its look, magic and hits.

The body stands upright and turns on the spot, seen from above and ahead.
"""

from collections.abc import Callable, Sequence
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

SIZE: Final = 1.25
FEET_PX: Final = 14  # below the body's position, which lies at the height of the hands
CHEST: Final = 8  # above the body's position

MODE_COLORS: Final = {"R": pale(RIFT_ORANGE, 0.15), "L": SHADOW_OUTLINE, "B": GLYPH_OVERCHARGE}
SPENT: Final = from_hex("#80808E")
_DARK: Final = from_hex("#030306")
FLOOR_DEPTH: Final = 0.72  # how far the floor around a figure is foreshortened

_FIGURE: Final = ParametricDrawing(__file__, "figure")
_GHOST: Final = ParametricDrawing(__file__, "ghost")
_STEPS: Final = ("edge", "rod", "plate", "gem", "halo", "bow", "hand", "body", "limbs", "marks")


class Costume(NamedTuple):
    shape: str
    dark: Color
    cloth: Color
    rim: Color
    eyes: Color
    hands: Color
    aura: float  # the reach of the light around the hands
    magic: float  # the share that is left
    wounds: float  # from 0 while healthy to 1 near death
    weapon: WeaponModel
    nodes: int
    weapon_colors: WeaponColors
    # Draws a figure in the place of the trunk and the head; see `silhouettes.py`.
    trunk: Callable[..., None] | None = None


def paint_figure(
    canvas: Canvas, at: Point, facing: float, pose: Pose, costume: Costume
) -> tuple[Point, Point]:
    """Returns where the hand with the weapon is, and the free one."""
    shape, dark, cloth, rim, eyes, hands, aura, magic, wounds, weapon, nodes, colors, _ = costume
    angle, size = facing + pose.twist, SIZE * pose.size
    dx, dy, x, y = cos(angle), sin(angle), at[0], at[1] + FEET_PX * pose.size
    places, are_behind = [], []
    for ahead, right, up in (pose[3:6], pose[6:9]):
        depth = ahead * dy + right * dx
        places.append((x + (ahead * dx - right * dy) * size, y + (depth * FLOOR_DEPTH - up) * size))
        are_behind.append(depth < 0)
    hand, free = places
    inputs = (
        *(x, y, angle, dx, dy, facing, size, *hand, *free),
        *(pose.lean, pose.crouch, pose.aim, pose.pitch, pose.stride, pose.cape),
        *(EMBLEMS[shape], *dark, *cloth, *rim, *eyes, *hands, aura, magic, wounds),
        *(*colors.dark, *colors.glow, *colors.core, colors.halo),
    )
    if costume.trunk:
        behind, ahead_of_it = _split_steps(weapon, nodes, *are_behind)
        _FIGURE.paint_rows(canvas, behind, *inputs)
        costume.trunk(canvas, at, facing, pose, opacity=rim[3], flash=min(dark[:3]))
        _FIGURE.paint_rows(canvas, ahead_of_it, *inputs)
    else:
        _FIGURE.paint_rows(canvas, _steps(weapon, nodes, *are_behind), *inputs)
    return hand, free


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


@lru_cache(maxsize=128)
def _split_steps(weapon: WeaponModel, nodes: int, *are_behind: bool) -> tuple[Matrix, Matrix]:
    """The rows before a figure of its own and after it: with the limbs, and with the face."""
    rows = _steps(weapon, nodes, *are_behind)
    body = rows[:, 1].tolist().index(_STEPS.index("body"))
    behind, ahead = rows[: body + 1].copy(), rows[body:].copy()
    behind[-1, 1], ahead[0, 1] = _STEPS.index("limbs"), _STEPS.index("marks")
    return behind, ahead


def paint_ghost(canvas: Canvas, at: Point, shape: str, color: Color) -> None:
    """The smear that a fast figure leaves behind."""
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
    return plain_rim(color)


def plain_rim(color: Color) -> Color:
    # Dark hues, such as magenta, need more white to shine as brightly as the others.
    return pale(color, 0.26 - 0.22 * color[1])


def weapon_glow(look: Look, fighter: Fighter) -> Color:
    return _glow(look.identity.primary, look.weapon_glow, fighter.nodes.get(fighter.weapon, 0))


@lru_cache(maxsize=32)
def _glow(color: Color, chosen: Color | None, nodes: int) -> Color:
    by_nodes = weapons.glow_of(chosen or color, nodes)
    return mix(by_nodes, chosen, 0.65) if chosen else by_nodes


@lru_cache(maxsize=64)
def _colors(
    color: Color, chosen_glow: Color | None, nodes: int, is_locked: bool, is_winding_up: bool
) -> tuple[Color, Color, Color, WeaponColors]:
    """Those of the head, a plain rim, the hands and the weapon."""
    glow, rim = _glow(color, chosen_glow, nodes), plain_rim(color)
    # A weapon stays in its wielder's colour, so that a clinch shows whose it is.
    weapon = WeaponColors(
        mix(_DARK, color, 0.3), chosen_glow or shade(rim, 0.85), pale(glow, 0.4), 0
    )
    if is_winding_up:
        weapon = WeaponColors(pale(color, 0.5), pale(color, 0.75), WHITE, 5)
    return mix(_DARK, color, 0.48), rim, SPENT if is_locked else pale(color, 0.6), weapon


def costume_of(
    catalog: Catalog, look: Look, fighter: Fighter, clock: float, wounds: float = 0.0
) -> Costume:
    (color, _, shape), mode = look.identity, active_mode(fighter)
    is_locked, magic = fighter.magic_locked, fighter.magic / FULL_MAGIC
    nodes = fighter.nodes.get(fighter.weapon, 0)
    is_hot = fighter.input_state.charge_frames >= HEAVY_FRAMES or _is_raising_weapon(
        catalog, fighter
    )
    cloth, rim, hands, steel = _colors(color, look.weapon_glow, nodes, is_locked, is_hot)
    if look.rim != "plain":
        rim = rim_of(look, clock)
    aura = 0.0 if is_locked else 4 + 4 * magic + 4 * bool(mode)
    weapon = weapons.model_of(catalog, fighter.weapon)
    return Costume(
        shape, _DARK, cloth, rim, WHITE, hands, aura, magic, wounds, weapon, nodes, steel
    )


def _is_raising_weapon(catalog: Catalog, fighter: Fighter) -> bool:
    if not (action := fighter.action):
        return False
    move = catalog.moves[action.instance.move]
    return move.is_swing and action.frame < move.startup_frames


def flashed(costume: Costume, strength: float, is_heavy: bool) -> Costume:
    """A white body; for a heavy hit a white head too. The rim still tells who it is."""
    return costume._replace(
        dark=mix(costume.dark, WHITE, strength),
        cloth=mix(costume.cloth, WHITE, strength * is_heavy),
        eyes=mix(costume.eyes, BLACK, strength),
    )


def dyed(costume: Costume, dye: Color) -> Costume:
    return costume._replace(dark=mix(costume.dark, dye, 0.4), cloth=mix(costume.cloth, dye, 0.25))


def faded(costume: Costume, opacity: float) -> Costume:
    dark, cloth, rim, eyes, hands = (fade(color, opacity) for color in costume[1:6])
    steel, glow, core = (fade(color, opacity) for color in costume.weapon_colors[:3])
    colors = WeaponColors(steel, glow, core, costume.weapon_colors.halo)
    return Costume(
        costume.shape, dark, cloth, rim, eyes, hands, *costume[6:11], colors, costume.trunk
    )
