"""The colours of a figure at one moment: its look, its magic, and whether it was just hit."""

from colorsys import hsv_to_rgb
from functools import lru_cache
from math import sin
from typing import Final

from riftrune.engine.render.colors import BLACK, WHITE, Color, fade, from_hex, mix, shade
from riftrune.presentation.figures.figure_drawing import Costume
from riftrune.presentation.figures.weapons import Finish, glow_of
from riftrune.presentation.palette import GLYPH_OVERCHARGE, RIFT_ORANGE, SHADOW_OUTLINE
from riftrune.presentation.strokes import hot, noise
from riftrune.presentation.style import Look
from riftrune.sim.fighter.controls import HEAVY_FRAMES
from riftrune.sim.fighter.magic import active_mode
from riftrune.sim.state import FULL_MAGIC, Fighter

MODE_COLORS: Final = {"R": hot(RIFT_ORANGE, 0.15), "L": SHADOW_OUTLINE, "B": GLYPH_OVERCHARGE}
SPENT: Final = from_hex("#80808E")
SLOWED: Final = from_hex("#B060FF")
_DARK: Final = from_hex("#050509")


def rim_of(look: Look, clock: float) -> Color:
    color = look.identity.primary
    match look.rim:
        case "pulse":
            return shade(hot(color, 0.2 + 0.2 * sin(clock / 7)), 1.2 + 0.5 * sin(clock / 7))
        case "static":
            return shade(hot(color, 0.35 + 0.35 * noise(int(clock / 3))), 1.15)
        case "rainbow":
            return shade(hot((*hsv_to_rgb(clock / 150 % 1, 1, 1), 1.0), 0.2), 1.25)
    # Dark hues, such as magenta, need more white to shine as brightly as the others.
    return shade(hot(color, 0.24 - 0.16 * color[1]), 1.2)


def weapon_glow(look: Look, fighter: Fighter) -> Color:
    return _glow(look.identity.primary, look.weapon_glow, fighter.nodes.get(fighter.weapon, 0))


@lru_cache(maxsize=32)
def _glow(color: Color, chosen: Color | None, nodes: int) -> Color:
    by_nodes = glow_of(chosen or color, nodes)
    return mix(by_nodes, chosen, 0.65) if chosen else by_nodes


@lru_cache(maxsize=32)
def _finish(glow: Color, is_charged: bool) -> Finish:
    glow, halo = (shade(hot(glow), 1.5), 9.0) if is_charged else (glow, 2.5)
    return Finish(mix(_DARK, glow, 0.18), glow, hot(glow, 0.75), halo)


def dress(look: Look, fighter: Fighter, clock: float, weapon_look: str = "") -> Costume:
    color, mode = look.identity.primary, active_mode(fighter)
    magic = fighter.magic / FULL_MAGIC
    if fighter.magic_locked:
        hands, aura = SPENT, 0.0
    elif mode:
        hands, aura = MODE_COLORS[mode], 10 + 7 * magic + 1.5 * sin(clock / 2)
    else:
        hands, aura = hot(color, 0.25), 5 + 7 * magic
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
        _finish(weapon_glow(look, fighter), fighter.input_state.charge_frames >= HEAVY_FRAMES),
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
        rim=mix(costume.rim, hot(SLOWED, 0.3), 0.7),
    )


def faded(costume: Costume, opacity: float) -> Costume:
    shape, dark, cloth, rim, eyes, hands, aura, weapon, nodes, finish = costume
    dark, cloth, rim, eyes, hands = (fade(c, opacity) for c in (dark, cloth, rim, eyes, hands))
    steel, glow, core = (fade(color, opacity) for color in finish[:3])
    finish = Finish(steel, glow, core, finish.halo)
    return Costume(shape, dark, cloth, rim, eyes, hands, aura, weapon, nodes, finish)
