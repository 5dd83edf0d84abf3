"""Where a fighter steps on a frame, and which way it faces."""

from functools import lru_cache

from riftrune.sim import buttons, spatial
from riftrune.sim.combat import stat_sources
from riftrune.sim.fighter import magic
from riftrune.sim.geometry import BY_BUTTONS, Vector
from riftrune.sim.kernels import ground
from riftrune.sim.rows import FOOTING, Body
from riftrune.sim.state import Fighter
from riftrune.sim.units import ONE, scale
from riftrune.sim.world import World


def walk(world: World, fighter: Fighter, body: Body) -> None:
    input_state, speed = fighter.input_state, body.speed
    if fighter.dodge_frames:
        speed = stat_sources.sheet_of(world, fighter.index).value("dodge_speed")
    elif magic.active_mode(fighter) == "B":
        blocked = not (body.moved_x or body.moved_y)
        if blocked or not input_state.bits & buttons.MOMENTUM:
            fighter.move_direction = 0, 0
    else:
        fighter.move_direction = BY_BUTTONS.get(input_state.direction, (0, 0))
        if input_state.direction and not fighter.action:
            body.face_x, body.face_y = fighter.move_direction
        if input_state.bits & buttons.SHOULDERS and _is_stranded(world, body):
            fighter.move_direction = 0, 0
    if fighter.action:
        mobility = world.catalog.moves[fighter.action.instance.move].mobility
        mobility = stat_sources.sheet_of(world, fighter.index).value("mobility", mobility)
        speed = scale(speed, min(ONE, mobility))
    body.step_x, body.step_y = _step_along(fighter.move_direction, speed)


def _is_stranded(world: World, body: Body) -> bool:
    """Whether a body stands over a hole. There, a spell's motion must not make it walk."""
    if spatial.flags_at(world, body.x, body.y) & FOOTING:
        return False
    return not ground.has_foothold(world.tiles.array, world.width, body.x, body.y)


@lru_cache(maxsize=1024)
def _step_along(way: Vector, speed: int) -> Vector:
    return scale(way[0], speed), scale(way[1], speed)
