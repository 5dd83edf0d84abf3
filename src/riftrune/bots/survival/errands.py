"""Where a bot wants to be, danger aside."""

from typing import Final, NamedTuple

from riftrune.bots.survival.dangers import lengths
from riftrune.bots.survival.sight import Sight
from riftrune.modes.coop.bosses.state import Foe
from riftrune.modes.coop.bosses.travel import turn_between
from riftrune.modes.survival import maze, party
from riftrune.sim import sources, space
from riftrune.sim.geometry import BY_DEGREE, Vector, degrees, length
from riftrune.sim.kernels import routes
from riftrune.sim.kernels.crowd.steering import VIEW
from riftrune.sim.rows import ALIVE, WALL, Body, new_ints
from riftrune.sim.units import TILE, scale

LEASH: Final = 7 * TILE  # from a friend
WALL_MARGIN: Final = 20 * TILE  # of the field, kept so as not to be cornered
FARTHEST_POST: Final = 4 * TILE  # from a foe, for a weapon that shoots
FLANKING_GAP: Final = TILE * 3 // 2  # near enough to circle faster than a guard turns
FLANKING_DEGREES: Final = 50  # of the way round a guard, at a time
HURT_PERCENT: Final = 60


class Errand(NamedTuple):
    goal: Vector
    urge: int  # the danger that it is worth to come nearer, in percent of the distance
    is_hurried: bool = False  # worth hopping for


def errand_of(sight: Sight) -> Errand:
    """The first that applies."""
    errand = (
        _revive(sight)
        or _face_boss(sight)
        or _follow_arrow(sight)
        or _rejoin(sight)
        or _pick_up(sight)
        or _hunt(sight)
    )
    return errand._replace(goal=_around_walls(sight, errand.goal))


def _weapon_reach(sight: Sight) -> int:
    reach = sight.world.catalog.weapons[sight.fighter.weapon].light.bot_range[1]
    return sources.sheet_of(sight.world, sight.fighter.index).value("weapon_reach", reach)


def _friends(sight: Sight) -> list[Body]:
    seats = party.present(sight.run)
    return [sight.world.bodies.at[seat] for seat in seats if seat != sight.fighter.index]


def _revive(sight: Sight) -> Errand | None:
    fallen = [friend for friend in _friends(sight) if not friend.traits & ALIVE]
    if not fallen:
        return None
    friend = min(fallen, key=sight.gap_to)
    return Errand((friend.x, friend.y), 100 + 4 * sight.hp_percent, sight.gap_to(friend) > LEASH)


def _face_boss(sight: Sight) -> Errand | None:
    if not sight.boss:
        return None
    if sight.boss.stance == "air":
        return Errand(sight.world.state.floors[0].centre, 20)
    body = sight.world.bodies.at[sight.boss.body]
    guards = sight.world.catalog.bosses[sight.boss.boss].guard_degrees
    gap = min(FLANKING_GAP if guards else FARTHEST_POST, _weapon_reach(sight) * 2 // 3)
    post = _beside(body, _bearing_to_strike(sight, sight.boss, body), gap)
    return Errand(sight.world.state.floors[0].clamp(post, TILE // 2), 100)


def _bearing_to_strike(sight: Sight, foe: Foe, body: Body) -> int:
    """Where the bot is now, or a little further round toward a guarding boss's back."""
    bearing = degrees(sight.body.x - body.x, sight.body.y - body.y)
    if sight.world.catalog.bosses[foe.boss].guard_degrees:
        turn = turn_between(bearing, degrees(-body.face_x, -body.face_y))
        bearing += min(max(turn, -FLANKING_DEGREES), FLANKING_DEGREES)
    return bearing % 360


def _follow_arrow(sight: Sight) -> Errand | None:
    goal = maze.way(sight.world, sight.run, sight.fighter.index)
    return Errand(goal, 250, is_hurried=True) if goal else None


def _rejoin(sight: Sight) -> Errand | None:
    """People take the first seats, so that is whom it stays with."""
    for friend in _friends(sight)[:1]:
        if (gap := sight.gap_to(friend)) > LEASH:
            return Errand((friend.x, friend.y), 100 * gap // LEASH, gap > VIEW)
    return None


def _pick_up(sight: Sight) -> Errand | None:
    """The nearest in view. Hearts are left for later, or for friends, until one is needed."""
    world = sight.world
    drops = world.drops.array[: world.state.drop_count]
    if not len(drops):
        return None
    gaps = lengths(drops["x"] - sight.body.x, drops["y"] - sight.body.y)
    for kind, pickup in enumerate(world.catalog.pickups):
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
    return Errand((drop.x, drop.y), 150 if sight.hp_percent < HURT_PERCENT else 60)


def _hunt(sight: Sight) -> Errand:
    """Keep the nearest foe at the weapon's tip, and the field's walls far off."""
    floor = sight.world.state.floors[0]
    inland = floor.clamp(sight.at, min(WALL_MARGIN, floor.height * TILE // 2))
    is_last_call = sight.run.phase == "clearing"
    if not len(sight.crowd) or (inland != sight.at and not is_last_call):
        return Errand(floor.centre if inland != sight.at else sight.at, 60)
    foe = sight.world.bodies.at[sight.crowd[0]]
    if not space.is_clear(sight.world, sight.at, (foe.x, foe.y), WALL, space.ABOVE_ALL):
        return Errand((foe.x, foe.y), 60)
    bearing = degrees(sight.body.x - foe.x, sight.body.y - foe.y)
    return Errand(_beside(foe, bearing, min(FARTHEST_POST, _weapon_reach(sight) * 3 // 4)), 60)


def _beside(body: Body, bearing: int, gap: int) -> Vector:
    dx, dy = BY_DEGREE[bearing]
    return body.x + scale(dx, body.radius + gap), body.y + scale(dy, body.radius + gap)


def _around_walls(sight: Sight, goal: Vector) -> Vector:
    world, (x, y) = sight.world, sight.at
    is_here = length(goal[0] - x, goal[1] - y) < TILE
    if is_here or space.is_clear(world, sight.at, goal, WALL, space.ABOVE_ALL):
        return goal
    tiles = world.tiles.array
    ask = tiles, world.width, (x, y, *goal), world.state.tick
    steps, queue = new_ints(len(tiles)), new_ints(len(tiles))
    end = routes.flood(*ask, steps, queue)
    return space.centre_of(world, routes.waypoint(*ask, steps, end)) if steps[end] else goal
