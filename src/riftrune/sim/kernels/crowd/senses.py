"""Creatures with minds: what they notice, whom they go for, and where they go otherwise."""

from typing import Final

from riftrune.sim.kernels.arithmetic import heading, rough_length
from riftrune.sim.kernels.crowd.fast_math import scramble, times
from riftrune.sim.kernels.crowd.flow import CLOSED
from riftrune.sim.kernels.crowd.rows import Target
from riftrune.sim.kernels.crowd.sight import is_in_sight
from riftrune.sim.kernels.crowd.steering import IN_SIGHT_FRAMES, number_of
from riftrune.sim.kernels.ground import tile_at
from riftrune.sim.kernels.jit import kernel
from riftrune.sim.rows import (
    AFRAID,
    ALIVE,
    ASLEEP,
    BLIND,
    FIRST_OF_CROWD,
    FLEEING,
    FLYING,
    FOOTING,
    HELPLESS,
    HUNTING,
    NOBODY,
    ROOTED,
    SLEEPING,
    STEADY,
    WALKING,
    WALL,
    WANDERING,
    AiState,
    Body,
    Ints,
    Rows,
    Tile,
)
from riftrune.sim.units import FPS, ONE, TILE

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
STROLL_FRAMES: Final = 128
STROLL_PACE: Final = ONE * 2 // 5
TOPPLING_PUSH: Final = TILE // 4


@kernel
def set_mood(body: Body, mind: AiState, mood: int, tick: int) -> None:
    if mind.mood != mood:
        mind.mood, mind.mood_tick, mind.stir = mood, tick, 0
        mind.seen_tick = tick - IN_SIGHT_FRAMES
        if body.act == ASLEEP:
            body.act, body.act_tick = WALKING, tick


@kernel
def notices(body: Body, mind: AiState, x: int, y: int) -> bool:
    """Whether it is aware of someone in its line of sight, who is (x, y) away."""
    gap = rough_length(x, y)
    if body.traits & BLIND:
        return gap < ARMS_LENGTH and mind.mood >= HUNTING
    if mind.mood == SLEEPING:
        return gap < EARSHOT
    return mind.mood != WANDERING or gap < ARMS_LENGTH or x * body.face_x + y * body.face_y > 0


@kernel
def choose(
    index: int,
    bodies: Rows[Body],
    minds: Rows[AiState],
    quarries: Rows[Target],
    hunted: int,
    tiles: Rows[Tile],
    width: int,
    tick: int,
) -> tuple[int, bool]:
    """The body with the highest score, and whether that is in sight."""
    body, mind = bodies[index], minds[index]
    best, most, is_seen = NOBODY, -1, False
    is_giant, is_sighted = body.traits & STEADY != 0, body.traits & (BLIND | STEADY) != BLIND
    for number in range(hunted):
        quarry = quarries[number]
        player = bodies[quarry.body].owner
        known = minds[quarry.body if player == NOBODY else player]
        if known.floor != mind.floor or (player == NOBODY and not mind.marches):
            continue
        x, y = quarry.x - body.x, quarry.y - body.y
        gap = rough_length(x, y)
        sees = is_giant or (gap < SIGHT and notices(body, mind, x, y))
        sees = sees and is_in_sight(tiles, width, body.x, body.y, quarry.x, quarry.y)
        score = known.threat + max(0, SIGHT - gap) * POINTS_PER_TILE // TILE
        is_recalled = quarry.body == mind.goal and tick - mind.seen_tick < MEMORY_FRAMES
        has_struck = quarry.body == body.attacker and tick - body.hurt_tick < MEMORY_FRAMES
        if player == NOBODY:
            score = STRUCTURE_POINTS if is_sighted else -1
        elif sees or (mind.mood >= HUNTING and is_sighted and (is_recalled or has_struck)):
            score += score // 4 * (quarry.body == mind.goal)
        else:
            score = 0 if is_giant else -1
        if score > most:
            best, most, is_seen = quarry.body, score, sees
    return best, is_seen


@kernel
def raise_alarm(
    index: int, bodies: Rows[Body], minds: Rows[AiState], count: int, tiles: Rows[Tile], width: int
) -> None:
    """Those near a creature that was hurt will start up at the first sight of anyone."""
    body = bodies[index]
    for other in range(FIRST_OF_CROWD, count):
        near, mind = bodies[other], minds[other]
        is_idle = SLEEPING <= mind.mood <= WANDERING
        is_near = is_idle and rough_length(near.x - body.x, near.y - body.y) < EARSHOT
        if is_near and is_in_sight(tiles, width, body.x, body.y, near.x, near.y):
            set_mood(near, mind, WANDERING, body.hurt_tick)
            mind.stir, near.face_x, near.face_y = NOTICING_FRAMES, 0, ONE
            if body.attacker != NOBODY:
                foe = bodies[body.attacker]
                near.face_x, near.face_y = heading(foe.x - near.x, foe.y - near.y)


@kernel
def think(
    bodies: Rows[Body],
    minds: Rows[AiState],
    count: int,
    quarries: Rows[Target],
    hunted: int,
    tiles: Rows[Tile],
    numbers: tuple[int, int, int],
) -> None:
    """Set everyone's mood and goal. `lively` has a bit for each floor on which time passes."""
    width, tick, lively = numbers
    for index in range(count):
        body, mind = bodies[index], minds[index]
        is_giant = body.traits & STEADY != 0
        if not (mind.mood and body.traits & ALIVE) or (is_giant and mind.mood == SLEEPING):
            continue
        if not lively >> mind.floor & 1:
            mind.goal, mind.mood = NOBODY, min(mind.mood, WANDERING)
            continue
        is_hurt, mind.felt_hp = body.hp < mind.felt_hp, body.hp
        if is_hurt and mind.mood <= WANDERING:
            set_mood(body, mind, HUNTING, tick)
        is_lost = mind.goal != NOBODY and number_of(mind.goal, quarries, hunted) == NOBODY
        if not (is_hurt or is_lost or (tick + index) % LOOK_FRAMES == 0):
            continue
        if is_hurt:
            raise_alarm(index, bodies, minds, count, tiles, width)
        goal, is_seen = choose(index, bodies, minds, quarries, hunted, tiles, width, tick)

        is_coward = not (mind.has_fled or mind.is_elite) and scramble(index, 1) % COWARDS == 0
        is_panicking = is_coward and is_hurt and body.hp * LOW_HEALTH < body.max_hp
        is_running = mind.mood == FLEEING and mind.has_fled and tick - mind.mood_tick < PANIC_FRAMES
        if not is_giant and (body.traits & AFRAID or is_panicking or is_running):
            mind.has_fled |= is_panicking
            set_mood(body, mind, FLEEING, tick)
        elif mind.mood >= HUNTING or mind.marches:
            set_mood(body, mind, WANDERING if goal == NOBODY and not is_giant else HUNTING, tick)
        elif goal == NOBODY:
            mind.stir = max(0, mind.stir - LOOK_FRAMES // 2)
        else:
            mind.stir += LOOK_FRAMES
            if mind.stir >= (WAKING_FRAMES if mind.mood == SLEEPING else NOTICING_FRAMES):
                set_mood(body, mind, HUNTING, tick)
        mind.goal = goal if mind.mood >= HUNTING else NOBODY
        if is_seen and mind.mood >= HUNTING:
            mind.seen_tick = tick


@kernel
def roam(
    bodies: Rows[Body],
    minds: Rows[AiState],
    count: int,
    tiles: Rows[Tile],
    clearance: Ints,
    numbers: tuple[int, int, int],
    plunged: Ints,
) -> int:
    """Set the steps of those who do not hunt, and list those who are pushed over an edge."""
    width, tick, lively = numbers
    listed = 0
    for index in range(FIRST_OF_CROWD, count):
        body, mind = bodies[index], minds[index]
        if not (body.hp and lively >> mind.floor & 1):
            continue
        if rough_length(body.push_x, body.push_y) > TOPPLING_PUSH and not body.traits & FLYING:
            dx, dy = heading(body.push_x, body.push_y)
            x, y = body.x + times(TILE * 2 // 3, dx), body.y + times(TILE * 2 // 3, dy)
            if not tiles[tile_at(tiles, width, x, y)].flags & (FOOTING | WALL):
                body.hp, plunged[listed] = 0, index
                listed += 1
        is_held = body.hitstun_frames or body.traits & (ROOTED | HELPLESS) or body.act != WALKING
        if is_held or mind.mood in (SLEEPING, HUNTING):
            continue
        dx, dy, pace = body.face_x, body.face_y, ONE
        if mind.mood == WANDERING:
            legs, frame = divmod(tick + 37 * index, STROLL_FRAMES)
            dice = scramble(legs, index)
            pace = 0 if dice % 3 == 0 or mind.stir else STROLL_PACE
            if frame == 0 and pace:
                dx, dy = heading(dice % 201 - 100 | 1, dice // 201 % 201 - 100)
        elif mind.goal != NOBODY:
            dx, dy = heading(body.x - bodies[mind.goal].x | 1, body.y - bodies[mind.goal].y)
        for _ in range(4 if pace else 0):
            ahead = tile_at(tiles, width, body.x + times(TILE, dx), body.y + times(TILE, dy))
            if clearance[ahead] != CLOSED and not tiles[ahead].flags & WALL:
                body.face_x, body.face_y = dx, dy
                speed = times(body.speed, pace)
                body.step_x, body.step_y = times(speed, dx), times(speed, dy)
                break
            dx, dy = -dy, dx
    return listed
