"""What each of the crowd wants to do: its gait, its move and its shell."""

from typing import Final

from riftrune.sim.kernels.arithmetic import heading, rough_length
from riftrune.sim.kernels.crowd import rows
from riftrune.sim.kernels.crowd.fast_math import times
from riftrune.sim.kernels.crowd.flow import way_to
from riftrune.sim.kernels.crowd.rows import EnemyDef, Target
from riftrune.sim.kernels.jit import kernel
from riftrune.sim.rows import (
    AFRAID,
    ALIVE,
    ASLEEP,
    BLIND,
    FIRST_OF_CROWD,
    FLYING,
    HELPLESS,
    HUNTING,
    LEAPING,
    NOBODY,
    PHASING,
    RECOVERING,
    ROOTED,
    WALKING,
    WINDING_UP,
    WITHDRAWN,
    AiState,
    Body,
    Ints,
    Rows,
)
from riftrune.sim.units import FPS, ONE, PX, TILE

VIEW: Final = 14 * TILE
STRAY_FRAMES: Final = 8 * FPS
TOUCH: Final = 4 * PX
LEAP_FRAMES: Final = 20
SQUAT_FRAMES: Final = 36
WEAVE_FRAMES: Final = 64
STRAFE_FRAMES: Final = 128
FLOCK_RANGE: Final = 5 * TILE
SHELL_REST_FRAMES: Final = 4 * FPS
GUARD_TURN_SHARE: Final = 40
# However many are near, a player must be able to read the moves that come at them.
CLOSE_REACH: Final = 3 * TILE
CLOSE_MOVE_FRAMES: Final = 3
FAR_MOVE_FRAMES: Final = 8
NO_NOTE: Final = -1
IN_SIGHT_FRAMES: Final = 8


@kernel
def carry_on(body: Body, breed: EnemyDef, tick: int) -> int:
    """Advance an act other than walking, and return the note that this gives."""
    frames, act = tick - body.act_tick, body.act
    if act == WINDING_UP and body.traits & HELPLESS:
        body.act = WALKING
        return rows.BROKE_OFF
    if act == WINDING_UP and frames >= breed.startup_frames:
        body.act, body.act_tick = RECOVERING, tick
        return rows.RELEASED
    if (
        (act == RECOVERING and frames >= breed.recovery_frames)
        or (act == LEAPING and frames >= LEAP_FRAMES)
        or (act == WITHDRAWN and frames >= breed.shell_frames)
    ):
        body.act, body.act_tick = WALKING, tick
    return NO_NOTE


@kernel
def bend(breed: EnemyDef, dx: int, dy: int, gap: int, beat: int) -> tuple[int, int]:
    """A gait's pace and direction, given the way to the quarry and a clock of the body's own."""
    ahead, aside = ONE, 0
    if breed.gait == rows.WEAVE:
        aside = (abs(beat % WEAVE_FRAMES * 4 - 2 * WEAVE_FRAMES) - WEAVE_FRAMES) * ONE // 40
    elif breed.gait == rows.STRAFE and gap < breed.distance:
        ahead, aside = ONE // 3, ONE if beat // STRAFE_FRAMES % 2 else -ONE
    elif breed.gait == rows.KEEP_AWAY and gap < breed.distance:
        ahead = -ONE if 4 * gap < 3 * breed.distance else 0
    return times(dx, ahead) - times(dy, aside), times(dy, ahead) + times(dx, aside)


@kernel
def number_of(body: int, quarries: Rows[Target], hunted: int) -> int:
    for number in range(hunted):
        if quarries[number].body == body:
            return number
    return NOBODY


@kernel
def steer(
    bodies: Rows[Body],
    minds: Rows[AiState],
    count: int,
    breeds: Rows[EnemyDef],
    quarries: Rows[Target],
    hunted: int,
    steps: Ints,
    width: int,
    height: int,
    tick: int,
    notes: Ints,
) -> int:
    """Set everyone's step, add up who touches each quarry, and return how many notes there are."""
    noted, mate, has_minds = 0, NOBODY, len(minds) > 0
    close_turn, far_turn = tick % CLOSE_MOVE_FRAMES == 0, tick % FAR_MOVE_FRAMES == 0
    for index in range(FIRST_OF_CROWD, count):
        body = bodies[index]
        traits = body.traits
        if not traits & ALIVE:
            continue
        breed, note = breeds[body.kind], NO_NOTE
        body.step_x = body.step_y = 0
        body.rest_frames = max(0, body.rest_frames - 1)
        if body.act != WALKING:
            note = carry_on(body, breed, tick)
        nearest = 0 if hunted else NOBODY
        if has_minds:
            goal = minds[index].goal if minds[index].mood == HUNTING else NOBODY
            nearest = number_of(goal, quarries, hunted)
        if nearest != NOBODY and note == NO_NOTE and not traits & HELPLESS:
            gap = rough_length(quarries[nearest].x - body.x, quarries[nearest].y - body.y)
            for number in range(1, 0 if has_minds else hunted):
                other = rough_length(quarries[number].x - body.x, quarries[number].y - body.y)
                if other < gap:
                    nearest, gap = number, other
            quarry = quarries[nearest]
            if gap < body.radius + quarry.radius + TOUCH:
                quarry.toucher = index
                if traits & FLYING:
                    quarry.air_contact += breed.contact
                else:
                    quarry.ground_contact += breed.contact

            dx = dy = shift = 0
            if has_minds:
                # Each quarry's flow field lies below the last. One out of sight counts as far.
                shift, gap = nearest * height * TILE, gap - max(0, quarry.radius - TILE // 2)
                gap = gap if tick - minds[index].seen_tick < IN_SIGHT_FRAMES else VIEW
            if body.act == LEAPING:
                pace = ONE * (LEAP_FRAMES + SQUAT_FRAMES) // LEAP_FRAMES
                dx, dy = times(body.face_x, pace), times(body.face_y, pace)
            elif body.act == ASLEEP:
                near = steps[body.y // TILE * width + body.x // TILE] <= breed.wake_steps
                if near or body.hp < body.max_hp:
                    body.act, body.act_tick = WALKING, tick
            elif body.act == WALKING:
                dx, dy = quarry.x - body.x, quarry.y - body.y
                if not traits & PHASING:
                    dx, dy = way_to(
                        steps, width, body.x, body.y + shift, quarry.x, quarry.y + shift
                    )
                dx, dy = heading(dx, dy)
                if traits & BLIND:
                    dx, dy = -dy, dx
                is_fleeing = traits & AFRAID != 0 and not has_minds  # a mind flees by its mood
                if is_fleeing:
                    dx, dy = -dx, -dy
                if breed.gait == rows.FLOCK:
                    # Each follows the one before it, so a swarm keeps together and turns as one.
                    if mate != NOBODY:
                        x, y = bodies[mate].x - body.x, bodies[mate].y - body.y
                        if rough_length(x, y) < min(gap, FLOCK_RANGE):
                            dx, dy = heading(
                                2 * dx + x + bodies[mate].face_x, 2 * dy + y + bodies[mate].face_y
                            )
                    mate = index
                if breed.front_guard:
                    x, y = body.face_x * GUARD_TURN_SHARE, body.face_y * GUARD_TURN_SHARE
                    body.face_x, body.face_y = heading(x + dx - dy // 8, y + dy + dx // 8)
                else:
                    body.face_x, body.face_y = dx, dy

                rested = body.rest_frames == 0 and not is_fleeing
                is_close = breed.reach <= CLOSE_REACH
                if rested and gap < breed.reach and (close_turn if is_close else far_turn):
                    close_turn, far_turn = close_turn and not is_close, far_turn and is_close
                    body.act, body.act_tick, note = WINDING_UP, tick, rows.BEGAN
                    body.rest_frames = breed.cooldown_frames
                elif (
                    rested
                    and breed.shell_frames
                    and body.hurt_tick == tick - 1
                    and body.last_damage
                ):
                    body.act, body.act_tick = WITHDRAWN, tick
                    body.invulnerable_until = tick + breed.shell_frames - 1
                    body.rest_frames = breed.shell_frames + SHELL_REST_FRAMES
                elif breed.gait == rows.LEAP and tick - body.act_tick >= SQUAT_FRAMES + index % 8:
                    body.act, body.act_tick = LEAPING, tick
                if body.act != WALKING or breed.gait == rows.LEAP:
                    dx = dy = 0
                elif breed.gait != rows.RUN:
                    dx, dy = bend(breed, dx, dy, gap, tick - body.born + 37 * index)

            if not (body.hitstun_frames or traits & ROOTED):
                body.step_x, body.step_y = times(body.speed, dx), times(body.speed, dy)
            is_still = breed.speed == 0 or (body.moved_x == 0 and body.moved_y == 0)
            is_stray = gap > VIEW and is_still and body.act == WALKING and not breed.wake_steps
            body.stray_frames = body.stray_frames + 1 if is_stray and not has_minds else 0
            if body.stray_frames >= STRAY_FRAMES and noted < 4:
                body.stray_frames, note = 0, rows.STRAYED
        if note != NO_NOTE:
            notes[noted] = index * rows.NOTE_KINDS + note
            noted += 1
    return noted
