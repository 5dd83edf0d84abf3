"""The viewer's demonstrations that need no fight: an arena, an icon, a character and a drawing."""

from collections.abc import Sequence
from functools import partial
from math import tau
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.frame import HEIGHT, WIDTH, Camera, Frame, Pane
from riftrune.presentation import palette
from riftrune.presentation.drawings.emitter import Emitter
from riftrune.presentation.effects.move_looks import looks_of
from riftrune.presentation.figures import poses
from riftrune.presentation.figures.body import costume_of, paint_figure
from riftrune.presentation.figures.silhouettes import silhouette_of
from riftrune.presentation.floor.renderer import FloorRenderer
from riftrune.presentation.floor.scenery import colors_of
from riftrune.presentation.floor.showroom import paint_grid
from riftrune.presentation.floor.themes import FLOOR_COLORS
from riftrune.presentation.hud import icons
from riftrune.presentation.hud.icon_library import Icon
from riftrune.presentation.strokes import TILE_PX
from riftrune.presentation.style import Style
from riftrune.sim import terrain
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.tiles import Layout
from riftrune.sim.devices import update as devices
from riftrune.sim.state import Fighter, Record
from riftrune.sim.units import FPS, PX
from riftrune.sim.world import Capacity, Mode, World

_FREE_HEIGHT: Final = 440  # between the gallery's panels
_MIDDLE_Y: Final = 374


class _Empty(Mode):
    def __init__(self) -> None:
        self.state = Record()

    def advance(self, world: World, inputs: Sequence[int]) -> None:
        """Nothing happens."""

    def check(self, world: World) -> None:
        """Its state never comes from outside."""


def empty_world(catalog: Catalog, layout: Layout) -> World:
    capacity = Capacity(layout.width + 2, layout.height + 2, bodies=1, shots=1)
    world = World(catalog, _Empty(), capacity, seed=1)
    world.state.floors = [terrain.lay_floor(world, layout)]
    devices.begin(world)
    return world


class ArenaDemo:
    """The whole floor, with a ring on each spawn."""

    loop_ticks = 4 * FPS

    def __init__(self, catalog: Catalog, style: Style, arena: str) -> None:
        layout = catalog.arenas[arena]
        self._world = world = empty_world(catalog, layout)
        floor, capacity = world.state.floors[0], world.capacity
        self._floor, self._tick = FloorRenderer(world, colors_of(catalog, arena, style.theme)), 0
        self._spawns = [floor.from_centre(spawn) for spawn in layout.spawns]
        zoom = min(WIDTH / capacity.width, _FREE_HEIGHT / capacity.height) / TILE_PX
        x, y = floor.centre
        self._camera = Camera(x / PX, y / PX - (_MIDDLE_Y - HEIGHT / 2) / zoom, zoom)

    def tick(self) -> None:
        self._tick += 1
        self._floor.observe(self._world)

    def frame(self, between: float = 1.0) -> Frame:
        canvas, floor = Canvas(), self._floor
        floor.paint(canvas, self._tick, between)
        for x, y in self._spawns:
            canvas.ring(x / PX, y / PX, 14, palette.TEXT, 3, 6)
        pane = Pane(self._camera, canvas)
        pane.backdrop, pane.static = floor.backdrop, floor.static
        return Frame([pane], Canvas(), seconds=(self._tick + between) / FPS)


def icon_of(catalog: Catalog, address: str) -> Icon:
    section, _, name = address.partition(".")
    fallback = f"kind_{catalog.entries[section][name].kind}" if section == "item" else ""
    return icons.icons_of(catalog).get(name if section == "icon" else address, fallback)


class IconDemo:
    """Large, and in the sizes of the menus and the HUD."""

    loop_ticks = 3 * FPS

    def __init__(self, catalog: Catalog, style: Style, address: str) -> None:
        self._icon = icon_of(catalog, address)
        self._grid = paint_grid(0, 0, FLOOR_COLORS[style.theme])

    def tick(self) -> None:
        """It does not move."""

    def frame(self, between: float = 1.0) -> Frame:
        overlay = Canvas()
        icons.medallion(overlay, WIDTH / 2, 330, 300, self._icon)
        for offset, size in ((-90, 64), (10, 32), (80, 17)):
            icons.draw(overlay, WIDTH / 2 + offset, 545, size, self._icon)
        return Frame([Pane(Camera(0, 0, 2), self._grid)], overlay)


class CharacterDemo:
    """Its figure in the first player's colour. It stands, and then runs in a circle."""

    loop_ticks = 4 * FPS

    def __init__(self, catalog: Catalog, style: Style, address: str, still: bool) -> None:
        look, fighter = style.looks[0], Fighter(0, next(iter(catalog.weapons)))
        self._figure = silhouette_of(catalog, address, look.identity.primary)
        self._costume = costume_of(catalog, look, fighter, 0)
        self._grid = paint_grid(0, 0, FLOOR_COLORS[style.theme])
        self._still, self._tick = still, 0

    def tick(self) -> None:
        self._tick += not self._still

    def frame(self, between: float = 1.0) -> Frame:
        canvas, clock = Canvas(), self._tick % self.loop_ticks
        canvas.extend(self._grid)
        turned = max(0, 2 * clock / self.loop_ticks - 1)
        pose = poses.sample(poses.WALK, 5 * turned % 1) if turned else poses.REST
        trunk = partial(self._figure.paint, clock=clock) if self._figure else None
        facing = tau / 15 + tau * turned
        paint_figure(canvas, (0, 20), facing, pose, self._costume._replace(trunk=trunk))
        return Frame([Pane(Camera(0, 0, 4), canvas)], Canvas(), seconds=clock / FPS)


class DrawingDemo:
    loop_ticks = FPS

    def __init__(self, catalog: Catalog, style: Style, name: str, still: bool) -> None:
        self._drawing = looks_of(catalog).drawings[name]
        self._grid = paint_grid(0, 0, FLOOR_COLORS[style.theme])
        self._still, self._tick = still, 0

    def tick(self) -> None:
        self._tick += 1

    def frame(self, between: float = 1.0) -> Frame:
        canvas, clock = Canvas(), FPS / 3 if self._still else self._tick + between
        canvas.extend(self._grid)
        emitter = Emitter(0, 0, palette.RUNE_VIOLET, palette.TEXT, radius=64, length=120)
        self._drawing.paint(canvas, emitter, clock / FPS % 1)
        return Frame([Pane(Camera(0, 0, 2), canvas)], Canvas(), seconds=clock / FPS)
