"""Draws a dungeon's fittings: doors, locks, keys and cracked walls."""

from collections.abc import Sequence
from itertools import pairwise
from math import dist, inf, pi, sin
from typing import Final, NamedTuple

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, CLEAR, Color, additive, fade, shade
from riftrune.engine.render.memoized import memoized
from riftrune.modes.coop.view.ground.tileset import WALL_PX
from riftrune.modes.coop.view.vfx_system import CoopVfxSystem
from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.dungeons import doors
from riftrune.modes.tavern.rules.dungeons.state import Crack
from riftrune.modes.tavern.rules.mode import tavern_of
from riftrune.modes.tavern.rules.state import Dungeon
from riftrune.modes.tavern.view.scenery import WOOD, Scenery, wall_direction
from riftrune.presentation import palette
from riftrune.presentation.effects.one_shots import ease_out
from riftrune.presentation.hud import icons, widgets
from riftrune.presentation.strokes import TILE_PX, noise, pale
from riftrune.sim import buttons, spatial
from riftrune.sim.crowd import ai_states
from riftrune.sim.geometry import Vector
from riftrune.sim.rows import HUNTING
from riftrune.sim.units import PX
from riftrune.sim.world import World

_SWING_FRAMES: Final = 8
_DRAUGHT_FRAMES: Final = 70
_RAISED: Final = WALL_PX / 2 * 1j


class _DoorLook(NamedTuple):
    is_narrow: bool
    is_broken: bool
    bar_frames: int


def paint(
    canvas: Canvas,
    world: World,
    vfx: CoopVfxSystem,
    dungeon: Dungeon,
    scenery: Scenery,
    clock: float,
    doors_moved: dict[Vector, int],
) -> None:
    """`doors_moved` is when the door at each place last moved."""
    known = icons.icons_of(world.catalog)
    for number, at, along in scenery.doors:
        door, since = dungeon.doors[number], clock - doors_moved.get(at, -_SWING_FRAMES)
        moved = ease_out(max(0.0, since) / _SWING_FRAMES)
        name = f"{door.lock}_lock" if door.lock else "lair" * (number == 0)
        look = _DoorLook(door.tiles[0] == door.tiles[1], door.is_broken, door.bar_frames)
        openness, middle = moved if door.open_frames else 1 - moved, complex(*at) / PX - _RAISED
        _paint_door(canvas, middle, along, look, openness, known[name] if name else None)
    for key in dungeon.keys:
        x, y = (part / PX for part in spatial.centre_of(world, key.tile))
        if not key.is_held and vfx.sees(x, y, 90):
            _paint_key(canvas, x, y, known[f"{key.lock}_key"], clock)
    for crack in dungeon.cracks:
        middle = complex(*doors.centre_of(world, crack.tiles)) / PX
        if vfx.sees(middle.real, middle.imag, 80):
            _paint_crack(canvas, world, middle, crack, known["secret"].color, clock)


def paint_prompts(
    canvas: Canvas, world: World, vfx: CoopVfxSystem, scenery: Scenery, heroes: Sequence[int]
) -> None:
    """Offers to bar a door while something hunts, and to lift a bar at any time."""
    for player in heroes:
        look, body = vfx.style.looks[player], world.bodies.at[player]
        gaps = (dist(at, (body.x, body.y)) for _, at, _ in scenery.doors)
        if not look.is_person or min(gaps, default=inf) > doors.BAR_REACH + 1:
            continue
        if not (door := doors.door_to_bar(world, tavern_of(world).state, player)):
            continue
        rows = ai_states.creatures_on(world, floors.of(world, player))
        if door.bar_frames or (world.ai_rows.array["behaviour"][rows] == HUNTING).any():
            x, y = (part / PX for part in doors.centre_of(world, door.tiles))
            text = vfx.style.tr("dungeon.unbar" if door.bar_frames else "dungeon.bar")
            y += 40 if world.bodies.at[player].y / PX < y + 16 else -48
            parts = widgets.Key(look.label(buttons.X)), text
            widgets.phrase(canvas, x, y, parts, 14, 220, palette.TEXT)


@memoized
def _paint_door(
    canvas: Canvas,
    middle: complex,
    along: complex,
    door: _DoorLook,
    openness: float,
    emblem: icons.Icon | None,
) -> None:
    """Two leaves, which slide into the walls."""
    half, angle = TILE_PX / (1 + door.is_narrow), pi / 2 * (along != 1)
    color = emblem.color if emblem else WOOD
    if emblem and openness < 1:
        canvas.glow(middle.real, middle.imag, 80, additive(color, 0.35 * (1 - openness)))
    for side in (-1, 1):
        length = half * (1 - 0.82 * openness)
        leaf = middle + side * along * (half - length / 2)
        if door.is_broken:
            for piece in range(3):
                at = leaf + complex(noise(piece + side), noise(piece - 5 * side)) * 10 + _RAISED
                canvas.box(at.real, at.imag, 13, 4, shade(WOOD, 0.4), angle=3 * noise(piece * side))
            continue
        canvas.box(leaf.real, leaf.imag, length, 20, shade(color, 0.28), color, 1.6, 3, 2, angle)
        canvas.box(leaf.real, leaf.imag, length, 7, CLEAR, shade(color, 0.55), 1, 0, 0, angle)
        knob = leaf - side * along * length * 0.28
        canvas.disc(knob.real, knob.imag, 2.4, pale(color), glow=4)
    if door.bar_frames:
        left = door.bar_frames / doors.BAR_FRAMES  # it reddens and thins as it is battered
        light = pale(palette.HP_FULL if left > 0.5 else palette.DANGER, 0.3)
        size = 2 * half + 22, 4 + 6 * left
        canvas.box(middle.real, middle.imag, *size, shade(light, 0.45), light, 1.6, 7, 2, angle)
    if emblem and openness < 0.3:
        canvas.disc(middle.real, middle.imag, 13, BLACK, color, 1.4, 5)
        icons.draw(canvas, middle.real, middle.imag, 18, emblem)


def _paint_key(canvas: Canvas, x: float, y: float, icon: icons.Icon, clock: float) -> None:
    canvas.glow(x, y, 70, additive(icon.color, 0.18))
    canvas.ring(x, y + 4, 15, additive(icon.color, 0.8), 1.4, 3, 6, clock / 50)
    canvas.line(x, y, x, y - 80, additive(icon.color, 0.2), 14, 5, 22, CLEAR)
    y += 3 * sin(clock / 16) - 12
    canvas.disc(x, y, 18, fade(BLACK, 0.8))
    icons.draw(canvas, x, y, 28, icon)


def _paint_crack(
    canvas: Canvas, world: World, middle: complex, crack: Crack, color: Color, clock: float
) -> None:
    """Light in the crack, and dust that a draught carries through it."""
    along, light = wall_direction(world, crack.tiles), 0.6 + 0.25 * sin(clock / 22)
    bends = [
        middle - _RAISED + 1j * along * (step - 2) * 7 + along * 6 * (-1) ** step * (0 < step < 4)
        for step in range(5)
    ]
    for start, end in pairwise(bends):
        canvas.line(start.real, start.imag, end.real, end.imag, additive(color, light), 2, 5)
    for mote in range(10):
        age = (clock / _DRAUGHT_FRAMES + mote / 10) % 1
        way = 1j * along * (-1) ** mote * (18 + 44 * age) + along * 22 * age * noise(mote)
        at = middle + way
        canvas.disc(at.real, at.imag, 1.6, additive(color, 0.9 * (1 - age)), glow=3)
