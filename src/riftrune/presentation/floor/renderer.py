"""Draws an arena's floor: bakes it into a layer, and bakes again the tiles that change."""

from math import hypot
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import mix
from riftrune.engine.render.frame import Rect, StaticLayer
from riftrune.presentation.drawing import TILE_PX, pale
from riftrune.presentation.floor import animations, blocks, scenery, tiles
from riftrune.presentation.floor.animations import Hazards
from riftrune.presentation.floor.scenery import FloorPattern, TiledPattern
from riftrune.presentation.floor.themes import FloorColors
from riftrune.presentation.floor.tiles import Surface, TileMap
from riftrune.presentation.palette import RIFT_ORANGE
from riftrune.sim.definitions.base import look_of
from riftrune.sim.units import PX
from riftrune.sim.world import World

# A whole ring of the collapse falls on one tick. Baking it over several avoids a hitch.
FALLS_PER_TICK: Final = 12
_SPILL_PX: Final = 34  # how far a tile's light and shadow reach past it
_PULSE: Final = 0.3
_PAINTERS: Final = (tiles.paint_surface, tiles.paint_edges, blocks.paint_block)


class FloorRenderer:
    def __init__(self, world: World, scheme: FloorColors) -> None:
        self.floor = floor = world.state.floors[0]
        self.scheme = scheme
        self._scenery = scenery.scenery_of(look_of(world.catalog.arenas, floor.layout))
        self._brink = pale(scheme.second_rune, 0.25) if self._scenery.is_adrift else RIFT_ORANGE
        self._centre = floor.centre[0] / PX, floor.centre[1] / PX
        self._area = Rect(
            *(n * TILE_PX for n in (floor.left, floor.top, floor.width, floor.height))
        )
        self._plan = plan = TileMap(world)
        self._seen = world.tiles.words.tobytes()
        self._hazards = Hazards(world, plan)
        self._glyph_color, self._spin = animations.glyph_style(
            world, self._hazards.is_crumbling, scheme
        )
        self._turn = 0.0

        pattern = FloorPattern(floor.layout)
        self._scenery.etch(pattern, scheme)
        self._inlay = TiledPattern(pattern, self._centre, world.width, world.capacity.height)
        self._depths, self._surround = Canvas(), Canvas()
        self._scenery.paint_depths(self._depths, self._centre, scheme)
        blocks.paint_walls(self._surround, plan, floor, scheme)
        if not self._scenery.is_adrift:
            scenery.paint_air(self._surround, self._area, scheme)
        self._coats = [[b""] * len(plan.rows) for _ in _PAINTERS]
        for index in range(len(plan.rows)):
            self._paint_tile(index)
        self.backdrop = scenery.paint_city(self._centre, scheme)
        self.static = StaticLayer(_grown(self._area, scenery.FOG_REACH), self._compose(), _PULSE)

    def observe(self, world: World) -> None:
        if (now := world.tiles.words.tobytes()) != self._seen:
            if self._catch_up(world):
                self._seen = now
            self._hazards = Hazards(world, self._plan)
        color, spin = animations.glyph_style(world, self._hazards.is_crumbling, self.scheme)
        self._glyph_color = mix(self._glyph_color, color, 0.12)
        self._spin += (spin - self._spin) * 0.1
        self._turn += self._spin

    def paint(self, canvas: Canvas, tick: int, between: float) -> None:
        clock, turn = tick - 1 + between, self._turn - self._spin * (1 - between)
        self._hazards.paint(canvas, clock, self.scheme)
        animations.paint_glyphs(canvas, self._centre, self._scenery.orbit, turn, self._glyph_color)
        animations.paint_dust(canvas, self._area, clock, pale(self.scheme.rune))

    def _catch_up(self, world: World) -> bool:
        """Repaint the tiles that look different now. False if some must wait for the next tick."""
        plan = self._plan
        looks = plan.wanted(world)
        changed = (looks != plan.looks).any(axis=1)
        falling = changed & (looks[:, 0] < Surface.WALL)
        waiting = falling.nonzero()[0][FALLS_PER_TICK:]
        changed[waiting] = False
        indices = changed.nonzero()[0].tolist()
        for index in indices:
            plan.adopt(index, looks[index])
        for index in set(indices).union(*map(plan.beside, indices)):
            self._paint_tile(index)
        canvas = self._compose() if indices else self.static.canvas
        for index in indices:
            self.static.redraw(canvas, _grown(Rect(*plan.corner(index), 32, 32), _SPILL_PX))
        return not len(waiting)

    def _paint_tile(self, index: int) -> None:
        x, y = self._plan.corner(index)
        across = (x + 16 - self._centre[0]) / self._area.width
        down = (y + 16 - self._centre[1]) / self._area.height
        light = 1.25 if self._scenery.is_adrift else max(0.62, 1.1 - hypot(across, down) * 0.85)
        site = tiles.TileSite(self._plan, index, x, y, self.scheme, light, self._brink)
        canvas = Canvas()
        for coat, painter in zip(self._coats, _PAINTERS, strict=True):
            painter(canvas, site)
            coat[index] = bytes(canvas.data)
            canvas.data.clear()

    def _compose(self) -> Canvas:
        surfaces, edges, standing = self._coats
        inlay = self._inlay.on(self._plan.looks[:, 0] == Surface.SLAB)
        canvas = Canvas()
        canvas.data = bytearray().join(
            (self._depths.data, *surfaces, inlay, *edges, self._surround.data, *standing)
        )
        return canvas


def _grown(rect: Rect, margin: float) -> Rect:
    left, top, width, height = rect
    return Rect(left - margin, top - margin, width + 2 * margin, height + 2 * margin)
