"""The drawing that each status effect puts on a fighter, such as flames for a burn."""

from collections.abc import Callable
from math import cos, pi, sin, tau
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, additive, fade, mix, shade
from riftrune.presentation.figures.body import SLOWED
from riftrune.presentation.palette import COMBO_ACTIVE, ELEMENTS, NEUTRAL, POISON
from riftrune.presentation.strokes import DEEP_ICE, lightning, pale

Aura = Callable[[Canvas, float, float, float], None]  # x, y and the clock in ticks

_FIRE, _ICE, _LIGHT = ELEMENTS["fire"], ELEMENTS["ice"], ELEMENTS["light"]
_VINE: Final = mix(POISON, NEUTRAL, 0.5)
UP: Final = -pi / 2
CHEST: Final = 8  # above the body's position


def _burn(canvas: Canvas, x: float, y: float, clock: float) -> None:
    canvas.glow(x, y - CHEST, 30, additive(_FIRE, 0.45))
    for flame in range(6):
        life = (clock / 22 + flame * 0.37) % 1
        at = x + (flame - 2.5) * 6.5 + 2 * sin(clock / 4 + flame), y + 6 - life * 36
        size = sin(life * pi)
        color = additive((1.0, 0.75 - 0.6 * life, 0.1, 1.0), 0.95)
        canvas.kite(*at, 18 * size, 5 * size, 9 * size, color, glow=3, angle=UP)


def _chill(canvas: Canvas, x: float, y: float, clock: float) -> None:
    """Ice around the feet, and falling snow."""
    for shard in (-2, 2, -1, 1, 0):
        at, tall = (x + shard * 7, y + 16 - abs(shard)), 13 + 4 * (shard % 2)
        canvas.kite(*at, tall, 3, 7, DEEP_ICE, pale(_ICE, 0.4), 1.2, 0, UP + shard * 0.3)
    for flake in range(4):
        life = (clock / 60 + flake / 4) % 1
        at = x + (21 + 4 * sin(clock / 14 + flake)) * (-1) ** flake, y - 36 + life * 40
        canvas.star(*at, 7.5 * sin(life * pi) + 0.1, 2, 6, pale(_ICE, 0.5), angle=clock / 20)


def _freeze(canvas: Canvas, x: float, y: float, clock: float) -> None:
    for dx, tall, span, lean in ((0, 50, 36, 0), (-15, 28, 15, -0.4), (15, 33, 16, 0.35)):
        canvas.kite(x + dx, y + 4, tall, 13, span, fade(_ICE, 0.3), pale(_ICE), 1.4, 5, UP + lean)


def _stun(canvas: Canvas, x: float, y: float, clock: float) -> None:
    color = ELEMENTS["lightning"]
    for star in range(3):
        angle = clock / 5 + star * tau / 3
        canvas.star(x + 16 * cos(angle), y - 36 + 5 * sin(angle), 6, 2, 4, color, glow=4)
    lightning(canvas, (x - 16, y - 20), (x + 15, y + 8), color, 1.2, int(clock / 3) * 7)


def _paralysis(canvas: Canvas, x: float, y: float, clock: float) -> None:
    """A clock that stands still."""
    light = additive(pale(ELEMENTS["ice"]), 0.8 + 0.2 * sin(clock / 9))
    canvas.ring(x, y - CHEST, 30, light, 4, 3, dashes=12)
    canvas.line(x, y - CHEST, x, y - CHEST - 24, light, 2.4, 4)
    canvas.line(x, y - CHEST, x + 15, y - CHEST + 8, light, 2.4, 4)


def _armour_break(canvas: Canvas, x: float, y: float, clock: float) -> None:
    """A shield with a crack through it, shedding splinters."""
    color, (left, top) = shade(ELEMENTS["earth"], 1.5), (x + 24, y - 30)
    canvas.kite(left, top, 14, 3, 17, shade(color, 0.7), pale(color, 0.3), 1.4, 3, -UP)
    canvas.line(left + 2, top - 5, left - 2, top + 3, BLACK, 2.6)
    canvas.line(left - 2, top + 3, left + 2, top + 12, BLACK, 2.2)
    life = clock / 26 % 1
    for side in (-1, 1):
        at = x + side * (10 + 14 * life), y - 14 + 26 * life * life
        canvas.polygon(*at, 4, 3, fade(color, 1 - life * life), angle=side * life * 5)


def _blind(canvas: Canvas, x: float, y: float, clock: float) -> None:
    canvas.glow(x, y - 23, 9, additive(_LIGHT), 3.4)
    canvas.star(x, y - 23, 15 + 2 * sin(clock / 3), 2, 4, pale(_LIGHT), glow=4, angle=clock / 25)
    canvas.kite(x - 26, y - 30, 8, 8, 9, BLACK, _LIGHT, 1.3)
    canvas.line(x - 32, y - 24, x - 20, y - 36, _LIGHT, 1.6)


def _ice_shield(canvas: Canvas, x: float, y: float, clock: float) -> None:
    turn = clock / 45
    canvas.polygon(x, y - CHEST, 34, 6, additive(_ICE, 0.13), _ICE, 1.8, 7, turn)
    for corner in range(6):
        angle = turn + corner * tau / 6
        at = x + 34 * cos(angle), y - CHEST + 34 * sin(angle)
        canvas.kite(*at, 9, 9, 6, pale(_ICE), angle=angle)


def _parry(canvas: Canvas, x: float, y: float, clock: float) -> None:
    fill = additive(COMBO_ACTIVE, 0.2)
    canvas.polygon(x, y - CHEST, 33, 8, fill, pale(COMBO_ACTIVE), 3, 9, pi / 8)


def _slow(canvas: Canvas, x: float, y: float, clock: float) -> None:
    """The figure turns purple too; see `costumes.slowed`."""
    for ripple in range(2):
        life = (clock / 70 + ripple / 2) % 1
        canvas.ring(x, y + 8, 28 - 16 * life, additive(SLOWED, sin(life * pi)), 2, 4, 8, life)


def _root(canvas: Canvas, x: float, y: float, clock: float) -> None:
    for side in (-1, 1):
        for reach, rise in ((24, 20), (14, 28)):
            knee = x + side * (reach - 6 + sin(clock / 9 + reach)), y + 18 - rise * 0.6
            canvas.line(x + side * reach, y + 18, *knee, _VINE, 4, 3, 2.6)
            canvas.line(*knee, x - side * 4, y + 18 - rise, _VINE, 2.6, 3, 0.6)


def _pull(canvas: Canvas, x: float, y: float, clock: float) -> None:
    for coil in range(3):
        at = x + 2 * sin(clock / 4 + coil), y + 4 - coil * 9
        canvas.box(*at, 34 - coil * 3, 6, shade(SLOWED, 0.3), SLOWED, 1.3, 4, 3, -0.2)


def _poison(canvas: Canvas, x: float, y: float, clock: float) -> None:
    for bubble in range(4):
        life = (clock / 46 + bubble * 0.27) % 1
        at = x + (bubble - 1.5) * 11 + 3 * sin(clock / 8 + bubble), y - 4 - life * 40
        canvas.ring(*at, 1.5 + 3.5 * life, additive(POISON, 1.3 - 1.3 * life**2), 1.3, 3)


def _rage(canvas: Canvas, x: float, y: float, clock: float) -> None:
    canvas.glow(x, y - CHEST, 56, additive(COMBO_ACTIVE, 0.5))
    for ray in range(8):
        angle, life = ray * tau / 8 + clock / 30, (clock / 16 + ray * 0.37) % 1
        at = x + (26 + 18 * life) * cos(angle), y - CHEST + (26 + 18 * life) * sin(angle)
        light = additive(mix(COMBO_ACTIVE, _FIRE, life), 1.2 - life)
        canvas.kite(*at, 16, 4, 7, light, angle=angle)


def _terror(canvas: Canvas, x: float, y: float, clock: float) -> None:
    """Cold sweat."""
    for drop in range(4):
        life, side = (clock / 24 + drop / 4) % 1, (-1) ** drop
        at = x + side * (10 + 16 * life), y - 30 - 14 * sin(life * pi)
        canvas.kite(*at, 3, 7, 5, additive(pale(SLOWED, 0.4), 1.2 - life), angle=UP + side * 1.2)


def _iron_skin(canvas: Canvas, x: float, y: float, clock: float) -> None:
    canvas.polygon(x, y - CHEST, 31, 6, additive(NEUTRAL, 0.1), NEUTRAL, 3, 3, UP)


def _taunting(canvas: Canvas, x: float, y: float, clock: float) -> None:
    reach = 46 - 14 * (clock / 24 % 1)
    for arrow in range(4):
        angle = (arrow + 0.5) * tau / 4
        at = x + reach * cos(angle), y - CHEST + reach * sin(angle)
        canvas.kite(*at, 9, -3, 12, pale(_FIRE, 0.25), glow=3, angle=angle + pi)


def _blessed(canvas: Canvas, x: float, y: float, clock: float) -> None:
    for star in range(3):
        life = (clock / 50 + star / 3) % 1
        size = 7 * sin(life * pi) + 0.1
        canvas.star(x + (star - 1) * 19, y + 8 - 46 * life, size, size / 4, 4, COMBO_ACTIVE, glow=3)


def _unknown(canvas: Canvas, x: float, y: float, clock: float) -> None:
    for angle in (clock / 9, clock / 9 + pi):
        canvas.polygon(x + 22 * cos(angle), y - CHEST + 9 * sin(angle), 4, 4, NEUTRAL, glow=5)


def _unseen(canvas: Canvas, x: float, y: float, clock: float) -> None:
    """The figure itself shows this status, by fading."""


_STATUSES: Final[dict[str, Aura]] = {
    "burn": _burn,
    "chill": _chill,
    "freeze": _freeze,
    "stun": _stun,
    "armour_break": _armour_break,
    "blind": _blind,
    "ice_shield": _ice_shield,
    "parry": _parry,
    "invisibility": _unseen,
    "slow": _slow,
    "root": _root,
    "pull": _pull,
    "poison": _poison,
    "rage": _rage,
    "paralysis": _paralysis,
    "terror": _terror,
    "iron_skin": _iron_skin,
    "taunting": _taunting,
    "blessed": _blessed,
}


def aura_of(status: str) -> Aura:
    return _STATUSES.get(status, _unknown)
