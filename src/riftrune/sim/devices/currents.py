"""Conveyors and wind, which carry bodies along. Wind also bends shots and clears clouds."""

from typing import Final

from riftrune.sim import events, spatial, terrain
from riftrune.sim.combat import knockback
from riftrune.sim.definitions.devices import Conveyor, Wind
from riftrune.sim.devices.plan import WAYS, Group, Plan, standing_bodies
from riftrune.sim.geometry import BY_DEGREE, Vector, along, direction
from riftrune.sim.kernels.ground import FOOTHOLD
from riftrune.sim.rows import FOOTING, NOBODY, OPAQUE, STEADY, WALL, Body
from riftrune.sim.units import PX, TILE, scale
from riftrune.sim.world import World

SHELTER: Final = 3 * TILE  # behind a wall, a block or a ledge
REPORT_FRAMES: Final = 20


def belt_speed(world: World, group: Group, index: int) -> Vector:
    """How far a conveyor's tile carries a body in a frame."""
    assert isinstance(group.device, Conveyor)
    if group.stage_in(world) == "active" or not group.works_at(world, index):
        return 0, 0
    return along((0, 0), group.way_at(world, index), group.device.speed)


def wind_way(world: World, group: Group) -> Vector:
    return group.way_at(world, next(iter(group.tiles)))


def wind_speed(world: World, group: Group, body: Body) -> Vector:
    """How far a gust carries a body in a frame: not at all in shelter, and farther on ice."""
    assert isinstance(group.device, Wind)
    way, at = wind_way(world, group), (body.x, body.y)
    if not spatial.is_clear(world, at, along(at, way, -SHELTER), WALL, body.level):
        return 0, 0
    return along((0, 0), way, knockback.slide_of(world, body, group.device.speed))


def carry_bodies(world: World, plan: Plan) -> None:
    """As a push, which walls stop and which goes over edges like any other."""
    gusts = [group for group in plan.winds if group.stage_in(world) == "active"]
    for index, body in standing_bodies(world) if gusts or plan.belts else ():
        fighter = world.fighter_of(index)
        if body.pause_frames or body.traits & STEADY or (fighter and fighter.edge_frames):
            continue
        tile = spatial.tile_at(world, body.x, body.y)
        if not world.tiles.at[tile].flags & FOOTING:
            tile = _belt_behind(world, plan, body)
        if belt := plan.belts.get(tile):
            carry(world, belt, index, belt_speed(world, belt, tile))
        for gust in gusts:
            carry(world, gust, index, wind_speed(world, gust, body))


def _belt_behind(world: World, plan: Plan, body: Body) -> int:
    """The end of a conveyor that runs toward a body, which it is still holding on to."""
    for way in WAYS.values():
        tile = spatial.tile_at(world, *along((body.x, body.y), way, -FOOTHOLD - PX))
        if tile in plan.belts and plan.belts[tile].way_at(world, tile) == way:
            return tile
    return NOBODY


def carry(world: World, group: Group, index: int, step: Vector) -> None:
    body = world.bodies.at[index]
    body.push_x += step[0]
    body.push_y += step[1]
    if step != (0, 0) and world.state.device_frames % REPORT_FRAMES == 0:
        world.emit(events.DeviceActed(group.device.id, "touch", (body.x, body.y), index))


def advance_wind(world: World, group: Group, wind: Wind, frame: int) -> None:
    if frame < group.active_from:
        return
    if frame == group.active_from:
        _clear_clouds(world)
    x, y = (scale(part, BY_DEGREE[wind.bend][1]) for part in wind_way(world, group))
    for index in range(world.state.shot_count):
        shot = world.shots.at[index]
        shot.dx, shot.dy = direction(shot.dx + x, shot.dy + y, (shot.dx, shot.dy))


def _clear_clouds(world: World) -> None:
    tiles = world.tiles.array
    is_cloud = (tiles["surface_due"] > 0) & (tiles["flags"] & (OPAQUE | WALL) == OPAQUE)
    for index in is_cloud.nonzero()[0].tolist():
        terrain.set_surface(world, index, None, NOBODY)
