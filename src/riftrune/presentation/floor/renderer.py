"""Draws an arena's floor: bakes it into a layer, and bakes again the tiles that change."""

from math import hypot
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import mix
from riftrune.engine.render.frame import Rect, StaticLayer
from riftrune.presentation.devices.renderer import DeviceRenderer
from riftrune.presentation.floor import animations, blocks, scenery, tiles
from riftrune.presentation.floor.animations import TileOverlays
from riftrune.presentation.floor.patterns import TiledPattern
from riftrune.presentation.floor.themes import FloorColors
from riftrune.presentation.floor.tiles import Surface, TileMap
from riftrune.presentation.strokes import floor_rect
from riftrune.sim.units import PX
from riftrune.sim.world import World

# A whole ring of the collapse falls on one tick. Baking it over several avoids a hitch.
FALLS_PER_TICK: Final = 12
_SPILL_PX: Final = 34  # how far a tile's light and shadow reach past it
_MOST_PATCHES: Final = 200
_PULSE: Final = 0.15
_PAINTERS: Final = (tiles.paint_surface, tiles.paint_edges, blocks.paint_block)


class FloorRenderer:
    def __init__(self, world: World, colors: FloorColors) -> None:
        self.floor = floor = world.state.floors[0]
        self.colors = colors
        self._scenery = scenery.sceneries_of(world.catalog)[f"arena.{floor.layout}"]
        self._centre = floor.centre[0] / PX, floor.centre[1] / PX
        self._area = floor_rect(floor)
        self._tile_map = tile_map = TileMap(world)
        self._seen = bytearray(world.tiles.words.data)
        self._hazards = TileOverlays(world, tile_map)
        self._glyph_color, self._spin = animations.glyph_style(
            world, self._hazards.is_crumbling, colors
        )
        self._turn = 0.0
        self._world = world
        self._devices = DeviceRenderer(world, colors) if world.state.device_frames else None

        size = world.width, world.capacity.height
        self._pattern = TiledPattern(self._scenery.strokes, colors, self._centre, *size)
        self._depths, self._surround = Canvas(), self._paint_surround()
        self._scenery.paint_depths(self._depths, self._centre, colors)
        self._tile_layers = [[b""] * len(tile_map.rows) for _ in _PAINTERS]
        for index in range(len(tile_map.rows)):
            self._paint_tile(index)
        self.backdrop = scenery.paint_city(self._centre, colors)
        self.static = StaticLayer(self._area.grown(scenery.FOG_REACH), self._compose(), _PULSE)

    def observe(self, world: World) -> None:
        self._world = world
        if self._seen != world.tiles.words.data:  # a bytearray compares without a copy
            if self._catch_up(world):
                self._seen[:] = world.tiles.words.data
            self._hazards = TileOverlays(world, self._tile_map)
        color, spin = animations.glyph_style(world, self._hazards.is_crumbling, self.colors)
        self._glyph_color = mix(self._glyph_color, color, 0.12)
        self._spin += (spin - self._spin) * 0.1
        self._turn += self._spin

    def adopt(self, world: World) -> None:
        """Show another layout of the same size, and bake again only where it differs."""
        self._devices = DeviceRenderer(world, self.colors) if world.state.device_frames else None
        while not self._catch_up(world):
            pass
        if (surround := self._paint_surround()).data != self._surround.data:
            self._surround = surround
            self.static.redraw(self._compose())
        self.observe(world)

    def paint(self, canvas: Canvas, tick: int, between: float) -> None:
        clock, turn = tick - 1 + between, self._turn - self._spin * (1 - between)
        if self._devices:
            self._devices.paint(canvas, self._world, between)
        self._hazards.paint(canvas, clock, self.colors)
        animations.paint_glyphs(canvas, self._centre, self._scenery.orbit, turn, self._glyph_color)
        animations.paint_dust(canvas, self._area, clock, self.colors.stone)

    def _paint_surround(self) -> Canvas:
        canvas = Canvas()
        blocks.paint_walls(canvas, self._tile_map, self.floor, self.colors)
        if not self._scenery.is_in_space:
            scenery.paint_air(canvas, self._area, self.colors)
        return canvas

    def _catch_up(self, world: World) -> bool:
        """Repaint the tiles that look different now. False if some must wait for the next tick."""
        tile_map = self._tile_map
        looks = tile_map.wanted(world)
        changed = (looks != tile_map.looks).any(axis=1)
        falling = changed & (looks[:, 0] < Surface.WALL)
        waiting = falling.nonzero()[0][FALLS_PER_TICK:]
        changed[waiting] = False
        indices = changed.nonzero()[0].tolist()
        for index in indices:
            tile_map.adopt(index, looks[index])
        for index in set(indices).union(*map(tile_map.beside, indices)):
            self._paint_tile(index)
        canvas = self._compose() if indices else self.static.canvas
        if len(indices) > _MOST_PATCHES:  # as when a round begins on another kind of floor
            self.static.redraw(canvas)
        for index in indices if len(indices) <= _MOST_PATCHES else ():
            self.static.redraw(canvas, Rect(*tile_map.corner(index), 32, 32).grown(_SPILL_PX))
        return not len(waiting)

    def _paint_tile(self, index: int) -> None:
        x, y = self._tile_map.corner(index)
        across = (x + 16 - self._centre[0]) / self._area.width
        down = (y + 16 - self._centre[1]) / self._area.height
        is_in_space = self._scenery.is_in_space
        light = 1.15 if is_in_space else 1.2 - hypot(across, down) * 0.4
        site = tiles.TileSite(self._tile_map, index, x, y, self.colors, light, is_in_space)
        canvas = Canvas()
        for layer, painter in zip(self._tile_layers, _PAINTERS, strict=True):
            painter(canvas, site)
            layer[index] = bytes(canvas.data)
            canvas.data.clear()

    def _compose(self) -> Canvas:
        surfaces, edges, standing = self._tile_layers
        pattern = self._pattern.on(self._tile_map.looks[:, 0] == Surface.SLAB)
        canvas = Canvas()
        depths, surround = self._depths.data, self._surround.data
        canvas.data = bytearray().join((depths, *surfaces, pattern, *edges, surround, *standing))
        return canvas
