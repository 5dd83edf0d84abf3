"""Plays and draws the visual effects: one-shots, particles, projectiles and zones."""

from collections.abc import Sequence
from math import atan2, cos, sin
from random import Random
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import Color, additive, fade
from riftrune.engine.render.frame import Rect
from riftrune.presentation.drawings.emitter import Emitter, emitter_of
from riftrune.presentation.drawings.library import Drawing
from riftrune.presentation.effects import summons
from riftrune.presentation.effects.move_looks import MoveLook, looks_of
from riftrune.presentation.effects.one_shots import DamageNumbers, OneShots, PaintFunction
from riftrune.presentation.effects.particles import Particles, Spray
from riftrune.presentation.figures.body import weapon_glow
from riftrune.presentation.palette import ELEMENTS, NEUTRAL
from riftrune.presentation.style import Style
from riftrune.presentation.surfaces.renderer import paint_surfaces
from riftrune.sim.combat.health import player_of
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.elements import TRIGGERS
from riftrune.sim.effects.travelling import Ring, Rush, Sweep
from riftrune.sim.rows import ALIVE, HIDDEN, OWN_TRAITS, Shot
from riftrune.sim.state import Zone
from riftrune.sim.units import PX
from riftrune.sim.world import World

FIELD_FADE_FRAMES: Final = 24

_MOST_ON_TILES: Final = 120


def charge_of(shot: Shot) -> str:
    """The element that it spent, or "". A replay may hold any number."""
    return TRIGGERS[shot.element % len(TRIGGERS)] if shot.is_charged else ""


class VfxSystem:
    """`now` is the start of the last tick, on the stage's own clock."""

    def __init__(self, catalog: Catalog, style: Style) -> None:
        self.style = style
        self.looks = looks_of(catalog)
        self.drawings = self.looks.drawings
        self.now = 0
        self.areas: Sequence[Rect] = ()  # the parts of the world in view, for a `sees` that culls
        self.rng = Random(1)
        self.decals, self.one_shots, self.highlights = (OneShots(self.drawings) for _ in range(3))
        self.on_tiles = OneShots(self.drawings, _MOST_ON_TILES)  # of reactions
        self.particles = Particles(self.rng)
        self.numbers = DamageNumbers()  # painted last of all, by whoever knows where other text is
        self._shots_born: dict[int, int] = {}
        self._queued: list[bytes] = []
        self._due: dict[str, int] = {}

    def play(self, drawing: str | Drawing | PaintFunction, emitter: Emitter, frames: int) -> None:
        self.one_shots.add(drawing, emitter, self.now, frames)

    def leave(self, drawing: str | Drawing | PaintFunction, emitter: Emitter, frames: int) -> None:
        """Play a drawing on the floor, beneath the others."""
        self.decals.add(drawing, emitter, self.now, frames)

    def highlight(
        self, drawing: str | Drawing | PaintFunction, emitter: Emitter, frames: int
    ) -> None:
        """Play a small drawing over the figures."""
        self.highlights.add(drawing, emitter, self.now, frames)

    def spray(self, spray: Spray, emitter: Emitter) -> None:
        self.particles.emit(spray, emitter, self.now)

    def is_due(self, what: str, gap_frames: int) -> bool:
        """True at most once in so many frames."""
        is_due = self.now >= self._due.get(what, 0)
        if is_due:
            self._due[what] = self.now + gap_frames
        return is_due

    def tint_of(self, player: int) -> Color:
        looks = self.style.looks
        return looks[player].identity.primary if 0 <= player < len(looks) else NEUTRAL

    def sees(self, x: float, y: float, reach: float = 0) -> bool:
        """Whether something that reaches `reach` pixels from (x, y) can be visible."""
        return True

    def look_and_colors(
        self, world: World, player: int, move: int, charge: str = ""
    ) -> tuple[MoveLook, Color, Color]:
        """A move's look, its colour, and the colour of its user."""
        look, fighter = self.looks.of(move, charge), world.fighter_of(player)
        color = look.color or (
            weapon_glow(self.style.looks[player], fighter) if fighter else NEUTRAL
        )
        return look, color, self.tint_of(player)

    def advance(self, world: World, now: int) -> None:
        self.now = now
        for one_shots in (self.decals, self.on_tiles, self.one_shots, self.highlights):
            one_shots.expire(now)
        self._follow_shots(world, now)

    def _follow_shots(self, world: World, now: int) -> None:
        shots = world.shots.at
        born, count = self._shots_born, world.state.shot_count
        self._shots_born = {shots[n].id: born.get(shots[n].id, now) for n in range(count)}
        for index in range(count):
            if trail := self.looks.of(shots[index].move, charge_of(shots[index])).trail:
                self.spray(trail, self._shot(world, index, now)[1]._replace(length=0))

    def paint_beneath(self, canvas: Canvas, world: World, between: float) -> None:
        """Nearly everything lies beneath the figures, so that no spell can hide one."""
        clock = self.now + between
        paint_surfaces(canvas, world, self.style, between)
        self.decals.paint(canvas, clock)
        self._queue_fields(world, between, opaque=False)
        for zone in world.state.telegraphs:
            look, emitter = self._zone(world, zone)
            for drawing in (self.drawings["telegraph"], look.shadow, look.windup):
                self._queue_for(zone, drawing, emitter, world.state.tick + between)
        self._paint_queued(canvas)
        self.on_tiles.paint(canvas, clock)
        self.one_shots.paint(canvas, clock)
        self.particles.paint(canvas, clock)
        self._paint_summons(canvas, world, between)
        self._paint_shields(canvas, world, between)
        for index in range(world.state.shot_count):
            look, emitter, age = self._shot(world, index, clock)
            self._queue(look.shot, emitter, age)
        self._paint_queued(canvas)

    def paint_above(self, canvas: Canvas, world: World, between: float) -> None:
        self._queue_fields(world, between, opaque=True)
        self._paint_queued(canvas)
        self.highlights.paint(canvas, self.now + between)

    def _queue(
        self, drawing: Drawing | None, emitter: Emitter, age: float, frames: int = 60
    ) -> None:
        if drawing:
            self._queued.append(drawing.instance(emitter, -age, frames))

    def _queue_for(
        self, zone: Zone, drawing: Drawing | None, emitter: Emitter, tick: float
    ) -> None:
        self._queue(drawing, emitter, tick - zone.born, zone.until - zone.born)

    def _paint_queued(self, canvas: Canvas) -> None:
        if self._queued:
            self.drawings.paint(canvas, self._queued, 0)
            self._queued.clear()

    def _queue_fields(self, world: World, between: float, opaque: bool) -> None:
        tick = world.state.tick + between
        for zone in world.state.zones:
            if zone.opaque == opaque:
                self._queue_field(world, zone, tick)

    def _queue_field(self, world: World, zone: Zone, tick: float) -> None:
        emitter = self._zone(world, zone)[1]
        left = max((zone.until - tick) / FIELD_FADE_FRAMES, 0.0)
        # What strikes as it moves must not fade before it has ended.
        if left < 1 and not isinstance(world.catalog.effects[zone.effect], Ring | Sweep | Rush):
            emitter = emitter._replace(
                color=fade(emitter.color, left), tint=fade(emitter.tint, left)
            )
        self._queue_for(zone, self.looks.field_of(zone.source.move, zone.effect), emitter, tick)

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

    def _zone(self, world: World, zone: Zone) -> tuple[MoveLook, Emitter]:
        look, color, tint = self.look_and_colors(
            world, player_of(world, zone.source.body), zone.source.move, zone.source.charge
        )
        return look, emitter_of(zone.shape, color, tint, zone.id * 37)

    def _born(self, shot: Shot) -> int:
        return self._shots_born.get(shot.id, self.now)

    def _shot(self, world: World, index: int, clock: float) -> tuple[MoveLook, Emitter, float]:
        """The emitter's `length` is how far the shot has flown, so no tail passes its user."""
        shot = world.shots.at[index]
        look, color, tint = self.look_and_colors(
            world, player_of(world, shot.owner), shot.move, charge_of(shot)
        )
        age, speed = clock - self._born(shot), shot.speed / PX
        angle, ahead = atan2(shot.dy, shot.dx), (clock - self.now - 1) * speed
        x, y = shot.x / PX + cos(angle) * ahead, shot.y / PX + sin(angle) * ahead
        emitter = Emitter(x, y, color, tint, shot.id, shot.radius / PX, angle, age * speed)
        return look, emitter, age
