"""Everything that is drawn in the world itself: floor, fighters, spells and particles."""

from collections.abc import Sequence
from typing import NamedTuple

from riftrune.sim.events import Event
from riftrune.sim.rows import ALIVE, FOOTING
from riftrune.sim.units import PX
from riftrune.sim.world import World
from riftrune.view import palette
from riftrune.view.gl.canvas import Canvas
from riftrune.view.gl.frame import Point, Rect, StaticLayer
from riftrune.view.style import Style


class Painting(NamedTuple):
    """The three layers of a `Pane`, in world pixels (world units / PX)."""

    backdrop: Canvas
    static: StaticLayer
    world: Canvas


class Stage:
    def __init__(self, world: World, style: Style) -> None:
        self.style = style
        floor = Canvas()
        for index in range(world.width * world.capacity.height):
            if world.tiles.at[index].flags & FOOTING:
                row, column = divmod(index, world.width)
                floor.rect(column * 32 + 1, row * 32 + 1, 30, 30, palette.TILE)
        self._static = StaticLayer(Rect(0, 0, world.width * 32, world.capacity.height * 32), floor)

    def observe(self, world: World, events: Sequence[Event]) -> None:
        """Call after each tick."""

    def position(self, world: World, body: int, between: float = 1.0) -> Point:
        """Where a body is drawn, `between` the last tick but one (0) and the last (1)."""
        row = world.bodies.at[body]
        return row.x / PX, row.y / PX

    def paint(self, world: World, between: float = 1.0) -> Painting:
        canvas = Canvas()
        for body, look in enumerate(self.style.looks):
            if world.bodies.at[body].traits & ALIVE:
                canvas.disc(*self.position(world, body), 12, palette.BLACK, look.identity.primary)
        return Painting(Canvas(), self._static, canvas)
