"""Draws the world of a Tavern run, layer by layer. Each pane can show a different floor."""

from collections.abc import Sequence
from functools import partial
from math import pi, tau
from typing import Any, Final, NamedTuple

import numpy as np

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, WHITE, fade
from riftrune.engine.render.frame import Point, Rect, StaticLayer
from riftrune.modes.coop.rules.bosses.state import BossState
from riftrune.modes.coop.view import bosses, enemy_shots
from riftrune.modes.coop.view.crowd import Crowd, Moment, paint_snores
from riftrune.modes.coop.view.ground.tileset import tileset_of
from riftrune.modes.coop.view.stage import MARGIN_PX, CoopStage, paint_lock, paint_standing
from riftrune.modes.tavern.rules import events as run
from riftrune.modes.tavern.rules import floors, seats
from riftrune.modes.tavern.rules.dungeons import fog
from riftrune.modes.tavern.rules.mode import tavern_of
from riftrune.modes.tavern.rules.state import Portal
from riftrune.modes.tavern.view import (
    creature_markers,
    exits,
    fallen,
    fittings,
    items,
    props,
    talents,
)
from riftrune.modes.tavern.view.assaults import mortars, orders, roads, tells
from riftrune.modes.tavern.view.clutter import FloorClutter
from riftrune.modes.tavern.view.cues import TavernCues
from riftrune.modes.tavern.view.fog import FogOfWar
from riftrune.modes.tavern.view.scenery import Scenery, SceneryCache
from riftrune.modes.tavern.view.special_rooms import cues as special_cues
from riftrune.modes.tavern.view.special_rooms import furniture
from riftrune.modes.tavern.view.town import coins
from riftrune.modes.tavern.view.town import cues as town_cues
from riftrune.modes.tavern.view.town.scenery import TownScenery
from riftrune.presentation.cameras.viewports import Viewport
from riftrune.presentation.figures import outfits
from riftrune.presentation.floor.biomes import Biome, biomes_of
from riftrune.presentation.strokes import TILE_PX
from riftrune.presentation.style import Style
from riftrune.presentation.view import DrawContext
from riftrune.sim.combat.stat_sources import sheet_of
from riftrune.sim.events import Event
from riftrune.sim.rows import ALIVE, ASLEEP, HIDDEN, NOBODY
from riftrune.sim.units import FPS, PX
from riftrune.sim.world import World

_STRUCK_FRAMES: Final = 20
_CURTAIN_FRAMES: Final = 30  # a new floor comes out of the dark


def living_bosses(world: World) -> Sequence[BossState]:
    return bosses.living(world, tavern_of(world).state.bosses)


def floor_of(world: World, viewport: Viewport) -> int:
    return floors.of(world, viewport.follows[0]) if viewport.follows else floors.LAND


class _PaneView(NamedTuple):
    """What a pane shows."""

    floor: int
    portal: Portal | None  # that leads there
    biome: Biome
    whole: Rect
    area: Rect  # the part of that which is on the floor
    creatures: Any  # their rows
    follows: Sequence[int]
    scenery: Scenery | None  # of a dungeon


class TavernStage:
    def __init__(self, world: World, style: Style) -> None:
        self._fog_of_war = FogOfWar()
        cues = partial(TavernCues, fog_of_war=self._fog_of_war)
        self._coop = CoopStage(world, style, cues, living_bosses)
        self.vfx = self._coop.vfx
        self._clutter = FloorClutter()
        self._town = TownScenery(self.vfx)
        self._crowd = Crowd(world.catalog)
        self._scenery, self._furniture = SceneryCache(), furniture.Furniture(self.vfx)
        self.seen: Any = np.zeros(0, np.intp)  # the rows of the crowd in the last picture
        self._defenders_sent: dict[int, int] = {}
        self._doors_moved: dict[tuple[int, int], int] = {}
        self._arrived: dict[int, int] = {}
        self._coop.actor_renderer.paint_outfit = self._paint_outfit

    def position(self, world: World, body: int, between: float = 1.0) -> Point:
        """A fallen hero's actor stays behind when they crawl."""
        row = world.bodies.at[body]
        if world.fighter_of(body) and not row.traits & ALIVE:
            return row.x / PX, row.y / PX
        return self._coop.position(world, body, between)

    def _upcoming(self, world: World) -> list[StaticLayer]:
        """The ground that may come into view next."""
        themes = [None, *(portal.theme for portal in tavern_of(world).state.portals)]
        biomes = map(biomes_of(world.catalog).of_dungeon, themes)
        grounds = [layer for biome in biomes for layer in tileset_of(biome).layers]
        return [self._fog_of_war.layer, *grounds]

    def observe(self, world: World, events: Sequence[Event]) -> None:
        self._coop.observe(world, events)
        special_cues.play(self.vfx, world, events)
        self._town.observe(world, events)
        self._clutter.observe(world, self.vfx)
        now = self.vfx.now
        self._doors_moved = {
            at: when for at, when in self._doors_moved.items() if now - when < _CURTAIN_FRAMES
        }
        for event in events:
            talents.play(self.vfx, world, event)
            town_cues.play(self.vfx, world, event)
            match event:
                case run.DefendersCame(floor):
                    self._defenders_sent[floor] = now
                case run.DoorMoved(at):
                    self._doors_moved[at] = now
                case run.Travelled(player):
                    self._arrived[player] = now

    def draw(self, context: DrawContext) -> None:
        world, viewports, between = context.world, context.viewports, context.between
        vfx, state = self.vfx, tavern_of(world).state
        is_fighting = state.phase in ("wave", "invasion", "won")
        grey = {"fallen": min(1.0, state.phase_frames / FPS), "game_over": 1.0}
        context.frame.grade.desaturation = 0.5 * grey.get(state.phase, 0.0)
        context.frame.upcoming = self._upcoming(world)
        clock, moved = vfx.now + between, between if is_fighting else 1.0
        views = [self._pane_view(world, viewport) for viewport in viewports]
        self.seen = np.concatenate([view.creatures for view in views])
        if len({view.floor for view in views}) < len(views):
            self.seen = np.unique(self.seen)
        context.frame.grade.bloom = min(self._clutter.of[view.floor].bloom for view in views)
        sparks, flashes = Canvas(), vfx.style.settings.flashes / 100
        vfx.particles.paint(sparks, clock)
        for viewport, view in zip(viewports, views, strict=True):
            vfx.areas, pane = [view.area], viewport.pane
            above, pools = Canvas(), Canvas()
            moment = Moment(world, vfx.areas, moved, flashes)
            creatures = self._crowd.paint(pools, above, moment, view.creatures)
            beneath = self._paint_floor(above, world, view, clock, moved)
            beneath.extend(pools)
            if not view.portal:
                self._town.paint(beneath, world, clock)
            coins.paint_piles(beneath, world, vfx, clock)
            room = world.state.floors[view.floor]
            ground = self._coop.ground_layers(context, room, [(view.biome, 1.0)], view.whole)
            if context.is_cheap and isinstance(sky := ground[-1], Canvas):  # saves a draw call
                sky.extend(beneath)
                ground, beneath = ground[:-1], sky
            if view.portal:
                fog_cover = self._fog_of_war.cover(world, view.floor, view.whole)
                pane.layers = [*ground, beneath, creatures, fog_cover]
            else:
                pane.layers = [
                    *ground,
                    beneath,
                    *props.around_the_tavern(world, vfx, creatures, clock),
                ]
            self._paint_own_effects(above, world, view, sparks, moved)
            self._paint_figures(above, world, view, clock, moved, pane.camera.zoom)
            pane.world = self._coop.with_ink(above, world, viewport.follows, clock, moved)
            since = clock - self._arrived.get(viewport.owner or 0, -_CURTAIN_FRAMES)
            if viewport.owner is not None and since < _CURTAIN_FRAMES:
                darkness = (1 - max(0, since) / _CURTAIN_FRAMES) ** 2
                pane.world.rect(*view.whole, fade(BLACK, darkness))
        vfx.areas = [view.whole for view in views]

    def _pane_view(self, world: World, viewport: Viewport) -> _PaneView:
        floor, whole = floor_of(world, viewport), viewport.pane.area(MARGIN_PX)
        portal = tavern_of(world).state.portals[floor - 1] if floor != floors.LAND else None
        room = world.state.floors[floor]
        biome = biomes_of(world.catalog).of_dungeon(portal.theme if portal else None)
        # A neighbouring floor is near enough to reach into the picture.
        top = max(whole.top, (room.top - 4) * TILE_PX)
        bottom = min(whole.top + whole.height, (room.top + room.height + 4) * TILE_PX)
        area = Rect(whole.left, top, whole.width, bottom - top)
        creatures, scenery = self._fog_of_war.in_sight(world, floor, area), None
        if portal and portal.dungeon:
            scenery = self._scenery.in_view(world, floor, portal.dungeon, biome, area)
        return _PaneView(floor, portal, biome, whole, area, creatures, viewport.follows, scenery)

    def _paint_floor(
        self, above: Canvas, world: World, view: _PaneView, clock: float, between: float
    ) -> Canvas:
        """Surfaces lie over the land's roads, but must not hide a dungeon's traps and stairs."""
        canvas = Canvas()
        if not view.portal:
            roads.paint(canvas, world, self.vfx, clock)
            props.paint_grounds(canvas, world, self.vfx, clock)
            mortars.paint_sites(canvas, world, clock)
            orders.paint_bell(canvas, world, clock)
            props.paint_portals(canvas, world, self.vfx, clock, self._defenders_sent)
        creatures = 0 if view.portal else len(view.creatures)  # outlines would show through the fog
        self.vfx.paint_floor(canvas, above, world, between, creatures)
        if view.portal and (dungeon := view.portal.dungeon) and (scenery := view.scenery):
            props.paint_dungeon(canvas, world, self.vfx, dungeon, scenery, clock)
            fittings.paint(canvas, world, self.vfx, dungeon, scenery, clock, self._doors_moved)
            if view.portal.exits:
                exits.paint_exits(canvas, world, view.portal.exits, clock)
            self._furniture.paint(canvas, world, view.floor, clock)
        return canvas

    def _paint_own_effects(
        self, canvas: Canvas, world: World, view: _PaneView, sparks: Canvas, between: float
    ) -> None:
        """The heroes' and the defences'. They dim in a full picture, and all else lies on them."""
        vfx, opacity = self.vfx, self._clutter.of[view.floor].opacity
        spells, aimed = Canvas(), Canvas()
        vfx.paint_spells(spells, world, between, partial(self.position, world, between=between))
        vfx.paint_clouds(spells, world, between, of_players=True)
        spells.extend(sparks.between(view.area.top, view.area.bottom))
        canvas.extend(spells, opacity=opacity)
        vfx.paint_warnings(aimed, world, between, of_players=True)
        vfx.paint_shots(aimed, world, between)
        canvas.extend(aimed, opacity=opacity**0.7)

    def _paint_figures(
        self,
        canvas: Canvas,
        world: World,
        view: _PaneView,
        clock: float,
        between: float,
        zoom: float,
    ) -> None:
        """The heroes and bosses, the loot on the floor, and the markers over creatures."""
        items.paint_loot(canvas, world, self.vfx, view.follows, view.floor, view.area, clock)
        creature_markers.paint(canvas, world, view.creatures, clock, between)
        fallen.paint(canvas, world, self.vfx, view.floor, clock)
        self._paint_heroes(canvas, world, view.floor, clock, between)
        if view.scenery:
            fittings.paint_prompts(canvas, world, self.vfx, view.scenery, view.follows)
        boss_states = [
            boss for boss in living_bosses(world) if self._shows(world, boss, view.floor)
        ]
        vfx, clutter = self.vfx, self._clutter.of[view.floor]
        place = partial(self.position, world, between=between)
        vfx.paint_fields(canvas, world, between, place, of_players=False)
        vfx.paint_warnings(canvas, world, between, of_players=False)
        self._coop.paint_bosses(canvas, world, boss_states, clock, between)
        for player in floors.heroes_on(world, view.floor) if clutter.marking else ():
            if player in view.follows:
                clutter.paint_mark(canvas, place(player), vfx.style.looks[player].identity, zoom)
        self._coop.actor_renderer.paint(canvas, world, vfx.style, clock, between, vfx.sees)
        vfx.paint_clouds(canvas, world, between, of_players=False)
        vfx.highlights.paint(highlights := Canvas(), clock, vfx.areas)
        canvas.extend(highlights, opacity=clutter.opacity**0.4)
        tells.paint(canvas, world, view.floor, view.creatures, clock, between)
        enemy_shots.paint(canvas, world, vfx.areas, between)
        asleep = [
            world.bodies.at[f.body] for f in boss_states if world.bodies.at[f.body].act == ASLEEP
        ]
        heads = [(body.x / PX + 20, (body.y - body.radius) / PX) for body in asleep]
        paint_snores(canvas, heads, clock)
        if (state := tavern_of(world).state).phase == "won":
            exits.paint_victory(canvas, world, state.phase_frames + between)

    def _shows(self, world: World, boss: BossState, floor: int) -> bool:
        body = world.bodies.at[boss.body]
        is_on_floor = floors.of(world, boss.body) == floor
        is_near = is_on_floor and self.vfx.sees(body.x / PX, body.y / PX, 200)
        return is_near and (body.act != ASLEEP or fog.is_explored(world, (body.x, body.y)))

    def _paint_heroes(
        self, canvas: Canvas, world: World, floor: int, clock: float, between: float
    ) -> None:
        """What is drawn around the heroes: shields, target rings and travel timers."""
        state = tavern_of(world).state
        for player in floors.heroes_on(world, floor):
            actor = self._coop.actor_renderer.actors[player]
            (x, y), identity = actor.position(between), self.vfx.style.looks[player].identity
            # Everyone has a shield here, so it shows only when it is struck or overcharged.
            is_struck = world.state.tick - world.bodies.at[player].hurt_tick < _STRUCK_FRAMES
            usual = 0 if is_struck else sheet_of(world, player).value("shield")
            thickness = self._clutter.of[floor].marking
            paint_standing(
                canvas, world, player, (x, y), identity, thickness, clock, between, usual
            )
            if self._shows_target_of(world, player):
                paint_lock(canvas, world, player, identity, clock)
            exits.paint_leaving(canvas, world, player, x, y)
            if step := state.seats[player].step_frames:
                canvas.glow(x, y - 8, 60, fade(BLACK, 0.8))
                canvas.arc(x, y - 8, 40, -pi / 2, tau * step / seats.GATE_FRAMES, WHITE, 3.5, 6)

    def _shows_target_of(self, world: World, player: int) -> bool:
        """A lock outlasts a shut door, but its ring must not follow the enemy through the fog."""
        if (target := world.state.fighters[player].target) == NOBODY:
            return False
        body = world.bodies.at[target]
        return self._fog_of_war.shows(world, target, (body.x, body.y))

    def _paint_outfit(
        self, canvas: Canvas, world: World, body: int, at: Point, clock: float
    ) -> None:
        actor, row = self._coop.actor_renderer.actors[body], world.bodies.at[body]
        if row.traits & ALIVE:
            worn = talents.outfit_of(
                world.catalog, tavern_of(world).state.party.heroes[actor.owner]
            )
            opacity = actor.pose.opacity * (0.24 if row.traits & HIDDEN else 1.0)
            at = at[0], at[1] + actor.pose.crouch
            outfits.paint_outfit(canvas, world.catalog, at, worn, actor.facing, clock, opacity)
