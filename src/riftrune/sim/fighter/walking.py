"""Where a fighter steps on a frame, and which way it faces."""

from functools import lru_cache
from typing import Final

from riftrune.sim import buttons, spatial
from riftrune.sim.combat import stat_sources
from riftrune.sim.fighter import magic
from riftrune.sim.geometry import BY_BUTTONS, Vector, length
from riftrune.sim.kernels import ground
from riftrune.sim.rows import ABYSS, FOOTING, Body
from riftrune.sim.state import Fighter, InputState
from riftrune.sim.units import ONE, PX, TILE, scale
from riftrune.sim.world import World

EDGE_MARGIN: Final = 6 * PX
LONGEST_LAG: Final = 3 * TILE
_STILL: Final = 0, 0


def walk(world: World, fighter: Fighter, body: Body) -> None:
    input_state, speed, action = fighter.input_state, body.speed, fighter.action
    steering = input_state.steering
    if fighter.dodge_frames:
        speed = stat_sources.sheet_of(world, fighter.index).value("dodge_speed")
        way, stops_at_edges, steering.lag = fighter.move_direction, False, _STILL
    elif input_state.mode == "B" and magic.active_mode(fighter):
        blocked = not (body.moved_x or body.moved_y)
        if blocked or not input_state.bits & buttons.MOMENTUM:
            fighter.move_direction, steering.walk = _STILL, 0
        way, stops_at_edges = fighter.move_direction, True
    elif not steering.direction:
        way = fighter.move_direction = _STILL
        stops_at_edges = False
    else:
        way = BY_BUTTONS.get(steering.direction, _STILL)
        if not action:
            body.face_x, body.face_y = way
        if input_state.bits & buttons.SHOULDERS and _is_stranded(world, body):
            way = _STILL
        fighter.move_direction = way
        stops_at_edges = steering.stops_at_edges or (
            world.guards_edges and not _is_stranded(world, body)
        )
    if action and (steering.is_stroke or way != _STILL):
        mobility = world.catalog.moves[action.instance.move].mobility
        mobility = stat_sources.sheet_of(world, fighter.index).value("mobility", mobility)
        speed = scale(speed, mobility) if mobility < ONE else speed
    step = _STILL if way is _STILL else _step_along(way, speed)
    if stops_at_edges and step != _STILL:
        step = _short_of_edges(world, body, step)
    if steering.is_stroke:
        _count_lag(input_state, step, speed)
    elif steering.lag != _STILL:
        step = _catch_up(world, input_state, body, step, speed)
    body.step_x, body.step_y = step


def _count_lag(input_state: InputState, step: Vector, speed: int) -> None:
    """While a shoulder may still prove a tap, add up the steering that has been held back."""
    steering = input_state.steering
    if input_state.mode or input_state.tap_spent or not input_state.bits & buttons.SHOULDERS:
        steering.lag = _STILL
        return
    x, y = _step_along(BY_BUTTONS.get(input_state.direction, _STILL), speed)
    lag = steering.lag[0] + x - step[0], steering.lag[1] + y - step[1]
    if length(*lag) <= LONGEST_LAG:
        steering.lag = lag


def _catch_up(
    world: World, input_state: InputState, body: Body, step: Vector, speed: int
) -> Vector:
    """After a tap, make up for the lag by up to half a step a frame, until the player lets go."""
    steering = input_state.steering
    (x, y), whole = steering.lag, length(*steering.lag)
    part = min(whole, speed // 2)
    extra = scale(x, part, whole), scale(y, part, whole)
    longer = step[0] + extra[0], step[1] + extra[1]
    if step == _STILL or (longer != _STILL and not _is_safe(world, body, longer)):
        steering.lag = _STILL
        return step
    steering.lag = x - extra[0], y - extra[1]
    return longer


def _short_of_edges(world: World, body: Body, step: Vector) -> Vector:
    """The step, or the part of it that runs along an edge, or none."""
    for part in (step, (step[0], 0), (0, step[1])):
        if part != _STILL and _is_safe(world, body, part):
            return part
    return _STILL


def _is_safe(world: World, body: Body, step: Vector) -> bool:
    """Whether a step keeps a body on the floor, or, if it is over a hole already, from falling."""
    x, y = body.x + step[0], body.y + step[1]
    there = spatial.flags_at(world, x, y)
    if spatial.flags_at(world, body.x, body.y) & FOOTING:
        margin_x, margin_y = _margin_beyond(step)
        return bool(there & spatial.flags_at(world, x + margin_x, y + margin_y) & FOOTING)
    return not there & ABYSS and ground.has_foothold(world.tiles.array, world.width, x, y)


def _is_stranded(world: World, body: Body) -> bool:
    """Whether a body stands over a hole. There, a spell's motion must not make it walk."""
    if spatial.flags_at(world, body.x, body.y) & FOOTING:
        return False
    return not ground.has_foothold(world.tiles.array, world.width, body.x, body.y)


@lru_cache(maxsize=1024)
def _margin_beyond(step: Vector) -> Vector:
    size = length(*step)
    return scale(step[0], EDGE_MARGIN, size), scale(step[1], EDGE_MARGIN, size)


@lru_cache(maxsize=1024)
def _step_along(way: Vector, speed: int) -> Vector:
    return scale(way[0], speed), scale(way[1], speed)
