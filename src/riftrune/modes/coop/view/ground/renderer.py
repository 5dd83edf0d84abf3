"""Draws the visible part of a large floor from a biome's tileset, and its weather and fog."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import atan2, ceil, floor, hypot
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from riftrune.engine.render import sprites
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import additive
from riftrune.engine.render.frame import Point, Rect, Sprites
from riftrune.engine.render.sprites import Records
from riftrune.modes.coop.view.ground.tileset import (
    BORDER_PX,
    PATCH_PX,
    WALL_PX,
    Tileset,
    tileset_of,
)
from riftrune.presentation.crowd.tiles import digest
from riftrune.presentation.drawings.parametric import ParametricDrawing
from riftrune.presentation.floor.biomes import Biome
from riftrune.presentation.strokes import TILE_PX
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.rows import CRUMBLING, DOOR, FOOTING, NOBODY, WALL
from riftrune.sim.state import Floor
from riftrune.sim.world import World

_LITTER_TILES: Final = 7  # one piece lies in each square of this side
_KEPT: Final = 16
_STEP_PX: Final = 3 * TILE_PX
_ORNAMENTS: Final = 5  # one wall in so many has one

Mask = NDArray[np.bool_]

_MOTES: Final = np.random.default_rng(3).random((4, 70)).T.copy()
_FEW_MOTES: Final = _MOTES[: len(_MOTES) // 4]
_BANKS: Final = np.random.default_rng(5).random((7, 3)).tolist()
_WRAP: Final = 2200, 1300  # the air repeats after so many pixels, more than a pane shows
_FOG_PX: Final = 230
_LAMP_PX: Final = 380

_MOTE: Final = ParametricDrawing(__file__, "mote")


class GroundRenderer:
    """Caches its sprites until the camera has moved a few tiles, or a tile in view has changed."""

    def __init__(self) -> None:
        self._laid: dict[object, tuple[int, Records, Records]] = {}

    def lay(
        self, world: World, room: Floor, biome: Biome, area: Rect, opacity: float = 1.0
    ) -> list[Sprites]:
        """The paving, and what lies and stands on it."""
        tileset, area = tileset_of(biome), widened(area)
        span = span_of(room, area, 1)
        key = biome, room.left, room.top, room.width, room.height, span
        shown = digest(world.tiles.array, world.width, span)
        if key not in self._laid or self._laid[key][0] != shown:
            if len(self._laid) >= _KEPT:
                self._laid.clear()
            rest = np.concatenate(
                (_litter(tileset, room, area), _tiles(world, tileset, room, area))
            )
            self._laid[key] = shown, _paving(room, area), rest
        _, paving, rest = self._laid[key]
        if opacity < 1:
            paving, rest = paving.copy(), rest.copy()
            paving[:, sprites.TINT] = rest[:, sprites.TINT] = opacity
        return [Sprites(tileset.paving, paving, opacity >= 1), Sprites(tileset.sheet.layer, rest)]


def scatter(column: Any, row: Any) -> Any:
    """A whole number that looks random, and depends only on the place."""
    return (column * 73856093 ^ row * 19349663) % 1000003 * 7919 % 65521


def widened(area: Rect) -> Rect:
    left, top = area.left // _STEP_PX, area.top // _STEP_PX
    right, bottom = (area.left + area.width) // _STEP_PX, (area.top + area.height) // _STEP_PX
    return Rect(*(n * _STEP_PX for n in (left, top, right + 1 - left, bottom + 1 - top)))


def span_of(room: Floor, area: Rect, wall: int) -> tuple[int, int, int, int]:
    """Left, top, right and bottom, in tiles, of what the area shows of a room and its wall."""
    left = max(floor(area.left / TILE_PX), room.left - wall)
    top = max(floor(area.top / TILE_PX), room.top - wall)
    right = min(ceil((area.left + area.width) / TILE_PX), room.left + room.width + wall)
    bottom = min(ceil((area.top + area.height) / TILE_PX), room.top + room.height + wall)
    return left, top, max(left, right), max(top, bottom)


def _cuts(start: int, end: int) -> list[tuple[int, int]]:
    """The stretches between two places that each lie within one copy of the paving."""
    joints = [start, *range((start // PATCH_PX + 1) * PATCH_PX, end, PATCH_PX), end]
    return [(a, b - a) for a, b in pairwise(joints)]


def _paving(room: Floor, area: Rect) -> Records:
    left, top, right, bottom = (tiles * TILE_PX for tiles in span_of(room, area, 0))
    u = v = BORDER_PX
    rows = [
        (x, y, 1, 1, u + x % PATCH_PX, v + y % PATCH_PX, width, height, 0, 0, 0, 0, 1, 1, 1, 1)
        for x, width in _cuts(left, right)
        for y, height in _cuts(top, bottom)
    ]
    return np.array(rows, np.float32)


def _litter(tileset: Tileset, room: Floor, area: Rect) -> Records:
    left, top, right, bottom = (tiles // _LITTER_TILES for tiles in span_of(room, area, -2))
    row, column = (each.ravel() for each in np.mgrid[top - 1 : bottom + 2, left - 1 : right + 2])
    chance = scatter(column, row)
    x, y = column * _LITTER_TILES + chance % 11 / 2, row * _LITTER_TILES + chance % 13 / 2.4
    inside = (np.abs(x - room.left - room.width / 2) < room.width / 2 - 2) & (chance % 7 < 3)
    inside &= np.abs(y - room.top - room.height / 2) < room.height / 2 - 2
    records: Records = tileset.sheet.cells[tileset.litter.start + chance % len(tileset.litter)]
    records[:, sprites.X], records[:, sprites.Y] = x * TILE_PX, y * TILE_PX
    records[:, sprites.ANGLE] = chance % 8 * np.pi / 4
    return records.compress(inside, axis=0)


def _open_sides(solid: Mask) -> Any:
    gaps = np.ones((solid.shape[0] + 2, solid.shape[1] + 2), np.uint8)
    gaps[1:-1, 1:-1] = ~solid
    return gaps[:-2, 1:-1] + 2 * gaps[1:-1, 2:] + 4 * gaps[2:, 1:-1] + 8 * gaps[1:-1, :-2]


@lru_cache(maxsize=2)
def _traits_of(catalog: Catalog) -> Mask:
    """Four rows, by kind of tile. The extra column is the one that NOBODY finds."""
    traits = [
        ("footing" not in kind.flags, kind.lasts_frames > 0, kind.of_device, "crack" in kind.id)
        for kind in catalog.tiles
    ]
    return np.array([*traits, (False,) * 4], np.bool_).T.copy()


def _tiles(world: World, tileset: Tileset, room: Floor, area: Rect) -> Records:
    left, top, right, bottom = span_of(room, area, 1)
    tiles = world.tiles.array.reshape(-1, world.width)[top:bottom, left:right]
    flags = tiles["flags"].copy()
    is_hole, melts, has_own_look, cracked = _traits_of(world.catalog)
    # A bridge is drawn as a surface, over its pit.
    flags[(tiles["surface_due"] != 0) & is_hole[tiles["ground"]]] &= ~(FOOTING | CRUMBLING)
    crystals = (flags & WALL != 0) & melts[tiles["block"]]
    walls = (flags & (WALL | DOOR) == WALL) & ~crystals & ~has_own_look[tiles["block"]]
    pits = flags & (WALL | FOOTING) == 0

    def placed(where: Mask, cell: Any) -> Records:
        row, column = where.nonzero()
        records: Records = tileset.sheet.cells[np.broadcast_to(cell, where.shape)[where]]
        records[:, sprites.X], records[:, sprites.Y] = (column + left) * 32, (row + top) * 32
        return records

    chance = scatter(np.arange(left, right), np.arange(top, bottom)[:, None])
    sides = _open_sides(walls)
    adorned = walls & ((chance % _ORNAMENTS == 0) | (sides == 15))
    ornaments = placed(adorned, tileset.ornaments.start + chance % len(tileset.ornaments))
    ornaments[:, :2] += (TILE_PX / 2, TILE_PX / 2 - WALL_PX)
    laid = [placed(walls, sides + np.intp(tileset.walls)), ornaments]
    if pits.any():
        laid.insert(0, placed(pits, _open_sides(pits) + np.intp(tileset.pits)))
    scarred = walls & cracked[np.where(tiles["block"] == NOBODY, tiles["ground"], tiles["block"])]
    for where, cell in (
        (flags & CRUMBLING != 0, tileset.crack),
        (scarred, tileset.scar),
        (crystals, tileset.crystal),
    ):
        if where.any():
            laid.append(placed(where, cell))
    return np.concatenate(laid)


def paint_weather(
    canvas: Canvas, biome: Biome, area: Rect, clock: float, opacity: float, is_quarter: bool
) -> None:
    """A quarter of the screen needs a quarter of the motes, which then repeat twice as soon."""
    motes, wrap = (_FEW_MOTES, (_WRAP[0] / 2, _WRAP[1] / 2)) if is_quarter else (_MOTES, _WRAP)
    (dx, dy), light = biome.drift, additive(biome.light, opacity)
    shape = 1 + hypot(dx, dy), atan2(dy, dx)
    _MOTE.paint_rows(canvas, motes, area.left, area.top, *wrap, dx, dy, *shape, clock, *light)


def paint_fog(canvas: Canvas, biome: Biome, area: Rect, clock: float, opacity: float) -> None:
    left, top = area.left - 2 * _FOG_PX, area.top - _FOG_PX
    for across, down, phase in _BANKS:
        x = left + (across * 9999 + biome.drift[0] * clock / 3 - left) % (_WRAP[0] + 4 * _FOG_PX)
        y = top + (down * 9999 + biome.drift[1] * clock / 3 - top) % (_WRAP[1] + 2 * _FOG_PX)
        fog = additive(biome.fog, 0.3 * opacity)
        canvas.cloud(x, y, _FOG_PX, fog, clock / 90 + phase * 50, 1.9)


def paint_lamps(canvas: Canvas, biome: Biome, places: Sequence[Point], opacity: float) -> None:
    for x, y in places:
        light = additive(biome.light, 0.09 * opacity / len(places) ** 0.7)
        canvas.glow(x, y, _LAMP_PX, light, 1.25)
