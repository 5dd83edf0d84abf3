"""Where a boon's follow-up is used, and which way."""

from math import isqrt
from typing import Final

from msgspec.structs import replace

from riftrune.modes.survival.rules.builds.boon_definitions import FollowUp
from riftrune.modes.survival.rules.builds.boon_state import Pending
from riftrune.sim import spatial
from riftrune.sim.combat import reports, targeting
from riftrune.sim.geometry import BY_DEGREE, Shape, Vector, along, degrees, direction, length
from riftrune.sim.state import MoveInstance
from riftrune.sim.units import TILE
from riftrune.sim.world import World

SEEK_RANGE: Final = 10 * TILE


def use_of(
    world: World, player: int, follow_up: FollowUp, rank: int, pending: Pending
) -> MoveInstance | None:
    """None if it has nobody to aim at, or would lie outside the floor."""
    count, copy = follow_up.amount("count", rank), pending.copy
    at, way = _place(world, player, follow_up, pending.shape, copy, count)
    if not (aimed := _aim(world, player, follow_up, at, way)):
        return None
    way, distance = aimed
    turn = follow_up.turn_degrees + follow_up.spin_degrees * pending.used
    if follow_up.fan_degrees == 360:
        turn += 360 * copy // count
    else:
        turn += follow_up.fan_degrees * (2 * copy + 1 - count) // 2
    way = _turned(way, turn)
    x, y = along(at, way, follow_up.offset + follow_up.step * pending.used)
    if not spatial.floor_of(world, x, y).holds(x, y):
        return None
    number, level = world.catalog.move_number[pending.move], world.bodies.at[player].level
    return MoveInstance(
        player, number, x, y, *way, level, distance, pending.perfect, pending.charge
    )


def _turned(way: Vector, turn: int) -> Vector:
    return BY_DEGREE[(degrees(*way) + turn) % 360] if turn else way


def _place(
    world: World, player: int, follow_up: FollowUp, shape: Shape, copy: int, count: int
) -> tuple[Vector, Vector]:
    """The point, and what counts as ahead there."""
    way, rng = (shape.dx, shape.dy), world.state.rng
    match follow_up.at:
        case "place":
            return (shape.x, shape.y), way
        case "end":
            return shape.end, way
        case "along":
            return replace(shape, length=shape.length * (2 * copy + 1) // (2 * count)).end, way
        case "rim":
            cone = shape.cone_degrees
            way = _turned(way, cone * (2 * copy + 1) // (2 * count) - cone // 2)
            return along((shape.x, shape.y), way, shape.radius), way
        case "inside":
            centre = replace(shape, length=rng.between(0, shape.length)).end
            way = _turned(way, rng.between(0, shape.cone_degrees) - shape.cone_degrees // 2)
            return along(centre, way, isqrt(rng.between(0, shape.radius**2))), way
        case "user":
            body = world.bodies.at[player]
            return (body.x, body.y), way


def _aim(
    world: World, player: int, follow_up: FollowUp, at: Vector, way: Vector
) -> tuple[Vector, int] | None:
    """The direction, and the distance of the target or 0."""
    body, fighter = world.bodies.at[player], world.state.fighters[player]
    match follow_up.aim:
        case "ahead":
            return way, 0
        case "outward":
            return direction(at[0] - body.x, at[1] - body.y, way), 0
        case "user":
            return _toward(at, (body.x, body.y), way)
        case "aim":
            return targeting.aim(world, fighter, body, (body.face_x, body.face_y))
        case "walk":
            walk = fighter.input_state.walk_direction
            return walk if any(walk) else (body.face_x, body.face_y), 0
        case "random":
            return BY_DEGREE[world.state.rng.between(0, 359)], 0
        case "nearest":
            return _toward_nearest(world, body.team, at, way)


def _toward_nearest(world: World, team: int, at: Vector, way: Vector) -> tuple[Vector, int] | None:
    for reach in (2 * TILE, SEEK_RANGE // 2, SEEK_RANGE):  # a small search is quick in a crowd
        if len(rows := reports.living(world, spatial.rows_in(world, Shape(*at, reach), team))):
            enemy = world.bodies.at[int(rows[0])]
            return _toward(at, (enemy.x, enemy.y), way)
    return None


def _toward(start: Vector, goal: Vector, fallback: Vector) -> tuple[Vector, int]:
    x, y = goal[0] - start[0], goal[1] - start[1]
    return direction(x, y, fallback), max(1, min(length(x, y), targeting.LOCK_RANGE))
