"""What an arena's devices mean to a bot: where they would carry it, and ways through teleporters.

Vents are threats in `perception.py`. Fading tiles and gates need nothing here, since they show in
the tiles' flags.
"""

from collections.abc import Sequence
from typing import Any, Final

from riftrune.bots.perception import Situation
from riftrune.sim import spatial
from riftrune.sim.definitions.devices import Bumper, Teleporter
from riftrune.sim.devices import currents, fixtures
from riftrune.sim.devices.plan import Plan, plan_of
from riftrune.sim.geometry import BY_BUTTONS, Vector, along, direction, distance_between, dot
from riftrune.sim.kernels import routes
from riftrune.sim.units import ONE, TILE

DRIFT_COST: Final = 2 * ONE  # of standing in a current that leads to a near drop
DRIFT_RANGE: Final = 5 * TILE
BUMPER_COST: Final = 2 * ONE
PROBE: Final = TILE
TELEPORT_TILES: Final = 3  # that a teleporter must save
_WAYS: Final = (*BY_BUTTONS.values(), (0, 0))


def with_device_costs(now: Situation, costs: Sequence[int]) -> Sequence[int]:
    """Adds to the costs of the eight directions and of standing."""
    plan = plan_of(now.world)
    gust = _gust_at(now, plan)
    if not (plan.belts or plan.fixtures or gust):
        return costs
    return [cost + _cost_of(now, plan, way, gust) for cost, way in zip(costs, _WAYS, strict=True)]


def way_by_teleporter(now: Situation, goal: Vector, steps: Any, end: int) -> Vector | None:
    """Where to walk, if a teleporter leads nearer to the goal than the tile `end` is.

    `steps` are those of a flood from the bot, which may have stopped at the goal.
    """
    world, best = now.world, None
    least = steps[end] + 4 * distance_between(spatial.centre_of(world, end), goal) // TILE
    least -= TELEPORT_TILES
    for one in plan_of(world).fixtures:
        is_pad = isinstance(one.group.device, Teleporter)
        if is_pad and steps[one.tile] != routes.UNREACHED and fixtures.is_working(world, one):
            rest = distance_between(spatial.centre_of(world, one.exit), goal)
            if (whole := steps[one.tile] + 4 * rest // TILE) < least:
                best, least = spatial.centre_of(world, one.tile), whole
    return best


def _gust_at(now: Situation, plan: Plan) -> Vector | None:
    """The direction of a gust that is on, or announced, and that the bot has no shelter from."""
    for group in plan.winds:
        is_due = group.stage_in(now.world) != "rest"
        if is_due and currents.wind_speed(now.world, group, now.body) != (0, 0):
            return currents.wind_way(now.world, group)
    return None


def _cost_of(now: Situation, plan: Plan, way: Vector, gust: Vector | None) -> int:
    world, at = now.world, along(now.at, way, PROBE)
    tile, drift, cost = spatial.tile_at(world, *at), gust, 0
    if belt := plan.belts.get(tile):
        drift = direction(*currents.belt_speed(world, belt, tile), (0, 0))
    if drift and drift != (0, 0):
        line = *at, *drift, DRIFT_RANGE
        run, drops = routes.safe_run(world.tiles.array, world.width, line, now.observation.tick)
        cost += DRIFT_COST * (DRIFT_RANGE - run) // DRIFT_RANGE * drops
    for one in plan.fixtures_near.get(tile, ()):
        x, y = centre = spatial.centre_of(world, one.tile)
        is_near = distance_between(centre, at) < fixtures.BUMPER_RADIUS + now.body.radius
        is_toward = dot(way, (x - now.at[0], y - now.at[1])) > 0
        if isinstance(one.group.device, Bumper) and is_near and is_toward:
            cost += BUMPER_COST * fixtures.is_working(world, one)
    return cost
