"""The sprite sheet of a biome's ground: paving, walls, pits and ornaments."""

from collections.abc import Callable
from functools import cache
from math import pi
from typing import Final, NamedTuple

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, CLEAR, additive, fade, mix, shade
from riftrune.engine.render.frame import Rect, StaticLayer
from riftrune.engine.render.sprites import Packer, Sheet, baked
from riftrune.modes.coop.view.ground.paving import PATCH_PX, paint_paving
from riftrune.modes.coop.view.ground.themes import Biome
from riftrune.presentation.floor.hazards import paint_crystal
from riftrune.presentation.floor.tiles import EDGES
from riftrune.presentation.palette import HOLE, RIFT_ORANGE
from riftrune.presentation.strokes import TILE_PX, hot, lightning

WALL_PX: Final = 11  # how high a wall stands
HEM_PX: Final = 4
NORTH, EAST, SOUTH, WEST = 1, 2, 4, 8

_LITTER_STRENGTH: Final = 0.3
_SHEET_PX: Final = 1036


class Pieces(NamedTuple):
    """The numbers of cells. `walls` and `pits` are the first of sixteen: add the open sides."""

    paving: StaticLayer  # a square of floor, with a hem of its neighbours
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


@cache
def pieces_of(biome: Biome) -> Pieces:
    packer = Packer(_SHEET_PX)

    def add(area: Rect, paint: Callable[..., None], *details: object) -> int:
        canvas = Canvas()
        paint(canvas, *details)
        return packer.add(canvas, area, bleed=12)

    def add_all(texts: tuple[str, ...], area: Rect, opacity: float) -> range:
        numbers = [add(area, Canvas.extend, biome.sketch(text), 0, 0, opacity) for text in texts]
        return range(numbers[0], numbers[-1] + 1)

    tile = Rect(-6, -6, TILE_PX + 12, TILE_PX + 12)
    hemmed = Rect(-HEM_PX, -HEM_PX, PATCH_PX + 2 * HEM_PX, PATCH_PX + 2 * HEM_PX)
    return Pieces(
        paving=baked(paint_paving(biome), hemmed),
        walls=min([add(_wall_area(sides), _wall, biome, sides) for sides in range(16)]),
        pits=min([add(tile, _pit, sides) for sides in range(16)]),
        crack=add(tile, _crack, 0),
        scar=add(tile._replace(top=-6 - WALL_PX), _crack, -WALL_PX),
        crystal=add(Rect(-8, -24, 48, 64), paint_crystal, 0, 0, 0, 1.0),
        ornaments=add_all(biome.ornaments, Rect(-20, -34, 40, 46), 1.0),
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
        canvas.line(left, TILE_PX, right, TILE_PX, shade(biome.vein, 0.45), 1)
    north, south = -WALL_PX - (0 if sides & NORTH else 3), foot + (0 if sides & SOUTH else 3)
    canvas.rect(left, north, right - left, south - north, top)
    canvas.box(16, 16 - WALL_PX, 22, 22, shade(top, 0.62), shade(top, 1.45), 0.8, corner=3)
    canvas.kite(16, 16 - WALL_PX, 14, 0, 28, additive(top, 0.22), angle=-pi * 0.75)
    for side, (x0, y0, x1, y1) in enumerate(EDGES):
        if sides >> side & 1:
            rim = shade(hot(biome.vein, 0.18), 0.9)
            canvas.line(x0, y0 - WALL_PX, x1, y1 - WALL_PX, rim, 1.5, 4)


def _pit(canvas: Canvas, sides: int) -> None:
    canvas.box(16, 16, 33.4, 33.4, shade(HOLE, 0.5))
    if sides & NORTH:
        for layer, brightness in enumerate((0.34, 0.21, 0.12, 0.06)):
            canvas.rect(0, layer * 5, TILE_PX, 5.4, shade(RIFT_ORANGE, brightness))
    for side, edge in enumerate(EDGES):
        if sides >> side & 1:
            canvas.line(*edge, RIFT_ORANGE, 1.5, 5)


def _crack(canvas: Canvas, rise: float) -> None:
    canvas.box(16, 16 + rise, 30, 30, additive(RIFT_ORANGE, 0.12), CLEAR)
    for seed, (x, y) in enumerate(((3, 5), (29, 8), (25, 29), (4, 26))):
        lightning(canvas, (16, 16 + rise), (x, y + rise), RIFT_ORANGE, 1.1, seed * 9)
