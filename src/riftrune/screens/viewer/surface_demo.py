"""The viewer's demonstration of a surface from its beginning to its end, or of a reaction."""

from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.frame import Camera, Frame, Pane
from riftrune.presentation.effects.cues import play_cues
from riftrune.presentation.effects.vfx_system import VfxSystem
from riftrune.presentation.floor.showroom import paint_grid
from riftrune.presentation.floor.themes import FLOOR_COLORS
from riftrune.presentation.style import Style
from riftrune.screens.viewer.stills import empty_world
from riftrune.sim import events, spatial, terrain
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.tiles import Layout
from riftrune.sim.geometry import Shape
from riftrune.sim.units import FPS, PX, TILE

_ROOM: Final = Layout(id="showroom", grid=("o" * 12 + "\n") * 8, spawns=())
_POOL_RADIUS: Final = TILE * 9 // 4
_REACTION_TICK: Final = 40
_REACTION_LOOP_TICKS: Final = 2 * FPS
_LONGEST_LOOP_TICKS: Final = 15 * FPS
_STILL_TICK: Final = _REACTION_TICK + 10


class SurfaceDemo:
    """A `still` one stops just after its reaction."""

    def __init__(self, catalog: Catalog, style: Style, address: str, still: bool) -> None:
        section, _, name = address.partition(".")
        self._reaction = catalog.entries[section][name] if section == "reaction" else None
        self._surface = next(iter(self._reaction.surfaces), None) if self._reaction else name
        self.loop_ticks = _REACTION_LOOP_TICKS
        if not self._reaction:
            self.loop_ticks = min(catalog.entries[section][name].frames + FPS, _LONGEST_LOOP_TICKS)
        self._world = world = empty_world(catalog, _ROOM)
        self._area = Shape(*world.state.floors[0].centre, _POOL_RADIUS)
        self._tiles = tuple(spatial.tiles_in(world, self._area)) if self._surface else ()
        self._vfx, self._still = VfxSystem(catalog, style), False
        self._camera = Camera(self._area.x / PX, self._area.y / PX - 10, 2)
        self._grid = paint_grid(self._area.x / PX, self._area.y / PX, FLOOR_COLORS[style.theme])
        for _ in range(_STILL_TICK if still else 1):
            self.tick()
        self._still = still

    def tick(self) -> None:
        if self._still:
            return
        world, moment = self._world, self._world.state.tick % self.loop_ticks
        world.state.tick += 1
        terrain.advance(world)
        self._vfx.advance(world, world.state.tick)
        if not moment:
            self._lay(self._surface)
        elif moment == _REACTION_TICK and (reaction := self._reaction):
            if not reaction.splits:
                self._lay(reaction.leaves)
            area = self._area if self._tiles else Shape(self._area.x, self._area.y, TILE)
            play_cues(self._vfx, world, [events.Reacted(0, reaction.id, area, self._tiles)])

    def frame(self, between: float = 1.0) -> Frame:
        canvas = Canvas()
        canvas.extend(self._grid)
        self._vfx.paint_beneath(canvas, self._world, 1.0 if self._still else between)
        return Frame([Pane(self._camera, canvas)], Canvas(), seconds=self._world.state.tick / FPS)

    def _lay(self, surface: str | None) -> None:
        for index in self._tiles:
            terrain.set_surface(self._world, index, surface, 0)
