"""Hits, piercing shots and statuses on the crowd. `sim/combat/` does the same for one body.

An account is one player's move or status. `tallies` has two entries for each: the number of hits,
and the health that they took.
"""

from typing import Final

from riftrune.sim import rows
from riftrune.sim.kernels.areas import INDEX_SPAN, cell_span
from riftrune.sim.kernels.arithmetic import hypot, muldiv, times
from riftrune.sim.kernels.bodies import PULSE_FRAMES, PUSH_SHARE
from riftrune.sim.kernels.crowd.tables import (
    LARGEST_OF_CROWD,
    EnemyDef,
    ReactionDef,
    Spot,
    StatusDef,
    Strike,
)
from riftrune.sim.kernels.damage import DIRECT, LINGERING, add_stack, apply_damage, share_of
from riftrune.sim.kernels.jit import inlined, kernel
from riftrune.sim.kernels.status_bits import contains, is_empty, next_in, toggle, words_of
from riftrune.sim.kernels.surfaces import SLIDE_FACTOR
from riftrune.sim.rows import FIRST_OF_CROWD, NOBODY, Body, Ints, Rows, Shot, StatusInstance, Tile
from riftrune.sim.units import ONE, TILE

FRONT: Final = -ONE // 2  # within 60 degrees of straight ahead


@kernel
def tally(tallies: Ints, account: int, lost: int) -> None:
    if account != NOBODY:
        tallies[2 * account] += 1
        tallies[2 * account + 1] += lost


@kernel
def is_blocked(body: Body, status_def: StatusDef) -> bool:
    blockers = body.statuses & status_def.statuses | body.statuses_2 & status_def.statuses_2
    return blockers | body.statuses_3 & status_def.statuses_3 != 0


@kernel
def apply_status(
    body: Body,
    status_rows: Rows[StatusInstance],
    first_row: int,
    status_defs: Rows[StatusDef],
    kind: int,
    cause: tuple[int, int, int],
) -> None:
    """Give a status, and the one that it stacks into. `cause` is (source, potency, tick)."""
    source, potency, tick = cause
    while kind != NOBODY:
        status_def, row = status_defs[kind], status_rows[first_row + kind]
        if is_blocked(body, status_def):
            return
        row.frames_left, row.source, row.potency = max(1, status_def.frames), source, potency
        if not contains(words_of(body), kind):
            body.traits |= rows.UNSETTLED
            toggle(body, kind)
        body.marks |= 1 << kind % rows.STATUS_WORD_BITS
        stacks = status_def.stacks_into != NOBODY
        is_full = stacks and add_stack(row, status_def.stack_frames, status_def.stacks_needed, tick)
        kind = status_def.stacks_into if is_full else NOBODY


@kernel
def cure_status(
    body: Body,
    status_rows: Rows[StatusInstance],
    first_row: int,
    status_defs: Rows[StatusDef],
    kind: int,
    tick: int,
) -> None:
    """End a status that the body has, and give the one that it leaves."""
    toggle(body, kind)
    body.traits = body.traits & ~status_defs[kind].guard_trait | rows.UNSETTLED
    leaves = status_defs[kind].leaves
    apply_status(body, status_rows, first_row, status_defs, leaves, (NOBODY, ONE, tick))


@kernel
def react(
    strike: Strike,
    body: Body,
    index: int,
    reaction_defs: Rows[ReactionDef],
    status_rows: Rows[StatusInstance],
    status_defs: Rows[StatusDef],
    tick: int,
) -> tuple[int, int]:
    """Set off the first reaction that fits. Returns its factor on the damage, and its push."""
    kinds = len(status_defs)
    for number in range(len(reaction_defs)):
        reaction = reaction_defs[number]
        held = (
            body.statuses & reaction.statuses,
            body.statuses_2 & reaction.statuses_2,
            body.statuses_3 & reaction.statuses_3,
        )
        if not reaction.triggers >> strike.trigger & 1 or is_empty(held):
            continue
        if reaction.gives != NOBODY and is_blocked(body, status_defs[reaction.gives]):
            continue
        for kind in range(kinds if reaction.cures else 0):
            if contains(held, kind):
                cure_status(body, status_rows, index * kinds, status_defs, kind, tick)
        cause = strike.attacker, strike.potency, tick
        apply_status(body, status_rows, index * kinds, status_defs, reaction.gives, cause)
        if not strike.reacted >> reaction.number & 1:
            strike.reacted |= 1 << reaction.number
            reaction.victim, reaction.attacker, reaction.move = index, strike.attacker, strike.move
        return reaction.damage_factor, reaction.push
    return ONE, 0


@inlined
@kernel
def land(
    strike: Strike,
    bodies: Rows[Body],
    index: int,
    enemy_defs: Rows[EnemyDef],
    status_rows: Rows[StatusInstance],
    status_defs: Rows[StatusDef],
    reaction_defs: Rows[ReactionDef],
    tiles: Rows[Tile],
    numbers: tuple[int, int],
    tallies: Ints,
) -> bool:
    """Apply a hit to one enemy. Returns False if it was blocked."""
    body, (width, tick) = bodies[index], numbers
    if body.hp == 0 or body.invulnerable_until >= tick:
        return True
    if body.traits & rows.GUARDED:  # `combat/hits.py` handles a guard's other effects
        return False
    enemy_def, gap = enemy_defs[body.kind], hypot(body.x - strike.x, body.y - strike.y)
    away_x, away_y = strike.dx, strike.dy
    if gap:
        away_x, away_y = muldiv(body.x - strike.x, ONE, gap), muldiv(body.y - strike.y, ONE, gap)
    facing = (away_x * body.face_x + away_y * body.face_y) // ONE
    if enemy_def.front_guard > strike.passes_guards and facing < FRONT:
        body.hurt_tick, body.last_damage = tick, 0
        return False
    damage, push = strike.damage, strike.push
    if strike.trigger and not is_empty(words_of(body)):
        factor, more = react(strike, body, index, reaction_defs, status_rows, status_defs, tick)
        damage, push = share_of(damage, factor), push + more
    if damage:
        lost = apply_damage(bodies, index, damage, DIRECT, strike.attacker, tick)
        tally(tallies, strike.account, lost)
    body.hitstun_frames = max(body.hitstun_frames, strike.hitstun_frames)
    if strike.hitstun_frames and body.traits & rows.CALM:
        body.step_x = body.step_y = 0
    if enemy_def.shell_frames:  # it withdraws on the next frame
        body.traits &= ~rows.CALM
    if push or strike.pull:
        shove = push - min(strike.pull, max(0, gap - 2 * body.radius))
        if tiles[max(0, body.y) // TILE * width + max(0, body.x) // TILE].flags & rows.SLIPPERY:
            shove *= SLIDE_FACTOR
        shove = muldiv(shove, enemy_def.push_taken, ONE)
        body.push_x, body.push_y = muldiv(away_x, shove, ONE), muldiv(away_y, shove, ONE)
        body.pusher, body.push_move = strike.attacker, strike.move
    given = strike.statuses, strike.statuses_2, strike.statuses_3
    if not is_empty(given):
        cause, kind = (strike.attacker, strike.potency, tick), next_in(given, 0)
        while kind < len(status_defs):
            apply_status(body, status_rows, index * len(status_defs), status_defs, kind, cause)
            kind = next_in(given, kind + 1)
    return True


@kernel
def list_singles(bodies: Rows[Body], victims: Ints, found: Ints) -> int:
    """List those that `land_all` cannot strike: the guarded, and all before the crowd."""
    count = 0
    for entry in range(len(victims)):
        index = victims[entry]
        if index < FIRST_OF_CROWD or bodies[index].traits & rows.GUARDED:
            found[count] = index
            count += 1
    return count


@kernel
def land_all(
    strikes: Rows[Strike],
    bodies: Rows[Body],
    victims: Ints,
    enemy_defs: Rows[EnemyDef],
    status_rows: Rows[StatusInstance],
    status_defs: Rows[StatusDef],
    reaction_defs: Rows[ReactionDef],
    tiles: Rows[Tile],
    numbers: tuple[int, int],
    tallies: Ints,
) -> int:
    """Land the first of `strikes` on the victims, and count those who did not block it."""
    landed = 0
    for entry in range(len(victims)):
        landed += land(
            strikes[0],
            bodies,
            victims[entry],
            enemy_defs,
            status_rows,
            status_defs,
            reaction_defs,
            tiles,
            numbers,
            tallies,
        )
    return landed


@kernel
def tick_statuses(
    bodies: Rows[Body],
    marked: Ints,
    count: int,
    status_rows: Rows[StatusInstance],
    status_defs: Rows[StatusDef],
    tick: int,
    tallies: Ints,
    accounts: int,
) -> None:
    """Count statuses down, deal their damage and end them. Statuses are the first accounts."""
    kinds = len(status_defs)
    for entry in range(count):
        index = marked[entry]
        body = bodies[index]
        statuses = words_of(body)
        kind = next_in(statuses, 0)
        while kind < kinds:
            status_def, row = status_defs[kind], status_rows[index * kinds + kind]
            row.frames_left -= 1
            pulses = status_def.pulse_damage > 0 and row.frames_left % PULSE_FRAMES == 0
            if pulses and body.hp > 0 and body.invulnerable_until < tick:
                player = NOBODY if row.source == NOBODY else bodies[row.source].owner
                account = NOBODY if player == NOBODY else player * accounts + kind
                damage = share_of(status_def.pulse_damage, row.potency)
                lost = apply_damage(bodies, index, damage, LINGERING, row.source, tick)
                tally(tallies, account, lost)
            if row.frames_left <= 0:
                cure_status(body, status_rows, index * kinds, status_defs, kind, tick)
            kind = next_in(statuses, kind + 1)


@kernel
def pierce(
    shots: Rows[Shot],
    count: int,
    strikes: Rows[Strike],
    bodies: Rows[Body],
    enemy_defs: Rows[EnemyDef],
    status_rows: Rows[StatusInstance],
    status_defs: Rows[StatusDef],
    reaction_defs: Rows[ReactionDef],
    tiles: Rows[Tile],
    spots: Rows[Spot],
    starts: Ints,
    strides: Ints,
    tallies: Ints,
    numbers: tuple[int, int, int],
) -> None:
    """Before shots move, strike the enemies that they will pass through on this frame.

    `strikes` has a row for each effect. A body is struck when the shot first touches it.
    """
    width, tick, accounts = numbers
    for number in range(count):
        shot = shots[number]
        if shot.pierce == 0 or shot.team == rows.HORDE:
            continue
        strike, player = strikes[shot.effect], bodies[shot.owner].owner
        strike.damage, strike.potency, strike.attacker = shot.damage, shot.potency, shot.owner
        strike.move, strike.trigger, strike.reacted = shot.move, shot.element, shot.reacted
        account = player * accounts + len(status_defs) + shot.move
        strike.account = NOBODY if player == NOBODY else account
        # A body that outran the shot, even on ice, would be touched and struck again.
        whole_push, strike.dx, strike.dy = strike.push, shot.dx, shot.dy
        strike.push = min(whole_push, shot.speed * PUSH_SHARE // SLIDE_FACTOR)
        from_x, from_y, radius, is_new = shot.x, shot.y, shot.radius, shot.age == 0
        x, y = from_x + times(shot.speed, shot.dx), from_y + times(shot.speed, shot.dy)
        reach = radius + LARGEST_OF_CROWD
        left, right = cell_span(x - reach, x + reach, width)
        top, bottom = cell_span(y - reach, y + reach, len(starts) // width)
        for row in range(top, bottom if left < right else top):
            for place in range(max(0, starts[row * width + left]), starts[row * width + right]):
                spot = spots[place]
                index, room = spot.body & INDEX_SPAN - 1, (spot.radius + radius) ** 2
                now_x, now_y = spot.x + strides[2 * index], spot.y + strides[2 * index + 1]
                now = (now_x - x) ** 2 + (now_y - y) ** 2
                was = (spot.x - from_x) ** 2 + (spot.y - from_y) ** 2 + is_new * (room + 1)
                # One comparison, seldom true, is cheaper than two that cannot be predicted.
                if max(now - room, room + 1 - was) <= 0 and shot.pierce and bodies[index].hp:
                    # From its own place a strike goes along (dx, dy), which takes no root.
                    back = strike.pull != 0
                    strike.x = bodies[index].x - back * shot.dx
                    strike.y = bodies[index].y - back * shot.dy
                    hit = land(
                        strike,
                        bodies,
                        index,
                        enemy_defs,
                        status_rows,
                        status_defs,
                        reaction_defs,
                        tiles,
                        (width, tick),
                        tallies,
                    )
                    shot.pierce, shot.reacted = shot.pierce - 1 if hit else 0, strike.reacted
        strike.push = whole_push
