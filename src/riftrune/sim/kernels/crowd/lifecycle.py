"""Spawning enemies, updating their stats and removing the dead. An empty row is all zeros."""

from typing import Final

from riftrune.sim import rows
from riftrune.sim.kernels.arithmetic import rough_length, scramble
from riftrune.sim.kernels.crowd import tables
from riftrune.sim.kernels.crowd.flow import CLOSED
from riftrune.sim.kernels.crowd.tables import EnemyDef, Profile, Target
from riftrune.sim.kernels.jit import kernel
from riftrune.sim.kernels.status_bits import next_in, words_of
from riftrune.sim.rows import AiState, Body, Corpse, Drop, Ints, Rows, StatusInstance, words_in
from riftrune.sim.units import FPS, ONE, PX, TILE

SpawnBatch = tuple[int, int, int, int, int, int]  # kind, how many, health, x, y, spread

BODY_WORDS: Final = words_in(Body)
STATUS_WORDS: Final = words_in(StatusInstance)
PLACING_TRIES: Final = 8
FIRST_MOVE_FRAMES: Final = FPS
RESERVED_FRAMES: Final = 5 * FPS
DRAWN_SPEED: Final = 9 * PX


@kernel
def spawn(
    bodies: Rows[Body],
    ai_rows: Rows[AiState],
    first: int,
    enemy_defs: Rows[EnemyDef],
    batch: SpawnBatch,
    clearance: Ints,
    width: int,
    tick: int,
) -> tuple[int, int]:
    """Fill empty rows from `first` on. Returns how many were made, and the row after the last."""
    kind, wanted, hp, x, y, spread = batch
    enemy_def, made, index, height = enemy_defs[kind], 0, first, len(clearance) // width
    for number in range(wanted):
        while index < len(bodies) and (
            bodies[index].traits & rows.ALIVE
            or (len(ai_rows) > 0 and ai_rows[index].reserved_tick > tick)
        ):
            index += 1
        if index == len(bodies):
            break
        for attempt in range(PLACING_TRIES):
            dice = scramble(x + y + tick, (index + number) * PLACING_TRIES + attempt)
            at_x = x + dice % (2 * spread + 1) - spread
            at_y = y + scramble(dice, 1) % (2 * spread + 1) - spread
            inside = 0 < at_x // TILE < width - 1 and 0 < at_y // TILE < height - 1
            if inside and clearance[at_y // TILE * width + at_x // TILE] != CLOSED:
                body = bodies[index]
                body.traits, body.kind, body.radius = (
                    rows.ALIVE | rows.UNSETTLED,
                    kind,
                    enemy_def.radius,
                )
                body.x, body.y, body.face_y = at_x, at_y, ONE
                body.hp = body.max_hp = hp
                body.owner = body.attacker = body.hurt_tick = rows.NOBODY
                body.act, body.act_tick = (
                    rows.ASLEEP if enemy_def.wake_steps else rows.WALKING,
                    tick,
                )
                body.damage_taken, body.born = ONE, tick
                body.rest_frames = FIRST_MOVE_FRAMES if enemy_def.reach else 0
                made, index = made + 1, index + 1
                break
    return made, index


@kernel
def inherit(child: AiState, parent: AiState, tick: int) -> None:
    child.floor = parent.floor
    child.level = parent.level
    child.attacks_structures = parent.attacks_structures
    child.damage_factor = parent.damage_factor
    child.summon_factor = parent.summon_factor
    child.is_elite = parent.is_elite
    child.behaviour = rows.HUNTING
    child.target = parent.target
    child.behaviour_tick = tick
    child.seen_tick = tick
    child.threat = child.alert_frames = child.last_hp = child.has_fled = child.reserved_tick = 0


@kernel
def profile_slot(body: Body, slots: int) -> int:
    mixed = body.statuses ^ body.statuses_2 ^ body.statuses_3
    return scramble(mixed ^ mixed >> 31, body.kind) % slots


@kernel
def refresh_stats(body: Body, profiles: Rows[Profile]) -> bool:
    """Copy cached stats to an enemy whose statuses have changed. False if there are none yet."""
    known = profiles[profile_slot(body, len(profiles))]
    statuses = known.statuses, known.statuses_2, known.statuses_3
    if not known.traits or known.kind != body.kind or statuses != words_of(body):
        return False
    body.traits, body.speed = known.traits | body.traits & rows.SLIDING, known.speed
    body.damage_taken, body.damage_added = known.damage_taken, known.damage_added
    return True


@kernel
def remove_dead(
    bodies: Rows[Body],
    ai_rows: Rows[AiState],
    words: Ints,
    status_rows: Ints,
    enemy_defs: Rows[EnemyDef],
    corpses: Rows[Corpse],
    clearance: Ints,
    numbers: tuple[int, int, int, int, int],
    kills: Ints,
    notes: Ints,
) -> tuple[int, int, int, int]:
    """Empty the rows of the dead, and count `kills` by kind.

    Returns the rows in use, the deaths in all, those born by splitting, and the notes.
    """
    count, deaths, kinds, width, tick = numbers
    born = noted = 0
    free, end = rows.FIRST_OF_CROWD, count
    for index in range(rows.FIRST_OF_CROWD, count):
        body = bodies[index]
        if body.hp or not body.traits & rows.ALIVE:
            continue
        last = corpses[deaths % len(corpses)]
        last.tick, last.kind, last.x, last.y = tick, body.kind, body.x, body.y
        last.push_x, last.push_y, last.statuses = body.push_x, body.push_y, body.statuses
        last.killer = rows.NOBODY if body.attacker == rows.NOBODY else bodies[body.attacker].owner
        last.fell = body.traits & rows.FALLING != 0
        deaths += 1
        kills[body.kind] += 1
        if body.act == rows.WINDING_UP:
            notes[noted] = index * tables.NOTE_KINDS + tables.BROKE_OFF
            noted += 1
        enemy_def, max_hp = enemy_defs[body.kind], body.max_hp
        marks = body.marks, body.marks, body.marks
        kind = next_in(marks, 0)
        while kind < kinds:
            for word in range(STATUS_WORDS):
                status_rows[(index * kinds + kind) * STATUS_WORDS + word] = 0
            kind = next_in(marks, kind + 1)
        for word in range(index * BODY_WORDS, (index + 1) * BODY_WORDS):
            words[word] = 0
        if len(ai_rows):
            ai_rows[index].behaviour, ai_rows[index].reserved_tick = 0, tick + RESERVED_FRAMES
        if enemy_def.splits_into != rows.NOBODY and not last.fell:
            # Capped, so that a chain of splits cannot multiply health until it overflows.
            percent = min(100, enemy_defs[enemy_def.splits_into].hp * 100 // enemy_def.hp)
            hp = max(1, max_hp * percent // 100)
            batch = enemy_def.splits_into, 2, hp, last.x, last.y, enemy_def.radius
            made, free = spawn(bodies, ai_rows, free, enemy_defs, batch, clearance, width, tick)
            for child in range(rows.FIRST_OF_CROWD, free if len(ai_rows) else 0):
                if bodies[child].traits & rows.ALIVE and not ai_rows[child].behaviour:
                    inherit(ai_rows[child], ai_rows[index], tick)
            born, end = born + made, max(end, free)
    while end > rows.FIRST_OF_CROWD and not bodies[end - 1].traits & rows.ALIVE:
        end -= 1
    return end, deaths, born, noted


@kernel
def attract(drops: Rows[Drop], count: int, takers: Rows[Target], present: int, found: Ints) -> int:
    """Draw drops to whoever is within their `radius`. Lists each one taken, and then its taker."""
    listed = 0
    for index in range(count):
        drop = drops[index]
        for number in range(present):
            taker = takers[number]
            x, y = taker.x - drop.x, taker.y - drop.y
            gap = rough_length(x, y)
            if gap <= 2 * DRAWN_SPEED:
                found[listed], found[listed + 1] = index, taker.body
                listed += 2
                break
            if gap < taker.radius:
                drop.x += x * DRAWN_SPEED // gap
                drop.y += y * DRAWN_SPEED // gap
                break
    return listed
