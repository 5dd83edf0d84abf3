"""The burst: a shoulder and A break out of hitstun, for half of the magic pool."""

from typing import Final

from riftrune.sim import buttons, events
from riftrune.sim.combat import statuses, strings
from riftrune.sim.fighter import actions, magic
from riftrune.sim.rows import HELPLESS, Body
from riftrune.sim.state import FULL_MAGIC, Fighter, MoveInstance
from riftrune.sim.world import World

MOVE: Final = "burst_out"
COST: Final = FULL_MAGIC // 2
INVULNERABLE_FRAMES: Final = 16


def is_pressed(fighter: Fighter, bits: int) -> bool:
    """Whether these buttons complete the chord, in either order. Ask before they are read."""
    is_down = bits & buttons.A and bits & buttons.SHOULDERS
    return bool(is_down and bits & ~fighter.input_state.bits & (buttons.A | buttons.SHOULDERS))


def is_possible(fighter: Fighter, body: Body) -> bool:
    """A stun or a freeze counts as hitstun if it is part of a string."""
    is_held = body.hitstun_frames or (body.traits & HELPLESS and fighter.string_hits)
    return bool(is_held) and fighter.magic >= COST and not fighter.magic_locked


def release(world: World, fighter: Fighter, body: Body) -> MoveInstance:
    """Free the fighter, and return the move that throws their attackers off."""
    actions.interrupt(world, fighter)
    strings.end(world, fighter)
    magic.drain(world, fighter, COST)
    for status in world.catalog.statuses_of(body):
        if "helpless" in status.traits:
            statuses.cure(world, fighter.index, status.id)
    fighter.request, fighter.input_state.tap_spent = None, True
    body.hitstun_frames = body.pause_frames = body.push_x = body.push_y = 0
    last_safe_tick = world.state.tick + INVULNERABLE_FRAMES - 1
    body.invulnerable_until = max(body.invulnerable_until, last_safe_tick)
    world.emit(events.BurstOut(fighter.index, (body.x, body.y)))
    move = world.catalog.move_number[MOVE]
    return MoveInstance(fighter.index, move, body.x, body.y, body.face_x, body.face_y, body.level)
