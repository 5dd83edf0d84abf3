"""Teleporters and bumpers, which act on the bodies and shots that come near."""

from typing import Final

from riftrune.sim import events, spatial
from riftrune.sim.combat import health, knockback
from riftrune.sim.definitions.devices import Bumper
from riftrune.sim.devices.plan import Fixture, Plan
from riftrune.sim.geometry import Vector, along, direction, distance_between, dot
from riftrune.sim.rows import ALIVE, FIRST_OF_CROWD, NOBODY, OWN_TRAITS, WALL, Body, Shot
from riftrune.sim.units import TILE
from riftrune.sim.world import World

PAD_RADIUS: Final = TILE * 3 // 4
BUMPER_RADIUS: Final = TILE * 4 // 5  # beyond the corners of its tile


def advance(world: World, plan: Plan) -> None:
    near = plan.fixtures_near
    for index in range(min(world.state.body_count, FIRST_OF_CROWD)):
        body = world.bodies.at[index]
        for fixture in near.get(body.y // TILE * world.width + body.x // TILE, ()):
            if body.traits & OWN_TRAITS == ALIVE and is_working(world, fixture):
                if isinstance(fixture.group.device, Bumper):
                    _bounce_body(world, fixture, fixture.group.device, index, body)
                else:
                    _teleport_body(world, fixture, index, body)
    for index in range(world.state.shot_count):
        shot = world.shots.at[index]
        ahead = along((shot.x, shot.y), (shot.dx, shot.dy), shot.speed)
        for fixture in near.get(spatial.tile_at(world, *ahead), ()):
            if is_working(world, fixture) and _meet_shot(world, fixture, shot, ahead):
                break


def is_working(world: World, fixture: Fixture) -> bool:
    """A bumper needs its block, and a teleporter needs both of its ends to be free."""
    group, tile, exit_tile = fixture
    if isinstance(group.device, Bumper):
        return world.tiles.at[tile].block != NOBODY and group.works_at(world, tile)
    is_blocked = tile == exit_tile or world.tiles.at[exit_tile].flags & WALL
    return not is_blocked and group.works_at(world, tile) and group.works_at(world, exit_tile)


def _teleport_body(world: World, fixture: Fixture, index: int, body: Body) -> None:
    """Only on entering, so whoever arrives must step off before going back. A push goes along."""
    pad, before = (
        spatial.centre_of(world, fixture.tile),
        (body.x - body.moved_x, body.y - body.moved_y),
    )
    if distance_between(pad, (body.x, body.y)) < PAD_RADIUS <= distance_between(pad, before):
        to = spatial.centre_of(world, fixture.exit)
        health.place(world, body, to)
        body.moved_x = body.moved_y = 0
        world.emit(events.DeviceActed(fixture.group.device.id, "touch", pad, index, to))


def _bounce_body(world: World, fixture: Fixture, bumper: Bumper, index: int, body: Body) -> None:
    """It adds its own push to what is left of the one that brought the body here."""
    x, y = centre = spatial.centre_of(world, fixture.tile)
    away = direction(body.x - x, body.y - y)
    outward = dot((body.push_x, body.push_y), away)
    is_touching = distance_between(centre, (body.x, body.y)) < BUMPER_RADIUS + body.radius
    push = knockback.push_of(world, index, bumper.push, body.hp) if is_touching else 0
    if push and outward < bumper.push // 4:
        push = min(knockback.LONGEST_PUSH, push + max(0, -outward) // 2)
        body.push_x, body.push_y = along((0, 0), away, push)
        world.emit(events.DeviceActed(bumper.id, "touch", centre, index))


def _meet_shot(world: World, fixture: Fixture, shot: Shot, ahead: Vector) -> bool:
    x, y = centre = spatial.centre_of(world, fixture.tile)
    device, gap, to = fixture.group.device, distance_between(centre, ahead), None
    if isinstance(device, Bumper):
        away = direction(shot.x - x, shot.y - y)
        outward = dot((shot.dx, shot.dy), away)
        if gap >= BUMPER_RADIUS or outward >= 0:
            return False
        shot.dx, shot.dy = direction(*along((shot.dx, shot.dy), away, -2 * outward))
    elif gap < PAD_RADIUS <= distance_between(centre, (shot.x, shot.y)):
        shot.x, shot.y = to = spatial.centre_of(world, fixture.exit)
        shot.level = world.tiles.at[fixture.exit].level
    else:
        return False
    world.emit(events.DeviceActed(device.id, "touch", centre, NOBODY, to))
    return True
