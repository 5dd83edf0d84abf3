"""The parts of an arena floor that are drawn anew each frame: cracks, ice, glyphs and dust."""

from functools import lru_cache
from math import pi, sin, tau
from typing import Final

import numpy as np

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import CLEAR, Color, additive, fade, shade
from riftrune.engine.render.frame import Point, Rect
from riftrune.presentation.drawings.parametric import ParametricDrawing
from riftrune.presentation.floor.blocks import SEGMENTS
from riftrune.presentation.floor.themes import FloorColors
from riftrune.presentation.floor.tiles import Surface, TileMap
from riftrune.presentation.palette import ELEMENTS, GLYPH_OVERCHARGE, GLYPH_TRANSFORM, RIFT_ORANGE
from riftrune.presentation.strokes import DEEP_ICE, TILE_PX, noise
from riftrune.sim.fighter.magic import active_mode
from riftrune.sim.rows import FOOTING, NOBODY
from riftrune.sim.world import World

_SPOKES: Final = 5
_GROWTH_FRAMES: Final = 7
_MELT_FRAMES: Final = 40
_EMBER: Final = additive(RIFT_ORANGE)
_ICE: Final = ELEMENTS["ice"]

_DUST_TICKS: Final = 4  # from one drawing to the next, in which it drifts less than a pixel
_MOTES: Final = np.random.default_rng(4).random((4, 44)).T.copy()

_GLYPHS: Final = ParametricDrawing(__file__, "glyphs")
_MOTE: Final = ParametricDrawing(__file__, "mote")
_HOT_TILE: Final = ParametricDrawing(__file__, "hot_tile")
_CRACK: Final = ParametricDrawing(__file__, "crack")
_SPARKS: Final = ParametricDrawing(__file__, "sparks")


class TileOverlays:
    """Cracking tiles, bridges that grow back, frost walls and damaged pillars, as of one tick."""

    def __init__(self, world: World, tile_map: TileMap) -> None:
        tiles, self._tile_map = world.tiles.array, tile_map
        looks_solid = tile_map.looks[:, 0] > Surface.WALL
        # A fallen tile that is still in the baked floor stays at full heat until it is gone.
        doomed = tile_map.doomed(world) | looks_solid & (tiles["flags"] & FOOTING == 0)
        index = doomed.nonzero()[0]
        due, is_solid = tiles["ground_due"][index], looks_solid[index]
        self.is_crumbling = bool(is_solid.any())
        x, y = (index % tile_map.width + 0.5) * TILE_PX, (index // tile_map.width + 0.5) * TILE_PX
        frames = np.maximum(due - tiles["changed_tick"][index], 1)
        self._hot_tiles = np.column_stack((due, frames, is_solid, x, y))
        timing = self._hot_tiles[:, :3].repeat(2 * _SPOKES, axis=0)
        ends = _cracks(tile_map.width, len(tiles))[index].reshape(-1, 4)
        self._cracks = np.hstack((timing, ends))

        def listed(chosen: np.ndarray, *fields: str) -> list[list[int]]:
            columns = (chosen.nonzero()[0], *(tiles[field][chosen] for field in fields))
            rows: list[list[int]] = np.column_stack(columns).tolist()
            return rows

        self._regrowing = listed(~doomed & (tiles["ground_due"] > 0), "changed_tick", "ground_due")
        self._crystals = listed(tile_map.is_passing[tiles["block"]], "changed_tick", "block_due")
        unstable = [
            (*tile_map.corner(index), index)
            for index, block, hp in listed(tiles["block"] != NOBODY, "block", "block_hp")
            if (kind := tile_map.kinds[block]).id in SEGMENTS
            and (SEGMENTS[kind.id] < 3 or hp < kind.hp)
        ]
        self._unstable = np.array(unstable, np.float64).reshape(-1, 3)

    def paint(self, canvas: Canvas, tick: float, colors: FloorColors) -> None:
        if len(self._hot_tiles):
            _HOT_TILE.paint_rows(canvas, self._hot_tiles, tick, *_EMBER)
            _CRACK.paint_rows(canvas, self._cracks, tick, sin(tick * 2.1), *_EMBER)
        for index, since, due in self._regrowing:
            x, y = self._tile_map.corner(index)
            share = min(max((tick - since) / (due - since), 0.0), 1.0)
            light = additive(colors.stone, 0.25 + 0.7 * share**4)
            canvas.box(x + 16, y + 16, 6 + 22 * share, 6 + 22 * share, CLEAR, light, 1)
        for index, since, due in self._crystals:
            unmelted = 0.4 + max(0.0, due - tick) / _MELT_FRAMES
            growth = min(1.0, (tick - since + 2) / _GROWTH_FRAMES, unmelted)
            paint_crystal(canvas, *self._tile_map.corner(index), index, growth)
        if len(self._unstable):
            _SPARKS.paint_rows(canvas, self._unstable, tick, *colors.stone)


@lru_cache(maxsize=2)
def _cracks(width: int, count: int) -> np.ndarray:
    """For each tile, the ends of lines from near its middle that bend once on the way out."""
    tiles = np.arange(count)
    key = tiles[:, None] * 12.9898 + np.arange(_SPOKES) * 78.233
    angle = np.arange(_SPOKES) * tau / _SPOKES + tiles[:, None] + 0.4 * np.sin(key)
    reach = 15.5 / np.maximum(np.abs(np.cos(angle)), np.abs(np.sin(angle)))
    middle = ((tiles % width + 0.5 + 1j * (tiles // width + 0.5)) * TILE_PX)[:, None]
    hub = middle + 5 * np.exp(1j * key[:, :1]) + np.zeros(_SPOKES)
    knee = middle + reach * 0.55 * np.exp(1j * (angle + 0.45 * np.cos(key * 3)))
    start = np.hstack((hub, knee))
    end = np.hstack((knee, middle + reach * np.exp(1j * angle)))
    return np.stack((start.real, start.imag, end.real, end.imag), axis=-1)


def paint_crystal(canvas: Canvas, x: float, y: float, index: int, growth: float) -> None:
    body, rim = fade(DEEP_ICE, 0.92), shade(_ICE, 0.85)
    canvas.box(x + 16, y + 16, 30, 30, body, shade(_ICE, 0.5), 1, 7, 4)
    for shard, (dx, dy, height) in enumerate(((17, 16, 30), (8, 25, 19), (24, 26, 22))):
        angle = -pi / 2 + 0.2 * noise(index + shard) + (dx - 16) * 0.03
        tall = height * growth * (1 + 0.2 * noise(index * 3 + shard))
        canvas.kite(x + dx, y + dy, tall, 5, 14, body, rim, 1.2, angle=angle)
        canvas.kite(x + dx - 2, y + dy, tall * 0.85, 3, 4, additive(_ICE, 0.5), angle=angle)


def glyph_style(world: World, is_crumbling: bool, colors: FloorColors) -> tuple[Color, float]:
    """The glyphs' colour, and how many radians they turn in a tick."""
    fighters = world.state.fighters
    modes = [active_mode(fighter) for fighter in fighters]
    if is_crumbling or "B" in modes:
        return GLYPH_OVERCHARGE, 0.022
    if any(modes) or any(fighter.is_crafting for fighter in fighters):
        return GLYPH_TRANSFORM, 0.012
    return colors.glyph, 0.005


def paint_glyphs(canvas: Canvas, centre: Point, orbit: float, turn: float, color: Color) -> None:
    _GLYPHS.paint(canvas, *centre, orbit, turn, *color)


def paint_dust(canvas: Canvas, area: Rect, clock: float, color: Color) -> None:
    canvas.extend(_dust(area, clock // _DUST_TICKS * _DUST_TICKS, color))


@lru_cache(maxsize=1)
def _dust(area: Rect, clock: float, color: Color) -> Canvas:
    canvas = Canvas()
    _MOTE.paint_rows(canvas, _MOTES, *area, clock, *color)
    return canvas
