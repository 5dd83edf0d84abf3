"""The bosses, drawn from their shapes rather than from sprites."""

from collections.abc import Sequence
from math import atan2, hypot, remainder, sin, tau
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, additive, fade
from riftrune.engine.render.frame import Point
from riftrune.modes.coop.rules.bosses.state import BossState
from riftrune.modes.coop.view import boss_markers
from riftrune.modes.coop.view.boss_visuals import CASTS
from riftrune.presentation.creatures.rig import Pose, figure_of
from riftrune.presentation.effects.marks import Mark, rush
from riftrune.sim.effects.travelling import Rush
from riftrune.sim.rows import ALIVE, HELPLESS, Body
from riftrune.sim.units import ONE, PX
from riftrune.sim.world import World

_ENTRANCE_FRAMES: Final = 40
_FLASH_FRAMES: Final = 6
_STRIDE_RADII: Final = 2.6
_EASE: Final = 0.16
_SCALE: Final = 1.15
CEILING_PX: Final = 130


class BossActor:
    """Follows one boss from tick to tick, so that it turns and changes its stance smoothly."""

    def __init__(self, world: World, foe: BossState) -> None:
        body = world.bodies.at[foe.body]
        self.figure = figure_of(foe.boss_id)
        self.scale = _SCALE * body.radius / PX / self.figure.radius
        self.at = self._was_at = body.x / PX, body.y / PX
        self.facing = atan2(body.face_y, body.face_x)
        self.states: dict[str, float] = _states(world, foe, body)
        self.height = self._was_high = foe.altitude / ONE
        self._walking = self._stride = 0.0

    def advance(self, world: World, foe: BossState) -> None:
        body = world.bodies.at[foe.body]
        self._was_at, self.at = self.at, (body.x / PX, body.y / PX)
        step = hypot(self.at[0] - self._was_at[0], self.at[1] - self._was_at[1])
        if step > 80:
            self._was_at, step = self.at, 0.0
        self._stride += min(step, 5) / (_STRIDE_RADII * body.radius / PX)
        self._walking += ((step > 0.2) - self._walking) * _EASE
        self.facing += remainder(atan2(body.face_y, body.face_x) - self.facing, tau) * _EASE
        self._was_high, self.height = self.height, foe.altitude / ONE
        wanted = _states(world, foe, body)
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
        foe: BossState,
        clock: float,
        between: float,
        flashes: float,
    ) -> None:
        body, figure, (x, y) = world.bodies.at[foe.body], self.figure, self.position(between)
        radius, tick = body.radius / PX, world.state.tick
        arrived = rush(max(0.05, (tick - body.born + between) / _ENTRANCE_FRAMES))
        canvas.glow(x, y, radius * 3.2, (*additive(figure.color, 0.3)[:3], 0.95))
        height = self._was_high + (self.height - self._was_high) * between
        shadow = radius * (0.8 + 0.5 * height)
        canvas.glow(x, y + radius * figure.is_upright * 1.3, shadow, fade(BLACK, 0.9 + height), 2.2)
        if (degrees := world.catalog.bosses[foe.boss_id].guard_degrees) and foe.stance != "air":
            mark = Mark(x, y, radius=radius * 2.3, angle=atan2(body.face_y, body.face_x))
            boss_markers.guard(canvas, mark, degrees, clock)
        attack, clip = _attack(world, foe, between)
        pose = Pose(
            clock / figure.period,
            self._stride,
            self._walking,
            attack,
            clip if clip in figure.clips else "attack",
            0,
            self.states,
            self.facing,
        )
        hurt = max(0.0, 1 - (tick - body.hurt_tick) / _FLASH_FRAMES) * (body.hurt_tick > 0)
        y, scale = y - CEILING_PX * height, self.scale * arrived * (1 + 0.2 * height)
        if foe.is_enraged:
            boss_markers.rage(canvas, x, y, radius, clock)
        figure.paint(canvas, (x, y), pose, scale, flash=0.2 * min(1.0, hurt) * flashes)
        if body.traits & HELPLESS:
            boss_markers.stars(canvas, x, y - radius * 2.1, radius, clock)

    def dying(self, canvas: Canvas, m: Mark, t: float) -> None:
        """It shudders and glares, and then falls apart."""
        broken = max(0.0, (t - 0.3) / 0.7)
        pose = Pose(death=broken, states=self.states, facing=self.facing)
        at = m.x + 4 * sin(t * 140) * (not broken), m.y
        self.figure.paint(canvas, at, pose, self.scale, flash=min(t * 2, 0.6) * (1 - broken) ** 3)


def follow(
    boss_actors: dict[int, BossActor], world: World, foes: Sequence[BossState]
) -> dict[int, BossActor]:
    """Updates each living boss's actor by one tick. Returns them by body index."""
    followed = {}
    for foe in foes:
        boss_actor = boss_actors.get(foe.body)
        if boss_actor is None or boss_actor.figure is not figure_of(foe.boss_id):
            boss_actor = BossActor(world, foe)
        boss_actor.advance(world, foe)
        followed[foe.body] = boss_actor
    return followed


def living(world: World, foes: Sequence[BossState]) -> list[BossState]:
    return [foe for foe in foes if world.bodies.at[foe.body].traits & ALIVE]


def _states(world: World, foe: BossState, body: Body) -> dict[str, float]:
    """How much of each state its figure shows. The last of the armour is still plain to see."""
    is_rushing = any(
        zone.use.body == foe.body and isinstance(world.catalog.effects[zone.effect], Rush)
        for zone in world.state.zones
    )
    return {
        "away": body.face_y < -ONE // 5,
        "enraged": foe.is_enraged,
        "stunned": bool(body.traits & HELPLESS),
        "flight": foe.stance == "air",
        "dash": is_rushing,
        "armour": foe.armour and 0.5 + 0.5 * foe.armour / ONE,
    }


def _attack(world: World, foe: BossState, between: float) -> tuple[float, str]:
    if not foe.action:
        return 0.0, "attack"
    move = world.catalog.moves[foe.action.use.move]
    past = foe.action.frame + between - 1 - move.startup_frames
    t = 1 + past / max(1, move.startup_frames if past < 0 else move.recovery_frames)
    return min(max(0.0, t), 2.0), "cast" if move.id in CASTS else "attack"
