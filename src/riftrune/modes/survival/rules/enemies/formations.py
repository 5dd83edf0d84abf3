"""Formations: where their ranks enter, their march, and how a wall or ice stops them."""

from typing import Any, Final, NamedTuple

import numpy as np

from riftrune.modes.survival.rules.enemies.director_state import ActiveEvent, FormationCrashed
from riftrune.modes.survival.rules.enemies.event_definitions import Group
from riftrune.modes.survival.rules.setup import survival_config_of
from riftrune.sim import events
from riftrune.sim.combat import stat_sources
from riftrune.sim.crowd import spawns
from riftrune.sim.geometry import BY_DEGREE, Vector, along
from riftrune.sim.rows import FIRST_OF_CROWD, FLYING, MARCHING, SLIPPERY, WALKING, WALL
from riftrune.sim.units import ONE, TILE, scale
from riftrune.sim.world import World

LAST_GROWTH_WAVE: Final = 80
CRASH_CHECK_FRAMES: Final = 4
SLIDE: Final = 3 * TILE  # of one who slips
PILE_UP: Final = 2 * TILE  # around one who hits a wall
_FULL_TURN_TILES: Final = 6283  # a circle's length, for a radius of 1000
_COMPASS: Final = np.array(BY_DEGREE, np.int64)


class Lane(NamedTuple):
    """Where a group will march, for its ranks and for its telegraph."""

    start: Vector  # the middle of its first rank, or of its ring
    degrees: int  # its way; for a ring, where its gap is
    width: int
    gap_offset: int  # from the middle, to the right of its way


def lane_of(active: ActiveEvent, group: Group) -> Lane:
    way = (active.degrees + group.turn_degrees) % 360
    if group.shape == "ring":
        return Lane(active.at, way, 0, 0)
    width = group.width + group.width_per_wave * min(active.wave, LAST_GROWTH_WAVE)
    # To one side, so that standing still is never the way through.
    offset = max(width // 5, group.gap) * (1 if active.degrees % 2 else -1)
    return Lane(along(active.at, BY_DEGREE[way], -group.distance), way, width, offset)


def ranks_of(active: ActiveEvent, group: Group) -> int:
    return group.ranks + group.ranks_per_wave * min(active.wave, LAST_GROWTH_WAVE) // ONE


def rank_frames(group: Group) -> int:
    return -(-group.spacing // group.speed)


def frames_of(active: ActiveEvent, group: Group) -> int:
    """From the end of the warning until its last rank has ended its march."""
    entering = (ranks_of(active, group) - 1) * rank_frames(group)
    return group.delay_frames + entering + group.march // group.speed


def advance(world: World, active: ActiveEvent, group: Group, frame: int) -> None:
    """`frame` counts from the end of the warning."""
    rank, rest = divmod(frame - group.delay_frames, rank_frames(group))
    if not rest and 0 <= rank < ranks_of(active, group):
        _enter(world, group, *_rank(lane_of(active, group), group, rank))
    if group.crash_frames and frame % CRASH_CHECK_FRAMES == 0:
        _crash(world, group)


def _rank(lane: Lane, group: Group, rank: int) -> tuple[Any, Any]:
    """The place and the facing of each in a rank. Every other rank stands in the gaps."""
    span = group.distance * _FULL_TURN_TILES // 1000 if group.shape == "ring" else lane.width
    aside = np.arange(rank % 2 * group.spacing // 2, span + 1, group.spacing) - span // 2
    aside = aside[np.abs(aside - lane.gap_offset) >= group.gap // 2]
    if group.shape == "ring":
        outward = _COMPASS[(lane.degrees + aside * 360 // span) % 360]
        return lane.start + outward * group.distance // ONE, -outward
    way, right = _COMPASS[lane.degrees], _COMPASS[(lane.degrees + 90) % 360]
    behind = np.abs(aside) * (group.shape == "wedge")
    places = lane.start + (aside[:, None] * right - behind[:, None] * way) // ONE
    return places, np.tile(way, (len(aside), 1))


def _enter(world: World, group: Group, places: Any, facings: Any) -> None:
    enemy, sheet = world.catalog.enemies[group.enemy], stat_sources.horde_sheet(world)
    room = survival_config_of(world.catalog).most_alive - world.state.crowd_count
    hp = scale(sheet.value("max_hp", enemy.hp), group.hp_factor)
    rows, kept = spawns.spawn_at(world, enemy.id, places[: max(0, room)], hp)
    if len(rows):
        bodies = world.bodies.array
        bodies["face_x"][rows], bodies["face_y"][rows] = facings[kept].T
        bodies["act"][rows], bodies["rest_frames"][rows] = MARCHING, group.march // group.speed
        bodies["stray_frames"][rows] = 100 * group.speed // max(group.speed // 20, enemy.speed)
        x, y = places[kept[len(kept) // 2]].tolist()
        world.emit(events.CrowdSpawned(enemy.id, len(rows), (x, y)))


def _crash(world: World, group: Group) -> None:
    """Those at a spell's wall pile up, and those on ice slide on. All of them are stunned."""
    crowd, tiles = world.bodies.array[FIRST_OF_CROWD : world.state.body_count], world.tiles.array
    is_of_group = crowd["kind"] == world.catalog.creature_number[group.enemy]
    rows = (is_of_group & (crowd["act"] == MARCHING) & (crowd["traits"] & FLYING == 0)).nonzero()[0]
    x, y, dx, dy = (crowd[name][rows] for name in ("x", "y", "face_x", "face_y"))
    ahead = (y + dy * TILE // ONE) // TILE * world.width + (x + dx * TILE // ONE) // TILE
    ahead = ahead.clip(0, len(tiles) - 1)
    hits = (tiles["flags"][ahead] & WALL != 0) & (tiles["block_due"][ahead] > 0)
    slips = tiles["flags"][y // TILE * world.width + x // TILE] & SLIPPERY != 0
    if hits.any():
        first = hits.argmax()
        hits |= np.abs(x - x[first]) + np.abs(y - y[first]) < PILE_UP
    if len(stopped := rows[hits | slips]):
        crowd["act"][stopped], crowd["stray_frames"][stopped] = WALKING, 0
        crowd["hitstun_frames"][stopped] = group.crash_frames
        crowd["push_x"][rows[slips]] = dx[slips] * SLIDE // ONE
        crowd["push_y"][rows[slips]] = dy[slips] * SLIDE // ONE
        at = int(crowd["x"][stopped[0]]), int(crowd["y"][stopped[0]])
        world.emit(FormationCrashed(len(stopped), at))
