"""How the orb of rift ball moves.

It is a body, so that it can be locked and struck like any foe. But it is never hurt, it floats over
holes and ledges, and it is moved here: it keeps its speed, and bounces.
"""

from typing import Final

from riftrune.modes.arena.rules.goals.definition import GoalDef
from riftrune.modes.arena.rules.goals.state import Orb, OrbAppeared, OrbStruck
from riftrune.sim import events, spatial, status_sets
from riftrune.sim.combat import health, stat_sources
from riftrune.sim.geometry import Vector, along, direction, dot, length
from riftrune.sim.kernels import routes
from riftrune.sim.rows import ALIVE, FOOTING, NOBODY, OWN_TRAITS, SLIPPERY, WALL, Body
from riftrune.sim.units import ONE, PX, scale
from riftrune.sim.world import World

TEAM: Final = 4  # no fighter's
RADIUS: Final = 16 * PX
# It loses one part in so many of its speed on each frame, and so rolls that many frames' way.
ROLL_FRAMES: Final = 36
GLIDE_FRAMES: Final = 120
TOP_SPEED: Final = 26 * PX

_HP: Final = 1_000_000 * ONE
_WEIGHTS: Final = ("light", "heavy", "spell")
_STRIDE: Final = 8 * PX
_SLOWEST: Final = PX // 6
_DRIFT_SPEED: Final = 5 * PX // 2
_WALL_BOUNCE: Final = ONE * 4 // 5
_BODY_BOUNCE: Final = ONE * 2 // 5
_DRIBBLE: Final = ONE * 5 // 4  # of the speed of one who walks into it
_AUDIBLE_SPEED: Final = 3 * PX
_TOUCH: Final = 2 * PX  # a fighter is jostled away, and so never quite overlaps it
_ON_A_TARGET: Final = (events.Hit, events.Hurt, events.StatusApplied)


def appear(world: World, orb: Orb) -> None:
    """Does nothing while all rows are taken."""
    orb.body = health.spawn_body(world, TEAM, NOBODY, orb.home, (ONE, 0), _HP)
    if orb.body != NOBODY:
        world.events.remove(events.Spawned(orb.body))
        world.emit(OrbAppeared(orb.home))
        orb.velocity, orb.strikers = (0, 0), ()
        _restore(world, orb.body)


def vanish(world: World, orb: Orb) -> None:
    if orb.body != NOBODY:
        health.remove(world, orb.body)
        orb.body, orb.velocity = NOBODY, (0, 0)


def advance(world: World, orb: Orb, definition: GoalDef) -> list[int]:
    """Returns the players who drove it on this frame."""
    body = world.bodies.at[orb.body]
    strikers = _take_hits(world, orb, body, definition) or _meet_fighters(world, orb, body)
    _restore(world, orb.body)
    _roll(world, orb, body)
    return strikers


def _restore(world: World, index: int) -> None:
    body = world.bodies.at[index]
    if status_sets.bits_of(body):
        status_sets.store(body, 0)
        stat_sources.refresh(world, index)
    body.hp, body.radius, body.push_x, body.push_y = body.max_hp, RADIUS, 0, 0
    body.pause_frames, body.hitstun_frames = 2, 0  # the kernel does not move a paused body


def _take_hits(world: World, orb: Orb, body: Body, definition: GoalDef) -> list[int]:
    """Hits on one frame add up, so that no seat has the last word."""
    push, x, y, strikers = (body.push_x, body.push_y), 0, 0, []
    taken = [e for e in world.events if isinstance(e, _ON_A_TARGET) and e.target == orb.body]
    hits = [event for event in taken if isinstance(event, events.Hit)]
    for event in taken:  # nobody was hurt
        world.events.remove(event)
    if not hits:  # but a gust or a device may have pushed it
        orb.velocity = along(orb.velocity, direction(*push), length(*push) // ROLL_FRAMES)
        return []
    for hit in hits:
        speed = definition.orb_speeds[_WEIGHTS.index(hit.weight)]
        is_pull = len(hits) == 1 and dot(push, hit.direction) < 0
        x, y = along((x, y), hit.direction, -speed // 2 if is_pull else speed)
        world.emit(OrbStruck(hit.player, hit.at, speed))
        strikers += [hit.player] * (hit.player != NOBODY)
    orb.velocity = along((0, 0), direction(x, y), min(length(x, y), TOP_SPEED))
    return strikers


def _meet_fighters(world: World, orb: Orb, body: Body) -> list[int]:
    """It bounces off a fighter, and rolls ahead of one who walks into it."""
    strikers, change = [], (0, 0)
    for fighter in world.state.fighters:
        other = world.bodies.at[fighter.index]
        x, y = body.x - other.x, body.y - other.y
        if other.traits & OWN_TRAITS != ALIVE or length(x, y) > RADIUS + other.radius + _TOUCH:
            continue
        away = direction(x, y)
        own, walk = dot(orb.velocity, away), max(0, dot((other.step_x, other.step_y), away))
        wanted = max(scale(-own, _BODY_BOUNCE), scale(walk, _DRIBBLE))
        if wanted > own:
            change = along(change, away, wanted - own)
            strikers += [fighter.index] * (walk > max(0, -own))  # a block is no shot
            if wanted - own > _AUDIBLE_SPEED:
                world.emit(OrbStruck(NOBODY, (body.x, body.y), wanted))
    orb.velocity = orb.velocity[0] + change[0], orb.velocity[1] + change[1]
    return strikers


def _roll(world: World, orb: Orb, body: Body) -> None:
    way, speed = direction(*orb.velocity), min(length(*orb.velocity), TOP_SPEED)
    at = body.x, body.y
    flags = spatial.flags_at(world, *at)
    is_gliding = flags & (SLIPPERY | FOOTING) != FOOTING  # on ice, or over a hole
    speed -= -(-speed // (GLIDE_FRAMES if is_gliding else ROLL_FRAMES))
    if speed <= _DRIFT_SPEED and not spatial.is_walkable(world, *at):
        way, speed = _way_to_floor(world, at), _DRIFT_SPEED
    left = speed = speed if speed >= _SLOWEST else 0
    while left > 0:
        bounced = way if flags & WALL else _bounced(world, at, way)
        if bounced != way:
            way, speed = bounced, scale(speed, _WALL_BOUNCE)
            if speed > _AUDIBLE_SPEED:
                world.emit(OrbStruck(NOBODY, at, speed))
        else:
            at = along(at, way, min(left, _STRIDE))
        left -= _STRIDE
    orb.velocity = along((0, 0), way, speed)
    health.place(world, body, world.state.floors[0].clamp(at, RADIUS))


def _bounced(world: World, at: Vector, way: Vector) -> Vector:
    (x, y), (dx, dy) = at, way
    ahead_x, ahead_y = x + _signed(RADIUS + PX, dx), y + _signed(RADIUS + PX, dy)
    flips_x, flips_y = dx and _is_wall(world, ahead_x, y), dy and _is_wall(world, x, ahead_y)
    if not (flips_x or flips_y) and _is_wall(world, *along(at, way, RADIUS)):  # a corner
        flips_x = flips_y = True
    return -dx if flips_x else dx, -dy if flips_y else dy


def _signed(size: int, like: int) -> int:
    return size if like > 0 else -size


def _is_wall(world: World, x: int, y: int) -> bool:
    return not world.state.floors[0].holds(x, y) or bool(spatial.flags_at(world, x, y) & WALL)


def _way_to_floor(world: World, at: Vector) -> Vector:
    tiles, tick = world.tiles.array, world.state.tick
    nearest = routes.nearest_safe(tiles, world.width, *at, spatial.ABOVE_ALL, tick)
    x, y = spatial.centre_of(world, nearest) if nearest >= 0 else at
    return direction(x - at[0], y - at[1], (0, 0))
