"""Draws a co-op field: the party, the crowd and the bosses. Each mode adds its own ground."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.frame import Point, Rect, Sprites, StaticLayer
from riftrune.modes.coop.rules.bosses.state import BossState
from riftrune.modes.coop.view import boss_markers, bosses
from riftrune.modes.coop.view.crowd import Crowd
from riftrune.modes.coop.view.cues import Cues
from riftrune.modes.coop.view.ground import air, land
from riftrune.modes.coop.view.ground.pieces import pieces_of
from riftrune.modes.coop.view.ground.themes import Biome
from riftrune.modes.coop.view.vfx_system import CoopVfxSystem
from riftrune.presentation.creatures.rig import creature_ids, figure_of
from riftrune.presentation.figures.actor_renderer import ActorRenderer
from riftrune.presentation.style import Style
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.events import Event
from riftrune.sim.state import Floor
from riftrune.sim.units import PX
from riftrune.sim.world import World

MARGIN_PX: Final = 48  # the farthest that a sprite reaches from its place


def prepare(catalog: Catalog, biomes: Iterable[Biome]) -> None:
    """Draw the figures and the ground ahead of play, where each would take several frames."""
    Crowd(catalog)
    for creature in creature_ids():
        figure_of(creature)
    for biome in biomes:
        pieces_of(biome)


class CoopStage(ABC):
    """Assign `vfx.style` at any time. Only `observe` advances the animations."""

    def __init__(
        self, world: World, style: Style, cues: Callable[[CoopVfxSystem], Cues], crowd: Crowd
    ) -> None:
        self.vfx = CoopVfxSystem(world.catalog, style)
        self._cues = cues(self.vfx)
        self._actor_renderer = ActorRenderer(world, shows_teams=False)
        self._land = land.Land()
        self._crowd = crowd
        self._boss_actors = bosses.follow({}, world, self.foes(world))
        self._ink = [float(_is_inked(world, f.index)) for f in world.state.fighters]

    def observe(self, world: World, events: Sequence[Event]) -> None:
        """Call after each tick."""
        self._actor_renderer.observe(world, events)
        self.vfx.advance(world, self.vfx.now + 1)
        self._cues.play(world, events, self._boss_actors)
        self._ink = [
            min(max(ink + (0.1 if _is_inked(world, player) else -0.03), 0.0), 1.0)
            for player, ink in enumerate(self._ink)
        ]
        self._boss_actors = bosses.follow(self._boss_actors, world, self.foes(world))

    def position(self, world: World, body: int, between: float = 1.0) -> Point:
        """Where a body is drawn, `between` the last tick but one (0) and the last (1)."""
        if followed := self._actor_renderer.actors.get(body) or self._boss_actors.get(body):
            return followed.position(between)
        row = world.bodies.at[body]
        return row.x / PX, row.y / PX

    @abstractmethod
    def foes(self, world: World) -> Sequence[BossState]:
        """The living bosses."""

    @abstractmethod
    def upcoming(self, world: World) -> list[StaticLayer]:
        """The ground that may come into view next."""

    def _paint_fight(
        self, canvas: Canvas, world: World, foes: Sequence[BossState], clock: float, between: float
    ) -> None:
        """Warnings, bosses, fighters and shots, in this order."""
        vfx = self.vfx
        vfx.paint_warnings(canvas, world, between)
        for foe in foes:
            boss_actor = self._boss_actors.get(foe.body) or bosses.BossActor(world, foe)
            boss_actor.paint(canvas, world, foe, clock, between, vfx.style.settings.flashes / 100)
        vfx.paint_windups(canvas, world, between)
        self._actor_renderer.paint(canvas, world, vfx.style, clock, between, vfx.sees)
        vfx.paint_above(canvas, world, between)

    def _ground(
        self,
        world: World,
        room: Floor,
        biomes: Sequence[tuple[Biome, float]],
        area: Rect,
        clock: float,
        is_cheap: bool,
    ) -> list[Canvas | Sprites]:
        """The ground's layers. `biomes` are the visible ones, each with its opacity."""
        layers: list[Canvas | Sprites] = []
        sky, actors = Canvas(), self._actor_renderer.actors.values()
        for biome, share in biomes:
            layers += self._land.lay(world, room, biome, area, share if layers else 1.0)
            air.paint_weather(sky, biome, area, clock, share)
            if not is_cheap:
                air.paint_fog(sky, biome, area, clock, share)
                air.paint_lamps(sky, biome, [a.at for a in actors if not a.dead_frames], share)
        return [*layers, sky]

    def _inked(
        self, picture: Canvas, world: World, follows: Sequence[int], clock: float, between: float
    ) -> Canvas:
        """Adds the ink over blinded players. In a shared pane each darkens only their share."""
        if not any(self._ink[player] for player in follows):
            return picture
        canvas = Canvas()
        canvas.extend(picture)
        for player in follows:
            if strength := self._ink[player] / len(follows):
                boss_markers.ink(canvas, self.position(world, player, between), strength, clock)
        return canvas


def _is_inked(world: World, player: int) -> bool:
    return any(s.id == "inked" for s in world.catalog.statuses_in(world.bodies.at[player].statuses))
