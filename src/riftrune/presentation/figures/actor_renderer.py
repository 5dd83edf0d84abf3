"""Draws all fighters and their decoys, with the indicators for magic, team and target locks."""

from collections.abc import Callable, Sequence
from math import tau
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, WHITE, Color, additive
from riftrune.engine.render.frame import Point
from riftrune.presentation.drawings.emitter import Emitter
from riftrune.presentation.drawings.parametric import EMBLEMS, ParametricDrawing
from riftrune.presentation.effects.one_shots import Sight
from riftrune.presentation.figures.actor import DEATH_FRAMES, SPAWN_FRAMES, Actor
from riftrune.presentation.figures.body import (
    CHEST,
    FEET_PX,
    MODE_COLORS,
    SPENT,
    costume_of,
    dyed,
    faded,
    flashed,
    paint_figure,
)
from riftrune.presentation.figures.status_looks import MOST_AURAS, looks_on
from riftrune.presentation.palette import HP_CRITICAL, PlayerColors
from riftrune.presentation.strokes import lightning, noise, pale
from riftrune.presentation.style import Look, Style
from riftrune.presentation.visibility import is_concealed
from riftrune.sim import events
from riftrune.sim.fighter.actions import DODGE_FRAMES
from riftrune.sim.fighter.magic import active_mode
from riftrune.sim.rows import ALIVE, FALLING, FIRST_OF_CROWD, HIDDEN, NOBODY, OWN_TRAITS, Body
from riftrune.sim.state import FULL_MAGIC, Fighter
from riftrune.sim.units import PX
from riftrune.sim.world import World

_FLASH_FRAMES: Final = {"light": 4, "heavy": 7, "spell": 6}
_HIDDEN_OPACITY: Final = 0.05
_HIDDEN_OPACITY_OF_PERSON: Final = 0.24
_HOP_PX: Final = 34
_SINK_PX: Final = 22
_NEWCOMER_FRAMES: Final = 180  # later safety, such as at the end of a round, needs no shield

_MODE_CORNERS: Final = {"R": 3, "L": 4, "B": 6}

_LIGHT: Final = ParametricDrawing(__file__, "light")
_TRAIL: Final = ParametricDrawing(__file__, "trail")
_CASTING_CIRCLE: Final = ParametricDrawing(__file__, "casting_circle")
_LOCK: Final = ParametricDrawing(__file__, "lock")
_THREAT: Final = ParametricDrawing(__file__, "threat")


class ActorRenderer:
    def __init__(self, world: World, shows_teams: bool = True) -> None:
        self._shows_teams = shows_teams
        # Draws what a body wears, behind its figure.
        self.paint_outfit: Callable[[Canvas, World, int, Point, float], None] | None = None
        self.actors = {body: Actor(world.bodies.at[body], SPAWN_FRAMES) for body in _bodies(world)}

    def observe(self, world: World, happened: Sequence[events.Event]) -> None:
        actors, fighters = self.actors, world.state.fighters
        for event in happened:
            if isinstance(event, events.Spawned):
                actors.pop(event.body, None)
        self.actors = actors = {
            body: actors.get(body) or Actor(world.bodies.at[body]) for body in _bodies(world)
        }
        for body, actor in actors.items():
            actor.advance(world, world.bodies.at[body], fighters[actor.owner])
        for event in happened:
            if isinstance(event, events.Hit) and (struck := actors.get(event.target)):
                struck.flash_frames = _FLASH_FRAMES[event.weight]
                struck.is_inverted = event.weight == "heavy"
            elif isinstance(event, events.Death) and event.fell and event.body in actors:
                actors[event.body].dead_frames = DEATH_FRAMES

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
        for body, at in places.items():
            if world.bodies.at[body].traits & (OWN_TRAITS | HIDDEN) == ALIVE:
                self._paint_underfoot(canvas, world, style, body, at, clock)
        _paint_locks(canvas, world, style, places, clock)
        for body in sorted(places, key=lambda body: places[body][1]):
            self._paint_body(canvas, world, style, body, places[body], clock, between)

    def _paint_underfoot(
        self, canvas: Canvas, world: World, style: Style, body: int, at: Point, clock: float
    ) -> None:
        actor, (x, y), bodies = self.actors[body], at, world.bodies.at
        fighters, look = world.state.fighters, style.looks[actor.owner]
        color, fighter, team = look.identity.primary, fighters[actor.owner], bodies[body].team
        _LIGHT.paint(canvas, x, y, FEET_PX, *color)
        if actor.speed > 1 and len(actor.trail) > 4:
            _TRAIL.paint(canvas, x, y, *actor.trail[3], *actor.trail[-1], *color)
        _paint_magic(canvas, x, y, clock, fighter, color)
        mates = [other.index for other in fighters if bodies[other.index].team == team]
        if len(mates) > 1 and self._shows_teams:
            _paint_team(canvas, x, y, style.looks[mates[0]].identity)
        if 0 <= fighter.target < len(fighters) and style.looks[fighter.target].is_person:
            _THREAT.paint(canvas, x, y, clock, *HP_CRITICAL)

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
        costume = costume_of(world.catalog, look, fighter, clock)
        statuses = looks_on(world.catalog, row.statuses)[:MOST_AURAS]
        for status in statuses:
            costume = dyed(costume, status.dye) if status.dye else costume
        y -= hop_height(world, row, between)
        if actor.flash_frames:
            strength = min(1.0, actor.flash_frames / 3) * style.settings.flashes / 100
            costume = flashed(costume, strength, actor.is_inverted)
            x += 2 * noise(int(clock)) * bool(row.pause_frames)
        if row.traits & FALLING:
            y += _SINK_PX * (1 - pose.size)
        if self.paint_outfit:
            self.paint_outfit(canvas, world, body, (x, y), clock)
        opacity = pose.opacity * _visibility(row.traits, look)
        costume = costume if opacity > 0.99 else faded(costume, opacity)
        paint_figure(canvas, (x, y), facing, pose, costume)
        if row.traits & (OWN_TRAITS | HIDDEN) != ALIVE:
            return
        if look.rim == "static":
            _paint_static(canvas, x, y, clock, look.identity.primary)
        is_safe = row.invulnerable_until >= world.state.tick and not fighter.dodge_frames
        if is_safe and actor.age < _NEWCOMER_FRAMES:
            _paint_protection(canvas, x, y, clock)
        for status in statuses:
            if status.aura:
                status.aura.paint(canvas, Emitter(x, y, tint=look.identity.primary), clock / 60)


def hop_height(world: World, body: Body, between: float) -> float:
    left = (body.airborne_until - world.state.tick + 2 - between) / (DODGE_FRAMES + 1)
    return 4 * _HOP_PX * left * (1 - left) if body.airborne_until and 0 < left < 1 else 0.0


def _bodies(world: World) -> list[int]:
    fighters, rows = len(world.state.fighters), world.bodies.at
    others = range(fighters, min(world.state.body_count, FIRST_OF_CROWD))
    owned = [body for body in others if rows[body].traits & ALIVE and rows[body].owner != NOBODY]
    return [*range(fighters), *(body for body in owned if rows[body].kind == NOBODY)]


def _visibility(traits: int, look: Look) -> float:
    if not traits & HIDDEN:
        return 1.0
    return _HIDDEN_OPACITY_OF_PERSON if look.is_person else _HIDDEN_OPACITY


def _paint_locks(
    canvas: Canvas, world: World, style: Style, places: dict[int, Point], clock: float
) -> None:
    locked: list[int] = []
    for fighter in world.state.fighters:
        if fighter.target in places and fighter.index in places:
            ends = *places[fighter.target], *places[fighter.index]
            is_seen = not is_concealed(world, world.bodies.at[fighter.index])
            color, _, shape = style.looks[fighter.index].identity
            rank = locked.count(fighter.target)
            _LOCK.paint(canvas, *ends, is_seen, rank, clock, EMBLEMS[shape], *color)
            locked.append(fighter.target)


def _paint_protection(canvas: Canvas, x: float, y: float, clock: float) -> None:
    canvas.disc(x, y - CHEST, 32, additive(WHITE, 0.06), additive(WHITE, 0.35), 1, 5)
    canvas.ring(x, y - CHEST, 32, additive(WHITE, 0.8), 2, dashes=4, angle=clock / 8)


def _paint_static(canvas: Canvas, x: float, y: float, clock: float, color: Color) -> None:
    """The sparks of the "static" rim."""
    beat = int(clock / 4) * 5
    start = x + 15 * noise(beat), y - 30 + 6 * noise(beat + 1)
    lightning(canvas, start, (x + 20 * noise(beat + 2), y + 4), pale(color), 0.9, beat)


def _paint_magic(
    canvas: Canvas, x: float, y: float, clock: float, fighter: Fighter, color: Color
) -> None:
    """A casting circle while in a mode, with the magic that is left as an arc around it."""
    share, mode = fighter.magic / FULL_MAGIC, active_mode(fighter)
    if fighter.magic_locked:
        canvas.arc(x, y, 23, -tau / 4, tau * share, SPENT, 2.6, dash=7)
    elif mode:
        radius, corners = 44 if mode == "B" else 33, _MODE_CORNERS[mode]
        _CASTING_CIRCLE.paint(canvas, x, y, radius, corners, share, clock, *MODE_COLORS[mode])
    elif share < 1:
        canvas.arc(x, y, 23, -tau / 4, tau * share, additive(color, 0.4), 1.4)


def _paint_team(canvas: Canvas, x: float, y: float, leader: PlayerColors) -> None:
    """A pennant under the feet, with the colour and shape of the team's first player."""
    canvas.line(x - 13, y + 27, x + 13, y + 27, leader.primary, 2, 3)
    canvas.emblem(x, y + 27, 4.2, leader.shape, leader.primary, BLACK, 1.2)
