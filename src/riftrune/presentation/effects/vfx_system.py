"""Plays and draws the visual effects: one-shots, particles, projectiles and zones."""

from collections.abc import Sequence
from math import atan2
from random import Random
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import Color, additive, fade
from riftrune.engine.render.frame import Rect
from riftrune.presentation.effects import summons, zones
from riftrune.presentation.effects.move_visuals import MoveVisual, visual_of
from riftrune.presentation.effects.one_shots import (
    DamageNumbers,
    Drawing,
    Emitter,
    OneShots,
    emitter_of,
)
from riftrune.presentation.effects.particles import Particles, Spray
from riftrune.presentation.effects.zones import telegraph
from riftrune.presentation.figures.body import weapon_glow
from riftrune.presentation.palette import ELEMENTS, NEUTRAL
from riftrune.presentation.style import Style
from riftrune.sim.combat.health import player_of
from riftrune.sim.definitions.moves import Move
from riftrune.sim.rows import ALIVE, HIDDEN, OWN_TRAITS, Shot
from riftrune.sim.state import Zone
from riftrune.sim.units import PX
from riftrune.sim.world import World

FIELD_FADE_FRAMES: Final = 24


class VfxSystem:
    """`now` is the start of the last tick, on the stage's own clock."""

    def __init__(self, style: Style) -> None:
        self.style = style
        self.now = 0
        self.areas: Sequence[Rect] = ()  # the parts of the world in view, for a `sees` that culls
        self.rng = Random(1)
        self.decals, self.one_shots, self.highlights = OneShots(), OneShots(), OneShots()
        self.particles = Particles(self.rng)
        self.numbers = DamageNumbers()  # painted last of all, by whoever knows where other text is
        self._shots_born: dict[int, int] = {}

    def play(self, drawing: Drawing, mark: Emitter, frames: int) -> None:
        self.one_shots.add(drawing, mark, self.now, frames)

    def leave(self, drawing: Drawing, mark: Emitter, frames: int) -> None:
        """Play a drawing on the floor, beneath the others."""
        self.decals.add(drawing, mark, self.now, frames)

    def highlight(self, drawing: Drawing, mark: Emitter, frames: int) -> None:
        """Play a small drawing over the figures."""
        self.highlights.add(drawing, mark, self.now, frames)

    def spray(self, spray: Spray, mark: Emitter) -> None:
        self.particles.emit(spray, mark, self.now)

    def tint_of(self, player: int) -> Color:
        looks = self.style.looks
        return looks[player].identity.primary if 0 <= player < len(looks) else NEUTRAL

    def sees(self, x: float, y: float, reach: float = 0) -> bool:
        """Whether something that reaches `reach` pixels from (x, y) can be visible."""
        return True

    def visual_of(self, move: Move) -> MoveVisual:
        return visual_of(move)

    def visual_and_colors(
        self, world: World, player: int, move: int
    ) -> tuple[MoveVisual, Color, Color]:
        """A move's visual, its colour, and the colour of its user."""
        visual, fighter = self.visual_of(world.catalog.moves[move]), world.fighter_of(player)
        color = visual.color or (
            weapon_glow(self.style.looks[player], fighter) if fighter else NEUTRAL
        )
        return visual, color, self.tint_of(player)

    def advance(self, world: World, now: int) -> None:
        self.now = now
        for one_shots in (self.decals, self.one_shots, self.highlights):
            one_shots.expire(now)
        self._follow_shots(world, now)

    def _follow_shots(self, world: World, now: int) -> None:
        shots = world.shots.at
        born, count = self._shots_born, world.state.shot_count
        self._shots_born = {shots[n].id: born.get(shots[n].id, now) for n in range(count)}
        for index in range(count):
            visual, mark, _ = self._shot(world, index, now)
            if visual.wake:
                self.spray(visual.wake, mark._replace(length=0))

    def paint_beneath(self, canvas: Canvas, world: World, between: float) -> None:
        """Nearly everything lies beneath the figures, so that no spell can hide one."""
        clock = self.now + between
        self.decals.paint(canvas, clock)
        self._paint_fields(canvas, world, between, opaque=False)
        for zone in world.state.telegraphs:
            visual, mark = self._zone(world, zone)
            share = progress_of(world, zone, between)
            telegraph(canvas, mark, share)
            visual.windup(canvas, mark, share)
        self.one_shots.paint(canvas, clock)
        self.particles.paint(canvas, clock)
        self._paint_summons(canvas, world, between)

    def paint_above(self, canvas: Canvas, world: World, between: float) -> None:
        clock = self.now + between
        self._paint_shields(canvas, world, between)
        self._paint_fields(canvas, world, between, opaque=True)
        for index in range(world.state.shot_count):
            visual, mark, age = self._shot(world, index, clock)
            visual.shot(canvas, mark, age)
        self.highlights.paint(canvas, clock)

    def _paint_fields(self, canvas: Canvas, world: World, between: float, opaque: bool) -> None:
        tick = world.state.tick + between
        for zone in world.state.zones:
            if zone.opaque == opaque:
                self._paint_field(canvas, world, zone, tick)

    def _paint_field(self, canvas: Canvas, world: World, zone: Zone, tick: float) -> None:
        visual, mark = self._zone(world, zone)
        if not zones.is_brief(world, zone):
            left = min(max((zone.until - tick) / FIELD_FADE_FRAMES, 0.0), 1.0)
            mark = mark._replace(color=fade(mark.color, left), tint=fade(mark.tint, left))
        zones.field_drawing(world, zone, visual)(canvas, mark, max(0.0, tick - zone.born))

    def _paint_shields(self, canvas: Canvas, world: World, between: float) -> None:
        """In the Arena only an `aid` gives one, so its cards have no bar for it."""
        for fighter in world.state.fighters:
            body = world.bodies.at[fighter.index]
            if body.shield and body.traits & (OWN_TRAITS | HIDDEN) == ALIVE:
                x, y = body.x + body.moved_x * (between - 1), body.y + body.moved_y * (between - 1)
                canvas.ring(x / PX, y / PX - 6, 27, additive(ELEMENTS["ice"], 0.8), 1.6, 5)

    def _paint_summons(self, canvas: Canvas, world: World, between: float) -> None:
        for body in summons.creatures_in_fields(world):
            if self.sees(body.x / PX, body.y / PX):
                flashes = self.style.settings.flashes / 100
                summons.paint(canvas, world, body, self.tint_of(body.owner), between, flashes)

    def _zone(self, world: World, zone: Zone) -> tuple[MoveVisual, Emitter]:
        visual, color, tint = self.visual_and_colors(
            world, player_of(world, zone.source.body), zone.source.move
        )
        return visual, emitter_of(zone.shape, color, tint, zone.id * 37)

    def _born(self, shot: Shot) -> int:
        return self._shots_born.get(shot.id, self.now)

    def _shot(self, world: World, index: int, clock: float) -> tuple[MoveVisual, Emitter, float]:
        """The mark's `length` is how far the shot has flown, so no tail reaches behind its user."""
        shot = world.shots.at[index]
        visual, color, tint = self.visual_and_colors(world, player_of(world, shot.owner), shot.move)
        age, speed = clock - self._born(shot), shot.speed / PX
        angle = atan2(shot.dy, shot.dx)
        mark = Emitter(
            shot.x / PX, shot.y / PX, color, tint, shot.id, shot.radius / PX, angle, age * speed
        )
        x, y = mark.at((clock - self.now - 1) * speed)
        return visual, mark._replace(x=x, y=y), age


def progress_of(world: World, zone: Zone, between: float) -> float:
    return min(1.0, (world.state.tick + between - zone.born) / max(1, zone.until - zone.born))
