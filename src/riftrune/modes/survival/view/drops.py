"""Draws the pickups on the floor."""

from functools import cache
from math import sin
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, CLEAR, additive, fade
from riftrune.modes.coop.view.vfx_system import CoopVfxSystem
from riftrune.presentation.hud import badges
from riftrune.sim.units import PX
from riftrune.sim.world import World

_FALL_FRAMES: Final = 20


def paint_drops(canvas: Canvas, world: World, vfx: CoopVfxSystem, clock: float) -> None:
    for index in range(world.state.drop_count):
        drop = world.drops.at[index]
        x, y = drop.x / PX, drop.y / PX
        if vfx.sees(x, y, 0):
            fresh = min(1.0, max(0, world.state.tick - drop.born) / _FALL_FRAMES)
            rise = 2.5 * sin(clock / 14 + drop.born) + 110 * fresh * (1 - fresh)
            canvas.extend(_drawing(world.catalog.pickups[drop.kind].id), x, y - rise)


@cache
def _drawing(pickup: str) -> Canvas:
    canvas, color = Canvas(), badges.badge_of(pickup).color
    canvas.glow(0, 0, 34, fade(BLACK, 1.1))
    canvas.glow(0, 0, 30, additive(color, 0.8))
    canvas.line(0, 0, 0, -54, additive(color, 0.5), 9, 0, 1, CLEAR)
    badges.medallion(canvas, 0, 0, 27, pickup)
    return canvas
