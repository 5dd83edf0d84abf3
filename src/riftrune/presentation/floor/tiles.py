"""Reads from the world what each floor tile looks like, and paints its surface and edges."""

from collections.abc import Callable
from enum import IntEnum
from math import pi
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, CLEAR, Color, additive, fade, from_hex, mix, shade
from riftrune.presentation.floor.themes import FloorColors
from riftrune.presentation.palette import HOLE
from riftrune.presentation.strokes import TILE_PX, noise
from riftrune.sim.definitions.tiles import TileKind
from riftrune.sim.rows import NOBODY
from riftrune.sim.world import World

Ints = NDArray[np.int64]

# A tile's north, east, south and west edges, from its top left corner.
EDGES: Final = ((0, 0, 32, 0), (32, 0, 32, 32), (0, 32, 32, 32), (0, 0, 0, 32))
_OUTWARD: Final = ((0, -1), (1, 0), (0, 1), (-1, 0))
_SEAM: Final = (0.012, 0.012, 0.024, 1.0)
_LIP: Final = from_hex("#D8CCE0")  # of a drop: the pale stone that no surface or player has
_CLIFF: Final = shade(_LIP, 0.8)
_GLASS: Final = from_hex("#48C8E8")
LIP_PX: Final = 12  # how far its light reaches onto the floor
PIT_COLOR: Final = shade(HOLE, 0.2)
_SHADOW: Final = fade(BLACK, 0.75)


class Surface(IntEnum):
    """Those from SLAB on can be stood on."""

    VOID = 0
    PIT = 1
    WALL = 2
    SLAB = 3
    STONE = 4
    BRIDGE = 5
    RAMP = 6
    GLASS = 7


_NAMED: Final = {"hole": Surface.PIT, "bridge": Surface.BRIDGE, "cracked_bridge": Surface.BRIDGE}


def surface_of(kind: TileKind) -> Surface:
    if kind.id in _NAMED:
        return _NAMED[kind.id]
    if kind.of_device:
        return Surface.VOID
    if "wall" in kind.flags:
        return Surface.WALL
    if "ramp" in kind.flags:
        return Surface.RAMP
    if "footing" not in kind.flags:
        return Surface.VOID
    if kind.clear:
        return Surface.GLASS
    return Surface.SLAB if kind.breaks_into or kind.then else Surface.STONE


class TileMap:
    """The surface, level and lasting block of each tile, as last drawn."""

    def __init__(self, world: World) -> None:
        self.width = world.width
        self.kinds = kinds = world.catalog.tiles
        self._surfaces = np.array([surface_of(kind) for kind in kinds])
        solid = {kind.id for kind in kinds if "footing" in kind.flags}
        self._is_doomed = np.array(
            [bool(kind.then) and kind.then not in solid for kind in kinds], np.bool_
        )
        # The extra entry is the one that NOBODY finds.
        self.is_passing = np.array([kind.lasts_frames > 0 for kind in kinds] + [False])
        self.is_of_device = np.array([kind.of_device for kind in kinds] + [False])
        self.looks = self._read(world)
        self.rows: list[list[int]] = self.looks.tolist()

    def doomed(self, world: World) -> NDArray[np.bool_]:
        tiles = world.tiles.array
        doomed: NDArray[np.bool_] = self._is_doomed[tiles["ground"]] & (tiles["ground_due"] > 0)
        return doomed

    def wanted(self, world: World) -> Ints:
        """How each tile should look now. A collapsing tile keeps its surface, under its cracks."""
        looks, doomed = self._read(world), self.doomed(world)
        looks[doomed, 0] = self.looks[doomed, 0]
        return looks

    def _read(self, world: World) -> Ints:
        tiles = world.tiles.array
        is_drawn_anew = (self.is_passing | self.is_of_device)[tiles["block"]]
        block = np.where(is_drawn_anew, NOBODY, tiles["block"])
        surface = self._surfaces[tiles["ground"]]
        # Rows that no floor was laid on are all zeros.
        unlaid = (tiles["flags"] == 0) & (surface >= Surface.WALL)
        surface[unlaid], block[unlaid] = Surface.VOID, NOBODY
        return np.column_stack((surface, tiles["level"], block))

    def adopt(self, index: int, look: Ints) -> None:
        self.looks[index] = look
        self.rows[index] = look.tolist()

    def corner(self, index: int) -> tuple[int, int]:
        row, column = divmod(index, self.width)
        return column * TILE_PX, row * TILE_PX

    def beside(self, index: int) -> list[int]:
        """The tiles to the north, east, south and west; the tile itself past the grid's ends."""
        around = index - self.width, index + 1, index + self.width, index - 1
        return [other if 0 <= other < len(self.rows) else index for other in around]


class TileSite(NamedTuple):
    """A tile, and all that its painters need to know."""

    tile_map: TileMap
    tile: int
    x: int
    y: int
    colors: FloorColors
    light: float  # from the spotlight, 0 to 1
    is_in_space: bool  # then a hole shows the same depths as the void


def _slab(canvas: Canvas, site: TileSite) -> None:
    tile_map, index, x, y, colors, light, _ = site
    light *= 1 + 0.32 * tile_map.rows[index][1]
    tone = light * (0.95 + 0.06 * noise(x // 64 * 37 + y // 64 * 101) + 0.03 * noise(index))
    color = shade(colors.tile, tone)
    canvas.box(x + 16, y + 16, 32, 32, color, mix(color, _SEAM, 0.45), 1.2)
    glint = noise(index * 3)
    if glint > 0.25:
        corner = int(glint * 40) % 4 * pi / 2 + pi / 4
        canvas.kite(x + 16, y + 16, 21, 0, 42, additive(color, 0.08), angle=corner)
    canvas.line(x + 2, y + 1.6, x + 30, y + 1.6, additive(color, 0.35), 1, end_color=CLEAR)


def _stone(canvas: Canvas, site: TileSite) -> None:
    tile_map, index, x, y, colors, light, _ = site
    level = tile_map.rows[index][1]
    metal = shade(colors.metal, (0.66 + 0.16 * level + 0.04 * noise(index)) * (0.5 + light / 2))
    canvas.box(x + 16, y + 16, 32, 32, metal, shade(metal, 0.55), 1.2)
    canvas.box(x + 16, y + 16, 23, 23, shade(metal, 0.92), shade(metal, 1.15), 0.8, corner=3)


def _glass(canvas: Canvas, site: TileSite) -> None:
    """The depths show through it."""
    _, index, x, y, _, light, _ = site
    pane = fade(_GLASS, light * (0.2 + 0.04 * noise(index)))
    canvas.box(x + 16, y + 16, 31, 31, pane, fade(_GLASS, 0.42), 1)
    if (glint := noise(index * 3)) > 0:
        shine = additive(_GLASS, 0.15 + 0.35 * glint)
        canvas.line(x + 6, y + 17, x + 17, y + 6, shine, 1.2)
        canvas.line(x + 9, y + 22, x + 22, y + 9, fade(shine, 0.5), 0.8)


def _bridge(canvas: Canvas, site: TileSite) -> None:
    _, index, x, y, colors, _, _ = site
    canvas.box(x + 16, y + 16, 32.6, 32.6, _SEAM)
    for plank in range(3):
        metal = shade(colors.metal, 0.85 + 0.15 * noise(index * 3 + plank))
        canvas.box(x + 5.3 + plank * 10.7, y + 16, 8.6, 31, metal, shade(metal, 1.4), 0.7)


def _ramp(canvas: Canvas, site: TileSite) -> None:
    """Steps that brighten towards the higher neighbour."""
    tile_map, index, x, y, colors, _, _ = site
    levels = [
        tile_map.rows[other][1] * (tile_map.rows[other][0] != Surface.RAMP)
        for other in tile_map.beside(index)
    ]
    # One that is cut into a ledge has several, and leads to the one that faces its way in.
    is_way_in = [tile_map.rows[other][0] != Surface.RAMP for other in tile_map.beside(index)]
    side = max(range(4), key=lambda one: (levels[one], -levels[one - 2], is_way_in[one - 2]))
    dx, dy = _OUTWARD[side]
    angle = (side - 1) * pi / 2
    for step in range(4):
        metal = shade(colors.metal, 0.5 + 0.13 * step + 0.3 * tile_map.rows[index][1])
        at = x + 16 + dx * (step * 8 - 12), y + 16 + dy * (step * 8 - 12)
        canvas.box(*at, 8, 32, metal, shade(metal, 0.5), 1, angle=angle)
    for step in (-3, 6):
        light = additive(colors.stone, 0.4 + step * 0.02)
        at = x + 16 + dx * (step - 4), y + 16 + dy * (step - 4)
        canvas.kite(*at, 8, -5, 18, light, angle=angle)


def _pit(canvas: Canvas, site: TileSite) -> None:
    if not site.is_in_space:
        canvas.box(site.x + 16, site.y + 16, 33, 33, PIT_COLOR)


_SURFACES: Final[dict[int, Callable[[Canvas, TileSite], None]]] = {
    Surface.SLAB: _slab,
    Surface.STONE: _stone,
    Surface.BRIDGE: _bridge,
    Surface.RAMP: _ramp,
    Surface.GLASS: _glass,
    Surface.PIT: _pit,
}


def paint_surface(canvas: Canvas, site: TileSite) -> None:
    if painter := _SURFACES.get(site.tile_map.rows[site.tile][0]):
        painter(canvas, site)


def paint_edges(canvas: Canvas, site: TileSite) -> None:
    tile_map, index = site.tile_map, site.tile
    surface, level, _ = tile_map.rows[index]
    if surface == Surface.SLAB and not level:
        return
    for side, other in enumerate(tile_map.beside(index)):
        its_surface, its_level, _ = tile_map.rows[other]
        if surface < Surface.WALL < its_surface:
            paint_drop(canvas, site.x, site.y, side, index)
        elif its_level < level and its_surface != Surface.RAMP:
            _ledge(canvas, site, side, level - its_level)
        elif surface == Surface.STONE and its_surface == Surface.SLAB:
            _edge_line(canvas, site, side, shade(site.colors.stone, 0.55), 1.0)


def _edge_line(canvas: Canvas, site: TileSite, side: int, color: Color, width: float) -> None:
    x0, y0, x1, y1 = EDGES[side]
    canvas.line(site.x + x0, site.y + y0, site.x + x1, site.y + y1, color, width)


def _edge_glow(
    canvas: Canvas, site: TileSite, side: int, out: float, size: float, color: Color
) -> None:
    dx, dy = _OUTWARD[side]
    at = site.x + 16 + dx * (16 + out), site.y + 16 + dy * (16 + out)
    canvas.glow(*at, size, color, 46 / size, side * pi / 2)


def paint_drop(canvas: Canvas, x: float, y: float, side: int, seed: int = 0) -> None:
    """One side of a pit or the void, alike in every mode. On the north side its cliff shows.

    Only the floor's side of the line is lit, which tells an island from a hole.
    """
    if side == 0:
        for column in range(4):
            key, left = seed * 4 + column, x + column * 8
            depth, light = 5 + 1.3 * noise(key), 1 + 0.2 * noise(key + 300)
            for layer, brightness in enumerate((0.3, 0.19, 0.11, 0.05)):
                stratum = shade(_CLIFF, brightness * light)
                canvas.rect(left + 0.3, y + layer * depth, 7.4, depth + 0.4, stratum)
    (x0, y0, x1, y1), (dx, dy) = EDGES[side], _OUTWARD[side]
    for depth in (LIP_PX, LIP_PX * 2 / 3, LIP_PX / 3):
        at = x + 16 + dx * (16 + depth / 2), y + 16 + dy * (16 + depth / 2)
        canvas.box(*at, TILE_PX, depth, fade(_LIP, 0.055), angle=side * pi / 2)
    canvas.line(x + x0, y + y0, x + x1, y + y1, shade(_LIP, 0.68), 1.8)


def _ledge(canvas: Canvas, site: TileSite, side: int, drop: int) -> None:
    """Raised ground casts a shadow, and shows its face to the south."""
    colors, height = site.colors, 7 + 7 * drop
    _edge_glow(canvas, site, side, height + 3 if side == 2 else 5, 15, _SHADOW)
    if side == 2:
        face = shade(colors.metal, 0.7)
        for layer, brightness in enumerate((0.95, 0.72, 0.52, 0.36)):
            top = site.y + 32 + layer * height / 4
            canvas.rect(site.x - 0.2, top, 32.4, height / 4 + 0.4, shade(face, brightness))
        for rib in (4, 12, 20, 28):
            canvas.rect(site.x + rib - 0.7, site.y + 34, 1.4, height - 2, _SEAM)
        foot = site.y + 32 + height
        canvas.line(site.x, foot, site.x + 32, foot, _SEAM, 1)
    _edge_line(canvas, site, side, shade(colors.stone, 1.05), 1.6)
