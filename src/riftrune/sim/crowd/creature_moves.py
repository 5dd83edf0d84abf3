"""How an enemy, a boss or a summon aims and begins an attack."""

from riftrune.sim import events
from riftrune.sim.combat import health, targeting, zones
from riftrune.sim.crowd import hunting
from riftrune.sim.geometry import direction, length
from riftrune.sim.rows import NOBODY
from riftrune.sim.state import MoveInstance
from riftrune.sim.world import World


def target_of(world: World, index: int) -> int:
    """Whom a body goes for, on whichever side it is, or NOBODY."""
    if health.player_of(world, index) == NOBODY:
        return hunting.target_of(world, index)
    return targeting.target_of(world, index)


def aimed(world: World, index: int, move_id: str) -> MoveInstance:
    """A creature's use of a move, at its target."""
    body = world.bodies.at[index]
    way, distance = (body.face_x, body.face_y), 0
    if (target := target_of(world, index)) != NOBODY:
        x, y = world.bodies.at[target].x - body.x, world.bodies.at[target].y - body.y
        way, distance = direction(x, y, way), max(1, length(x, y))
    number = world.catalog.move_number[move_id]
    return MoveInstance(index, number, body.x, body.y, *way, body.level, distance)


def wind_up(world: World, index: int, move_id: str) -> MoveInstance:
    """Begin a creature's attack, and place its telegraphs."""
    use, body = aimed(world, index, move_id), world.bodies.at[index]
    move = world.catalog.moves[use.move]
    body.face_x, body.face_y = use.dx, use.dy
    world.emit(events.WoundUp(index, move_id, (body.x, body.y)))
    for effect in move.effects:
        if effect.telegraphed:
            zones.telegraph(world, effect, use, move.startup_frames + effect.delay_frames)
    return use
