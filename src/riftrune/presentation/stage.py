"""Draws the world of a fight on one floor: the floor, fighters, spells and particles."""

from collections.abc import Sequence
from typing import NamedTuple

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.frame import Point, StaticLayer
from riftrune.presentation.drawings import parametric
from riftrune.presentation.effects.cues import play_cues
from riftrune.presentation.effects.move_looks import looks_of
from riftrune.presentation.effects.reaction_looks import prepare_reactions
from riftrune.presentation.effects.vfx_system import VfxSystem
from riftrune.presentation.figures.actor_renderer import ActorRenderer
from riftrune.presentation.figures.status_looks import prepare_auras
from riftrune.presentation.floor.renderer import FloorRenderer
from riftrune.presentation.floor.scenery import colors_of
from riftrune.presentation.floor.themes import FloorColors
from riftrune.presentation.style import Style
from riftrune.presentation.surfaces.looks import look_table
from riftrune.presentation.view import DrawContext
from riftrune.presentation.view_part import ViewPart
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.events import Event, Spawned
from riftrune.sim.world import World


def prepare(catalog: Catalog) -> None:
    """Compile what a fight between players draws, which would otherwise stall its frames."""
    parametric.compile_all()
    of_nodes = catalog.node_abilities
    looks_of(catalog).prepare(lambda m: m.is_swing or m.kind == "spell" or m.id in of_nodes)
    prepare_auras(catalog)
    prepare_reactions(catalog)
    look_table(looks_of(catalog))


class StageLayers(NamedTuple):
    """The three layers of a `Pane`, in world pixels (world units / PX)."""

    backdrop: Canvas
    static: StaticLayer
    world: Canvas


class FightRenderer:
    """The figures and their effects, without a floor."""

    def __init__(self, world: World, style: Style, parts: Sequence[ViewPart] = ()) -> None:
        self._parts = parts
        self.actor_renderer = ActorRenderer(world)
        self.vfx = VfxSystem(world.catalog, style)
        if any(part.has_outfits for part in parts):
            self.actor_renderer.paint_outfit = self._paint_outfit

    def observe(self, world: World, events: Sequence[Event]) -> None:
        self.actor_renderer.observe(world, events)
        self.vfx.advance(world, self.vfx.now + 1)
        play_cues(self.vfx, world, events)
        for part in self._parts:
            part.observe(self.vfx, world, events)

    def paint(self, canvas: Canvas, world: World, between: float) -> None:
        vfx = self.vfx
        vfx.paint_beneath(canvas, world, between)
        for part in self._parts:
            part.paint_beneath(canvas, vfx, world, between)
        self.actor_renderer.paint(canvas, world, vfx.style, vfx.now + between, between)
        vfx.paint_above(canvas, world, between)
        for part in self._parts:
            part.paint_above(canvas, vfx, world, between)

    def _paint_outfit(
        self, canvas: Canvas, world: World, body: int, at: Point, clock: float
    ) -> None:
        actor = self.actor_renderer.actors[body]
        at = at[0], at[1] + actor.pose.crouch
        for part in self._parts:
            part.paint_outfit(canvas, world, body, at, actor.facing, clock)


class ArenaStage:
    """Assign `vfx.style` at any time. Only `observe` advances the animations."""

    def __init__(self, world: World, style: Style, parts: Sequence[ViewPart] = ()) -> None:
        self._fight = FightRenderer(world, style, parts)
        self.vfx, self.position = self._fight.vfx, self._fight.actor_renderer.position
        self._floor = FloorRenderer(world, self._colors(world))

    def observe(self, world: World, events: Sequence[Event]) -> None:
        """Call after each tick."""
        self._floor_for(world).observe(world)
        if world.state.tick == 1:
            # Nobody is told of the spawns that make a new world.
            arrivals = [Spawned(fighter.index) for fighter in world.state.fighters]
            play_cues(self.vfx, world, arrivals)
        self._fight.observe(world, events)

    def paint(self, world: World, between: float = 1.0) -> StageLayers:
        canvas, floor = Canvas(), self._floor_for(world)
        floor.paint(canvas, world.state.tick, between)
        self._fight.paint(canvas, world, between)
        return StageLayers(floor.backdrop, floor.static, canvas)

    def draw(self, context: DrawContext) -> None:
        layers = self.paint(context.world, context.between)
        for pane in context.frame.panes:
            pane.backdrop, pane.static, pane.world = layers

    def _colors(self, world: World) -> FloorColors:
        return colors_of(world.catalog, world.state.floors[0].layout, self.vfx.style.theme)

    def _floor_for(self, world: World) -> FloorRenderer:
        colors = self._colors(world)
        if (self._floor.colors, self._floor.floor) != (colors, world.state.floors[0]):
            self._floor = FloorRenderer(world, colors)
        return self._floor
