"""Everything that is drawn in the world of Survival, in its order."""

from collections.abc import Sequence
from typing import Final

from riftrune.modes.survival import maze
from riftrune.modes.survival.party import standing
from riftrune.modes.survival.rules import survival_of
from riftrune.sim.events import Event
from riftrune.sim.units import PX
from riftrune.sim.world import World
from riftrune.view.cameras import Viewport
from riftrune.view.field import air, land
from riftrune.view.field.realms import Realm, realm_at
from riftrune.view.figures.troupe import Troupe
from riftrune.view.gl.canvas import Canvas
from riftrune.view.gl.frame import Pane, Point, Sprites
from riftrune.view.horde import boss_signs, giants, party
from riftrune.view.horde.crowd import Crowd
from riftrune.view.horde.cues import Cues
from riftrune.view.horde.drops import paint_drops
from riftrune.view.horde.show import HordeShow
from riftrune.view.style import Style

FADE_FRAMES: Final = 150  # from one realm to the next

_MARGIN_PX: Final = 48  # the farthest that a sprite reaches from its place


class HordeStage:
    """Assign `show.style` at any time. Only `observe` moves things on."""

    def __init__(self, world: World, style: Style) -> None:
        self.show = HordeShow(world.catalog, style)
        self._cues = Cues(self.show)
        self._troupe = Troupe(world, shows_teams=False)
        self._land = land.Land()
        self._crowd = Crowd(world.catalog)
        self._giants = giants.follow({}, world)
        self._realm = self._last_realm = realm_at(survival_of(world).state.theme)
        self._changed = -FADE_FRAMES
        self._ink = [float(_is_inked(world, f.index)) for f in world.state.fighters]

    def observe(self, world: World, events: Sequence[Event]) -> None:
        """Call after each tick."""
        self._troupe.observe(world, events)
        self.show.advance(world, self.show.now + 1)
        self._cues.play(world, events, self._giants)
        self._ink = [
            min(max(ink + (0.1 if _is_inked(world, player) else -0.03), 0.0), 1.0)
            for player, ink in enumerate(self._ink)
        ]
        self._giants = giants.follow(self._giants, world)
        if (realm := realm_at(survival_of(world).state.theme)) != self._realm:
            self._last_realm, self._realm, self._changed = self._realm, realm, self.show.now

    def position(self, world: World, body: int, between: float = 1.0) -> Point:
        """Where a body is drawn, `between` the last tick but one (0) and the last (1)."""
        if followed := self._troupe.actors.get(body) or self._giants.get(body):
            return followed.position(between)
        row = world.bodies.at[body]
        return row.x / PX, row.y / PX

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
        show.areas = [viewport.pane.area(_MARGIN_PX) for viewport in viewports]
        beneath, above = Canvas(), Canvas()
        show.paint_floor(beneath, between)
        crowd = self._crowd.paint(beneath, above, world, show.areas, moved, flashes)
        show.paint_spells(above, world, moved, lambda body: self.position(world, body, moved))
        party.paint_underfoot(above, world, self._troupe, style, clock, moved)
        paint_drops(above, world, show, clock)
        show.paint_warnings(above, world, moved)
        for foe in giants.living_foes(world):
            giant = self._giants.get(foe.body) or giants.Giant(world, foe)
            giant.paint(above, world, foe, clock, moved, flashes)
        show.paint_omens(above, world, moved)
        self._troupe.paint(above, world, style, clock, moved)
        show.paint_above(above, world, moved)
        self._paint_ways(above, world, clock, moved)
        for pane, _, _, follows in viewports:
            pane.layers = [*self._ground(pane, world, floor, clock, is_cheap), beneath, crowd]
            pane.world = self._inked(above, world, follows, clock, moved)

    def _paint_ways(self, canvas: Canvas, world: World, clock: float, between: float) -> None:
        state = survival_of(world).state
        for player in standing(world) if state.fight.maze else ():
            if self.show.style.looks[player].is_person and (goal := maze.way(world, state, player)):
                at = self.position(world, player, between)
                boss_signs.way_arrow(canvas, at, (goal[0] / PX, goal[1] / PX), clock)

    def _inked(
        self, picture: Canvas, world: World, follows: Sequence[int], clock: float, between: float
    ) -> Canvas:
        """In a picture that several share, each can darken it only by their part."""
        if not any(self._ink[player] for player in follows):
            return picture
        canvas = Canvas()
        canvas.extend(picture)
        for player in follows:
            if strength := self._ink[player] / len(follows):
                boss_signs.ink(canvas, self.position(world, player, between), strength, clock)
        return canvas

    def _realms(self, clock: float) -> list[tuple[Realm, float]]:
        """Each realm that shows, and how much."""
        share = (clock - self._changed) / FADE_FRAMES
        return (
            [(self._realm, 1.0)]
            if share >= 1
            else [(self._last_realm, 1 - share), (self._realm, share)]
        )

    def _ground(
        self, pane: Pane, world: World, floor: int, clock: float, is_cheap: bool
    ) -> list[Canvas | Sprites]:
        layers: list[Canvas | Sprites] = []
        area, room, sky = pane.area(_MARGIN_PX), world.state.floors[floor], Canvas()
        for realm, share in self._realms(clock):
            layers += self._land.lay(world, room, realm, area, share if layers else 1.0)
            air.paint_weather(sky, realm, area, clock, share)
            if not is_cheap:
                air.paint_fog(sky, realm, area, clock, share)
                actors = self._troupe.actors.values()
                air.paint_lamps(sky, realm, [a.at for a in actors if not a.dead_frames], share)
        return [*layers, sky]


def _is_inked(world: World, player: int) -> bool:
    return any(s.id == "inked" for s in world.catalog.statuses_in(world.bodies.at[player].statuses))
