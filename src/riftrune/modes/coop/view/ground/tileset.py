"""Bakes a biome's tileset: a seamless square of paving, and sprites of walls, pits and litter."""

import cmath
from collections.abc import Callable
from functools import lru_cache, partial
from itertools import pairwise, product
from math import pi, sin, tau
from random import Random
from typing import Final, NamedTuple

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, CLEAR, additive, fade, mix, shade
from riftrune.engine.render.frame import Rect, StaticLayer
from riftrune.engine.render.sprites import Sheet, SheetPacker, baked
from riftrune.presentation.floor.animations import paint_crystal
from riftrune.presentation.floor.biomes import Biome
from riftrune.presentation.floor.tiles import EDGES, LIP_PX, PIT_COLOR, paint_drop
from riftrune.presentation.palette import RIFT_ORANGE
from riftrune.presentation.strokes import TILE_PX, lightning, noise, pale

MOST_TILESETS: Final = 32  # that are kept
WALL_PX: Final = 11  # how high a wall stands
BORDER_PX: Final = 4
NORTH, EAST, SOUTH, WEST = 1, 2, 4, 8

_LITTER_STRENGTH: Final = 0.22
_ORNAMENT_STRENGTH: Final = 0.7
_SHEET_PX: Final = 1036

PATCH_PX: Final = 768

_CELLS: Final = 12  # along each side
_CELL: Final = PATCH_PX / _CELLS
_FOG_PX: Final = 120

Stone = list[complex]


class Tileset(NamedTuple):
    """Cell numbers in `sheet`. To `walls` and `pits`, add the bit mask of the open sides."""

    paving: StaticLayer  # a square of floor, with a border that repeats its far side
    sheet: Sheet
    walls: int
    pits: int
    crack: int
    scar: int
    crystal: int
    ornaments: range
    litter: range

    @property
    def layers(self) -> tuple[StaticLayer, StaticLayer]:
        return self.paving, self.sheet.layer


@lru_cache(maxsize=MOST_TILESETS)
def tileset_of(biome: Biome) -> Tileset:
    packer = SheetPacker(_SHEET_PX)

    def add(area: Rect, paint: Callable[..., None], *details: object) -> int:
        canvas = Canvas()
        paint(canvas, *details)
        return packer.add(canvas, area, bleed=12)

    def add_all(sketches: tuple[Canvas, ...], area: Rect, opacity: float) -> range:
        numbers = [add(area, Canvas.extend, sketch, 0, 0, opacity) for sketch in sketches]
        return range(numbers[0], numbers[-1] + 1)

    tile = Rect(-6, -6, TILE_PX + 12, TILE_PX + 12)
    bordered = Rect(-BORDER_PX, -BORDER_PX, PATCH_PX + 2 * BORDER_PX, PATCH_PX + 2 * BORDER_PX)
    return Tileset(
        paving=baked(_paint_paving(biome), bordered),
        walls=min([add(_wall_area(sides), _wall, biome, sides) for sides in range(16)]),
        pits=min([add(_pit_area(sides), _pit, sides) for sides in range(16)]),
        crack=add(tile, _crack),
        scar=add(tile._replace(top=-6 - WALL_PX, height=tile.height + WALL_PX), _scar),
        crystal=add(Rect(-8, -24, 48, 64), paint_crystal, 0, 0, 0, 1.0),
        ornaments=add_all(biome.ornaments, Rect(-20, -34, 40, 46), _ORNAMENT_STRENGTH),
        litter=add_all(biome.litter, Rect(-60, -60, 120, 120), _LITTER_STRENGTH),
        sheet=packer.sheet(),
    )


def _wall_area(sides: int) -> Rect:
    """Room for light and shadow on the open sides, and a little overlap on the others."""
    north, east, south, west = (6 if sides >> side & 1 else 0.7 for side in range(4))
    height = TILE_PX + north + (WALL_PX + 14 if sides & SOUTH else south)
    return Rect(-west, -WALL_PX - north, TILE_PX + west + east, height)


def _wall(canvas: Canvas, biome: Biome, sides: int) -> None:
    top, foot = mix(shade(biome.ground, 1.25), biome.vein, 0.1), TILE_PX - WALL_PX
    left, right = (0 if sides & WEST else -3), TILE_PX + (0 if sides & EAST else 3)
    if sides & SOUTH:
        canvas.rect(left, foot, right - left, WALL_PX + 5, fade(BLACK, 0.45))
        canvas.rect(left, foot, right - left, WALL_PX + 10, fade(BLACK, 0.3))
        for layer, brightness in enumerate((0.3, 0.2, 0.12)):
            face = mix(shade(biome.ground, 0.5), biome.vein, brightness)
            canvas.rect(left, foot + layer * WALL_PX / 3, right - left, WALL_PX / 3 + 0.4, face)
        for rib in (8, 24):
            canvas.rect(rib - 0.7, foot + 2, 1.4, WALL_PX - 2, shade(biome.ground, 0.3))
        canvas.line(left, TILE_PX, right, TILE_PX, shade(biome.vein, 0.2), 1)
    north, south = -WALL_PX - (0 if sides & NORTH else 3), foot + (0 if sides & SOUTH else 3)
    canvas.rect(left, north, right - left, south - north, top)
    canvas.box(16, 16 - WALL_PX, 22, 22, shade(top, 0.62), shade(top, 1.45), 0.8, corner=3)
    canvas.kite(16, 16 - WALL_PX, 14, 0, 28, additive(top, 0.22), angle=-pi * 0.75)
    for side, (x0, y0, x1, y1) in enumerate(EDGES):
        if sides >> side & 1:
            rim = shade(pale(biome.vein, 0.4), 0.5)
            canvas.line(x0, y0 - WALL_PX, x1, y1 - WALL_PX, rim, 1.5)


def _pit_area(sides: int) -> Rect:
    north, east, south, west = (LIP_PX + 1 if sides >> side & 1 else 2 for side in range(4))
    return Rect(-west, -north, TILE_PX + west + east, TILE_PX + north + south)


def _pit(canvas: Canvas, sides: int) -> None:
    canvas.box(16, 16, 33.4, 33.4, PIT_COLOR)
    for side in range(4):
        if sides >> side & 1:
            paint_drop(canvas, 0, 0, side)


def _crack(canvas: Canvas) -> None:
    canvas.box(16, 16, 30, 30, additive(RIFT_ORANGE, 0.12), CLEAR)
    for seed, (x, y) in enumerate(((3, 5), (29, 8), (25, 29), (4, 26))):
        lightning(canvas, (16, 16), (x, y), RIFT_ORANGE, 1.1, seed * 9)


def _scar(canvas: Canvas) -> None:
    """A crack in a wall: dark, with a bright core, so that it shows in a biome of any colour."""
    canvas.glow(16, 16 - WALL_PX, 21, additive(RIFT_ORANGE, 0.5))
    points = [(x, y - WALL_PX) for x, y in ((-1, 12), (9, 22), (15, 8), (23, 23), (33, 12))]
    branches = [(points[1], (5, 40 - WALL_PX)), (points[2], (19, -WALL_PX)), (points[3], (27, 30))]
    for color, width in ((BLACK, 7), (pale(RIFT_ORANGE, 0.45), 2.2)):
        for start, end in (*pairwise(points), *branches):
            canvas.line(*start, *end, color, width)


def _chance(at: complex, key: int = 0) -> float:
    """From -1 to 1, and the same in every copy of the square."""
    x, y = round(at.real + 0.013) % PATCH_PX, round(at.imag + 0.013) % PATCH_PX
    return noise(x * 131 + y * 977 + key)


def _lattice_point(column: int, row: int, jitter: float) -> complex:
    """A corner of a lattice of triangles."""
    at = complex(column + row % 2 / 2, row) * _CELL
    return at + complex(_chance(at), _chance(at, 5)) * jitter


def _around(column: int, row: int, jitter: float) -> list[complex]:
    odd = row % 2
    steps = ((1, 0), (odd, 1), (odd - 1, 1), (-1, 0), (odd - 1, -1), (odd, -1))
    return [_lattice_point(column + dx, row + dy, jitter) for dx, dy in steps]


def _cells(jitter: float, column: int, row: int) -> list[Stone]:
    hub, ring = _lattice_point(column, row, jitter), _around(column, row, jitter)
    return [[(hub + a + b) / 3 for a, b in pairwise([*ring, ring[0]])]]


def _shards(column: int, row: int) -> list[Stone]:
    hub = _lattice_point(column, row, 17)
    (east, south_east, south_west, *_) = _around(column, row, 17)
    return [[hub, east, south_east], [hub, south_east, south_west]]


def _box(corner: complex, width: float, height: float) -> Stone:
    return [corner, corner + width, corner + complex(width, height), corner + height * 1j]


def _flagstones(column: int, row: int) -> list[Stone]:
    corner, half = complex(column, row) * _CELL, _CELL / 2
    width, height = (half if _chance(corner, key) > 0.25 else _CELL for key in (0, 9))
    offsets = product(range(0, int(_CELL), int(width)), range(0, int(_CELL), int(height)))
    return [_box(corner + complex(x, y), width, height) for x, y in offsets]


def _bricks(column: int, row: int) -> list[Stone]:
    corner, half = complex(column, row) * _CELL, _CELL / 2
    if (column + row) % 2:
        return [_box(corner + x, half, _CELL) for x in (0, half)]
    return [_box(corner + y * 1j, _CELL, half) for y in (0, half)]


def _diamonds(column: int, row: int) -> list[Stone]:
    middles = (complex(column + shift, row + shift) * _CELL for shift in (0, 0.5))
    return [[middle + _CELL / 2 * 1j**turn for turn in range(4)] for middle in middles]


def _scales(column: int, row: int) -> list[Stone]:
    """Each row covers the lower half of the one before."""
    middles = (complex(column + shift, row + shift) * _CELL for shift in (0, 0.5))
    outline = [*(cmath.rect(_CELL / 2, pi + pi * n / 8) for n in range(9)), _CELL / 2 * 1j]
    return [[middle + point for point in outline] for middle in middles]


_PATTERNS: Final[dict[str, Callable[[int, int], list[Stone]]]] = {
    "flagstones": _flagstones,
    "bricks": _bricks,
    "diamonds": _diamonds,
    "scales": _scales,
    "shards": _shards,
    "cells": partial(_cells, 22),
    "honeycomb": partial(_cells, 0),
}


def _height_noise(at: complex) -> float:
    """Smooth noise from about -1 to 1, which repeats with the square."""
    x, y = at.real * tau / PATCH_PX, at.imag * tau / PATCH_PX
    return (sin(x + 1.3 * sin(y + 1)) + sin(2 * y + x + 2) * 0.7 + sin(y - 2 * x) * 0.6) / 1.7


def _paint_paving(biome: Biome) -> Canvas:
    canvas, veins = Canvas(), Canvas()
    canvas.rect(-4, -4, PATCH_PX + 8, PATCH_PX + 8, shade(biome.ground, 0.5))
    span = range(-1, _CELLS + 1)
    stones = [stone for r, c in product(span, span) for stone in _PATTERNS[biome.paving](c, r)]
    for stone in sorted(stones, key=lambda stone: round(sum(stone).imag / len(stone))):
        _paint_stone(canvas, veins, biome, stone)
    rng = Random(biome.id)
    for _ in range(14):
        x, y, phase = (rng.uniform(0, PATCH_PX) for _ in range(3))
        fog = additive(biome.fog, rng.uniform(0.1, 0.22))
        for dx, dy in product((-PATCH_PX, 0, PATCH_PX), repeat=2):
            if max(abs(x + dx - PATCH_PX / 2), abs(y + dy - PATCH_PX / 2)) < PATCH_PX / 2 + _FOG_PX:
                canvas.cloud(x + dx, y + dy, _FOG_PX, fog, phase)
    canvas.extend(veins)
    return canvas


def _paint_stone(canvas: Canvas, veins: Canvas, biome: Biome, stone: Stone) -> None:
    middle = sum(stone) / len(stone)
    tone = 0.92 + 0.11 * _chance(middle) + 0.2 * _height_noise(middle)
    lit, dark = shade(biome.ground, tone * 1.2), shade(biome.ground, tone * 0.68)
    if _chance(middle, 3) > 0.93:
        lit = mix(lit, biome.vein, 0.1)
    edges = list(pairwise([*stone, stone[0]]))
    for a, b in edges:
        first, second = (0.5 + ((p - middle) * (0.5 - 0.85j)).real / _CELL for p in (a, b))
        canvas.facet((middle, a, b), lit, dark, (0.5, first, second))
    for a, b in edges[:-2] if biome.paving == "scales" else edges:
        canvas.line(a.real, a.imag, b.real, b.imag, shade(biome.ground, 0.3), 1.6)
        # The joints glow along the line where hill meets valley.
        start, end = (
            max(0.0, 1 - abs(_height_noise(p + 200j)) / (2.2 * biome.veins)) for p in (a, b)
        )
        if start or end:
            hue = mix(biome.vein, biome.second, max(0.0, _height_noise(a * 1j + 300)) * 0.8)
            lights = additive(hue, 0.12 * start**2), additive(hue, 0.12 * end**2)
            veins.line(a.real, a.imag, b.real, b.imag, lights[0], 1.2, 6, end_color=lights[1])
