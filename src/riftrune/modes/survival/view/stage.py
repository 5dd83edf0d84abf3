"""Draws the world of a Survival run: its ground, pickups, fallen players and own effects."""

from collections.abc import Sequence
from functools import partial
from math import sin, sqrt
from typing import Final

from riftrune.engine.render import sprites
from riftrune.engine.render.canvas import Canvas
from riftrune.modes.coop.rules import mode as coop
from riftrune.modes.coop.rules.bosses.state import BossState
from riftrune.modes.coop.rules.definitions import SKILLS
from riftrune.modes.coop.view import bosses, enemy_shots, stage
from riftrune.modes.coop.view.clutter import Clutter
from riftrune.modes.coop.view.crowd import Crowd, Moment
from riftrune.modes.coop.view.cues import RISING, Cues
from riftrune.modes.coop.view.ground.tileset import tileset_of
from riftrune.modes.coop.view.stage import MARGIN_PX, CoopStage
from riftrune.modes.coop.view.vfx_system import CoopVfxSystem
from riftrune.modes.survival.rules import maze
from riftrune.modes.survival.rules import state as run
from riftrune.modes.survival.rules.builds.characters import PaidWithHealth
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.modes.survival.rules.party import REVIVE_RANGE, present, standing
from riftrune.modes.survival.rules.setup import survival_config_of
from riftrune.modes.survival.view import (
    characters,
    chasms,
    depths,
    duo_hints,
    field_events,
    floor,
    sites,
    wounds,
)
from riftrune.modes.survival.view.elites import EliteRenderer
from riftrune.modes.survival.view.fall_counter import FallCounter
from riftrune.presentation.crowd.living import THICK, THIN
from riftrune.presentation.effects.cues import emitter_at, emitter_on
from riftrune.presentation.figures.actor import DEATH_FRAMES
from riftrune.presentation.figures.body import Costume, costume_of, faded, paint_figure
from riftrune.presentation.floor.biomes import Biome, biomes_of
from riftrune.presentation.hud.icons import icons_of, loot_beacon
from riftrune.presentation.palette import COMBO_ACTIVE, HP_FULL
from riftrune.presentation.style import Style
from riftrune.presentation.view import DrawContext
from riftrune.sim import events
from riftrune.sim.events import Event
from riftrune.sim.rows import ALIVE
from riftrune.sim.units import PX
from riftrune.sim.world import World

FADE_FRAMES: Final = 150  # from one biome to the next

_THICK_CROWD: Final = 150
_CROWD_SHARE: Final = 0.6  # of the clutter, from the thickest crowd alone
_FEW_EFFECTS, _MANY_EFFECTS = 8, 90

_MANY_HIGHLIGHTS: Final = 6  # more would add up to white
_FALL_FRAMES: Final = 20


def living_bosses(world: World) -> Sequence[BossState]:
    return bosses.living(world, survival_of(world).state.fight.bosses)


def seated_people(world: World, style: Style) -> tuple[int, ...]:
    """The players at this screen who are in the run."""
    return tuple(p for p in present(survival_of(world).state) if style.looks[p].is_person)


def floor_shown(world: World, style: Style) -> int:
    """The number of the floor on which the party stands."""
    players = seated_people(world, style) or present(survival_of(world).state) or (0,)
    body = world.bodies.at[players[0]]
    return next((n for n, room in enumerate(world.state.floors) if room.holds(body.x, body.y)), 0)


def _clutter_of(world: World, vfx: CoopVfxSystem) -> float:
    state = world.state
    effects = len(state.zones) + len(state.telegraphs) + len(vfx.one_shots.playing)
    effects += len(vfx.on_tiles.playing) // 3
    crowd = _CROWD_SHARE * sqrt(min(1.0, max(0, state.crowd_count - THIN) / (THICK - THIN)))
    return min(1.0, crowd + max(0, effects - _FEW_EFFECTS) / _MANY_EFFECTS)


class SurvivalStage:
    def __init__(self, world: World, style: Style) -> None:
        self._coop = CoopStage(world, style, SurvivalCues, living_bosses)
        self.vfx, self.position = self._coop.vfx, self._coop.position
        self._crowd, self._elites = Crowd(world.catalog), EliteRenderer(world, self.vfx)
        self._coop.actor_renderer.dress = self._dressed
        self.falls, self._gloom = FallCounter(), floor.Gloom()
        self._clutter = Clutter(_clutter_of(world, self.vfx))
        self._biomes = biomes_of(world.catalog)
        self._biome = self._last_biome = self._biomes.of_stage(survival_of(world).state.theme)
        self._changed = -FADE_FRAMES

    def observe(self, world: World, events: Sequence[Event]) -> None:
        self._coop.observe(world, events)
        self._elites.observe(world, events)
        field_events.play(self.vfx, events)
        depths.play(self.vfx, world, events)
        self.falls.observe(survival_of(world).state, events)
        self._clutter.follow(_clutter_of(world, self.vfx))
        self._gloom.observe(world)
        sites.play_cues(self.vfx, world, events)
        wounds.play_cues(self.vfx, world, events)
        if (biome := self._biomes.of_stage(survival_of(world).state.theme)) != self._biome:
            self._last_biome, self._biome, self._changed = self._biome, biome, self.vfx.now

    def draw(self, context: DrawContext) -> None:
        world, viewports, between = context.world, context.viewports, context.between
        next_biome = self._biomes.of_stage(survival_of(world).state.theme + 1)
        context.frame.upcoming = tileset_of(next_biome).layers
        context.frame.grade.bloom = self._clutter.bloom
        vfx, style = self.vfx, self.vfx.style
        clock, flashes = vfx.now + between, style.settings.flashes / 100
        # While cards are chosen the world stands still, and there is nothing to be between.
        moved = 1.0 if survival_of(world).is_paused else between
        vfx.areas = [viewport.pane.area(MARGIN_PX) for viewport in viewports]
        beneath, own, above = Canvas(), Canvas(), Canvas()
        holes = chasms.Layers(beneath, Canvas(), Canvas(), Canvas())
        self._gloom.paint(beneath, vfx)
        chasms.paint(holes, world, vfx.areas, world.state.tick + moved, self.falls.heat)
        vfx.paint_floor(beneath, own, world, moved, world.state.crowd_count)
        floor.paint_patches(beneath, above, vfx, world, moved)
        moment = Moment(world, vfx.areas, moved, flashes)
        crowd, falling, aloft, marked = self._crowd.paint_with_holes(
            beneath, own, holes.depth, moment
        )
        vfx.paint_spells(own, world, moved, partial(self.position, world, between=moved))
        vfx.paint_clouds(own, world, moved, of_players=True)
        vfx.particles.paint(own, clock)
        effects, pads, aimed = Canvas(), Canvas(), Canvas()
        effects.extend(own, opacity=self._clutter.opacity)
        # What the players aim stays visible over a hole, and is dimmed less.
        vfx.paint_warnings(aimed, world, moved, of_players=True)
        vfx.paint_shots(aimed, world, moved)
        pads.extend(aimed, opacity=self._clutter.opacity**0.7)
        # The players' effects end here. All that threatens them is drawn over those.
        field_events.paint_lanes(pads, world, clock)
        targets = self._crowd.paint_priority(pads, moment, marked)
        fighters = [self.position(world, player, moved) for player in standing(world)]
        for living in (crowd, aloft):
            if (light := self._clutter.crowd_light) != 1:
                living.records[:, sprites.LIGHT] *= light
            self._gloom.dim(living, fighters)
            depths.tint(living, world, seated_people(world, style))
        sites.paint(above, vfx, world, clock)
        self._paint_party(above, world, clock, moved)
        above.extend(holes.rims)
        _paint_pickups(above, world, vfx, clock)
        self._paint_fight(above, world, clock, moved, min(v.pane.camera.zoom for v in viewports))
        self._paint_maze_arrows(above, world, clock, moved)
        room, biomes = world.state.floors[floor_shown(world, style)], self._visible_biomes(clock)
        for (pane, _, _, follows), area in zip(viewports, vfx.areas, strict=True):
            ground = self._coop.ground_layers(context, room, biomes, area)
            in_holes = holes.depth, falling, aloft
            pane.layers = [*ground, beneath, crowd, holes.gaps, effects, *in_holes, pads, targets]
            picture = field_events.with_sky(above, world, vfx, area, clock)
            pane.world = self._coop.with_ink(picture, world, follows, clock, moved)

    def _paint_fight(
        self, canvas: Canvas, world: World, clock: float, between: float, zoom: float
    ) -> None:
        """The dangers and the fighters."""
        vfx, place = self.vfx, partial(self.position, world, between=between)
        vfx.paint_fields(canvas, world, between, place, of_players=False)
        depths.paint(
            canvas, vfx, world, clock, lambda row: self._elites.position(row, between) or place(row)
        )
        self._elites.paint(canvas, world, clock, between)
        for player in standing(world):
            self._clutter.paint_mark(canvas, place(player), vfx.style.looks[player].identity, zoom)
        vfx.paint_warnings(canvas, world, between, of_players=False)
        self._coop.paint_bosses(canvas, world, living_bosses(world), clock, between)
        self._coop.actor_renderer.paint(canvas, world, vfx.style, clock, between, vfx.sees)
        vfx.paint_clouds(canvas, world, between, of_players=False)
        vfx.highlights.paint(highlights := Canvas(), clock, vfx.areas)
        stacked = max(1.0, len(vfx.highlights.playing) / _MANY_HIGHLIGHTS) ** 0.5
        canvas.extend(highlights, opacity=self._clutter.opacity / stacked)
        enemy_shots.paint(canvas, world, vfx.areas, between)

    def _dressed(self, world: World, player: int, costume: Costume, clock: float) -> Costume:
        name, look = (
            survival_of(world).state.survivors[player].character,
            self.vfx.style.looks[player],
        )
        return characters.dressed(world.catalog, name, costume, look.identity.primary, clock)

    def _paint_party(self, canvas: Canvas, world: World, clock: float, between: float) -> None:
        """Draws what lies under the fighters, and those who wait to be revived."""
        state = survival_of(world).state
        is_boss_fight = state.phase == "boss"
        needed = max(1, survival_config_of(world.catalog).revive_frames)
        for player, survivor in enumerate(state.survivors):
            if not survivor.is_present:
                continue
            body = world.bodies.at[player]
            actor = self._coop.actor_renderer.actors[player]
            look = self.vfx.style.looks[player]
            at = body.x / PX, body.y / PX
            if not body.traits & ALIVE:
                if actor.dead_frames >= DEATH_FRAMES:
                    share = survivor.revive_frames / needed
                    if state.phase != "game_over":
                        radius = REVIVE_RANGE / PX
                        stage.paint_revival(canvas, world, at, radius, clock, look.identity, share)
                    costume = costume_of(world.catalog, look, world.state.fighters[player], clock)
                    costume = self._dressed(world, player, costume, clock)
                    paint_figure(canvas, at, 1.2, stage.KNEELING, faded(costume, 0.45))
            else:
                thickness = min(1.0, world.state.crowd_count / _THICK_CROWD + 0.5 * is_boss_fight)
                at = actor.position(between)
                self._clutter.paint_clearing(canvas, at)
                stage.paint_standing(
                    canvas,
                    world,
                    player,
                    at,
                    look.identity,
                    thickness,
                    clock,
                    between,
                    has_ring=not (survivor.character or self._clutter.marking),
                )
                stage.paint_lock(canvas, world, player, look.identity, clock)
                if look.is_person:
                    duo_hints.paint(canvas, world, survivor, player, at)

    def _paint_maze_arrows(
        self, canvas: Canvas, world: World, clock: float, between: float
    ) -> None:
        state = survival_of(world).state
        for player in (
            standing(world) if state.fight.maze and maze.shows_way(state.fight.maze) else ()
        ):
            if self.vfx.style.looks[player].is_person and (goal := maze.way(world, state, player)):
                at = self.position(world, player, between)
                bosses.paint_way_arrow(canvas, at, (goal[0] / PX, goal[1] / PX), clock)

    def _visible_biomes(self, clock: float) -> list[tuple[Biome, float]]:
        """Each visible biome with its opacity: two while one fades into the next."""
        share = (clock - self._changed) / FADE_FRAMES
        if share >= 1:
            return [(self._biome, 1.0)]
        return [(self._last_biome, 1 - share), (self._biome, share)]


def _paint_pickups(canvas: Canvas, world: World, vfx: CoopVfxSystem, clock: float) -> None:
    for index in range(world.state.drop_count):
        drop = world.drops.at[index]
        x, y = drop.x / PX, drop.y / PX
        if vfx.sees(x, y, 0):
            fresh = min(1.0, max(0, world.state.tick - drop.born) / _FALL_FRAMES)
            rise = 2.5 * sin(clock / 14 + drop.born) + 110 * fresh * (1 - fresh)
            pickup = world.catalog.pickups[drop.kind].id
            drawing = loot_beacon(icons_of(world.catalog)[f"pickup.{pickup}"], 27, 54, 0.8, 0.5)
            canvas.extend(drawing, x, y - rise)


class SurvivalCues(Cues):
    def _play_mode_event(self, world: World, event: events.Event) -> bool:
        vfx = self._vfx
        match event:
            case run.PickedUp(player, pickup, at):
                emitter = emitter_at(
                    vfx, at, icons_of(world.catalog)[f"pickup.{pickup}"].color, player, 40
                )
                vfx.highlight("shockwave", emitter, 16)
                vfx.spray(RISING._replace(number=8), emitter._replace(radius=14))
            case run.CardPicked(player, skill) if world.catalog[SKILLS][skill].evolves:
                color = icons_of(world.catalog)[f"skill.{skill}"].color
                emitter = emitter_on(vfx, world, player, color, 230)
                vfx.highlight("evolution", emitter, 80)
                vfx.spray(RISING._replace(number=60), emitter._replace(radius=90))
            case run.CardPicked(player, skill):
                self._play_halo(world, player, icons_of(world.catalog)[f"skill.{skill}"].color)
            case run.BoonPicked(player, boon):
                self._play_halo(world, player, icons_of(world.catalog)[f"boon.{boon}"].color)
            case PaidWithHealth():
                characters.play_payment(vfx, world, event)
            case run.Revived(player):
                self._play_halo(world, player, HP_FULL)
            case coop.LevelGained():
                for player in present(survival_of(world).state):
                    vfx.play("beacon", emitter_on(vfx, world, player, COMBO_ACTIVE), 30)
            case run.FloorChanged():
                vfx.decals.playing.clear()
            case _:
                return floor.play_cue(vfx, event) or super()._play_mode_event(world, event)
        return True
