"""Draws the characters: their figures in play and in menus, and the health that magic costs."""

from dataclasses import replace
from functools import lru_cache, partial
from math import tau
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import CLEAR, Color, from_hex
from riftrune.engine.render.frame import Point
from riftrune.modes.coop.view.vfx_system import CoopVfxSystem
from riftrune.modes.survival.rules.builds.characters import PaidWithHealth, is_unarmed
from riftrune.presentation.effects.cues import emitter_on
from riftrune.presentation.effects.particles import Spray
from riftrune.presentation.figures import poses
from riftrune.presentation.figures.body import Costume, costume_of, paint_figure
from riftrune.presentation.figures.outfits import paint_scaled
from riftrune.presentation.figures.silhouettes import silhouette_of
from riftrune.presentation.figures.weapons import WeaponModel
from riftrune.presentation.style import Look
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.state import Fighter
from riftrune.sim.world import World

_FIGURE_PX: Final = 76
_MIDDLE_PX: Final = 19  # above the body's place
_LOCKED: Final = from_hex("#2A2C40")
_BLOOD: Final = from_hex("#FF2040")
_DROPS: Final = Spray("shard", 14, 2.6, 40, 6, lift=60, tinted=0)
_FACING: Final = tau / 15
_SHOW_FRAMES: Final = 300
_STRIDE_FRAMES: Final = 26

_is_unarmed = lru_cache(maxsize=128)(is_unarmed)


@lru_cache(maxsize=16)
def _bare_hands(weapon: WeaponModel) -> WeaponModel:
    return replace(weapon, parts=())


def dressed(catalog: Catalog, name: str, costume: Costume, color: Color, clock: float) -> Costume:
    """The costume with the character's figure. Without a character it stays as it is."""
    if not name:
        return costume
    if _is_unarmed(catalog, name):
        costume = costume._replace(weapon=_bare_hands(costume.weapon))
    figure = silhouette_of(catalog, f"character.{name}", color, color != _LOCKED)
    return costume._replace(trunk=partial(figure.paint, clock=clock)) if figure else costume


def portrait(
    canvas: Canvas,
    catalog: Catalog,
    at: Point,
    size: float,
    name: str,
    look: Look,
    weapon: str = "",
    ticks: float = 0,
    is_shown_off: bool = False,
    is_locked: bool = False,
) -> None:
    """About `size` high around `at`. It idles, or shows off: runs, turns, strikes and casts."""
    if is_locked:
        look = Look("", look.identity._replace(primary=_LOCKED))
    fighter = Fighter(0, weapon or next(iter(catalog.weapons)))
    costume = costume_of(catalog, look, fighter, ticks)
    if is_locked or not weapon:
        costume = costume._replace(weapon=_bare_hands(costume.weapon))
    if is_locked:
        costume = costume._replace(eyes=CLEAR, hands=_LOCKED, aura=0, magic=0)
    facing, pose = _FACING, poses.sample(poses.IDLE, ticks / 110 % 1)
    if is_shown_off:
        facing, pose = _show(costume, ticks % _SHOW_FRAMES) or (facing, pose)
    small, costume = Canvas(), dressed(catalog, name, costume, look.identity.primary, ticks)
    paint_figure(small, (0, _MIDDLE_PX), facing, pose, costume)
    paint_scaled(canvas, small, at, size / _FIGURE_PX)


def _show(costume: Costume, frame: float) -> tuple[float, poses.Pose] | None:
    """None while it stands."""
    if 60 <= frame < 180:
        facing = _FACING + tau * (frame - 60) / 120
        return facing, poses.sample(poses.WALK, frame / _STRIDE_FRAMES % 1)
    if 200 <= frame < 230:
        return _FACING, poses.sample(costume.weapon.light, (frame - 200) / 15)
    if 245 <= frame < 295:
        return _FACING, poses.sample(poses.GREAT_CAST, (frame - 245) / 25)
    return None


def play_payment(vfx: CoopVfxSystem, world: World, event: PaidWithHealth) -> None:
    emitter = emitter_on(vfx, world, event.player, _BLOOD)._replace(radius=46)
    vfx.spray(_DROPS, emitter)
    vfx.play("implosion", emitter, 20)
