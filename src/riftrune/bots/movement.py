"""Where a duelling bot moves: searching, keeping its range and retreating."""

from typing import Final

from riftrune.bots import edges, navigation
from riftrune.bots.levels import BotProfile, varied
from riftrune.bots.navigation import STILL, SURVEY_RADIUS, Survey, way_to
from riftrune.bots.perception import LOW_HEALTH_PERCENT, SeenTarget, Situation
from riftrune.sim import geometry, spatial
from riftrune.sim.geometry import Shape, Vector, along, direction, distance_between, dot
from riftrune.sim.rng import Rng
from riftrune.sim.rows import WALL
from riftrune.sim.units import FPS, ONE, TILE

RETREAT_FRAMES: Final = 5 * FPS // 2
RALLY_FRAMES: Final = 5 * FPS  # of fighting between two retreats, so that no round stalls
REFUGE_FRAMES: Final = FPS // 2
SAFE_GAP: Final = 9 * TILE
COVER_RANGE: Final = 5 * TILE
CIRCLE_FRAMES: Final = 50
CIRCLE_GAP: Final = TILE * 5 // 2  # any closer, and circling would be spinning
MIDDLE_RANGE: Final = TILE
SEARCH_FRAMES: Final = 4 * FPS
CHASE_FRAMES: Final = 2 * FPS
WAIT_FRAMES: Final = FPS
LOOK_ROUND_FRAMES: Final = FPS // 2


class Positioning:
    """Chooses the direction to walk in, and remembers the search, chase or retreat under way."""

    def __init__(self, profile: BotProfile, rng: Rng) -> None:
        self.out_of_reach: Vector | None = None  # where it would go, if a path led there
        self._profile = profile
        self._rng = rng
        self._search_point: Vector | None = None
        self._search_until = 0
        self._refuge: Vector = STILL
        self._refuge_until = 0
        self._retreat_until = 0
        self._rally_until = 0
        self._side = 0  # circling clockwise, counterclockwise, or standing
        self._side_until = self._turn_tick = 0
        self._is_closing = True
        self._chase_gap = 0
        self._chase_until = 0
        self._wait_until = 0

    def is_retreating(self, now: Situation) -> bool:
        return now.tick < self._retreat_until

    def rest(self, now: Situation, frames: int) -> None:
        """Keep out of the fight for a while."""
        self._retreat_until = now.tick + varied(self._rng, frames)
        self._rally_until = self._retreat_until + varied(self._rng, RALLY_FRAMES)

    def turn_round(self, now: Situation) -> None:
        """Circle the other way, since this one is blocked."""
        if now.tick >= self._turn_tick:
            self._side, self._turn_tick = -self._side, now.tick + CIRCLE_FRAMES // 2
            self._side_until = max(self._side_until, self._turn_tick)

    def desired(self, now: Situation, runs: Survey, band: tuple[int, int]) -> Vector:
        """The direction to go, for a bot that would like to be `band` away from its target."""
        target, self.out_of_reach = now.target, None
        if target:
            self._search_point, self._search_until = target.at, now.tick + SEARCH_FRAMES
            self._consider_retreat(now, target)
        if self.is_retreating(now):
            desired = self._retreat(now, runs)
        else:
            desired = self._engage(now, target, band) if target else self._search(now)
        if not self._profile.is_advanced or desired == STILL:
            return desired
        x, y = navigation.toward_edge(runs, edges.danger_range(now.body.hp, now.body.max_hp))
        return desired[0] - x * 2 // 3, desired[1] - y * 2 // 3

    def _search(self, now: Situation) -> Vector:
        """Go to where an opponent was last seen, then across the middle, then anywhere."""
        floor = now.world.state.floors[0]
        if self._search_point is None:
            # The very centre is as far by one way as by its mirror image, and paths break such
            # ties to the south and east, which would treat opposite spawns differently.
            x, y = (self._rng.between(-MIDDLE_RANGE, MIDDLE_RANGE) for _ in range(2))
            self._search_point = floor.from_centre((x, y))
            self._search_until = now.tick + SEARCH_FRAMES
        if now.tick < self._wait_until:
            return STILL
        way = self.head_for(now, self._search_point)
        if way == STILL:
            self._wait_until = now.tick + varied(self._rng, LOOK_ROUND_FRAMES)
        if way == STILL or now.tick >= self._search_until:
            across, down = floor.width * TILE // 3, floor.height * TILE // 3
            offset = self._rng.between(-across, across), self._rng.between(-down, down)
            self._search_point = floor.from_centre(offset)
            self._search_until = now.tick + SEARCH_FRAMES
        return way

    def _engage(self, now: Situation, target: SeenTarget, band: tuple[int, int]) -> Vector:
        near, far = band
        # It walks well into the band before it stops, so that it does not dither on the border.
        limit = far - min((far - near) // 3, TILE) if self._is_closing else far
        self._is_closing = target.gap > limit or not target.in_line
        if self._is_closing:
            x, y = self._chase(now, target)
            is_exposed = target.in_line and CIRCLE_GAP * 3 // 2 < target.gap < SAFE_GAP
            side = self._circling_side(now, target) * (
                self._profile.skill_percent > 0 and is_exposed
            )
            return x - y * side, y + x * side
        self._chase_gap = 0
        x, y = target.toward
        side = self._circling_side(now, target)
        if target.gap < near:
            return -x - y * side, -y + x * side
        return (-y * side, x * side) if target.gap > CIRCLE_GAP else STILL

    def _chase(self, now: Situation, target: SeenTarget) -> Vector:
        """Two who chase each other round a hole never meet, so a bot that gains nothing waits."""
        if now.tick >= self._chase_until:
            if 0 < self._chase_gap < target.gap + TILE and self._rng.chance(50):
                self._wait_until = now.tick + varied(self._rng, WAIT_FRAMES)
            self._chase_gap = target.gap
            self._chase_until = now.tick + varied(self._rng, CHASE_FRAMES)
        return STILL if now.tick < self._wait_until else self.head_for(now, target.at)

    def head_for(self, now: Situation, goal: Vector) -> Vector:
        way = way_to(now, goal)
        if way == STILL and now.gap_to(goal) > TILE and navigation.is_safe(now, goal):
            self.out_of_reach = goal
        return way

    def _circling_side(self, now: Situation, target: SeenTarget) -> int:
        if now.tick >= self._side_until:
            self._side_until = now.tick + varied(self._rng, CIRCLE_FRAMES)
            self._side = self._rng.pick((-1, 1) if self._profile.skill_percent else (-1, 0, 0, 1))
            if self._profile.is_advanced and navigation.is_safe(now, target.at):
                # Circle until the target stands between the bot and the drop.
                edge = navigation.toward_edge(navigation.survey(now, target.at), SURVEY_RADIUS)
                across = dot(edge, (-target.toward[1], target.toward[0]))
                if abs(across) > ONE // 4:
                    self._side = -1 if across > 0 else 1
        return self._side

    def _consider_retreat(self, now: Situation, target: SeenTarget) -> None:
        is_losing = now.health_is_under(LOW_HEALTH_PERCENT) and now.body.hp < target.seen.hp
        if is_losing and now.tick >= self._rally_until and target.gap < SAFE_GAP:
            self.rest(now, RETREAT_FRAMES)

    def _retreat(self, now: Situation, runs: Survey) -> Vector:
        if now.tick >= self._refuge_until:
            opponent = self._search_point
            self._refuge = _find_refuge(now, runs, opponent) if opponent else now.at
            self._refuge_until = now.tick + REFUGE_FRAMES
        return way_to(now, self._refuge)


def _find_refuge(now: Situation, runs: Survey, opponent: Vector) -> Vector:
    """A place to retreat to: its healing field or cover, else the farthest open ground."""

    def gap_to_opponent(at: Vector) -> int:
        return distance_between(at, opponent)

    gap = gap_to_opponent(now.at)
    if gap > COVER_RANGE:
        healing = now.own_field("heal")
        if healing and now.gap_to(middle := (healing.shape.x, healing.shape.y)) < COVER_RANGE:
            return middle
        if cover := _find_cover(now, opponent, gap):
            return cover
    if gap > SAFE_GAP:
        return now.at
    ends = [
        along(now.at, geometry.BY_BUTTONS[bits], abs(run) * 7 // 8) for bits, run in runs.items()
    ]
    return max(ends, key=gap_to_opponent)


def _find_cover(now: Situation, opponent: Vector, gap: int) -> Vector | None:
    world, spots = now.world, []
    for tile in spatial.tiles_in(world, Shape(*now.at, COVER_RANGE)):
        if world.tiles.at[tile].flags & WALL:
            wall = spatial.centre_of(world, tile)
            behind = direction(wall[0] - opponent[0], wall[1] - opponent[1])
            spot = along(wall, behind, TILE * 5 // 4)
            if distance_between(spot, opponent) > gap - TILE:
                spots.append((now.gap_to(spot), spot))
    return next((spot for _, spot in sorted(spots) if navigation.is_safe(now, spot)), None)
