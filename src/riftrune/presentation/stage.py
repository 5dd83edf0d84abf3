"""Draws the world of a fight on one floor: the floor, fighters, spells and particles."""

from collections.abc import Sequence
from typing import NamedTuple

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.frame import Point, StaticLayer
from riftrune.presentation.effects.cues import play_cues
from riftrune.presentation.effects.vfx_system import VfxSystem
from riftrune.presentation.figures.actor_renderer import ActorRenderer
from riftrune.presentation.floor.renderer import FloorRenderer
from riftrune.presentation.floor.themes import FLOOR_COLORS
from riftrune.presentation.style import Style
from riftrune.presentation.view import DrawContext
from riftrune.sim.events import Event, Spawned
from riftrune.sim.units import PX
from riftrune.sim.world import World


class StageLayers(NamedTuple):
    """The three layers of a `Pane`, in world pixels (world units / PX)."""

    backdrop: Canvas
    static: StaticLayer
    world: Canvas


class FightRenderer:
    """The figures and their effects, without a floor."""

    def __init__(self, world: World, style: Style) -> None:
        self.actor_renderer = ActorRenderer(world)
        self.vfx = VfxSystem(style)

    def observe(self, world: World, events: Sequence[Event]) -> None:
        self.actor_renderer.observe(world, events)
        self.vfx.advance(world, self.vfx.now + 1)
        play_cues(self.vfx, world, events)

    def paint(self, canvas: Canvas, world: World, between: float) -> None:
        vfx = self.vfx
        vfx.paint_beneath(canvas, world, between)
        self.actor_renderer.paint(canvas, world, vfx.style, vfx.now + between, between)
        vfx.paint_above(canvas, world, between)


class ArenaStage:
    """Assign `vfx.style` at any time. Only `observe` advances the animations."""

    def __init__(self, world: World, style: Style) -> None:
        self._action = FightRenderer(world, style)
        self.vfx = self._action.vfx
        self._ground = FloorRenderer(world, FLOOR_COLORS[style.theme])

    def observe(self, world: World, events: Sequence[Event]) -> None:
        """Call after each tick."""
        self._ground_for(world).observe(world)
        if world.state.tick == 1:
            # Nobody is told of the spawns that make a new world.
            arrivals = [Spawned(fighter.index) for fighter in world.state.fighters]
            play_cues(self.vfx, world, arrivals)
        self._action.observe(world, events)

    def position(self, world: World, body: int, between: float = 1.0) -> Point:
        """Where a body is drawn, `between` the last tick but one (0) and the last (1)."""
        if actor := self._action.actor_renderer.actors.get(body):
            return actor.position(between)
        row = world.bodies.at[body]
        return row.x / PX, row.y / PX

    def paint(self, world: World, between: float = 1.0) -> StageLayers:
        canvas, ground = Canvas(), self._ground_for(world)
        ground.paint(canvas, world.state.tick, between)
        self._action.paint(canvas, world, between)
        return StageLayers(ground.backdrop, ground.static, canvas)

    def draw(self, context: DrawContext) -> None:
        layers = self.paint(context.world, context.between)
        for pane in context.frame.panes:
            pane.backdrop, pane.static, pane.world = layers

    def _ground_for(self, world: World) -> FloorRenderer:
        scheme = FLOOR_COLORS[self.vfx.style.theme]
        if (self._ground.scheme, self._ground.floor) != (scheme, world.state.floors[0]):
            self._ground = FloorRenderer(world, scheme)
        return self._ground
