"""What a pane shows of a dungeon that changes only with its tiles, found once and then kept."""

from functools import cache, lru_cache
from math import cos, pi, sin, tau
from typing import Final, NamedTuple

import numpy as np

from riftrune.engine.render import bulk, instances
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, Color, additive, fade, from_hex, shade
from riftrune.engine.render.frame import Point, Rect
from riftrune.modes.coop.view.ground.renderer import span_of, widened
from riftrune.modes.coop.view.ground.tileset import WALL_PX
from riftrune.modes.tavern.rules.dungeons import doors
from riftrune.modes.tavern.rules.state import Dungeon
from riftrune.presentation.crowd.tiles import Span, digest
from riftrune.presentation.drawings.interpreter import Matrix
from riftrune.presentation.floor.biomes import Biome
from riftrune.presentation.strokes import TILE_PX, in_pixels, pale, rune
from riftrune.sim import spatial
from riftrune.sim.geometry import Vector
from riftrune.sim.rows import DOOR, WALL
from riftrune.sim.state import Floor
from riftrune.sim.world import World

WOOD: Final = from_hex("#D89048")

_KEPT: Final = 32
_TORCH_REACH_PX: Final = 70


class Scenery(NamedTuple):
    """Doors and traps are named by their places in the dungeon's lists."""

    still: Canvas  # the walls' edges, the lair's circle, bridges and crates
    torches: Matrix  # for each, its place and the two phases of its flicker
    light: Color
    doors: list[tuple[int, Vector, complex]]  # with the middle, and the direction of the wall
    traps: list[tuple[int, Point]]


class SceneryCache:
    def __init__(self) -> None:
        self._kept: dict[tuple[int, Span], tuple[object, Scenery]] = {}

    def in_view(
        self, world: World, floor: int, dungeon: Dungeon, biome: Biome, area: Rect
    ) -> Scenery:
        room, area = world.state.floors[floor], widened(area)
        key = floor, (span := span_of(room, area, 1))
        counts = len(dungeon.doors), len(dungeon.traps)
        shows = digest(world.tiles.array, world.width, span), dungeon.stairs, counts, biome
        if key not in self._kept or self._kept[key][0] != shows:
            if len(self._kept) >= _KEPT:
                self._kept.clear()
            self._kept[key] = shows, _found(world, room, dungeon, biome, area)
        return self._kept[key][1]


def wall_direction(world: World, tiles: tuple[int, int]) -> complex:
    if tiles[0] != tiles[1]:
        return 1 if tiles[1] - tiles[0] == 1 else 1j
    return 1 if all(world.tiles.at[tiles[0] + step].flags & WALL for step in (-1, 1)) else 1j


def _found(world: World, room: Floor, dungeon: Dungeon, biome: Biome, area: Rect) -> Scenery:
    still, lair = Canvas(), dungeon.rooms[-1]
    _paint_wall_edges(still, world, room, area, pale(biome.vein, 0.3))
    centre, radius = in_pixels(lair.centre), min(lair.width, lair.height) * 12
    if area.grown(radius).holds(centre):
        still.extend(_lair_circle(radius, biome.fog), *centre)
    _paint_timber(still, world, span_of(room, area, 0))
    middles = enumerate(doors.centre_of(world, door.tiles) for door in dungeon.doors)
    near = area.grown(TILE_PX)
    in_walls = [
        (number, at, wall_direction(world, dungeon.doors[number].tiles))
        for number, at in middles
        if near.holds(in_pixels(at))
    ]
    traps = enumerate(in_pixels(spatial.centre_of(world, trap.tile)) for trap in dungeon.traps)
    torches = _torches(world, dungeon, area.grown(_TORCH_REACH_PX))
    return Scenery(still, torches, biome.light, in_walls, [t for t in traps if near.holds(t[1])])


def _torches(world: World, dungeon: Dungeon, area: Rect) -> Matrix:
    found = []
    for room in dungeon.rooms:
        for column in (room.left + 1, room.left + room.width - 2):
            if area.holds(at := ((column + 0.5) * TILE_PX, room.top * TILE_PX - WALL_PX / 2)):
                tile = (room.top - 1) * world.width + column
                above, below = (world.tiles.at[tile + step].flags for step in (0, world.width))
                if above & (WALL | DOOR) == WALL and not below & WALL:
                    found.append((*at, column, room.top))
    return np.array(found, np.float64).reshape(-1, 4)


def _paint_wall_edges(canvas: Canvas, world: World, room: Floor, area: Rect, light: Color) -> None:
    """A line along the top of every wall, without which a narrow passage is hard to make out."""
    blocks = world.tiles.array["block"].reshape(-1, world.width)[room.top - 1 :][: room.height + 2]
    kinds = world.catalog.tiles
    is_drawn = ["wall" in k.flags and "door" not in k.flags and not k.of_device for k in kinds]
    walls = np.array([*is_drawn, False])[blocks]  # the extra entry is the one that NOBODY finds
    walls[[0, -1]] = walls[:, [0, -1]] = True
    rows = _edges(walls.tobytes(), world.width, light).rows()
    rows[:, instances.Y] += (room.top - 1) * TILE_PX - WALL_PX
    is_upright = rows[:, instances.ANGLE, None] != 0
    reach = rows[:, instances.SIZES, None] * (is_upright == (False, True))
    gaps = np.abs(rows[:, :2] - area.centre) - reach
    canvas.data += rows[(gaps < (area.width / 2, area.height / 2)).all(axis=1)].tobytes()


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


def _paint_timber(canvas: Canvas, world: World, span: Span) -> None:
    left, top, right, bottom = span
    tiles = world.tiles.array.reshape(-1, world.width)[top:bottom, left:right]
    for layer, kind, drawing in (("ground", "bridge", _planks()), ("block", "crate", _crate())):
        for row, column in np.argwhere(tiles[layer] == world.catalog.tile_number[kind]).tolist():
            canvas.extend(drawing, (left + column + 0.5) * TILE_PX, (top + row + 0.5) * TILE_PX)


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
