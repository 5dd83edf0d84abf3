"""Draws a dungeon's fittings: doors, locks, keys, cracked walls, crates and bridges."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise
from math import pi, sin
from typing import Final

import numpy as np

from riftrune.engine.render import bulk
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, CLEAR, Color, additive, fade, from_hex, shade
from riftrune.modes.coop.view.ground.tileset import WALL_PX
from riftrune.modes.coop.view.vfx_system import CoopVfxSystem
from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.dungeons import doors
from riftrune.modes.tavern.rules.dungeons.state import Crack
from riftrune.modes.tavern.rules.mode import tavern_of
from riftrune.modes.tavern.rules.state import Door, Dungeon
from riftrune.presentation import palette
from riftrune.presentation.effects.one_shots import ease_out
from riftrune.presentation.hud import icons, widgets
from riftrune.presentation.strokes import TILE_PX, noise, pale
from riftrune.sim import buttons, spatial
from riftrune.sim.crowd import ai_states
from riftrune.sim.geometry import Vector
from riftrune.sim.rows import HUNTING, WALL
from riftrune.sim.units import PX
from riftrune.sim.world import World

WOOD: Final = from_hex("#D89048")

_SWING_FRAMES: Final = 8
_DRAUGHT_FRAMES: Final = 70
_RAISED: Final = WALL_PX / 2 * 1j


def paint(
    canvas: Canvas,
    world: World,
    vfx: CoopVfxSystem,
    dungeon: Dungeon,
    clock: float,
    doors_moved: dict[Vector, int],
) -> None:
    """`doors_moved` is when the door at each place last moved."""
    known = icons.icons_of(world.catalog)
    _paint_timber(canvas, world, vfx, dungeon)
    for door in dungeon.doors:
        at = doors.centre_of(world, door.tiles)
        if vfx.sees(at[0] / PX, at[1] / PX, 60):
            moved = ease_out(max(0.0, clock - doors_moved.get(at, -_SWING_FRAMES)) / _SWING_FRAMES)
            name = f"{door.lock}_lock" if door.lock else "lair" * (door is dungeon.doors[0])
            emblem = known[name] if name else None
            middle, along = complex(*at) / PX - _RAISED, _wall_direction(world, door.tiles)
            _paint_door(
                canvas, middle, along, door, moved if door.open_frames else 1 - moved, emblem
            )
    for key in dungeon.keys:
        x, y = (part / PX for part in spatial.centre_of(world, key.tile))
        if not key.is_held and vfx.sees(x, y, 90):
            _paint_key(canvas, x, y, known[f"{key.lock}_key"], clock)
    for crack in dungeon.cracks:
        middle = complex(*doors.centre_of(world, crack.tiles)) / PX
        if vfx.sees(middle.real, middle.imag, 80):
            _paint_crack(canvas, world, middle, crack, known["secret"].color, clock)


def paint_wall_edges(canvas: Canvas, world: World, dungeon: Dungeon, light: Color) -> None:
    """A line along the top of every wall, without which a narrow passage is hard to make out."""
    floor = world.state.floors[floors.at(dungeon.stairs[1])]
    blocks = world.tiles.array["block"].reshape(-1, world.width)[floor.top - 1 :][
        : floor.height + 2
    ]
    kinds = world.catalog.tiles
    is_drawn = ["wall" in k.flags and "door" not in k.flags and not k.of_device for k in kinds]
    walls = np.array([*is_drawn, False])[blocks]  # the extra entry is the one that NOBODY finds
    walls[[0, -1]] = walls[:, [0, -1]] = True
    canvas.extend(
        _edges(walls.tobytes(), world.width, light), 0, (floor.top - 1) * TILE_PX - WALL_PX
    )


@lru_cache(maxsize=8)
def _edges(packed: bytes, width: int, light: Color) -> Canvas:
    canvas, walls = Canvas(), np.frombuffer(packed, bool).reshape(-1, width)
    for grid, angle in ((walls, 0.0), (walls.T, pi / 2)):
        ends = np.diff(np.pad(grid[1:] != grid[:-1], ((0, 0), (1, 1))).astype(np.int8))
        (line, start), end = (ends > 0).nonzero(), (ends < 0).nonzero()[1]
        along, across = (start + end) / 2 * TILE_PX, (line + 1.0) * TILE_PX
        x, y = (across, along) if angle else (along, across)
        bulk.boxes(canvas, x, y, (end - start) * TILE_PX + 1.6, 1.6, fade(light, 0.55), angle=angle)
    return canvas


def paint_prompts(canvas: Canvas, world: World, vfx: CoopVfxSystem, heroes: Sequence[int]) -> None:
    """Offers to bar a door while something hunts, and to lift a bar at any time."""
    for player in heroes:
        look = vfx.style.looks[player]
        if not (
            look.is_person and (door := doors.door_to_bar(world, tavern_of(world).state, player))
        ):
            continue
        rows = ai_states.creatures_on(world, floors.of(world, player))
        if door.bar_frames or (world.ai_rows.array["behaviour"][rows] == HUNTING).any():
            x, y = (part / PX for part in doors.centre_of(world, door.tiles))
            text = vfx.style.tr("dungeon.unbar" if door.bar_frames else "dungeon.bar")
            y += 40 if world.bodies.at[player].y / PX < y + 16 else -48
            parts = widgets.Key(look.label(buttons.X)), text
            widgets.phrase(canvas, x, y, parts, 14, 220, palette.TEXT)


def _wall_direction(world: World, tiles: tuple[int, int]) -> complex:
    if tiles[0] != tiles[1]:
        return 1 if tiles[1] - tiles[0] == 1 else 1j
    return 1 if all(world.tiles.at[tiles[0] + step].flags & WALL for step in (-1, 1)) else 1j


def _paint_door(
    canvas: Canvas,
    middle: complex,
    along: complex,
    door: Door,
    openness: float,
    emblem: icons.Icon | None,
) -> None:
    """Two leaves, which slide into the walls."""
    half, angle = TILE_PX / (1 + (door.tiles[0] == door.tiles[1])), pi / 2 * (along != 1)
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
    along, light = _wall_direction(world, crack.tiles), 0.6 + 0.25 * sin(clock / 22)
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


def _paint_timber(canvas: Canvas, world: World, vfx: CoopVfxSystem, dungeon: Dungeon) -> None:
    floor, numbers = world.state.floors[floors.at(dungeon.stairs[1])], world.catalog.tile_number
    first = floor.top * world.width
    tiles = world.tiles.array[first : first + floor.height * world.width]
    for column, kind, drawing in (("ground", "bridge", _planks()), ("block", "crate", _crate())):
        for tile in (tiles[column] == numbers[kind]).nonzero()[0].tolist():
            x, y = spatial.centre_of(world, first + tile)
            if vfx.sees(x / PX, y / PX, 30):
                canvas.extend(drawing, x / PX, y / PX)


@cache
def _planks() -> Canvas:
    canvas = Canvas()
    for plank in (-1, 0, 1):
        canvas.box(0, plank * 10.5, 31, 8.5, shade(WOOD, 0.16), shade(WOOD, 0.4), 1)
    return canvas


@cache
def _crate() -> Canvas:
    canvas, edge = Canvas(), shade(WOOD, 0.62)
    canvas.box(0, 4, 28, 24, fade(BLACK, 0.85), shade(WOOD, 0.3), 1)
    canvas.box(0, -3, 28, 26, shade(WOOD, 0.17), edge, 1.4, 0, 2)
    for side in (-1, 1):
        canvas.line(-12, -3 - 11 * side, 12, -3 + 11 * side, shade(WOOD, 0.42), 1.4)
    return canvas
