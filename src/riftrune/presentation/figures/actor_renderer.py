"""Draws all fighters and their decoys, with the marks for facing, magic, team and locks."""

from collections.abc import Callable, Sequence
from math import cos, sin
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import WHITE, Color, additive
from riftrune.engine.render.frame import Point
from riftrune.presentation.drawings.emitter import Emitter
from riftrune.presentation.drawings.parametric import EMBLEMS, ParametricDrawing
from riftrune.presentation.effects.one_shots import Sight
from riftrune.presentation.figures import poses
from riftrune.presentation.figures.actor import DEATH_FRAMES, SPAWN_FRAMES, Actor
from riftrune.presentation.figures.body import (
    CHEST,
    FEET_PX,
    Costume,
    costume_of,
    dyed,
    faded,
    flashed,
    paint_figure,
)
from riftrune.presentation.figures.hands import paint_hands
from riftrune.presentation.figures.status_looks import MOST_AURAS, looks_on
from riftrune.presentation.strokes import lightning, noise, pale
from riftrune.presentation.style import Look, Style
from riftrune.presentation.visibility import is_in_cloud
from riftrune.sim import events
from riftrune.sim.fighter.actions import DODGE_FRAMES
from riftrune.sim.fighter.edges import COOLDOWN_FRAMES
from riftrune.sim.rows import ALIVE, FALLING, FIRST_OF_CROWD, HIDDEN, NOBODY, OWN_TRAITS, Body
from riftrune.sim.units import PX
from riftrune.sim.world import World

_FLASH_FRAMES: Final = {"light": 4, "heavy": 7, "spell": 6}
_HIDDEN_OPACITY: Final = 0.025
_HIDDEN_OPACITY_OF_PERSON: Final = 0.16
_HOP_PX: Final = 34
_SINK_PX: Final = 22
_SPRAWLED_FRAMES: Final = 50
_HELD_FRAMES: Final = 13
_NEWCOMER_FRAMES: Final = 180  # later safety, such as at the end of a round, needs no shield


_UNDERFOOT: Final = ParametricDrawing(__file__, "underfoot")
_LOCK: Final = ParametricDrawing(__file__, "lock")
_POINTER: Final = ParametricDrawing(__file__, "pointer")
_STREAK: Final = ParametricDrawing(__file__, "streak")
_EDGE_TIMER: Final = ParametricDrawing(__file__, "edge_timer")


class ActorRenderer:
    def __init__(self, world: World, shows_teams: bool = True) -> None:
        self._shows_teams = shows_teams
        # Draws what a body wears, behind its figure.
        self.paint_outfit: Callable[[Canvas, World, int, Point, float], None] | None = None
        # Changes a player's costume, at a time of the clock.
        self.dress: Callable[[World, int, Costume, float], Costume] | None = None
        self.actors = {body: _new_actor(world, body, SPAWN_FRAMES) for body in _bodies(world)}

    def observe(self, world: World, happened: Sequence[events.Event]) -> None:
        actors, fighters = self.actors, world.state.fighters
        for event in happened:
            if isinstance(event, events.Spawned):
                actors.pop(event.body, None)
        self.actors = actors = {
            body: actors.get(body) or _new_actor(world, body) for body in _bodies(world)
        }
        for body, actor in actors.items():
            actor.advance(world, world.bodies.at[body], fighters[actor.owner])
        for event in happened:
            if isinstance(event, events.Hit) and (struck := actors.get(event.target)):
                struck.flash_frames = _FLASH_FRAMES[event.weight]
                struck.is_hit_hard = event.weight == "heavy"
            elif isinstance(event, events.Death) and event.fell and event.body in actors:
                actors[event.body].dead_frames = DEATH_FRAMES
            elif isinstance(event, events.Recovered):
                actors[event.player].hold(poses.LANDING, _HELD_FRAMES)
            elif isinstance(event, events.Tripped):
                actors[event.target].hold(poses.SPRAWLED, _SPRAWLED_FRAMES)
            elif isinstance(event, events.BurstOut):
                actors[event.player].hold(poses.BURSTING, _HELD_FRAMES)

    def position(self, world: World, body: int, between: float = 1.0) -> Point:
        """Where a body is drawn, `between` the last tick but one (0) and the last (1)."""
        if actor := self.actors.get(body):
            return actor.position(between)
        row = world.bodies.at[body]
        return row.x / PX, row.y / PX

    def paint(
        self,
        canvas: Canvas,
        world: World,
        style: Style,
        clock: float,
        between: float,
        sees: Sight | None = None,
    ) -> None:
        places = {
            body: actor.position(between)
            for body, actor in self.actors.items()
            if actor.dead_frames < DEATH_FRAMES and (not sees or sees(*actor.at))
        }
        rows = world.bodies.at
        shown = {
            b: at for b, at in places.items() if rows[b].traits & (OWN_TRAITS | HIDDEN) == ALIVE
        }
        for body, at in shown.items():
            self._paint_underfoot(canvas, world, style, body, at, clock)
        _paint_locks(canvas, world, style, places)
        # Every aura lies behind every body, so that none hides a neighbour either.
        for body, (x, y) in shown.items():
            self._paint_auras(
                canvas, world, style, body, (x, y - hop_height(world, rows[body], between)), clock
            )
        for body, at in places.items():
            actor = self.actors[body]
            # A person's life hangs on it, so theirs shows even while they are invisible.
            if actor.edge_share and (body in shown or style.looks[actor.owner].is_person):
                _EDGE_TIMER.paint(canvas, *at, actor.edge_share)
        seen = [at for body, at in shown.items() if not is_in_cloud(world, rows[body])]
        for body, at in sorted(places.items(), key=lambda place: place[1][1]):
            self._paint_body(canvas, world, style, body, at, clock, between)
        # Every arrowhead lies over every body, so that a clinch hides none.
        for body, at in shown.items():
            actor = self.actors[body]
            color, facing = style.looks[actor.owner].identity.primary, actor.heading(between)
            crowding = _crowding(at, facing, seen)
            _POINTER.paint(canvas, *at, facing, *color, actor.windup > 0, crowding)

    def _paint_underfoot(
        self, canvas: Canvas, world: World, style: Style, body: int, at: Point, clock: float
    ) -> None:
        actor, fighters, bodies = self.actors[body], world.state.fighters, world.bodies.at
        looks, team = style.looks, bodies[body].team
        if actor.streak:
            color = looks[actor.owner].identity.primary
            _STREAK.paint(canvas, *at, *actor.thrown_from, actor.streak, *color)
        has_trail = actor.speed > 1 and len(actor.trail) > 4
        trail = (*actor.trail[3], *actor.trail[-1]) if has_trail else (0, 0, 0, 0)
        mates = [other.index for other in fighters if bodies[other.index].team == team]
        leader = looks[mates[0] if mates else actor.owner].identity
        _UNDERFOOT.paint(
            canvas,
            *(*at, FEET_PX, clock, *looks[actor.owner].identity.primary, has_trail, *trail),
            *(actor.wounds, fighters[actor.owner].edge_cooldown / COOLDOWN_FRAMES),
            *(len(mates) > 1 and self._shows_teams, EMBLEMS[leader.shape], *leader.primary),
        )

    def _paint_auras(
        self, canvas: Canvas, world: World, style: Style, body: int, at: Point, clock: float
    ) -> None:
        actor, row = self.actors[body], world.bodies.at[body]
        look, fighter = style.looks[actor.owner], world.state.fighters[actor.owner]
        if look.rim == "static":
            _paint_static(canvas, *at, clock, look.identity.primary)
        is_safe = row.invulnerable_until >= world.state.tick and not fighter.dodge_frames
        if is_safe and actor.age < _NEWCOMER_FRAMES:
            _paint_protection(canvas, *at, clock)
        for status in looks_on(world.catalog, row)[:MOST_AURAS]:
            if status.aura:
                status.aura.paint(canvas, Emitter(*at, tint=look.identity.primary), clock / 60)

    def _paint_body(
        self,
        canvas: Canvas,
        world: World,
        style: Style,
        body: int,
        at: Point,
        clock: float,
        between: float,
    ) -> None:
        actor, row, (x, y) = self.actors[body], world.bodies.at[body], at
        look, fighter = style.looks[actor.owner], world.state.fighters[actor.owner]
        facing, pose = actor.stance(between)
        costume = costume_of(world.catalog, look, fighter, clock, actor.wounds)
        if self.dress:
            costume = self.dress(world, actor.owner, costume, clock)
        for status in looks_on(world.catalog, row)[:MOST_AURAS]:
            costume = dyed(costume, status.dye) if status.dye else costume
        y -= hop_height(world, row, between)
        if actor.flash_frames:
            strength = min(1.0, actor.flash_frames / 3) * style.settings.flashes / 100
            costume = flashed(costume, strength, actor.is_hit_hard)
            x += 2 * noise(int(clock)) * bool(row.pause_frames)
        if row.traits & FALLING or actor.edge_share:
            y += _SINK_PX * (1 - pose.size)
        if self.paint_outfit:
            self.paint_outfit(canvas, world, body, (x, y), clock)
        opacity = pose.opacity * _visibility(row.traits, look)
        costume = costume if opacity > 0.99 else faded(costume, opacity)
        hands = paint_figure(canvas, (x, y), facing, pose, costume)
        if row.traits & (OWN_TRAITS | HIDDEN) == ALIVE:
            paint_hands(canvas, world, fighter, x, hands, actor.windup, clock)


def hop_height(world: World, body: Body, between: float) -> float:
    left = (body.airborne_until - world.state.tick + 2 - between) / (DODGE_FRAMES + 1)
    return 4 * _HOP_PX * left * (1 - left) if body.airborne_until and 0 < left < 1 else 0.0


def _crowding(at: Point, facing: float, others: Sequence[Point]) -> float:
    """From 0 to 1, how squarely one of the others stands where the arrowhead would be."""
    dx, dy, most = cos(facing), sin(facing), 0.0
    for x, y in others:
        ahead, aside = (x - at[0]) * dx + (y - at[1]) * dy, (y - at[1]) * dx - (x - at[0]) * dy
        if 0 < ahead < 100:
            most = max(most, min(1.0, ahead / 8, (100 - ahead) / 34, (46 - abs(aside)) / 14))
    return most


def _new_actor(world: World, body: int, age: int = 0) -> Actor:
    return Actor(world.bodies.at[body], age, is_decoy=body >= len(world.state.fighters))


def _bodies(world: World) -> list[int]:
    fighters, rows = len(world.state.fighters), world.bodies.at
    others = range(fighters, min(world.state.body_count, FIRST_OF_CROWD))
    owned = [body for body in others if rows[body].traits & ALIVE and rows[body].owner != NOBODY]
    return [*range(fighters), *(body for body in owned if rows[body].kind == NOBODY)]


def _visibility(traits: int, look: Look) -> float:
    if not traits & HIDDEN:
        return 1.0
    return _HIDDEN_OPACITY_OF_PERSON if look.is_person else _HIDDEN_OPACITY


def _paint_locks(canvas: Canvas, world: World, style: Style, places: dict[int, Point]) -> None:
    locked: list[int] = []
    for fighter in world.state.fighters:
        if fighter.target in places and fighter.index in places:
            color = style.looks[fighter.index].identity.primary
            _LOCK.paint(canvas, *places[fighter.target], locked.count(fighter.target), *color)
            locked.append(fighter.target)


def _paint_protection(canvas: Canvas, x: float, y: float, clock: float) -> None:
    canvas.disc(x, y - CHEST, 32, additive(WHITE, 0.06), additive(WHITE, 0.2), 1)
    canvas.ring(x, y - CHEST, 32, additive(WHITE, 0.5), 1.5, dashes=4, angle=clock / 8)


def _paint_static(canvas: Canvas, x: float, y: float, clock: float, color: Color) -> None:
    """The sparks of the "static" rim."""
    beat = int(clock / 4) * 5
    start = x + 24 * noise(beat), y - 36 + 6 * noise(beat + 1)
    lightning(canvas, start, (x + 28 * noise(beat + 2), y + 4), pale(color), 0.9, beat)
