"""An arena from above, in miniature."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, CLEAR, WHITE, Color, mix
from riftrune.engine.render.frame import Rect
from riftrune.presentation import palette
from riftrune.presentation.palette import Identity
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.tiles import Symbol
from riftrune.sim.units import TILE


def draw_minimap(
    canvas: Canvas, rect: Rect, catalog: Catalog, arena: str, fighters: Sequence[Identity]
) -> None:
    layout = catalog.arenas[arena]
    cell = min(rect.width / layout.width, rect.height / layout.height)
    x, y = rect.left + rect.width / 2, rect.top + rect.height / 2
    canvas.extend(_tiles(catalog, arena, cell), x, y)
    for (dx, dy), identity in zip(layout.spawns, fighters, strict=False):
        at = x + dx * cell / TILE, y + dy * cell / TILE
        canvas.emblem(*at, 5, identity.shape, BLACK, identity.primary, 2, 5)


@lru_cache(maxsize=8)
def _tiles(catalog: Catalog, arena: str, cell: float) -> Canvas:
    layout, canvas = catalog.arenas[arena], Canvas()
    left, top = -layout.width * cell / 2, -layout.height * cell / 2
    for row, line in enumerate(layout.lines):
        column = 0
        for char, run in groupby(line):
            length = len(list(run))
            color = _color(catalog, catalog.symbols[char])
            canvas.rect(left + column * cell, top + row * cell, length * cell, cell - 0.6, color)
            column += length
    canvas.rect(left, top, -2 * left, -2 * top, CLEAR, palette.WALL_CIRCUIT, 1.2, 4)
    return canvas


def _color(catalog: Catalog, symbol: Symbol) -> Color:
    if symbol.block:
        return mix(palette.WALL, WHITE, 0.55)
    if "footing" not in catalog.tiles[catalog.tile_number[symbol.ground]].flags:
        return mix(palette.HOLE, palette.RIFT_ORANGE, 0.07)
    return mix(palette.WALL, palette.RUNE_BLUE, 0.04 + 0.3 * symbol.level)
