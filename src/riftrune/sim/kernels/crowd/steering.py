"""Steering: each enemy's next step, and when it attacks, leaps or withdraws into its shell."""

from typing import Final

from riftrune.sim import rows
from riftrune.sim.kernels.arithmetic import heading, rough_length, times
from riftrune.sim.kernels.crowd import tables
from riftrune.sim.kernels.crowd.falls import NEVER_FALLS
from riftrune.sim.kernels.crowd.flow import IMPASSABLE, way_to
from riftrune.sim.kernels.crowd.lifecycle import refresh_stats
from riftrune.sim.kernels.crowd.tables import EnemyDef, Profile, Target
from riftrune.sim.kernels.jit import inlined, kernel
from riftrune.sim.rows import NOBODY, AiState, Body, Ints, Rows
from riftrune.sim.units import FPS, ONE, PX, TILE

VIEW: Final = 14 * TILE
STRAY_FRAMES: Final = 8 * FPS
TOUCH: Final = 4 * PX
LEAP_FRAMES: Final = 20
LONGEST_LEAP_FRAMES: Final = 2 * LEAP_FRAMES  # where it would end over a hole
SQUAT_FRAMES: Final = 36
FASTEST_MARCH_PERCENT: Final = 2000
WEAVE_FRAMES: Final = 64
STRAFE_FRAMES: Final = 128
FLOCK_RANGE: Final = 5 * TILE
SHELL_REST_FRAMES: Final = 4 * FPS
GUARD_TURN_SHARE: Final = 40
# However many are near, a player must be able to read the moves that come at them.
CLOSE_REACH: Final = 3 * TILE
CLOSE_MOVE_FRAMES: Final = 3
FAR_MOVE_FRAMES: Final = 8
CALM_FRAMES: Final = 4  # between two decisions of one that is CALM; a power of two
NO_NOTE: Final = -1
IN_SIGHT_FRAMES: Final = 8


@kernel
def carry_on(body: Body, enemy_def: EnemyDef, tick: int) -> int:
    """Advance an act other than walking. Returns the note for Python, or NO_NOTE."""
    frames, act = tick - body.act_tick, body.act
    if act == rows.WINDING_UP and body.traits & rows.HELPLESS:
        body.act = rows.WALKING
        return tables.BROKE_OFF
    if act == rows.WINDING_UP and frames >= enemy_def.startup_frames:
        body.act, body.act_tick = rows.RECOVERING, tick
        return tables.RELEASED
    if (
        (act == rows.RECOVERING and frames >= enemy_def.recovery_frames)
        or (act == rows.LEAPING and frames >= LEAP_FRAMES)
        or (act == rows.WITHDRAWN and frames >= enemy_def.shell_frames)
        or (act == rows.MARCHING and body.rest_frames == 0)
    ):
        body.act, body.act_tick = rows.WALKING, tick
    return NO_NOTE


@inlined
@kernel
def bend(enemy_def: EnemyDef, dx: int, dy: int, gap: int, beat: int) -> tuple[int, int]:
    """Adjust the direction to the target for an enemy's gait. `beat` is its own frame counter."""
    ahead, aside = ONE, 0
    if enemy_def.gait == tables.WEAVE:
        aside = (abs(beat % WEAVE_FRAMES * 4 - 2 * WEAVE_FRAMES) - WEAVE_FRAMES) * ONE // 40
    elif enemy_def.gait == tables.STRAFE and gap < enemy_def.distance:
        ahead, aside = ONE // 3, ONE if beat // STRAFE_FRAMES % 2 else -ONE
    elif enemy_def.gait == tables.KEEP_AWAY and gap < enemy_def.distance:
        ahead = -ONE if 4 * gap < 3 * enemy_def.distance else 0
    return times(dx, ahead) - times(dy, aside), times(dy, ahead) + times(dx, aside)


@kernel
def number_of(body: int, targets: Rows[Target], target_count: int) -> int:
    for number in range(target_count):
        if targets[number].body == body:
            return number
    return NOBODY


@kernel
def list_deciders(
    bodies: Rows[Body], profiles: Rows[Profile], numbers: tuple[int, int, int, int], deciders: Ints
) -> tuple[int, int]:
    """Update changed enemies' stats, and list those who steer on this frame.

    Stops at one whose stats are not cached yet. Returns its row, or `count`, and the list's length.
    """
    first, count, listed, tick = numbers
    for index in range(max(0, first), count):
        body = bodies[index]
        if body.traits & rows.UNSETTLED and not refresh_stats(body, profiles):
            return index, listed
        body.rest_frames -= body.rest_frames > 0
        # Without a branch, since nobody can predict who is left out.
        waits = rows.CALM * (index + tick & CALM_FRAMES - 1 != 0)
        deciders[max(0, listed)] = index
        listed += body.traits & (rows.ALIVE | waits) == rows.ALIVE
    return count, listed


@kernel
def steer(
    bodies: Rows[Body],
    ai_rows: Rows[AiState],
    listed: int,
    enemy_defs: Rows[EnemyDef],
    targets: Rows[Target],
    target_count: int,
    steps: Ints,
    width: int,
    height: int,
    tick: int,
    has_holes: int,
    is_great: int,
    deciders: Ints,
    notes: Ints,
) -> int:
    """Set the deciders' steps, add up who touches each target, and return the number of notes.

    With `has_holes`, the flow field of those who do not mind holes lies below that of walkers.
    """
    noted, mate, has_ai = 0, NOBODY, len(ai_rows) > 0
    close_turn, far_turn = tick % CLOSE_MOVE_FRAMES == 0, tick % FAR_MOVE_FRAMES == 0
    for entry in range(listed):
        index = max(0, deciders[entry])
        body = bodies[index]
        traits, enemy_def, note = body.traits, enemy_defs[body.kind], NO_NOTE
        body.traits, body.step_x, body.step_y = traits & ~rows.CALM, 0, 0
        if body.act != rows.WALKING:
            is_leaping_on = (
                has_holes != 0
                and body.act == rows.LEAPING
                and tick - body.act_tick < LONGEST_LEAP_FRAMES
                and steps[body.y // TILE * width + body.x // TILE] == IMPASSABLE
            )
            note = NO_NOTE if is_leaping_on else carry_on(body, enemy_def, tick)
        nearest = 0 if target_count else NOBODY
        if has_ai:
            goal = ai_rows[index].target if ai_rows[index].behaviour == rows.HUNTING else NOBODY
            nearest = number_of(goal, targets, target_count)
        if nearest != NOBODY and note == NO_NOTE and not traits & rows.HELPLESS:
            gap = rough_length(targets[nearest].x - body.x, targets[nearest].y - body.y)
            for number in range(1, 0 if has_ai else target_count):
                other = rough_length(targets[number].x - body.x, targets[number].y - body.y)
                if other < gap:
                    nearest, gap = number, other
            target = targets[nearest]
            if gap < body.radius + target.radius + TOUCH:
                target.toucher = index
                if traits & rows.FLYING:
                    target.air_contact += enemy_def.contact
                else:
                    target.ground_contact += enemy_def.contact

            dx = dy = shift = 0
            if has_holes:
                crosses = (traits & NEVER_FALLS != 0) | (enemy_def.gait == tables.LEAP)
                shift = (crosses | (body.pressed_until > tick)) * height * TILE
            if has_ai:
                # Each target's flow field lies below the last. One out of sight counts as far.
                shift, gap = nearest * height * TILE, gap - max(0, target.radius - TILE // 2)
                gap = gap if tick - ai_rows[index].seen_tick < IN_SIGHT_FRAMES else VIEW
            if body.act == rows.LEAPING:
                pace = ONE * (LEAP_FRAMES + SQUAT_FRAMES) // LEAP_FRAMES
                dx, dy = times(body.face_x, pace), times(body.face_y, pace)
            elif body.act == rows.MARCHING:
                pace = min(body.stray_frames, FASTEST_MARCH_PERCENT) * ONE // 100
                dx, dy = times(body.face_x, pace), times(body.face_y, pace)
            elif body.act == rows.ASLEEP:
                near = steps[body.y // TILE * width + body.x // TILE] <= enemy_def.wake_steps
                if near or body.hp < body.max_hp:
                    body.act, body.act_tick = rows.WALKING, tick
            elif body.act == rows.WALKING:
                dx, dy = target.x - body.x, target.y - body.y
                if not traits & rows.PHASING:
                    dx, dy = way_to(
                        steps, width, body.x, body.y + shift, target.x, target.y + shift
                    )
                dx, dy = heading(dx, dy)
                if traits & rows.BLIND:
                    dx, dy = -dy, dx
                is_fleeing = (
                    traits & rows.AFRAID != 0 and not has_ai
                )  # with AI, the behaviour decides
                if is_fleeing:
                    dx, dy = -dx, -dy
                if enemy_def.gait == tables.FLOCK:
                    # Each follows the one before it, so a swarm keeps together and turns as one.
                    if mate != NOBODY:
                        x, y = bodies[mate].x - body.x, bodies[mate].y - body.y
                        if rough_length(x, y) < min(gap, FLOCK_RANGE):
                            dx, dy = heading(
                                2 * dx + x + bodies[mate].face_x, 2 * dy + y + bodies[mate].face_y
                            )
                    mate = index
                if enemy_def.front_guard:
                    x, y = body.face_x * GUARD_TURN_SHARE, body.face_y * GUARD_TURN_SHARE
                    body.face_x, body.face_y = heading(x + dx - dy // 8, y + dy + dx // 8)
                else:
                    body.face_x, body.face_y = dx, dy

                rested = body.rest_frames == 0 and not is_fleeing
                is_close = enemy_def.reach <= CLOSE_REACH
                if rested and gap < enemy_def.reach and (close_turn if is_close else far_turn):
                    close_turn, far_turn = close_turn and not is_close, far_turn and is_close
                    body.act, body.act_tick, note = rows.WINDING_UP, tick, tables.BEGAN
                    body.rest_frames = enemy_def.cooldown_frames
                elif (
                    rested
                    and enemy_def.shell_frames
                    and body.hurt_tick == tick - 1
                    and body.last_damage
                ):
                    body.act, body.act_tick = rows.WITHDRAWN, tick
                    body.invulnerable_until = tick + enemy_def.shell_frames - 1
                    body.rest_frames = enemy_def.shell_frames + SHELL_REST_FRAMES
                elif (
                    enemy_def.gait == tables.LEAP
                    and tick - body.act_tick >= SQUAT_FRAMES + index % 8
                ):
                    body.act, body.act_tick = rows.LEAPING, tick
                if body.act != rows.WALKING or enemy_def.gait == tables.LEAP:
                    dx = dy = 0
                elif enemy_def.gait != tables.RUN:
                    dx, dy = bend(enemy_def, dx, dy, gap, tick - body.born + 37 * index)

            if not (body.hitstun_frames or traits & rows.ROOTED):
                body.step_x, body.step_y = times(body.speed, dx), times(body.speed, dy)
            is_mid_leap = (body.act == rows.LEAPING) & (
                tick - body.act_tick < LEAP_FRAMES - CALM_FRAMES
            )
            is_busy = (body.act != rows.WALKING) & (not is_mid_leap)
            is_far = gap > max(CLOSE_REACH, enemy_def.reach * (body.rest_frames == 0))
            body.traits |= rows.CALM * (is_great & is_far & (not is_busy))
            is_still = enemy_def.speed == 0 or (body.moved_x == 0 and body.moved_y == 0)
            is_stray = (
                gap > VIEW and is_still and body.act == rows.WALKING and not enemy_def.wake_steps
            )
            if body.act != rows.MARCHING:
                frames = CALM_FRAMES if traits & rows.CALM else 1
                body.stray_frames = body.stray_frames + frames if is_stray and not has_ai else 0
            if is_stray and body.stray_frames >= STRAY_FRAMES and noted < 4:
                body.stray_frames, note = 0, tables.STRAYED
        if note != NO_NOTE:
            notes[noted] = index * tables.NOTE_KINDS + note
            noted += 1
    return noted
