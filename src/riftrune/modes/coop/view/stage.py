"""Draws what the fields of Survival and the Tavern share: ground, party, crowd and bosses."""

from collections.abc import Callable, Iterable, Sequence
from math import cos, pi, sin, tau
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, WHITE, Color, additive, fade, mix
from riftrune.engine.render.frame import Point, Rect, Sprites
from riftrune.modes.coop.rules.bosses.state import BossState
from riftrune.modes.coop.view import bosses
from riftrune.modes.coop.view.crowd import Crowd
from riftrune.modes.coop.view.cues import Cues
from riftrune.modes.coop.view.ground import renderer
from riftrune.modes.coop.view.ground.tileset import MOST_TILESETS, tileset_of
from riftrune.modes.coop.view.vfx_system import CoopVfxSystem
from riftrune.presentation.creatures.library import figure_of
from riftrune.presentation.drawings import parametric
from riftrune.presentation.effects.move_looks import looks_of
from riftrune.presentation.effects.reaction_looks import prepare_reactions
from riftrune.presentation.figures import poses
from riftrune.presentation.figures.actor_renderer import ActorRenderer, hop_height
from riftrune.presentation.figures.body import FEET_PX
from riftrune.presentation.figures.status_looks import looks_on, prepare_auras
from riftrune.presentation.floor.biomes import Biome
from riftrune.presentation.hud import icons
from riftrune.presentation.palette import HP_FULL, LOW_DANGER, PlayerColors
from riftrune.presentation.strokes import pale
from riftrune.presentation.style import Style
from riftrune.presentation.surfaces.looks import look_table
from riftrune.presentation.view import DrawContext
from riftrune.sim.combat.stat_sources import sheet_of
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.events import Event
from riftrune.sim.rows import ALIVE, FIRST_OF_CROWD, NOBODY
from riftrune.sim.state import Floor
from riftrune.sim.units import PX
from riftrune.sim.world import World

MARGIN_PX: Final = 48  # the farthest that a sprite reaches from its place

_MOST_AHEAD: Final = 32  # of the bosses and structures whose figures are prepared
KNEELING: Final = poses.DAZED._replace(crouch=11, lean=6)
CLEARING: Final = fade(BLACK, 1.25)


def prepare(catalog: Catalog, biomes: Iterable[Biome]) -> None:
    """Draw the figures and the ground ahead of play, where each would take several frames."""
    parametric.compile_all()
    looks_of(catalog).prepare(lambda move: True)
    Crowd(catalog)
    for creature in catalog.creatures[len(catalog.enemies) :][:_MOST_AHEAD]:
        figure_of(catalog, creature.id)
    prepare_auras(catalog)
    prepare_reactions(catalog)
    look_table(looks_of(catalog))
    for biome in list(dict.fromkeys(biomes))[: MOST_TILESETS // 2]:
        tileset_of(biome)


class CoopStage:
    """The stage of Survival or the Tavern holds one, and calls its parts in its own order."""

    def __init__(
        self,
        world: World,
        style: Style,
        cues: Callable[[CoopVfxSystem], Cues],
        living_bosses: Callable[[World], Sequence[BossState]],
    ) -> None:
        self._living_bosses = living_bosses
        self.vfx = CoopVfxSystem(world.catalog, style)
        self._cues = cues(self.vfx)
        self.actor_renderer = ActorRenderer(world, shows_teams=False)
        self._ground = renderer.GroundRenderer()
        self._boss_actors = bosses.follow({}, world, self._living_bosses(world))
        self._ink = [float(_is_inked(world, f.index)) for f in world.state.fighters]

    def observe(self, world: World, events: Sequence[Event]) -> None:
        """Call after each tick."""
        self.actor_renderer.observe(world, events)
        self.vfx.advance(world, self.vfx.now + 1)
        self._cues.play(world, events, self._boss_actors)
        self._ink = [
            min(max(ink + (0.1 if _is_inked(world, player) else -0.03), 0.0), 1.0)
            for player, ink in enumerate(self._ink)
        ]
        self._boss_actors = bosses.follow(self._boss_actors, world, self._living_bosses(world))

    def position(self, world: World, body: int, between: float = 1.0) -> Point:
        if boss_actor := self._boss_actors.get(body):
            return boss_actor.position(between)
        return self.actor_renderer.position(world, body, between)

    def paint_bosses(
        self,
        canvas: Canvas,
        world: World,
        boss_states: Sequence[BossState],
        clock: float,
        between: float,
    ) -> None:
        """The bosses, and what any creature throws or drops."""
        vfx = self.vfx
        for boss in boss_states:
            boss_actor = self._boss_actors.get(boss.body) or bosses.BossActor(world, boss)
            boss_actor.paint(canvas, world, boss, clock, between, vfx.style.settings.flashes / 100)
        vfx.paint_windups(canvas, world, between)

    def ground_layers(
        self, context: DrawContext, room: Floor, biomes: Sequence[tuple[Biome, float]], area: Rect
    ) -> list[Canvas | Sprites]:
        """The ground's layers. `biomes` are the visible ones, each with its opacity."""
        layers: list[Canvas | Sprites] = []
        world, clock = context.world, self.vfx.now + context.between
        sky, actors = Canvas(), self.actor_renderer.actors.values()
        for biome, share in biomes:
            layers += self._ground.lay(world, room, biome, area, share if layers else 1.0)
            renderer.paint_weather(sky, biome, area, clock, share, len(context.viewports) > 2)
            if not context.is_cheap:
                renderer.paint_fog(sky, biome, area, clock, share)
                renderer.paint_lamps(sky, biome, [a.at for a in actors if not a.dead_frames], share)
        return [*layers, sky]

    def with_ink(
        self, picture: Canvas, world: World, follows: Sequence[int], clock: float, between: float
    ) -> Canvas:
        """Adds the ink over blinded players. In a shared pane each darkens only their share."""
        if not any(self._ink[player] for player in follows):
            return picture
        canvas = Canvas()
        canvas.extend(picture)
        for player in follows:
            if strength := self._ink[player] / len(follows):
                at = self.position(world, player, between)
                bosses.paint_ink(canvas, at, strength, clock)
        return canvas


def _is_inked(world: World, player: int) -> bool:
    return any(look.is_ink for look in looks_on(world.catalog, world.bodies.at[player]))


def paint_standing(
    canvas: Canvas,
    world: World,
    player: int,
    at: Point,
    identity: PlayerColors,
    thickness: float,
    clock: float,
    between: float,
    least_shield: int = 0,
    has_ring: bool = True,
) -> None:
    """`thickness` is how crowded the fight is, from 0 to 1. A shield shows above `least_shield`.

    A figure with a silhouette of its own does without the ring, which would hide its shape.
    """
    body, (x, y) = world.bodies.at[player], at
    if thickness:
        _paint_clearing(canvas, x, y, identity, thickness, has_ring)
    if height := hop_height(world, body, between):
        canvas.ring(x, y + FEET_PX - 4, 8 + height / 3, additive(LOW_DANGER, 0.7), 1.4, 3)
    if body.shield > least_shield:
        share = min(1.0, body.shield / max(1, sheet_of(world, player).value("shield")))
        _paint_shield(
            canvas, x, y - 8 - height, clock, share, icons.icons_of(world.catalog)["shield"].color
        )


def _paint_shield(
    canvas: Canvas, x: float, y: float, clock: float, share: float, color: Color
) -> None:
    """Six plates, of which as many are lit as there is shield left."""
    for plate in range(6):
        strength = min(1.0, max(0.0, share * 6 - plate))
        start, end = (clock / 70 + (plate + side) * tau / 6 for side in (0.08, 0.92))
        ends = x + 36 * cos(start), y + 36 * sin(start), x + 36 * cos(end), y + 36 * sin(end)
        canvas.line(
            *ends, additive(mix(color, WHITE, 0.2), 0.08 + 0.6 * strength), 1.6, 4 * strength
        )


def _paint_clearing(
    canvas: Canvas, x: float, y: float, identity: PlayerColors, strength: float, has_ring: bool
) -> None:
    """Dark over the crowd and the spells, so that neither hides a fighter."""
    canvas.glow(x, y - 8, 96, fade(CLEARING, strength))
    if not has_ring:
        canvas.glow(x, y - 16, 84, fade(CLEARING, strength))
        return
    light, rim = mix(BLACK, identity.primary, 0.24), fade(pale(identity.primary, 0.3), strength)
    canvas.disc(x, y - 8, 36, fade(light, 0.6 * strength), rim, 1.8, 5)


def paint_revival(
    canvas: Canvas,
    world: World,
    at: Point,
    radius: float,
    clock: float,
    identity: PlayerColors,
    share: float,
) -> None:
    """The circle in which a friend must stand, and how far they have got."""
    (x, y), color = at, identity.primary
    canvas.glow(x, y, radius * 1.3, CLEARING)
    canvas.ring(x, y, radius, additive(color, 0.8), 1.6, 4, 20, clock / 120)
    if share:
        canvas.arc(x, y, radius - 7, -pi / 2, tau * min(1.0, share), HP_FULL, 4, 6)
    icon = icons.icons_of(world.catalog)["revive"]
    icons.draw(canvas, x, y - 40 + 3 * sin(clock / 14), 20, icon, color)


def paint_lock(
    canvas: Canvas, world: World, player: int, identity: PlayerColors, clock: float
) -> None:
    """A ring around the creature, boss or portal that the player has locked."""
    fighter = world.state.fighters[player]
    if fighter.target != NOBODY and (target := world.bodies.at[fighter.target]).traits & ALIVE:
        size = 1 if fighter.target >= FIRST_OF_CROWD else 2  # a boss is drawn far beyond its body
        at, radius = (target.x / PX, target.y / PX), size * target.radius / PX + 9
        canvas.ring(*at, radius, fade(identity.primary, 0.85), 1.5, dashes=3, angle=clock / 20)
