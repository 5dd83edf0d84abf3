"""Draws the world of a Survival run, layer by layer."""

from collections.abc import Sequence
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.frame import StaticLayer
from riftrune.modes.coop.rules.bosses.state import BossState
from riftrune.modes.coop.view import boss_markers, bosses
from riftrune.modes.coop.view.crowd import Crowd
from riftrune.modes.coop.view.ground.pieces import pieces_of
from riftrune.modes.coop.view.ground.themes import Biome, biome_at
from riftrune.modes.coop.view.stage import MARGIN_PX, CoopStage
from riftrune.modes.survival.rules import maze
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.modes.survival.rules.party import standing
from riftrune.modes.survival.view import party
from riftrune.modes.survival.view.cues import SurvivalCues
from riftrune.modes.survival.view.drops import paint_drops
from riftrune.presentation.cameras.viewports import Viewport
from riftrune.presentation.style import Style
from riftrune.sim.events import Event
from riftrune.sim.units import PX
from riftrune.sim.world import World

FADE_FRAMES: Final = 150  # from one biome to the next


def living_foes(world: World) -> Sequence[BossState]:
    return bosses.living(world, survival_of(world).state.fight.bosses)


class SurvivalStage(CoopStage):
    def __init__(self, world: World, style: Style) -> None:
        super().__init__(world, style, SurvivalCues, Crowd(world.catalog))
        self._biome = self._last_biome = biome_at(survival_of(world).state.theme)
        self._changed = -FADE_FRAMES

    def foes(self, world: World) -> Sequence[BossState]:
        return living_foes(world)

    def upcoming(self, world: World) -> list[StaticLayer]:
        return [*pieces_of(biome_at(survival_of(world).state.theme + 1)).layers]

    def observe(self, world: World, events: Sequence[Event]) -> None:
        super().observe(world, events)
        if (biome := biome_at(survival_of(world).state.theme)) != self._biome:
            self._last_biome, self._biome, self._changed = self._biome, biome, self.vfx.now

    def paint(
        self,
        viewports: Sequence[Viewport],
        world: World,
        floor: int,
        between: float,
        is_cheap: bool,
    ) -> None:
        vfx, style = self.vfx, self.vfx.style
        clock, flashes = vfx.now + between, style.settings.flashes / 100
        # While cards are chosen the world stands still, and there is nothing to be between.
        moved = 1.0 if survival_of(world).is_paused else between
        vfx.areas = [viewport.pane.area(MARGIN_PX) for viewport in viewports]
        beneath, above = Canvas(), Canvas()
        vfx.paint_floor(beneath, between)
        crowd = self._crowd.paint(beneath, above, world, vfx.areas, moved, flashes)
        vfx.paint_spells(above, world, moved, lambda body: self.position(world, body, moved))
        vfx.particles.paint(above, clock)
        party.paint_underfoot(above, world, self._actor_renderer, style, clock, moved)
        paint_drops(above, world, vfx, clock)
        self._paint_fight(above, world, self.foes(world), clock, moved)
        self._paint_maze_arrows(above, world, clock, moved)
        room, biomes = world.state.floors[floor], self._visible_biomes(clock)
        for (pane, _, _, follows), area in zip(viewports, vfx.areas, strict=True):
            pane.layers = [
                *self._ground(world, room, biomes, area, clock, is_cheap),
                beneath,
                crowd,
            ]
            pane.world = self._inked(above, world, follows, clock, moved)

    def _paint_maze_arrows(
        self, canvas: Canvas, world: World, clock: float, between: float
    ) -> None:
        state = survival_of(world).state
        for player in standing(world) if state.fight.maze else ():
            if self.vfx.style.looks[player].is_person and (goal := maze.way(world, state, player)):
                at = self.position(world, player, between)
                boss_markers.way_arrow(canvas, at, (goal[0] / PX, goal[1] / PX), clock)

    def _visible_biomes(self, clock: float) -> list[tuple[Biome, float]]:
        """Each visible biome with its opacity: two while one fades into the next."""
        share = (clock - self._changed) / FADE_FRAMES
        return (
            [(self._biome, 1.0)]
            if share >= 1
            else [(self._last_biome, 1 - share), (self._biome, share)]
        )
