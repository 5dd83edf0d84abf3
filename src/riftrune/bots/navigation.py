"""Path finding and steering in eight directions, without walking into a wall or off an edge."""

from collections.abc import Collection, Sequence
from typing import Any, Final

import numpy as np

from riftrune.bots import devices
from riftrune.bots.perception import Situation
from riftrune.sim import buttons, spatial
from riftrune.sim.devices.fixtures import PAD_RADIUS
from riftrune.sim.geometry import BY_BUTTONS, Vector, along, direction, distance_between, length
from riftrune.sim.kernels import ground, routes
from riftrune.sim.rows import WALL
from riftrune.sim.units import ONE, PX, TILE

STILL: Final = (0, 0)
SURVEY_RADIUS: Final = TILE * 9 // 2  # a little more than a dodge
STRIDE: Final = 20 * PX  # the safe ground that a step needs
EDGE_RANGE: Final = 2 * TILE  # an edge nearer than this is a danger
ARRIVED: Final = TILE // 2
# A direction is kept until another is this much better, so that nobody zigzags.
HYSTERESIS: Final = ONE // 4
FRESH_HYSTERESIS: Final = ONE * 2 // 3
FRESH_FRAMES: Final = 9
ABOUT_TURN_FRAMES: Final = 12

FREE: Final = (0,) * (len(BY_BUTTONS) + 1)
_WAYS: Final = np.array(list(BY_BUTTONS.values()), np.int64).ravel()
_NUMBERED_WAYS: Final = [(n, bits, dx, dy) for n, (bits, (dx, dy)) in enumerate(BY_BUTTONS.items())]

# For each direction's buttons, how far it can be walked; negative if a drop ends it.
Survey = dict[int, int]


def survey(now: Situation, at: Vector) -> Survey:
    """How far one can walk from a point in each of the eight directions."""
    world, runs = now.world, now.world.found[: len(BY_BUTTONS)]
    circle = at[0], at[1], SURVEY_RADIUS
    routes.survey(world.tiles.array, world.width, circle, now.observation.tick, _WAYS, runs)
    return dict(zip(BY_BUTTONS, runs.tolist()))  # noqa: B905  a keyword makes `zip` slow


def toward_edge(runs: Survey, within: int = EDGE_RANGE) -> Vector:
    """The direction in which the nearby drops lie, longer the nearer they are, or STILL."""
    x = y = 0
    for bits, run in runs.items():
        if run < 0 and (nearness := within + run) > 0:
            dx, dy = BY_BUTTONS[bits]
            x, y = x + dx * nearness // within, y + dy * nearness // within
    return direction(x, y) if (x or y) and length(x, y) > ONE else (x, y)


def is_safe(now: Situation, at: Vector) -> bool:
    world, (x, y) = now.world, at
    return routes.is_safe_at(world.tiles.array, world.width, x, y, now.observation.tick)


def run_to_drop(now: Situation, start: Vector, way: Vector, distance: int) -> int | None:
    """How far off a drop lies in a direction, if it is within `distance`."""
    world, line = now.world, (*start, *way, distance)
    run, drops = routes.safe_run(world.tiles.array, world.width, line, now.observation.tick)
    return run if drops else None


def way_to(now: Situation, goal: Vector) -> Vector:
    """The direction that leads to a goal, or as near to it as one can walk. STILL once there."""
    world, (x, y) = now.world, _start_toward(now, goal)
    ask = world.tiles.array, world.width, (x, y, *goal), now.observation.tick
    if not (is_safe(now, goal) and routes.is_open_lane(*ask)):
        end, steps = _flood(now, goal)
        if world.state.device_frames and (pad := devices.way_by_teleporter(now, goal, steps, end)):
            return _way_onto(now, pad)
        if not steps[end]:
            return STILL
        goal = spatial.centre_of(world, routes.waypoint(*ask, steps, end))
    elif now.gap_to(goal) < ARRIVED:
        return STILL
    return direction(goal[0] - x, goal[1] - y)


def _way_onto(now: Situation, pad: Vector) -> Vector:
    """A teleporter takes only those who enter it, so a bot that is on one steps off first."""
    world, (x, y) = now.world, now.at
    if now.gap_to(pad) < PAD_RADIUS:
        return direction(x - pad[0], y - pad[1], (now.body.face_x, now.body.face_y))
    ask = world.tiles.array, world.width, (x, y, *pad), now.observation.tick
    if not routes.is_open_lane(*ask):
        end, steps = _flood(now, pad)
        pad = spatial.centre_of(world, routes.waypoint(*ask, steps, end))
    return direction(pad[0] - x, pad[1] - y)


def ways_across(now: Situation, goal: Vector, distance: int) -> list[int]:
    """The directions in which, `distance` away, lies ground that no path leads to. Best first."""
    _, steps = _flood(now, goal)
    landings = [(along(now.at, way, distance), bits) for bits, way in BY_BUTTONS.items()]
    beyond = [
        (distance_between(at, goal), bits)
        for at, bits in landings
        if is_safe(now, at) and steps[spatial.tile_at(now.world, *at)] == routes.UNREACHED
    ]
    return [bits for _, bits in sorted(beyond)]


def can_stride_over(now: Situation, way: Vector, distance: int) -> bool:
    """Whether a gap is so narrow that a rim is within reach at every step across."""
    world = now.world
    return spatial.is_clear(
        world, now.at, along(now.at, way, distance), WALL, now.body.level
    ) and all(
        ground.has_foothold(world.tiles.array, world.width, *along(now.at, way, walked))
        for walked in range(0, distance, ground.RAY_STEP)
    )


def is_stranded(now: Situation) -> bool:
    """Whether the bot is over a hole and out of reach of its rim, where any step is a fall."""
    return not ground.has_foothold(now.world.tiles.array, now.world.width, *now.at)


def ways_by_angle(desired: Vector) -> list[int]:
    x, y = desired
    return sorted(BY_BUTTONS, key=lambda bits: -x * BY_BUTTONS[bits][0] - y * BY_BUTTONS[bits][1])


def nearest_way(desired: Vector) -> int:
    """The buttons of the direction that is nearest to `desired`."""
    x, y = desired
    across = (buttons.RIGHT if x > 0 else buttons.LEFT) * (5 * abs(x) > 2 * abs(y))
    return across | (buttons.DOWN if y > 0 else buttons.UP) * (5 * abs(y) > 2 * abs(x))


def nearest_open_way(now: Situation, desired: Vector) -> int:
    """The buttons for `desired` or a direction beside it, or 0 if none of them can be walked."""
    runs = survey(now, now.at)
    ways = ways_by_angle(desired)[:3] if desired != STILL else []
    return next((bits for bits in ways if abs(runs[bits]) >= STRIDE), 0)


def _start_toward(now: Situation, goal: Vector) -> Vector:
    """Where a path begins. On the border of two tiles, as spawns are, that is the goal's side.

    Rounding alone would always choose the south and the east.
    """
    x, y = now.at
    if x % TILE and y % TILE:
        return now.at
    start = x - (x % TILE == 0 and goal[0] < x), y - (y % TILE == 0 and goal[1] < y)
    return start if is_safe(now, start) else now.at


def _flood(now: Situation, goal: Vector) -> tuple[int, Any]:
    tiles, queue = now.world.tiles.array, now.world.found
    steps: Any = np.empty(len(tiles), np.int64)
    ends = _start_toward(now, goal) + goal
    return routes.flood(tiles, now.world.width, ends, now.observation.tick, steps, queue), steps


class Navigator:
    """Turns a desired direction into the buttons of a safe one."""

    def __init__(self, is_nimble: bool = False) -> None:
        self.held = 0
        self._pause_frames = ABOUT_TURN_FRAMES // (3 if is_nimble else 1)
        self._last_way: Vector = STILL
        self._last_step_tick = 0
        self._turn_tick = 0

    def walk(
        self,
        tick: int,
        desired: Vector,
        runs: Survey,
        barred: Collection[int] = (),
        costs: Sequence[int] = FREE,
    ) -> int:
        """The buttons for the best open direction. It pauses before it turns right around.

        `costs` are those of the floor, for each direction and for standing.
        """
        best, best_score, standing_score = 0, -costs[-1], -costs[-1]
        if desired != STILL or standing_score:
            x, y = direction(desired[0], desired[1], STILL)
            for number, bits, dx, dy in _NUMBERED_WAYS:
                score = (x * dx + y * dy) // ONE - costs[number]
                if bits == self.held and score > standing_score:
                    is_fresh = tick - self._turn_tick < FRESH_FRAMES
                    score += FRESH_HYSTERESIS if is_fresh else HYSTERESIS
                if score > best_score and abs(runs[bits]) >= STRIDE and bits not in barred:
                    best, best_score = bits, score
            if best and (self.held or tick - self._last_step_tick < self._pause_frames):
                (dx, dy), (last_x, last_y) = BY_BUTTONS[best], self._last_way
                if dx * last_x + dy * last_y < -ONE * ONE // 2:
                    best = 0
        return self.hurry(tick, best)

    def hurry(self, tick: int, bits: int) -> int:
        """Take a direction at once."""
        if bits != self.held:
            self.held, self._turn_tick = bits, tick
        if bits:
            self._last_way, self._last_step_tick = BY_BUTTONS[bits], tick
        return bits
