"""Shows a draft with the game's own floor renderer, without loading it as a mod."""

from copy import copy
from functools import lru_cache
from itertools import count
from typing import Final

from msgspec import structs

from riftrune.engine.files.schema import Place
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.frame import Camera, Pane, Point, Rect
from riftrune.modes.arena.screens.editor.draft import Draft, Table, look_of
from riftrune.presentation.floor.renderer import FloorRenderer
from riftrune.presentation.floor.scenery import colors_of
from riftrune.presentation.floor.themes import FloorColors
from riftrune.presentation.strokes import TILE_PX
from riftrune.presentation.style import Style
from riftrune.presentation.surfaces.renderer import paint_surfaces
from riftrune.screens.viewer.stills import empty_world
from riftrune.sim import terrain
from riftrune.sim.definitions.catalog import Asset, Catalog
from riftrune.sim.definitions.tiles import Layout
from riftrune.sim.devices import update as devices
from riftrune.sim.geometry import Vector

_MOST_REPAINTED: Final = 160  # tiles; for more, baking the whole floor anew is quicker
_FIRST_TICK: Final = 60  # when the surfaces have spread


class DraftCatalog:
    """A copy of a catalog, in which one draft at a time stands beside the arenas."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = own = copy(catalog)
        own.arenas = dict(catalog.arenas)
        own.entries = catalog.entries | {"arena": own.arenas}
        own.assets = catalog.assets | {"look": dict(catalog.assets["look"])}
        self._looks: dict[str, Asset] = {}  # readers know an asset by its identity
        self._numbers = count()
        self._last = ""

    def put(self, draft: Draft, typed_look: Table) -> Layout:
        """Each state gets an id of its own, since what follows from a layout is cached by id."""
        arenas, looks = self.catalog.arenas, self.catalog.assets["look"]
        if arenas.pop(self._last, None):
            del looks[f"arena.{self._last}"]
        self._last = name = f"draft {next(self._numbers)}"
        look = typed_look | look_of(draft)
        looks[f"arena.{name}"] = self._looks.setdefault(repr(look), Asset(look, Place("")))
        arenas[name] = structs.replace(draft.layout, id=name)
        return arenas[name]


draft_catalog = lru_cache(maxsize=1)(DraftCatalog)


def colors_for(catalog: Catalog, draft: Draft) -> FloorColors:
    drafts = draft_catalog(catalog)
    return colors_of(drafts.catalog, drafts.put(draft, {}).id)


class Preview:
    def __init__(self, catalog: Catalog, style: Style, draft: Draft, typed_look: Table) -> None:
        self._drafts, self._style, self._typed_look = draft_catalog(catalog), style, typed_look
        self._tick = _FIRST_TICK
        self._lay(draft)
        self._floor = self._new_floor()

    @property
    def colors(self) -> FloorColors:
        return self._floor.colors

    def show(self, draft: Draft) -> None:
        before = self._draft
        if draft._replace(name=before.name) == before:
            return
        self._lay(draft)
        changed = sum(map(str.__ne__, before.layout.grid, draft.layout.grid))
        if _size_and_look(before) == _size_and_look(draft) and changed <= _MOST_REPAINTED:
            self._floor.adopt(self.world)
        else:
            self._floor = self._new_floor()

    def tick(self, runs_devices: bool) -> None:
        """Devices that do not run stand as they do when a round begins."""
        if not runs_devices and self.world.state.device_frames > 1:
            self._lay(self._draft)
            self._floor.adopt(self.world)
        world = self.world
        world.state.tick = self._tick = self._tick + 1
        if runs_devices and world.state.device_frames:
            terrain.advance(world)
            devices.advance(world)
            world.events.clear()
            world.due_reactions.clear()
        self._floor.observe(world)

    def pane(self, area: Rect, between: float) -> Pane:
        canvas, floor = Canvas(), self._floor
        floor.paint(canvas, self._tick, between)
        paint_surfaces(canvas, self.world, self._style, between)
        view = TileView(self._draft.layout, area)
        pane = Pane(Camera(0, 0, view.size / TILE_PX), canvas, floor.static, floor.backdrop)
        (x, y), (left, top), zoom = pane.to_screen(0, 0), view.corner((-1, -1)), pane.camera.zoom
        pane.camera = Camera((x - left) / zoom, (y - top) / zoom, zoom)
        return pane

    def _lay(self, draft: Draft) -> None:
        self._draft, layout = draft, self._drafts.put(draft, self._typed_look)
        self.world = empty_world(self._drafts.catalog, layout)
        self.world.state.tick = self._tick

    def _new_floor(self) -> FloorRenderer:
        world = self.world
        return FloorRenderer(world, colors_of(world.catalog, world.state.floors[0].layout))


def _size_and_look(draft: Draft) -> object:
    return draft.layout.width, draft.layout.height, draft.scenery, draft.palette


class TileView:
    """Where a layout's tiles lie on the screen, when it and its wall fill `area`."""

    def __init__(self, layout: Layout, area: Rect) -> None:
        self.columns, self.rows = layout.width, layout.height
        self.size = min(area.width / (self.columns + 2), area.height / (self.rows + 2), TILE_PX)
        width, height = self.columns * self.size, self.rows * self.size
        left, top = area.left + (area.width - width) / 2, area.top + (area.height - height) / 2
        self.rect = Rect(left, top, width, height)

    def corner(self, tile: tuple[float, float]) -> Point:
        return self.rect.left + tile[0] * self.size, self.rect.top + tile[1] * self.size

    def nearest_tile(self, at: Point) -> Vector:
        column, row = (at[0] - self.rect.left) // self.size, (at[1] - self.rect.top) // self.size
        return self.clamped((int(column), int(row)))

    def clamped(self, tile: Vector) -> Vector:
        return min(max(tile[0], 0), self.columns - 1), min(max(tile[1], 0), self.rows - 1)
