"""All that happens in a run of Survival, as layers of a picture."""

from collections.abc import Sequence
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.frame import StaticLayer
from riftrune.modes.coop.rules.bosses.state import Foe
from riftrune.modes.coop.view import boss_signs, bosses
from riftrune.modes.coop.view.crowd import Crowd
from riftrune.modes.coop.view.ground.pieces import pieces_of
from riftrune.modes.coop.view.ground.themes import Realm, realm_at
from riftrune.modes.coop.view.stage import MARGIN_PX, HordeStage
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

FADE_FRAMES: Final = 150  # from one realm to the next


def living_foes(world: World) -> Sequence[Foe]:
    return bosses.living(world, survival_of(world).state.fight.foes)


class SurvivalStage(HordeStage):
    def __init__(self, world: World, style: Style) -> None:
        super().__init__(world, style, SurvivalCues, Crowd(world.catalog))
        self._realm = self._last_realm = realm_at(survival_of(world).state.theme)
        self._changed = -FADE_FRAMES

    def foes(self, world: World) -> Sequence[Foe]:
        return living_foes(world)

    def upcoming(self, world: World) -> list[StaticLayer]:
        return [*pieces_of(realm_at(survival_of(world).state.theme + 1)).layers]

    def observe(self, world: World, events: Sequence[Event]) -> None:
        super().observe(world, events)
        if (realm := realm_at(survival_of(world).state.theme)) != self._realm:
            self._last_realm, self._realm, self._changed = self._realm, realm, self.show.now

    def paint(
        self,
        viewports: Sequence[Viewport],
        world: World,
        floor: int,
        between: float,
        is_cheap: bool,
    ) -> None:
        show, style = self.show, self.show.style
        clock, flashes = show.now + between, style.settings.flashes / 100
        # While cards are chosen the world stands still, and there is nothing to be between.
        moved = 1.0 if survival_of(world).is_paused else between
        show.areas = [viewport.pane.area(MARGIN_PX) for viewport in viewports]
        beneath, above = Canvas(), Canvas()
        show.paint_floor(beneath, between)
        crowd = self._crowd.paint(beneath, above, world, show.areas, moved, flashes)
        show.paint_spells(above, world, moved, lambda body: self.position(world, body, moved))
        show.particles.paint(above, clock)
        party.paint_underfoot(above, world, self._troupe, style, clock, moved)
        paint_drops(above, world, show, clock)
        self._paint_fight(above, world, self.foes(world), clock, moved)
        self._paint_ways(above, world, clock, moved)
        room, realms = world.state.floors[floor], self._realms(clock)
        for (pane, _, _, follows), area in zip(viewports, show.areas, strict=True):
            pane.layers = [
                *self._ground(world, room, realms, area, clock, is_cheap),
                beneath,
                crowd,
            ]
            pane.world = self._inked(above, world, follows, clock, moved)

    def _paint_ways(self, canvas: Canvas, world: World, clock: float, between: float) -> None:
        state = survival_of(world).state
        for player in standing(world) if state.fight.maze else ():
            if self.show.style.looks[player].is_person and (goal := maze.way(world, state, player)):
                at = self.position(world, player, between)
                boss_signs.way_arrow(canvas, at, (goal[0] / PX, goal[1] / PX), clock)

    def _realms(self, clock: float) -> list[tuple[Realm, float]]:
        """Each realm that shows, and how much."""
        share = (clock - self._changed) / FADE_FRAMES
        return (
            [(self._realm, 1.0)]
            if share >= 1
            else [(self._last_realm, 1 - share), (self._realm, share)]
        )
