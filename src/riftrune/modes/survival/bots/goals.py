"""Chooses where a Survival bot wants to go: a fallen friend, a boss, site, drop, hole or enemy."""

from typing import Final

import numpy as np

from riftrune.bots.levels import BotProfile
from riftrune.modes.coop.bots.dangers import lengths
from riftrune.modes.coop.bots.perception import Sight
from riftrune.modes.coop.bots.tactics import (
    FARTHEST_STAND,
    FLANKING_GAP,
    Goal,
    beside,
    face_boss,
    weapon_reach,
)
from riftrune.modes.survival.bots import ground, targets
from riftrune.modes.survival.bots.errands import Errand
from riftrune.modes.survival.bots.habits import Habits
from riftrune.modes.survival.rules import maze, party
from riftrune.modes.survival.rules.definitions import PICKUPS
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.sim import spatial
from riftrune.sim.geometry import BY_DEGREE, Vector, along, degrees, distance_between
from riftrune.sim.kernels import routes
from riftrune.sim.kernels.crowd.steering import VIEW
from riftrune.sim.rows import ALIVE, Body
from riftrune.sim.units import TILE

LEASH: Final = 7 * TILE  # from a friend
WALL_MARGIN: Final = 20 * TILE  # of the field, kept so as not to be cornered
HURT_PERCENT: Final = 60
EVADING_DEGREES: Final = 40  # ahead on a circle round the site
LARGE_CROWD: Final = 40  # in view
ERRAND_WEIGHT: Final = 220  # at full health


def goal_of(sight: Sight, habits: Habits, profile: BotProfile, errand: Errand | None) -> Goal:
    """The first goal that applies."""
    return (
        _revive(sight)
        or face_boss(sight, sight.world.state.floors[0], weapon_reach(sight))
        or (errand and _run_errand(sight, errand))
        or _follow_arrow(sight)
        or _rejoin(sight)
        or _pick_up(sight)
        or _keep_inland(sight)
        or _hunt_elite(sight)
        or _take_cover(sight, habits, profile)
        or _chase(sight, profile)
    )


def waypoint_to(sight: Sight, goal: Vector) -> Vector | None:
    """The next point on the path round walls and holes, or None if no step leads nearer."""
    world, tiles = sight.world, sight.world.tiles.array
    ask = tiles, world.width, (*sight.at, *goal), world.state.tick
    if distance_between(sight.at, goal) < TILE or routes.is_open_lane(*ask):
        return goal
    steps, queue = np.empty((2, len(tiles)), np.int64)
    end = routes.flood(*ask, steps, queue)
    return spatial.centre_of(world, routes.waypoint(*ask, steps, end)) if steps[end] else None


def friends_of(sight: Sight) -> list[Body]:
    seats = party.present(survival_of(sight.world).state)
    return [sight.world.bodies.at[seat] for seat in seats if seat != sight.fighter.index]


def _revive(sight: Sight) -> Goal | None:
    fallen = [friend for friend in friends_of(sight) if not friend.traits & ALIVE]
    if not fallen:
        return None
    friend = min(fallen, key=sight.gap_to)
    return Goal((friend.x, friend.y), 100 + 4 * sight.hp_percent, sight.gap_to(friend) > LEASH)


def _run_errand(sight: Sight, errand: Errand) -> Goal | None:
    world, gap = sight.world, distance_between(sight.at, errand.at)
    if survival_of(world).state.fight.maze:
        at = maze.way_to(world, sight.fighter.index, [maze.cell_at(world, errand.at)])
        return Goal(at, 250, is_hurried=gap > LEASH) if at else None
    if errand.action == "evade":
        bearing = degrees(sight.body.x - errand.at[0], sight.body.y - errand.at[1])
        ahead = along(errand.at, BY_DEGREE[(bearing + EVADING_DEGREES) % 360], VIEW)
        return Goal(world.state.floors[0].clamp(ahead, TILE), 40)
    is_free = errand.action == "fight" or errand.radius > VIEW
    if is_free and gap < errand.radius:
        return None
    return Goal(errand.at, ERRAND_WEIGHT * sight.hp_percent // 100, gap > LEASH)


def _follow_arrow(sight: Sight) -> Goal | None:
    goal = maze.way(sight.world, survival_of(sight.world).state, sight.fighter.index)
    return Goal(goal, 250, is_hurried=True) if goal else None


def _rejoin(sight: Sight) -> Goal | None:
    """Stay near the first other seat, since people take the first seats."""
    for friend in friends_of(sight)[:1]:
        if (gap := sight.gap_to(friend)) > LEASH:
            return Goal((friend.x, friend.y), 100 * gap // LEASH, gap > VIEW)
    return None


def _pick_up(sight: Sight) -> Goal | None:
    """The nearest drop in view. Hearts are left until one is needed."""
    world = sight.world
    drops = world.drops.array[: world.state.drop_count]
    if not len(drops):
        return None
    gaps = lengths(drops["x"] - sight.body.x, drops["y"] - sight.body.y)
    for kind, pickup in enumerate(world.catalog[PICKUPS].values()):
        if pickup.heals_percent:
            is_heart = drops["kind"] == kind
            if sight.hp_percent > 100 - pickup.heals_percent // 2:
                gaps[is_heart] = VIEW
            elif sight.hp_percent < HURT_PERCENT:
                gaps[is_heart & (gaps < VIEW)] //= 4
    nearest = int(gaps.argmin())
    if gaps[nearest] >= (LEASH if friends_of(sight) else VIEW):
        return None
    drop = world.drops.at[nearest]
    return Goal((drop.x, drop.y), 150 if sight.hp_percent < HURT_PERCENT else 60)


def _keep_inland(sight: Sight) -> Goal | None:
    floor = sight.world.state.floors[0]
    inland = floor.clamp(sight.at, min(WALL_MARGIN, floor.height * TILE // 2))
    is_last_call = survival_of(sight.world).state.phase == "clearing" and len(sight.crowd)
    return None if inland == sight.at or is_last_call else Goal(floor.centre, 60)


def _hunt_elite(sight: Sight) -> Goal | None:
    elite = targets.elite_in_view(sight)
    if not elite or sight.hp_percent < HURT_PERCENT:
        return None
    body = sight.world.bodies.at[elite.body]
    if "back" in targets.answers(sight):
        return Goal(beside(body, degrees(-body.face_x, -body.face_y), FLANKING_GAP), 90)
    return _within_reach(sight, body)._replace(weight=80, is_hurried=bool(elite.fled_frames))


def _take_cover(sight: Sight, habits: Habits, profile: BotProfile) -> Goal | None:
    """Put a hole between itself and a large crowd."""
    is_pressed = profile.minds_floor and len(sight.crowd) >= LARGE_CROWD
    at = ground.behind_hole(sight) if is_pressed or habits.seeks_holes else None
    return Goal(at, 90) if at else None


def _chase(sight: Sight, profile: BotProfile) -> Goal:
    """Go for an enemy that shoots or heals, or else for the nearest."""
    if not len(sight.crowd):
        return Goal(sight.at, 60)
    hunts = profile.is_advanced and sight.hp_percent >= HURT_PERCENT
    marked = targets.priority_target(sight) if hunts else None
    return _within_reach(sight, marked or sight.world.bodies.at[sight.crowd[0]])


def _within_reach(sight: Sight, enemy: Body) -> Goal:
    """Keep an enemy at the weapon's tip."""
    if not spatial.is_clear(sight.world, sight.at, (enemy.x, enemy.y)):
        return Goal((enemy.x, enemy.y), 60)
    bearing = degrees(sight.body.x - enemy.x, sight.body.y - enemy.y)
    return Goal(beside(enemy, bearing, min(FARTHEST_STAND, weapon_reach(sight) * 3 // 4)), 60)
