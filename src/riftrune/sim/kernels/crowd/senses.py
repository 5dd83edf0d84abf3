"""Lines of sight, and the AI of worlds with `AiState` rows: noticing, fleeing and wandering."""

from typing import Final

from riftrune.sim import rows
from riftrune.sim.kernels.arithmetic import heading, rough_length, scramble, times
from riftrune.sim.kernels.crowd.falls import TOPPLING_PUSH
from riftrune.sim.kernels.crowd.flow import CLOSED
from riftrune.sim.kernels.crowd.steering import IN_SIGHT_FRAMES, number_of
from riftrune.sim.kernels.crowd.tables import Target
from riftrune.sim.kernels.ground import tile_at
from riftrune.sim.kernels.jit import kernel
from riftrune.sim.rows import FIRST_OF_CROWD, NOBODY, AiState, Body, Ints, Rows, Tile
from riftrune.sim.units import FPS, ONE, TILE

SIGHT_STRIDE: Final = TILE // 2
LOOK_FRAMES: Final = 4
SIGHT: Final = 11 * TILE
EARSHOT: Final = 5 * TILE
ARMS_LENGTH: Final = 3 * TILE // 2
WAKING_FRAMES: Final = 80
NOTICING_FRAMES: Final = 24
MEMORY_FRAMES: Final = 5 * FPS
PANIC_FRAMES: Final = 2 * FPS
COWARDS: Final = 3  # one in so many runs once, when it has this share of its health left:
LOW_HEALTH: Final = 4
# A creature goes for the highest score: threat, and so much for each tile that someone is nearer.
POINTS_PER_TILE: Final = 10
STRUCTURE_POINTS: Final = 70
# A crowd that attacks a structure passes those with less threat than it has, unless so near.
PASSING_GAP: Final = 5 * TILE // 2
STROLL_FRAMES: Final = 128
STROLL_PACE: Final = ONE * 2 // 5


@kernel
def is_in_sight(tiles: Rows[Tile], width: int, x: int, y: int, end_x: int, end_y: int) -> bool:
    """A line of sight that is coarse enough to test hundreds in a frame."""
    strides = rough_length(end_x - x, end_y - y) // SIGHT_STRIDE + 1
    step_x, step_y = (end_x - x) // strides, (end_y - y) // strides
    for _ in range(strides - 1):
        x, y = x + step_x, y + step_y
        if tiles[max(0, y) // TILE * width + max(0, x) // TILE].flags & rows.OPAQUE:
            return False
    return True


@kernel
def reveal(
    tiles: Rows[Tile],
    width: int,
    eye: tuple[int, int, int],
    floor: tuple[int, int, int],
    seen: Ints,
) -> None:
    """Set the bit of each tile seen from (x, y, radius), and of the walls around those.

    `seen` has a number for each row of the floor (left, top, columns).
    """
    x, y, radius = eye
    left, top, columns = floor
    first, last = (x - radius) // TILE - left, (x + radius) // TILE - left
    for row in range(max(0, (y - radius) // TILE - top), len(seen)):
        at_y = (top + row) * TILE + TILE // 2
        for column in range(max(0, first), min(columns, last + 1) if at_y < y + radius else 0):
            at_x = (left + column) * TILE + TILE // 2
            if tiles[(top + row) * width + left + column].flags & rows.OPAQUE:
                continue
            bits = 7 << column >> 1 & (1 << columns) - 1
            above, below = max(0, row - 1), min(len(seen) - 1, row + 1)
            is_new = seen[above] & seen[row] & seen[below] & bits != bits
            is_near = (at_x - x) ** 2 + (at_y - y) ** 2 < radius**2
            if is_new and is_near and is_in_sight(tiles, width, x, y, at_x, at_y):
                for near in range(above, below + 1):
                    seen[near] |= bits


@kernel
def set_behaviour(body: Body, ai: AiState, behaviour: int, tick: int) -> None:
    if ai.behaviour != behaviour:
        ai.behaviour, ai.behaviour_tick, ai.alert_frames = behaviour, tick, 0
        ai.seen_tick = tick - IN_SIGHT_FRAMES
        if body.act == rows.ASLEEP:
            body.act, body.act_tick = rows.WALKING, tick


@kernel
def notices(body: Body, ai: AiState, x: int, y: int) -> bool:
    """Whether it is aware of someone in its line of sight, who is (x, y) away."""
    gap = rough_length(x, y)
    if body.traits & rows.BLIND:
        return gap < ARMS_LENGTH and ai.behaviour >= rows.HUNTING
    if ai.behaviour == rows.SLEEPING:
        return gap < EARSHOT
    return (
        ai.behaviour != rows.WANDERING or gap < ARMS_LENGTH or x * body.face_x + y * body.face_y > 0
    )


@kernel
def choose(
    index: int,
    bodies: Rows[Body],
    ai_rows: Rows[AiState],
    targets: Rows[Target],
    target_count: int,
    tiles: Rows[Tile],
    width: int,
    tick: int,
) -> tuple[int, bool]:
    """The target with the highest score, and whether it is in sight."""
    body, ai = bodies[index], ai_rows[index]
    best, most, is_seen = NOBODY, -1, False
    is_steady, is_sighted = (
        body.traits & rows.STEADY != 0,
        body.traits & (rows.BLIND | rows.STEADY) != rows.BLIND,
    )
    least_threat = 0
    if ai.attacks_structures and index >= FIRST_OF_CROWD:
        for number in range(target_count):
            if bodies[targets[number].body].owner == NOBODY:
                least_threat = max(least_threat, ai_rows[targets[number].body].threat)
    for number in range(target_count):
        target = targets[number]
        player = bodies[target.body].owner
        known = ai_rows[target.body if player == NOBODY else player]
        if known.floor != ai.floor or (player == NOBODY and not ai.attacks_structures):
            continue
        x, y = target.x - body.x, target.y - body.y
        gap = rough_length(x, y)
        if player != NOBODY and known.threat < least_threat and gap > PASSING_GAP:
            continue
        sees = is_steady or (gap < SIGHT and notices(body, ai, x, y))
        sees = sees and is_in_sight(tiles, width, body.x, body.y, target.x, target.y)
        score = known.threat + max(0, SIGHT - gap) * POINTS_PER_TILE // TILE
        is_recalled = target.body == ai.target and tick - ai.seen_tick < MEMORY_FRAMES
        has_struck = target.body == body.attacker and tick - body.hurt_tick < MEMORY_FRAMES
        if player == NOBODY:
            score = STRUCTURE_POINTS if is_sighted else -1
        elif sees or (ai.behaviour >= rows.HUNTING and is_sighted and (is_recalled or has_struck)):
            score += score // 4 * (target.body == ai.target)
        else:
            score = 0 if is_steady else -1
        if score > most:
            best, most, is_seen = target.body, score, sees
    return best, is_seen


@kernel
def raise_alarm(
    index: int,
    bodies: Rows[Body],
    ai_rows: Rows[AiState],
    count: int,
    tiles: Rows[Tile],
    width: int,
) -> None:
    """Alert the idle enemies near one that was hurt, so that they attack on sight."""
    body = bodies[index]
    for other in range(FIRST_OF_CROWD, count):
        near, ai = bodies[other], ai_rows[other]
        is_idle = rows.SLEEPING <= ai.behaviour <= rows.WANDERING
        is_near = is_idle and rough_length(near.x - body.x, near.y - body.y) < EARSHOT
        if is_near and is_in_sight(tiles, width, body.x, body.y, near.x, near.y):
            set_behaviour(near, ai, rows.WANDERING, body.hurt_tick)
            ai.alert_frames, near.face_x, near.face_y = NOTICING_FRAMES, 0, ONE
            if body.attacker != NOBODY:
                enemy = bodies[body.attacker]
                near.face_x, near.face_y = heading(enemy.x - near.x, enemy.y - near.y)


@kernel
def think(
    bodies: Rows[Body],
    ai_rows: Rows[AiState],
    count: int,
    targets: Rows[Target],
    target_count: int,
    tiles: Rows[Tile],
    numbers: tuple[int, int, int],
) -> None:
    """Set behaviours and targets. `active_floors` has a bit for each floor on which time passes."""
    width, tick, active_floors = numbers
    for index in range(count):
        body, ai = bodies[index], ai_rows[index]
        is_steady = body.traits & rows.STEADY != 0
        if not (ai.behaviour and body.traits & rows.ALIVE) or (
            is_steady and ai.behaviour == rows.SLEEPING
        ):
            continue
        if not active_floors >> ai.floor & 1:
            ai.target, ai.behaviour = NOBODY, min(ai.behaviour, rows.WANDERING)
            continue
        is_hurt, ai.last_hp = body.hp < ai.last_hp, body.hp
        if is_hurt and ai.behaviour <= rows.WANDERING:
            set_behaviour(body, ai, rows.HUNTING, tick)
        is_lost = ai.target != NOBODY and number_of(ai.target, targets, target_count) == NOBODY
        if not (is_hurt or is_lost or (tick + index) % LOOK_FRAMES == 0):
            continue
        if is_hurt:
            raise_alarm(index, bodies, ai_rows, count, tiles, width)
        goal, is_seen = choose(index, bodies, ai_rows, targets, target_count, tiles, width, tick)

        is_coward = not (ai.has_fled or ai.is_elite) and scramble(index, 1) % COWARDS == 0
        is_panicking = is_coward and is_hurt and body.hp * LOW_HEALTH < body.max_hp
        is_fleeing = ai.behaviour == rows.FLEEING and ai.has_fled
        is_running = is_fleeing and tick - ai.behaviour_tick < PANIC_FRAMES
        if not is_steady and (body.traits & rows.AFRAID or is_panicking or is_running):
            ai.has_fled |= is_panicking
            set_behaviour(body, ai, rows.FLEEING, tick)
        elif ai.behaviour >= rows.HUNTING or ai.attacks_structures:
            gives_up = goal == NOBODY and not is_steady
            set_behaviour(body, ai, rows.WANDERING if gives_up else rows.HUNTING, tick)
        elif goal == NOBODY:
            ai.alert_frames = max(0, ai.alert_frames - LOOK_FRAMES // 2)
        else:
            ai.alert_frames += LOOK_FRAMES
            if ai.alert_frames >= (
                WAKING_FRAMES if ai.behaviour == rows.SLEEPING else NOTICING_FRAMES
            ):
                set_behaviour(body, ai, rows.HUNTING, tick)
        ai.target = goal if ai.behaviour >= rows.HUNTING else NOBODY
        if is_seen and ai.behaviour >= rows.HUNTING:
            ai.seen_tick = tick


@kernel
def roam(
    bodies: Rows[Body],
    ai_rows: Rows[AiState],
    count: int,
    tiles: Rows[Tile],
    clearance: Ints,
    numbers: tuple[int, int, int],
    plunged: Ints,
) -> int:
    """Set the steps of those who do not hunt, and list those who are pushed over an edge."""
    width, tick, active_floors = numbers
    listed = 0
    for index in range(FIRST_OF_CROWD, count):
        body, ai = bodies[index], ai_rows[index]
        if not (body.hp and active_floors >> ai.floor & 1):
            continue
        if rough_length(body.push_x, body.push_y) > TOPPLING_PUSH and not body.traits & rows.FLYING:
            dx, dy = heading(body.push_x, body.push_y)
            x, y = body.x + times(TILE * 2 // 3, dx), body.y + times(TILE * 2 // 3, dy)
            if not tiles[tile_at(tiles, width, x, y)].flags & (rows.FOOTING | rows.WALL):
                body.hp, plunged[listed] = 0, index
                listed += 1
        is_held = (
            body.hitstun_frames
            or body.traits & (rows.ROOTED | rows.HELPLESS)
            or body.act != rows.WALKING
        )
        if is_held or ai.behaviour in (rows.SLEEPING, rows.HUNTING):
            continue
        dx, dy, pace = body.face_x, body.face_y, ONE
        if ai.behaviour == rows.WANDERING:
            legs, frame = divmod(tick + 37 * index, STROLL_FRAMES)
            dice = scramble(legs, index)
            pace = 0 if dice % 3 == 0 or ai.alert_frames else STROLL_PACE
            if frame == 0 and pace:
                dx, dy = heading(dice % 201 - 100 | 1, dice // 201 % 201 - 100)
        elif ai.target != NOBODY:
            dx, dy = heading(body.x - bodies[ai.target].x | 1, body.y - bodies[ai.target].y)
        for _ in range(4 if pace else 0):
            ahead = tile_at(tiles, width, body.x + times(TILE, dx), body.y + times(TILE, dy))
            if clearance[ahead] != CLOSED and not tiles[ahead].flags & rows.WALL:
                body.face_x, body.face_y = dx, dy
                speed = times(body.speed, pace)
                body.step_x, body.step_y = times(speed, dx), times(speed, dy)
                break
            dx, dy = -dy, dx
    return listed
