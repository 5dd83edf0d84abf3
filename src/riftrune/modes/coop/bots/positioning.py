"""Where to stand in order to strike."""

from typing import Final, NamedTuple

from riftrune.modes.coop.bots.sight import Sight
from riftrune.modes.coop.rules.bosses.definitions import BOSSES
from riftrune.modes.coop.rules.bosses.state import BossState
from riftrune.modes.coop.rules.bosses.travel import turn_between
from riftrune.sim.combat import stat_sources
from riftrune.sim.geometry import BY_DEGREE, Vector, degrees
from riftrune.sim.rows import Body
from riftrune.sim.state import Floor
from riftrune.sim.units import TILE, scale

FARTHEST_POST: Final = 4 * TILE  # from a foe, for a weapon that shoots
FLANKING_GAP: Final = TILE * 3 // 2  # near enough to circle faster than a guard turns
FLANKING_DEGREES: Final = 50  # of the way round a guard, at a time


class Errand(NamedTuple):
    goal: Vector
    urge: int  # the danger that it is worth to come nearer, in percent of the distance
    is_hurried: bool = False  # worth hopping for


def weapon_reach(sight: Sight, weapon: str = "") -> int:
    """Of the one in hand, unless another is named."""
    reach = sight.world.catalog.weapons[weapon or sight.fighter.weapon].light.bot_range[1]
    return stat_sources.sheet_of(sight.world, sight.fighter.index).value("weapon_reach", reach)


def face_boss(sight: Sight, room: Floor, reach: int) -> Errand | None:
    if not sight.boss:
        return None
    if sight.boss.stance == "air":
        return Errand(room.centre, 20)
    body = sight.world.bodies.at[sight.boss.body]
    guards = sight.world.catalog[BOSSES][sight.boss.boss_id].guard_degrees
    gap = min(FLANKING_GAP if guards else FARTHEST_POST, reach * 2 // 3)
    post = beside(body, _bearing_to_strike(sight, sight.boss, body), gap)
    return Errand(room.clamp(post, TILE // 2), 100)


def beside(body: Body, bearing: int, gap: int) -> Vector:
    dx, dy = BY_DEGREE[bearing]
    return body.x + scale(dx, body.radius + gap), body.y + scale(dy, body.radius + gap)


def _bearing_to_strike(sight: Sight, foe: BossState, body: Body) -> int:
    """Where the bot is now, or a little further round toward a guarding boss's back."""
    bearing = degrees(sight.body.x - body.x, sight.body.y - body.y)
    if sight.world.catalog[BOSSES][foe.boss_id].guard_degrees:
        turn = turn_between(bearing, degrees(-body.face_x, -body.face_y))
        bearing += min(max(turn, -FLANKING_DEGREES), FLANKING_DEGREES)
    return bearing % 360
