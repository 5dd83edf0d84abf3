"""The damage rule and the stacking rule, for fighters, bosses and the crowd alike."""

from typing import Final

from riftrune.sim.kernels.jit import kernel
from riftrune.sim.rows import FIRST_OF_CROWD, NOBODY, Body, Rows, StatusInstance
from riftrune.sim.units import FPS, ONE

KILL_CREDIT_FRAMES: Final = 3 * FPS
MOST_DAMAGE: Final = 1 << 61

# Kinds of damage
DIRECT: Final = 0
LINGERING: Final = 1  # of a status or a floor trap


@kernel
def share_of(amount: int, share: int) -> int:
    """`amount * share / ONE`, split and capped so that it cannot overflow."""
    if share and amount // ONE > MOST_DAMAGE // share:
        return MOST_DAMAGE
    return amount // ONE * share + amount % ONE * share // ONE


@kernel
def recent_attacker(bodies: Rows[Body], index: int, tick: int) -> int:
    """The player who gets the kill if this body dies now, or NOBODY."""
    body = bodies[index]
    if tick - body.hurt_tick <= KILL_CREDIT_FRAMES and 0 <= body.attacker < FIRST_OF_CROWD:
        return bodies[body.attacker].owner
    return NOBODY


@kernel
def apply_damage(
    bodies: Rows[Body], index: int, damage: int, kind: int, attacker: int, tick: int
) -> int:
    """Apply `damage_taken`, then take from the shield, then from health. Returns the health lost.

    Unless it kills, LINGERING damage leaves the credit for a fall with the player who pushed.
    """
    body = bodies[index]
    damage = max(0, share_of(max(0, damage), body.damage_taken) + body.damage_added)
    absorbed = min(damage, body.shield)
    lost = min(damage - absorbed, body.hp)
    body.shield -= absorbed
    body.hp -= lost
    if kind == DIRECT or body.hp == 0 or recent_attacker(bodies, index, tick) == NOBODY:
        body.attacker = attacker
    body.hurt_tick, body.last_damage = tick, damage
    return lost


@kernel
def add_stack(row: StatusInstance, window_frames: int, needed: int, tick: int) -> bool:
    """Count one application of a status. True if that makes `needed` within the window."""
    if tick - row.first_stack_tick > window_frames:
        # The oldest has run out, but the newest may still begin a new count.
        still_counts = row.stacks > 0 and tick - row.last_stack_tick <= window_frames
        row.stacks, row.first_stack_tick = 1 if still_counts else 0, row.last_stack_tick
    if row.stacks == 0:
        row.first_stack_tick = tick
    row.last_stack_tick, row.stacks = tick, (row.stacks + 1) % needed
    return row.stacks == 0
