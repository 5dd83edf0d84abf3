"""A field with a party, a crowd and bosses. Each co-op mode adds its ground and its things."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.frame import Point, Rect, Sprites, StaticLayer
from riftrune.modes.coop.rules.bosses.state import Foe
from riftrune.modes.coop.view import boss_signs, bosses
from riftrune.modes.coop.view.crowd import Crowd
from riftrune.modes.coop.view.cues import Cues
from riftrune.modes.coop.view.ground import air, land
from riftrune.modes.coop.view.ground.pieces import pieces_of
from riftrune.modes.coop.view.ground.themes import Realm
from riftrune.modes.coop.view.vfx_system import CoopVfxSystem
from riftrune.presentation.creatures.rig import beast_ids, figure_of
from riftrune.presentation.figures.actor_renderer import ActorRenderer
from riftrune.presentation.style import Style
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.events import Event
from riftrune.sim.state import Floor
from riftrune.sim.units import PX
from riftrune.sim.world import World

MARGIN_PX: Final = 48  # the farthest that a sprite reaches from its place


def prepare(catalog: Catalog, realms: Iterable[Realm]) -> None:
    """Draw the figures and the ground ahead of play, where each would take several frames."""
    Crowd(catalog)
    for beast in beast_ids():
        figure_of(beast)
    for realm in realms:
        pieces_of(realm)


class HordeStage(ABC):
    """Assign `show.style` at any time. Only `observe` moves things on."""

    def __init__(
        self, world: World, style: Style, cues: Callable[[CoopVfxSystem], Cues], crowd: Crowd
    ) -> None:
        self.show = CoopVfxSystem(world.catalog, style)
        self._cues = cues(self.show)
        self._troupe = ActorRenderer(world, shows_teams=False)
        self._land = land.Land()
        self._crowd = crowd
        self._giants = bosses.follow({}, world, self.foes(world))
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
        self._giants = bosses.follow(self._giants, world, self.foes(world))

    def position(self, world: World, body: int, between: float = 1.0) -> Point:
        """Where a body is drawn, `between` the last tick but one (0) and the last (1)."""
        if followed := self._troupe.actors.get(body) or self._giants.get(body):
            return followed.position(between)
        row = world.bodies.at[body]
        return row.x / PX, row.y / PX

    @abstractmethod
    def foes(self, world: World) -> Sequence[Foe]:
        """The living bosses."""

    @abstractmethod
    def upcoming(self, world: World) -> list[StaticLayer]:
        """The ground that may come into view next."""

    def _paint_fight(
        self, canvas: Canvas, world: World, foes: Sequence[Foe], clock: float, between: float
    ) -> None:
        """Warnings, bosses, fighters and shots, in this order."""
        show = self.show
        show.paint_warnings(canvas, world, between)
        for foe in foes:
            giant = self._giants.get(foe.body) or bosses.Giant(world, foe)
            giant.paint(canvas, world, foe, clock, between, show.style.settings.flashes / 100)
        show.paint_omens(canvas, world, between)
        self._troupe.paint(canvas, world, show.style, clock, between, show.sees)
        show.paint_above(canvas, world, between)

    def _ground(
        self,
        world: World,
        room: Floor,
        realms: Sequence[tuple[Realm, float]],
        area: Rect,
        clock: float,
        is_cheap: bool,
    ) -> list[Canvas | Sprites]:
        """`realms` are those that show, and how much."""
        layers: list[Canvas | Sprites] = []
        sky, actors = Canvas(), self._troupe.actors.values()
        for realm, share in realms:
            layers += self._land.lay(world, room, realm, area, share if layers else 1.0)
            air.paint_weather(sky, realm, area, clock, share)
            if not is_cheap:
                air.paint_fog(sky, realm, area, clock, share)
                air.paint_lamps(sky, realm, [a.at for a in actors if not a.dead_frames], share)
        return [*layers, sky]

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


def _is_inked(world: World, player: int) -> bool:
    return any(s.id == "inked" for s in world.catalog.statuses_in(world.bodies.at[player].statuses))
