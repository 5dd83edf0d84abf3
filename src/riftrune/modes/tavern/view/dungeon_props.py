"""Draws a dungeon's stairs, doors, traps and torches, and the lair's circle."""

from functools import lru_cache
from math import cos, pi, sin, tau
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, CLEAR, Color, additive, fade, from_hex, shade
from riftrune.modes.coop.view import telegraphs
from riftrune.modes.coop.view.ground.biomes import Biome
from riftrune.modes.coop.view.ground.tileset import WALL_PX
from riftrune.modes.coop.view.vfx_system import CoopVfxSystem
from riftrune.modes.tavern.rules import traps
from riftrune.modes.tavern.rules.state import Door, Dungeon, Trap
from riftrune.presentation.drawing import TILE_PX, pale, rune
from riftrune.presentation.effects.one_shots import Emitter, ease_out
from riftrune.presentation.hud import badges
from riftrune.presentation.palette import DANGER, ELEMENTS, NEUTRAL, POISON
from riftrune.sim import spatial
from riftrune.sim.rows import DOOR, WALL
from riftrune.sim.units import PX
from riftrune.sim.world import World

TRAP_COLORS: Final = {"spike_trap": NEUTRAL, "flame_trap": ELEMENTS["fire"], "venom_trap": POISON}
WOOD: Final = from_hex("#D89048")

_SWING_FRAMES: Final = 8
_TRAP_ICONS: Final = {"spike_trap": "thorns", "flame_trap": "fireball", "venom_trap": "gas_cloud"}


def paint(
    canvas: Canvas,
    world: World,
    vfx: CoopVfxSystem,
    dungeon: Dungeon,
    biome: Biome,
    clock: float,
    doors_moved: dict[tuple[int, int], int],
) -> None:
    """`doors_moved` is when the door at each place last moved."""
    _paint_rooms(canvas, world, vfx, dungeon, biome, clock)
    if vfx.sees(x := dungeon.stairs[0] / PX, y := dungeon.stairs[1] / PX):
        _paint_stairs(canvas, x, y, clock)
    for trap in dungeon.traps:
        x, y = (part / PX for part in spatial.centre_of(world, trap.tile))
        if vfx.sees(x, y, 30):
            _paint_trap(
                canvas, x, y, world.catalog.tiles[world.tiles.at[trap.tile].ground].id, trap
            )
    for door in dungeon.doors:
        (x0, y0), (x1, y1) = (spatial.centre_of(world, tile) for tile in door.tiles)
        at = (x0 + x1) // 2, (y0 + y1) // 2
        if vfx.sees(at[0] / PX, at[1] / PX, 40):
            moved = ease_out(max(0.0, clock - doors_moved.get(at, -_SWING_FRAMES)) / _SWING_FRAMES)
            _paint_door(canvas, complex(*at) / PX, door, moved if door.open_frames else 1 - moved)


def spikes(canvas: Canvas, m: Emitter, t: float) -> None:
    tall = 30 * ease_out(t * 5) * min(1.0, 2.5 - 2.5 * t)
    for spike in range(13):
        at = m.out(m.radius * 0.9 * (spike / 13) ** 0.5, spike * 2.4)
        canvas.kite(*at, tall + 0.1, 2, 8, shade(m.color, 0.3), pale(m.color), 1.2, 0, -pi / 2)


def fumes(canvas: Canvas, m: Emitter, t: float) -> None:
    for puff in range(6):
        at = m.out(m.radius * 0.6 * ease_out(t), puff * tau / 6)
        canvas.cloud(*at, m.radius * 0.7, additive(m.color, 0.8 * (1 - t)), puff + 2 * t)


def _paint_rooms(
    canvas: Canvas, world: World, vfx: CoopVfxSystem, dungeon: Dungeon, biome: Biome, clock: float
) -> None:
    for room in dungeon.rooms:
        for column in (room.left + 1, room.left + room.width - 2):
            x, y = (column + 0.5) * TILE_PX, room.top * TILE_PX - WALL_PX / 2
            tile = (room.top - 1) * world.width + column
            if vfx.sees(x, y) and world.tiles.at[tile].flags & (WALL | DOOR) == WALL:
                flicker = sin(clock / 6 + column) + sin(clock / 3.7 + room.top)
                canvas.glow(x, y + 26, 92, additive(biome.light, 0.2 + 0.012 * flicker))
                canvas.kite(x, y, 13 + flicker, 4, 8, pale(biome.light), glow=7, angle=-pi / 2)
    lair = dungeon.rooms[-1]
    x, y, radius = lair.centre[0] / PX, lair.centre[1] / PX, min(lair.width, lair.height) * 12
    if vfx.sees(x, y, radius):
        canvas.extend(_lair_circle(radius, biome.fog), x, y)


@lru_cache(maxsize=8)
def _lair_circle(radius: float, color: Color) -> Canvas:
    canvas, light = Canvas(), additive(color, 0.3)  # faint, or it would pass for a warning
    canvas.ring(0, 0, radius, light, 2, 4)
    canvas.ring(0, 0, radius - 34, light, 1.2)
    for number in range(20):
        angle = number * tau / 20
        at = (radius - 17) * cos(angle), (radius - 17) * sin(angle)
        rune(canvas, *at, 9, angle + pi / 2, number, light)
    return canvas


def _paint_stairs(canvas: Canvas, x: float, y: float, clock: float) -> None:
    color = badges.badge_of("stairs").color
    canvas.glow(x, y, 110, additive(color, 0.3))
    canvas.ring(x, y, 42, additive(color, 0.8), 1.6, 4, 10, clock / 90)
    for step in range(5):
        tread = shade(color, 0.12 + 0.1 * step)
        canvas.box(
            x, y + 20 - 10 * step, 52 - 5 * step, 9, tread, shade(color, 0.5 + 0.12 * step), 1
        )
    canvas.line(x, y - 20, x, y - 110, additive(color, 0.4), 30, 6, 44, CLEAR)


def _paint_trap(canvas: Canvas, x: float, y: float, kind: str, trap: Trap) -> None:
    color = TRAP_COLORS.get(kind, NEUTRAL)
    is_spent = trap.frames > traps.WARNING_FRAMES
    rim = fade(DANGER, 0.25 if is_spent else 0.8)
    canvas.box(x, y, 28, 28, fade(BLACK, 0.75), rim, 1.3, 0 if is_spent else 3, 3)
    badges.icon(
        canvas, x, y, 18, _TRAP_ICONS.get(kind, "trap"), shade(color, 0.3 if is_spent else 0.9)
    )
    if trap.frames and not is_spent:
        mark = Emitter(x, y, color, DANGER, radius=traps.RADIUS / PX)
        telegraphs.warning(canvas, mark, trap.frames / traps.WARNING_FRAMES, low=True)


def _paint_door(canvas: Canvas, middle: complex, door: Door, openness: float) -> None:
    """Two leaves, which slide into the walls."""
    along = 1 if door.tiles[1] - door.tiles[0] == 1 else 1j
    middle -= WALL_PX / 2 * 1j
    for side in (-1, 1):
        length = TILE_PX * (1 - 0.82 * openness)
        leaf, angle = middle + side * along * (TILE_PX - length / 2), pi / 2 * (along != 1)
        canvas.box(leaf.real, leaf.imag, length, 20, shade(WOOD, 0.28), WOOD, 1.6, 3, 2, angle)
        canvas.box(leaf.real, leaf.imag, length, 7, CLEAR, shade(WOOD, 0.55), 1, 0, 0, angle)
        knob = leaf - side * along * length * 0.28
        canvas.disc(knob.real, knob.imag, 2.4, pale(WOOD), glow=4)
