"""Blows and statuses on the crowd: what `blows` and `statuses` do to one, done to many.

The `ledger` has two entries for each account, which is a player's move or status: the hits and
the health that they took.
"""

from typing import Final

from riftrune.sim.kernels.arithmetic import hypot, muldiv
from riftrune.sim.kernels.bodies import PULSE_FRAMES
from riftrune.sim.kernels.crowd.rows import EnemyDef, StatusDef, Strike
from riftrune.sim.kernels.jit import kernel
from riftrune.sim.rows import (
    FIRST_OF_CROWD,
    GUARDED,
    NOBODY,
    UNSETTLED,
    Body,
    Ints,
    Rows,
    StatusInstance,
)
from riftrune.sim.units import ONE

FRONT: Final = -ONE // 2  # within 60 degrees of straight ahead


@kernel
def share_of(amount: int, share: int) -> int:
    """Split, so that no amount of health overflows on the way."""
    return amount // ONE * share + amount % ONE * share // ONE


@kernel
def wound(body: Body, damage: int, attacker: int, tick: int, ledger: Ints, account: int) -> None:
    damage = share_of(damage, body.damage_taken)
    absorbed = min(damage, body.shield)
    lost = min(damage - absorbed, body.hp)
    body.shield -= absorbed
    body.hp -= lost
    body.attacker, body.hurt_tick, body.last_damage = attacker, tick, damage
    if account != NOBODY:
        ledger[2 * account] += 1
        ledger[2 * account + 1] += lost


@kernel
def afflict(
    body: Body,
    afflictions: Rows[StatusInstance],
    first_row: int,
    rules: Rows[StatusDef],
    kind: int,
    cause: tuple[int, int, int],
) -> None:
    """Give a status, and the one that it stacks into. `cause` is (source, potency, tick)."""
    source, potency, tick = cause
    while kind != NOBODY and not body.statuses & rules[kind].blocked_by:
        rule, row = rules[kind], afflictions[first_row + kind]
        row.frames_left, row.source, row.potency = max(1, rule.frames), source, potency
        if not body.statuses >> kind & 1:
            body.traits |= UNSETTLED
        body.statuses |= 1 << kind
        body.marks |= 1 << kind
        if rule.stacks_into == NOBODY:
            return
        if tick - row.first_stack_tick > rule.stack_frames:
            still_counts = row.stacks > 0 and tick - row.last_stack_tick <= rule.stack_frames
            row.stacks, row.first_stack_tick = 1 if still_counts else 0, row.last_stack_tick
        if row.stacks == 0:
            row.first_stack_tick = tick
        row.last_stack_tick, row.stacks = tick, (row.stacks + 1) % rule.stacks_needed
        kind = NOBODY if row.stacks else rule.stacks_into


@kernel
def land(
    strike: Strike,
    bodies: Rows[Body],
    index: int,
    breeds: Rows[EnemyDef],
    afflictions: Rows[StatusInstance],
    rules: Rows[StatusDef],
    tick: int,
    ledger: Ints,
) -> bool:
    """Returns False if the body's guard stopped the blow."""
    body = bodies[index]
    if body.hp == 0 or body.invulnerable_until >= tick:
        return True
    if body.traits & GUARDED:  # what a status's guard does besides is left to `blows`
        return False
    breed, gap = breeds[body.kind], hypot(body.x - strike.x, body.y - strike.y)
    away_x, away_y = strike.dx, strike.dy
    if gap:
        away_x, away_y = muldiv(body.x - strike.x, ONE, gap), muldiv(body.y - strike.y, ONE, gap)
    facing = (away_x * body.face_x + away_y * body.face_y) // ONE
    if breed.front_guard > strike.passes_guards and facing < FRONT:
        body.hurt_tick, body.last_damage = tick, 0
        return False
    if strike.damage:
        wound(body, strike.damage, strike.attacker, tick, ledger, strike.account)
    body.hitstun_frames = max(body.hitstun_frames, strike.hitstun_frames)
    if strike.push or strike.pull:
        shove = strike.push - min(strike.pull, max(0, gap - 2 * body.radius))
        shove = muldiv(shove, breed.push_taken, ONE)
        body.push_x, body.push_y = muldiv(away_x, shove, ONE), muldiv(away_y, shove, ONE)
    if strike.statuses:
        cause = strike.attacker, strike.potency, tick
        for kind in range(len(rules)):
            if strike.statuses >> kind & 1:
                afflict(body, afflictions, index * len(rules), rules, kind, cause)
    return True


@kernel
def list_singles(bodies: Rows[Body], victims: Ints, found: Ints) -> int:
    """List those that `land_all` cannot strike: the guarded, and all before the crowd."""
    count = 0
    for entry in range(len(victims)):
        index = victims[entry]
        if index < FIRST_OF_CROWD or bodies[index].traits & GUARDED:
            found[count] = index
            count += 1
    return count


@kernel
def land_all(
    strikes: Rows[Strike],
    bodies: Rows[Body],
    victims: Ints,
    breeds: Rows[EnemyDef],
    afflictions: Rows[StatusInstance],
    rules: Rows[StatusDef],
    tick: int,
    ledger: Ints,
) -> int:
    """Land the first of `strikes` on the victims, and count those who did not block it."""
    landed = 0
    for entry in range(len(victims)):
        landed += land(strikes[0], bodies, victims[entry], breeds, afflictions, rules, tick, ledger)
    return landed


@kernel
def fester(
    bodies: Rows[Body],
    count: int,
    afflictions: Rows[StatusInstance],
    rules: Rows[StatusDef],
    tick: int,
    ledger: Ints,
    accounts: int,
) -> None:
    """Count statuses down, and let them hurt and end. A player's first accounts are statuses."""
    kinds = len(rules)
    for index in range(FIRST_OF_CROWD, count):
        body = bodies[index]
        statuses = body.statuses
        if statuses == 0:
            continue
        for kind in range(kinds):
            if not statuses >> kind & 1:
                continue
            rule, row = rules[kind], afflictions[index * kinds + kind]
            row.frames_left -= 1
            pulses = rule.pulse_damage > 0 and row.frames_left % PULSE_FRAMES == 0
            if pulses and body.hp > 0 and body.invulnerable_until < tick:
                player = NOBODY if row.source == NOBODY else bodies[row.source].owner
                account = NOBODY if player == NOBODY else player * accounts + kind
                damage = share_of(rule.pulse_damage, row.potency)
                wound(body, damage, row.source, tick, ledger, account)
            if row.frames_left <= 0:
                body.statuses &= ~(1 << kind)
                body.traits = body.traits & ~rule.guard_trait | UNSETTLED
                afflict(body, afflictions, index * kinds, rules, rule.leaves, (NOBODY, ONE, tick))
