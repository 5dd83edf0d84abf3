"""Chooses where a Survival bot wants to go: a fallen friend, a boss, site, drop or enemy."""

from typing import Final

from riftrune.modes.coop.bots.dangers import lengths
from riftrune.modes.coop.bots.perception import Sight
from riftrune.modes.coop.bots.tactics import FARTHEST_STAND, Goal, beside, face_boss, weapon_reach
from riftrune.modes.survival.bots.errands import Errand
from riftrune.modes.survival.rules import maze, party
from riftrune.modes.survival.rules.definitions import PICKUPS
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.sim import spatial
from riftrune.sim.geometry import BY_DEGREE, Vector, along, degrees, distance_between, length
from riftrune.sim.kernels import routes
from riftrune.sim.kernels.crowd.steering import VIEW
from riftrune.sim.rows import ALIVE, Body, new_ints
from riftrune.sim.units import TILE

LEASH: Final = 7 * TILE  # from a friend
WALL_MARGIN: Final = 20 * TILE  # of the field, kept so as not to be cornered
HURT_PERCENT: Final = 60
EVADING_DEGREES: Final = 40  # ahead on a circle round the site
ERRAND_WEIGHT: Final = 220  # at full health


def goal_of(sight: Sight, errand: Errand | None = None) -> Goal:
    """The first goal that applies, as the next waypoint on the path to it."""
    goal = (
        _revive(sight)
        or face_boss(sight, sight.world.state.floors[0], weapon_reach(sight))
        or (errand and _run_errand(sight, errand))
        or _follow_arrow(sight)
        or _rejoin(sight)
        or _pick_up(sight)
        or _chase(sight)
    )
    return goal._replace(at=_around_walls(sight, goal.at))


def _friends(sight: Sight) -> list[Body]:
    seats = party.present(survival_of(sight.world).state)
    return [sight.world.bodies.at[seat] for seat in seats if seat != sight.fighter.index]


def _revive(sight: Sight) -> Goal | None:
    fallen = [friend for friend in _friends(sight) if not friend.traits & ALIVE]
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
    for friend in _friends(sight)[:1]:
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
    if gaps[nearest] >= (LEASH if _friends(sight) else VIEW):
        return None
    drop = world.drops.at[nearest]
    return Goal((drop.x, drop.y), 150 if sight.hp_percent < HURT_PERCENT else 60)


def _chase(sight: Sight) -> Goal:
    """Keep the nearest enemy at the weapon's tip, and the field's walls far off."""
    floor = sight.world.state.floors[0]
    inland = floor.clamp(sight.at, min(WALL_MARGIN, floor.height * TILE // 2))
    is_last_call = survival_of(sight.world).state.phase == "clearing"
    if not len(sight.crowd) or (inland != sight.at and not is_last_call):
        return Goal(floor.centre if inland != sight.at else sight.at, 60)
    enemy = sight.world.bodies.at[sight.crowd[0]]
    if not spatial.is_clear(sight.world, sight.at, (enemy.x, enemy.y)):
        return Goal((enemy.x, enemy.y), 60)
    bearing = degrees(sight.body.x - enemy.x, sight.body.y - enemy.y)
    return Goal(beside(enemy, bearing, min(FARTHEST_STAND, weapon_reach(sight) * 3 // 4)), 60)


def _around_walls(sight: Sight, goal: Vector) -> Vector:
    world, (x, y) = sight.world, sight.at
    is_here = length(goal[0] - x, goal[1] - y) < TILE
    if is_here or spatial.is_clear(world, sight.at, goal):
        return goal
    tiles = world.tiles.array
    ask = tiles, world.width, (x, y, *goal), world.state.tick
    steps, queue = new_ints(len(tiles)), new_ints(len(tiles))
    end = routes.flood(*ask, steps, queue)
    return spatial.centre_of(world, routes.waypoint(*ask, steps, end)) if steps[end] else goal
