"""Boss movement: walking, circling in the air, and the moves that leap, dive or teleport."""

from collections.abc import Callable
from typing import Final

from riftrune.modes.coop.rules.bosses.definitions import Boss, BossMove, Travel
from riftrune.modes.coop.rules.bosses.state import (
    BossLanded,
    BossState,
    BossTeleported,
    BossTookOff,
)
from riftrune.sim import spatial
from riftrune.sim.combat import health
from riftrune.sim.crowd import aggro, spawns
from riftrune.sim.geometry import BY_DEGREE, Vector, degrees, direction, length
from riftrune.sim.kernels.crowd import flow
from riftrune.sim.rows import FLYING, Body
from riftrune.sim.state import Action, MoveInstance
from riftrune.sim.units import FPS, ONE, TILE, scale
from riftrune.sim.world import World

AIR_PACE: Final = 3  # times its speed on the ground
CLIMB_FRAMES: Final = 30
TELEPORT_RANGE: Final = 6 * TILE, 9 * TILE  # from its target
_VEER_DEGREES: Final = 20  # off its circle, for each tile that it is too near or too far


def turn_between(start: int, end: int) -> int:
    """The shortest turn from one angle to another, from -180 to 179 degrees."""
    return (end - start + 180) % 360 - 180


def pursue(world: World, boss: BossState, boss_def: Boss, target: Body) -> None:
    body = world.bodies.at[boss.body]
    x, y = target.x - body.x, target.y - body.y
    if boss.stance == "air" or body.traits & FLYING:
        veer = min(max((length(x, y) - boss_def.distance) * _VEER_DEGREES // TILE, -70), 70)
        course = (degrees(x, y) - 90 + veer) % 360
        _turn(boss, boss_def, body, course if boss.stance == "air" else degrees(x, y))
        _step(body, course, body.speed * (AIR_PACE if boss.stance == "air" else 1))
    elif body.speed:
        steps = aggro.steps_for(world, boss.body)
        way = flow.way_to(steps, world.width, body.x, body.y, target.x, target.y)
        _turn(boss, boss_def, body, degrees(*way))
        is_facing = abs(turn_between(boss.heading, degrees(*way))) < 90
        has_room = length(x, y) > body.radius + target.radius
        _step(body, boss.heading, body.speed * (is_facing and has_room))
    else:
        _turn(boss, boss_def, body, degrees(x, y))


def flee(world: World, boss: BossState, boss_def: Boss, target: Body) -> None:
    body = world.bodies.at[boss.body]
    course = degrees(body.x - target.x, body.y - target.y)
    _turn(boss, boss_def, body, course)
    _step(body, course, body.speed)


def keep_height(world: World, boss: BossState) -> None:
    """Keep a flying boss out of reach, and any other on the ground."""
    if boss.stance == "air":
        body = world.bodies.at[boss.body]
        body.invulnerable_until = body.airborne_until = world.state.tick
    else:
        boss.altitude = 0


def aimed(world: World, boss: BossState, move: BossMove) -> MoveInstance:
    """A use of a move at the target. One that carries the boss aims at its landing place."""
    use = aggro.aim_attack(world, boss.body, move.attack)
    if move.travel in ("none", "take_off"):
        return use
    at = _goal(use)
    if move.travel == "teleport":
        at = spawns.free_place(world, at, *TELEPORT_RANGE) or (use.x, use.y)
    return aimed_at(world, boss, move.attack, _inside(world, boss, at))


def aimed_at(world: World, boss: BossState, attack: str, at: Vector) -> MoveInstance:
    body = world.bodies.at[boss.body]
    x, y = at[0] - body.x, at[1] - body.y
    way, number = direction(x, y, (body.face_x, body.face_y)), world.catalog.move_number[attack]
    return MoveInstance(boss.body, number, body.x, body.y, *way, body.level, max(1, length(x, y)))


def advance(world: World, boss: BossState, move: BossMove, action: Action) -> int:
    """Carry it one frame further. Returns the frame of the action on which it arrives."""
    attack = world.catalog.moves[action.instance.move]
    if move.travel == "none":
        return attack.startup_frames
    frames = max([1, *(effect.delay_frames for effect in attack.effects[:1])])
    if (flown := action.frame - attack.startup_frames) <= frames:
        _TRAVELS[move.travel](world, boss, action.instance, flown, frames)
    return attack.startup_frames + frames


def _leap(world: World, boss: BossState, use: MoveInstance, flown: int, frames: int) -> None:
    if flown > 0:
        _glide(world, boss, use, flown, frames)
        boss.altitude = 4 * ONE * flown * (frames - flown) // frames**2


def _take_off(world: World, boss: BossState, use: MoveInstance, flown: int, frames: int) -> None:
    if flown > 0:
        _rise(world, boss)
        boss.altitude = ONE * flown // frames


def _dive(world: World, boss: BossState, use: MoveInstance, flown: int, frames: int) -> None:
    if flown > 0:
        _glide(world, boss, use, flown, frames)
        boss.altitude = ONE - ONE * flown**3 // frames**3
    else:
        _rise(world, boss)
        boss.altitude = min(ONE, boss.altitude + ONE // CLIMB_FRAMES + 1)


def _teleport(world: World, boss: BossState, use: MoveInstance, flown: int, frames: int) -> None:
    if flown == frames:
        health.place(world, world.bodies.at[boss.body], _inside(world, boss, _goal(use)))
        world.emit(BossTeleported(boss.boss_id, boss.body, (use.x, use.y)))


_TRAVELS: Final[dict[Travel, Callable[[World, BossState, MoveInstance, int, int], None]]] = {
    "leap": _leap,
    "take_off": _take_off,
    "dive": _dive,
    "teleport": _teleport,
}


def _rise(world: World, boss: BossState) -> None:
    if boss.stance != "air":
        boss.take_stance("air")
        world.emit(BossTookOff(boss.boss_id, boss.body))


def _glide(world: World, boss: BossState, use: MoveInstance, flown: int, frames: int) -> None:
    _rise(world, boss)
    at = _inside(world, boss, _goal(use, flown, frames))
    health.place(world, world.bodies.at[boss.body], at)
    if flown == frames:
        boss.take_stance("ground")
        world.emit(BossLanded(boss.boss_id, boss.body))


def _goal(use: MoveInstance, part: int = 1, whole: int = 1) -> Vector:
    distance = use.distance * part // whole
    return use.x + scale(use.dx, distance), use.y + scale(use.dy, distance)


def _inside(world: World, boss: BossState, at: Vector) -> Vector:
    body = world.bodies.at[boss.body]
    return spatial.room_of(world, body.x, body.y).clamp(at, body.radius)


def _turn(boss: BossState, boss_def: Boss, body: Body, wanted: int) -> None:
    frame, rate = boss.stance_frames, boss_def.turn_degrees
    most = rate * (frame + 1) // FPS - rate * frame // FPS
    boss.heading = (boss.heading + min(max(turn_between(boss.heading, wanted), -most), most)) % 360
    body.face_x, body.face_y = BY_DEGREE[boss.heading]


def _step(body: Body, course: int, speed: int) -> None:
    x, y = BY_DEGREE[course]
    body.step_x, body.step_y = scale(x, speed), scale(y, speed)
