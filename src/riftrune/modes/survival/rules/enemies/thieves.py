"""An elite that steals: its run at a player, its flight, and what it pays when caught."""

from typing import Final

from riftrune.modes.survival.rules import levels, party, rewards
from riftrune.modes.survival.rules.enemies.director_state import (
    Elite,
    ThiefCaught,
    ThiefEscaped,
    ThiefStole,
)
from riftrune.modes.survival.rules.enemies.elite_definitions import Theft
from riftrune.modes.survival.rules.state import SurvivalState
from riftrune.sim import spatial
from riftrune.sim.geometry import BY_DEGREE, Vector, along, degrees, gap_between
from riftrune.sim.rows import FALLING, HELPLESS, ROOTED, Body
from riftrune.sim.units import FPS, TILE, scale
from riftrune.sim.world import World

GRAB_RANGE: Final = 2 * TILE
GRAB_FRAMES: Final = 4 * FPS  # after which it steals from where it stands
LEAD: Final = 8 * TILE  # at which it waits, so that it can always be caught
APPROACH_PACE: Final = 2
_TURNS: Final = 0, 40, -40, 80, -80, 120, -120


def steer(world: World, thief: Elite) -> None:
    """Takes the place of an elite's pursuit."""
    body, player = world.bodies.at[thief.body], _nearest(world, thief)
    if player is None or body.traits & (HELPLESS | ROOTED):
        return
    if not thief.fled_frames:
        body.step_x, body.step_y = APPROACH_PACE * body.step_x, APPROACH_PACE * body.step_y
        return
    other = world.bodies.at[player]
    away = degrees(body.x - other.x, body.y - other.y)
    ways = ((away + turn) % 360 for turn in _TURNS)
    thief.ai.heading = next((way for way in ways if _is_open(world, body, way)), away)
    body.face_x, body.face_y = BY_DEGREE[thief.ai.heading]
    speed = body.speed * (gap_between(body, other) < LEAD)
    body.step_x, body.step_y = scale(body.face_x, speed), scale(body.face_y, speed)


def settle(world: World, state: SurvivalState, thief: Elite, theft: Theft) -> bool:
    """Returns whether it has got away."""
    body, player = world.bodies.at[thief.body], _nearest(world, thief)
    subject = thief.ai.boss_id, tuple(thief.traits), thief.body, (body.x, body.y)
    if thief.fled_frames:
        thief.fled_frames += 1
    elif player is not None:
        is_near = gap_between(body, world.bodies.at[player]) < GRAB_RANGE
        if is_near or world.state.tick - body.born >= GRAB_FRAMES:
            thief.fled_frames, thief.stolen_xp, state.xp = 1, state.xp, 0
            world.emit(ThiefStole(*subject, player))
    if has_escaped := thief.fled_frames > theft.escape_frames and not body.traits & FALLING:
        world.emit(ThiefEscaped(*subject))
    return has_escaped


def pay(
    world: World, state: SurvivalState, thief: Elite, theft: Theft, at: Vector, player: int
) -> None:
    world.emit(ThiefCaught(thief.ai.boss_id, tuple(thief.traits), thief.body, at, player))
    levels.gain(world, state, thief.stolen_xp + theft.pays_levels * levels.cost_of(state.level))
    kinds = [pickup.id for pickup in world.catalog.pickups]
    for number, name in enumerate(theft.drops):
        spot = along(at, BY_DEGREE[360 * number // len(theft.drops)], TILE)
        spot = spot if spatial.is_walkable(world, *spot) else at
        rewards.leave_drop(world, kinds.index(name), spot)


def _nearest(world: World, thief: Elite) -> int | None:
    bodies = world.bodies.at
    players = party.standing(world)
    return min(players, key=lambda one: gap_between(bodies[one], bodies[thief.body]), default=None)


def _is_open(world: World, body: Body, way: int) -> bool:
    ahead = (along((body.x, body.y), BY_DEGREE[way], reach) for reach in (TILE, 2 * TILE))
    return all(spatial.is_walkable(world, *at) for at in ahead)
