"""Draws the bosses, with the markers for their guard, daze and rage, and the ink of the kraken."""

from collections.abc import Sequence
from math import atan2, cos, hypot, pi, radians, remainder, sin, tau
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, additive, fade, from_hex
from riftrune.engine.render.frame import Point
from riftrune.modes.coop.rules.bosses.definitions import BOSSES
from riftrune.modes.coop.rules.bosses.state import BossState
from riftrune.presentation.creatures.library import figure_of
from riftrune.presentation.creatures.rig import RigPose
from riftrune.presentation.drawings.emitter import Emitter
from riftrune.presentation.effects.move_looks import looks_of
from riftrune.presentation.effects.one_shots import ease_out
from riftrune.presentation.palette import COMBO_ACTIVE, DANGER, HP_FULL, NEUTRAL
from riftrune.presentation.strokes import noise, pale
from riftrune.sim.effects.travelling import Rush
from riftrune.sim.kernels.bodies import FALL_FRAMES
from riftrune.sim.rows import ALIVE, FALLING, HELPLESS, Body
from riftrune.sim.units import ONE, PX
from riftrune.sim.world import World

_ENTRANCE_FRAMES: Final = 40
_FLASH_FRAMES: Final = 6
_STRIDE_RADII: Final = 2.6
_EASE: Final = 0.16
_SCALE: Final = 1.15
CEILING_PX: Final = 130

_INK: Final = from_hex("#05010C")
_INK_SIGHT_PX: Final = 250


class BossActor:
    """Follows one boss from tick to tick, so that it turns and changes its stance smoothly."""

    def __init__(self, world: World, boss: BossState) -> None:
        body = world.bodies.at[boss.body]
        self.figure = figure_of(world.catalog, boss.boss_id)
        self.scale = _SCALE * body.radius / PX / self.figure.radius
        self.at = self._was_at = body.x / PX, body.y / PX
        self.facing = atan2(body.face_y, body.face_x)
        self.states: dict[str, float] = _states(world, boss, body)
        self.height = self._was_high = boss.altitude / ONE
        self._walking = self._stride = 0.0

    def advance(self, world: World, boss: BossState) -> None:
        body = world.bodies.at[boss.body]
        self._was_at, self.at = self.at, (body.x / PX, body.y / PX)
        step = hypot(self.at[0] - self._was_at[0], self.at[1] - self._was_at[1])
        if step > 80:
            self._was_at, step = self.at, 0.0
        self._stride += min(step, 5) / (_STRIDE_RADII * body.radius / PX)
        self._walking += ((step > 0.2) - self._walking) * _EASE
        self.facing += remainder(atan2(body.face_y, body.face_x) - self.facing, tau) * _EASE
        self._was_high, self.height = self.height, boss.altitude / ONE
        wanted = _states(world, boss, body)
        for state in {*wanted, *self.states}:
            weight = self.states.get(state, 0.0)
            self.states[state] = weight + (wanted.get(state, 0.0) - weight) * _EASE

    def position(self, between: float) -> Point:
        (x0, y0), (x1, y1) = self._was_at, self.at
        return x0 + (x1 - x0) * between, y0 + (y1 - y0) * between

    def paint(
        self,
        canvas: Canvas,
        world: World,
        boss: BossState,
        clock: float,
        between: float,
        flashes: float,
    ) -> None:
        body, figure, (x, y) = world.bodies.at[boss.body], self.figure, self.position(between)
        radius, tick = body.radius / PX, world.state.tick
        arrived = ease_out(max(0.05, (tick - body.born + between) / _ENTRANCE_FRAMES))
        canvas.glow(x, y, radius * 3.2, (*additive(figure.color, 0.3)[:3], 0.95))
        height = self._was_high + (self.height - self._was_high) * between
        shadow = radius * (0.8 + 0.5 * height)
        canvas.glow(x, y + radius * figure.is_upright * 1.3, shadow, fade(BLACK, 0.9 + height), 2.2)
        known = world.catalog[BOSSES].get(boss.boss_id)  # an elite is none
        if known and (degrees := known.guard_degrees) and boss.stance != "air":
            emitter = Emitter(x, y, radius=radius * 2.3, angle=atan2(body.face_y, body.face_x))
            _paint_guard(canvas, emitter, degrees, clock)
        attack, clip = _attack(world, boss, between)
        beat, clip = clock / figure.period, clip if clip in figure.clips else "attack"
        pose = RigPose(beat, self._stride, self._walking, attack, clip, 0, self.states, self.facing)
        hurt = max(0.0, 1 - (tick - body.hurt_tick) / _FLASH_FRAMES) * (body.hurt_tick > 0)
        y, scale = y - CEILING_PX * height, self.scale * arrived * (1 + 0.2 * height)
        if body.traits & FALLING:
            scale *= max(1, body.fall_frames) / FALL_FRAMES
        if boss.is_enraged:
            _paint_rage(canvas, x, y, radius, clock)
        figure.paint(canvas, (x, y), pose, scale, flash=0.2 * min(1.0, hurt) * flashes)
        if body.traits & HELPLESS:
            _paint_daze(canvas, x, y - radius * 2.1, radius, clock)

    def dying(self, canvas: Canvas, e: Emitter, t: float) -> None:
        """The death animation: the boss shakes and flashes, and then falls apart."""
        broken = max(0.0, (t - 0.3) / 0.7)
        pose = RigPose(death=broken, states=self.states, facing=self.facing)
        at = e.x + 4 * sin(t * 140) * (not broken), e.y
        self.figure.paint(canvas, at, pose, self.scale, flash=min(t * 2, 0.6) * (1 - broken) ** 3)


def follow(
    boss_actors: dict[int, BossActor], world: World, boss_states: Sequence[BossState]
) -> dict[int, BossActor]:
    """Updates each living boss's actor by one tick. Returns them by body index."""
    followed = {}
    for boss in boss_states:
        boss_actor = boss_actors.get(boss.body)
        if boss_actor is None or boss_actor.figure is not figure_of(world.catalog, boss.boss_id):
            boss_actor = BossActor(world, boss)
        boss_actor.advance(world, boss)
        followed[boss.body] = boss_actor
    return followed


def living(world: World, boss_states: Sequence[BossState]) -> list[BossState]:
    return [boss for boss in boss_states if world.bodies.at[boss.body].traits & ALIVE]


def _states(world: World, boss: BossState, body: Body) -> dict[str, float]:
    """How much of each state its figure shows. The last of the armour is still plain to see."""
    is_rushing = any(
        zone.source.body == boss.body and isinstance(world.catalog.effects[zone.effect], Rush)
        for zone in world.state.zones
    )
    return {
        "away": body.face_y < -ONE // 5,
        "enraged": boss.is_enraged,
        "stunned": bool(body.traits & HELPLESS),
        "flight": boss.stance == "air",
        "dash": is_rushing,
        "armour": boss.armour and 0.5 + 0.5 * boss.armour / ONE,
    }


def _attack(world: World, boss: BossState, between: float) -> tuple[float, str]:
    if not boss.action:
        return 0.0, "attack"
    move = world.catalog.moves[boss.action.instance.move]
    past = boss.action.frame + between - 1 - move.startup_frames
    t = 1 + past / max(1, move.startup_frames if past < 0 else move.recovery_frames)
    return min(max(0.0, t), 2.0), looks_of(world.catalog).of_move[boss.action.instance.move].pose


def _paint_guard(canvas: Canvas, e: Emitter, degrees: int, clock: float) -> None:
    """Steel plates where it blocks, and green arrows into the gap at its back."""
    sweep = radians(degrees)
    canvas.arc(e.x, e.y, e.radius, e.angle - sweep / 2, sweep, fade(BLACK, 0.7), 11)
    canvas.arc(e.x, e.y, e.radius, e.angle - sweep / 2, sweep, pale(NEUTRAL, 0.3), 5, 3)
    gap, light = tau - sweep, additive(HP_FULL)
    canvas.arc(e.x, e.y, e.radius, e.angle + sweep / 2 + 0.15, gap - 0.3, light, 1.6, 4, dash=10)
    for side in (-0.28, 0, 0.28):
        angle = e.angle + pi + side * gap
        at = e.out(e.radius + 16 + 4 * sin(clock / 7), angle)
        canvas.kite(*at, 10, -4, 15, light, glow=4, angle=angle + pi)


def _paint_daze(canvas: Canvas, x: float, y: float, radius: float, clock: float) -> None:
    for number in range(5):
        angle = clock / 11 + number * tau / 5
        at, size = (x + radius * cos(angle), y + radius * 0.3 * sin(angle)), 9 + 2.5 * sin(angle)
        canvas.star(*at, size, size * 0.42, 5, pale(COMBO_ACTIVE, 0.3), BLACK, 1, angle=angle)


def _paint_rage(canvas: Canvas, x: float, y: float, radius: float, clock: float) -> None:
    """Red spikes, since some bosses are red already."""
    for spike in range(14):
        life, angle = (clock / 26 + noise(spike)) % 1, spike * tau / 14
        reach, light = radius * (1.5 + life), additive(DANGER, sin(life * pi))
        at = x + reach * cos(angle), y + reach * sin(angle)
        canvas.kite(*at, radius * 0.8, radius * 0.2, 9, light, glow=4, angle=angle)


def paint_way_arrow(canvas: Canvas, at: Point, goal: Point, clock: float) -> None:
    angle = atan2(goal[1] - at[1], goal[0] - at[0])
    for step in range(3):
        reach, lit = 46 + 14 * step, 0.65 + 0.35 * sin(clock / 6 - step * 1.2)
        x, y = at[0] + reach * cos(angle), at[1] + reach * sin(angle)
        canvas.kite(x, y, 14, -6, 17 + 4 * step, fade(COMBO_ACTIVE, lit), BLACK, 1, angle=angle)


def paint_ink(canvas: Canvas, at: Point, strength: float, clock: float) -> None:
    """Darkens all but a ragged hole around the fighter. Warnings still show through."""
    x, y = at
    canvas.ring(x, y, _INK_SIGHT_PX + 600, fade(_INK, 0.75 * strength), 1100)
    for blot in range(18):
        angle, reach = blot * tau / 18 + clock / 400, _INK_SIGHT_PX + 35 + 20 * noise(blot)
        spot = x + reach * cos(angle), y + reach * sin(angle)
        canvas.cloud(*spot, 150, fade(_INK, 1.6 * strength), blot * 7 + clock / 40)
