"""Going over an edge: a fighter has a moment to get back, and then must wait for the next."""

from typing import Final

from riftrune.sim import events, spatial
from riftrune.sim.combat import health, stat_sources
from riftrune.sim.geometry import Shape, direction, distance_between
from riftrune.sim.kernels import ground
from riftrune.sim.kernels.bodies import FALL_FRAMES
from riftrune.sim.rows import ABYSS, ALIVE, FALLING, FLYING, NOBODY, OWN_TRAITS, STEADY, Body
from riftrune.sim.state import Fighter
from riftrune.sim.units import FPS, ONE, TILE, scale
from riftrune.sim.world import World

# Time to react, and to draw a spell with a charge.
EDGE_FRAMES: Final = 54
COOLDOWN_FRAMES: Final = 30 * FPS
# A dodge from over an edge covers this share of a dodge's way, so a far push takes a spell.
DODGE_SHARE: Final = ONE * 9 // 20
_SEARCH_RADIUS: Final = 6 * TILE


def lose_footing(world: World, index: int) -> None:
    """A body has moved over a drop. It falls, unless it is a fighter with a chance to get back."""
    body, fighter = world.bodies.at[index], world.fighter_of(index)
    is_abyss = spatial.flags_at(world, body.x, body.y) & ABYSS
    is_hopping = fighter and world.guards_edges and fighter.dodge_frames > 1
    # A boss strides over holes.
    is_aloft = body.traits & FLYING or body.airborne_until >= world.state.tick
    if is_hopping or (not fighter and (body.traits & STEADY or is_aloft)):
        _hold_up(body)
    elif not fighter:
        health.begin_fall(world, index, health.pusher_of(world, index))
    elif is_abyss or fighter.edge_cooldown or _falls_at_once(world, body):
        _fall(world, fighter, body)
    else:
        _hold_up(body)
        if not fighter.edge_frames:
            fighter.edge_frames, fighter.edge_pusher = EDGE_FRAMES, health.pusher_of(world, index)
            fighter.dodge_cooldown = 0
            world.emit(events.WentOverEdge(index, (body.x, body.y)))


def steer(world: World, fighter: Fighter, body: Body) -> None:
    """Takes the place of walking, over an edge and for the rest of the dodge from there."""
    fighter.is_dodging_back &= fighter.dodge_frames > 0
    speed = 0
    if fighter.dodge_frames:
        speed = stat_sources.sheet_of(world, fighter.index).value("dodge_speed")
        if fighter.is_dodging_back and not world.guards_edges:  # there, a hop undoes a hop
            speed = scale(speed, DODGE_SHARE)
    else:
        fighter.move_direction = 0, 0
    body.step_x, body.step_y = (scale(part, speed) for part in fighter.move_direction)


def advance(world: World, fighter: Fighter) -> None:
    """End the frame of a fighter who is over an edge."""
    body = world.bodies.at[fighter.index]
    if body.traits & OWN_TRAITS != ALIVE or not body.hp:
        fighter.edge_frames = 0
    elif ground.has_foothold(world.tiles.array, world.width, body.x, body.y):
        fighter.edge_frames, fighter.edge_cooldown = 0, COOLDOWN_FRAMES
        world.emit(events.Recovered(fighter.index, (body.x, body.y)))
    elif fighter.edge_frames > 1:
        fighter.edge_frames -= not body.pause_frames
        if not (fighter.action or fighter.dodge_frames):
            _face_ground(world, body)
    elif not fighter.dodge_frames:  # one that began in time is played out
        _fall(world, fighter, body)


def _falls_at_once(world: World, body: Body) -> bool:
    return any(status.falls_at_once for status in world.catalog.statuses_of(body))


def _hold_up(body: Body) -> None:
    """Take back the fall that moving the body has begun."""
    body.traits, body.fall_frames = body.traits & ~FALLING, 0


def _fall(world: World, fighter: Fighter, body: Body) -> None:
    pusher = health.pusher_of(world, fighter.index)
    if fighter.edge_frames and pusher in (NOBODY, fighter.index):
        pusher = fighter.edge_pusher
    fighter.edge_frames = 0
    body.traits, body.fall_frames = body.traits | FALLING, FALL_FRAMES
    health.begin_fall(world, fighter.index, pusher)


def _face_ground(world: World, body: Body) -> None:
    """So that a dodge without a direction, or a jump, leads back."""
    at = body.x, body.y
    near = spatial.tiles_in(world, Shape(*at, _SEARCH_RADIUS))
    centres = (spatial.centre_of(world, tile) for tile in near)
    if floor := [centre for centre in centres if spatial.is_walkable(world, *centre)]:
        nearest = min(distance_between(centre, at) for centre in floor)
        # The mean of those that are about as near, so that a straight edge is met head on.
        best = [centre for centre in floor if distance_between(centre, at) <= nearest + TILE // 4]
        x, y = (sum(parts) // len(best) for parts in zip(*best, strict=True))
        if not spatial.is_walkable(world, x, y):
            x, y = min(best, key=lambda centre: distance_between(centre, at))
        body.face_x, body.face_y = direction(x - body.x, y - body.y)
