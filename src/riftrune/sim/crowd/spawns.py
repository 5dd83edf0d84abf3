"""Bringing enemies into the crowd, and finding room for them."""

from typing import Any, Final

import numpy as np

from riftrune.sim import events, spatial
from riftrune.sim.combat import health, stat_sources
from riftrune.sim.crowd import ai_states
from riftrune.sim.crowd.aggro import clearance
from riftrune.sim.geometry import BY_DEGREE, Shape, Vector
from riftrune.sim.kernels.crowd import flow, lifecycle
from riftrune.sim.rows import ALIVE, FIRST_OF_CROWD, HUNTING, NOBODY
from riftrune.sim.units import TILE, scale
from riftrune.sim.world import World

PLACING_TRIES: Final = 12
AI_SUMMONS_DIVISOR: Final = 6
MOST_IN_FIELDS: Final = 12  # the other rows before the crowd stay free for bosses and structures


def spawn(world: World, enemy_id: str, at: Vector, count: int = 1, spread: int = 0) -> int:
    """Put enemies on free ground within `spread` of a point. Returns how many found room."""
    hp = stat_sources.horde_sheet(world).value("max_hp", world.catalog.enemies[enemy_id].hp)
    made, _ = _spawn_batch(world, enemy_id, (count, hp, *at, spread))
    if made:
        world.emit(events.CrowdSpawned(enemy_id, made, at))
    return made


def spawn_one(world: World, enemy_id: str, at: Vector, spread: int, hp: int) -> int:
    """Spawn one enemy, without AI state. Returns its row, or NOBODY."""
    made, end = _spawn_batch(world, enemy_id, (1, hp, *at, spread))
    return end - 1 if made else NOBODY


def spawn_at(world: World, enemy_id: str, places: Any, hp: int) -> tuple[Any, Any]:
    """Put an enemy on each free one of an array of points.

    Returns their rows, and the numbers of the points that they stand on.
    """
    size = world.width - 1, world.capacity.height - 1
    column, row = (places // TILE).clip(0, size).T
    kept = (clearance(world)[row * world.width + column] != flow.CLOSED).nonzero()[0]
    if not len(kept):
        return kept, kept
    bodies, (x, y) = world.bodies.array, places[kept[0]].tolist()
    traits = bodies["traits"][
        FIRST_OF_CROWD : max(FIRST_OF_CROWD, world.state.body_count) + len(kept)
    ]
    empty = FIRST_OF_CROWD + np.flatnonzero(traits & ALIVE == 0)
    made, _ = _spawn_batch(world, enemy_id, (len(kept), hp, x, y, 0))
    rows, kept = empty[:made], kept[:made]
    bodies["x"][rows], bodies["y"][rows] = places[kept].T
    return rows, kept


def summon(world: World, user: int, enemy_id: str, at: Shape, count: int, most: int) -> None:
    """Spawn up to `count` enemies, until `most` of that kind are alive.

    In a world with AI rows enemies are tougher, so fewer come.
    """
    kind, rows = world.catalog.creature_number[enemy_id], world.bodies.array
    if not world.capacity.ai_rows:
        crowd = rows[FIRST_OF_CROWD : world.state.body_count]
        about = int(((crowd["kind"] == kind) & (crowd["traits"] != 0)).sum())
        if (count := min(count, most - about)) > 0:
            spawn(world, enemy_id, (at.x, at.y), count, at.radius // 2)
        return
    master, hp = world.ai_rows.at[user], world.catalog.enemies[enemy_id].hp
    near = ai_states.creatures_on(world, master.floor)
    is_hunting = world.ai_rows.array["behaviour"][near] == HUNTING
    about = int(((rows["kind"][near] == kind) & is_hunting).sum())
    room = min(most, max(1, most // AI_SUMMONS_DIVISOR - 1)) - about  # the user counts as one
    for _ in range(min(count, max(1, count // AI_SUMMONS_DIVISOR), room)):
        summoned_hp = scale(hp, master.summon_factor)
        row = spawn_one(world, enemy_id, (at.x, at.y), at.radius // 2, summoned_hp)
        if row != NOBODY:
            ai = ai_states.give(world, row, master.floor, HUNTING)
            ai.level, ai.attacks_structures = master.level, master.attacks_structures
            ai.damage_factor = ai.summon_factor = master.summon_factor
            world.emit(events.CrowdSpawned(enemy_id, 1, (at.x, at.y)))


def spawn_in_field(world: World, user: int, spot: Shape, hp: int, kind: int) -> int:
    """The row of a double or a summon on its user's side, or NOBODY if there are too many."""
    if len(health.kept_rows(world)) >= MOST_IN_FIELDS:
        return NOBODY
    team, owner = world.bodies.at[user].team, health.player_of(world, user)
    return health.spawn_body(world, team, owner, (spot.x, spot.y), (spot.dx, spot.dy), hp, kind)


def _spawn_batch(
    world: World, enemy_id: str, batch: tuple[int, int, int, int, int]
) -> tuple[int, int]:
    state, (count, hp, x, y, spread) = world.state, batch
    made, end = lifecycle.spawn(
        world.bodies.array,
        world.ai_rows.array,
        FIRST_OF_CROWD,
        world.crowd.enemy_defs.array,
        (world.catalog.creature_number[enemy_id], count, max(1, hp), x, y, spread),
        clearance(world),
        world.width,
        state.tick,
    )
    if made:
        state.body_count, state.crowd_count = max(state.body_count, end), state.crowd_count + made
        world.grid_is_stale = True
    return made, end


def free_place(world: World, around: Vector, nearest: int, farthest: int) -> Vector | None:
    """A random place with room to stand, between `nearest` and `farthest` from a point."""
    rng, free = world.state.rng, clearance(world)
    for _ in range(PLACING_TRIES):
        (dx, dy), distance = rng.pick(BY_DEGREE), rng.between(nearest, farthest)
        at = around[0] + scale(dx, distance), around[1] + scale(dy, distance)
        if free[spatial.tile_at(world, *at)] == flow.OPEN:
            return at
    return None
