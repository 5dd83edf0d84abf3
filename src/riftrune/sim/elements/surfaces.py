"""Laying surfaces, and what they do to the bodies that stand on them."""

from collections.abc import Iterable
from typing import Final

from riftrune.sim import events, spatial, terrain
from riftrune.sim.combat import health, knockback, statuses
from riftrune.sim.combat.stat_sources import sheet_of
from riftrune.sim.crowd import update as crowd_update
from riftrune.sim.definitions.elements import Surface
from riftrune.sim.geometry import direction, length
from riftrune.sim.kernels.bodies import PULSE_FRAMES
from riftrune.sim.kernels.surfaces import stands_on_floor
from riftrune.sim.rows import FIRST_OF_CROWD, HELPLESS, LASTING_DUE, NOBODY, WALL, Tile
from riftrune.sim.units import FPS, TILE, scale
from riftrune.sim.world import World

# A surface this new neither reacts nor is replaced, so one move changes a tile only once.
SETTLING_FRAMES: Final = 21
# For so long, a surface does not harm the player who made it.
MAKER_GRACE_FRAMES: Final = 45
OWN_GROUND: Final = TILE * 5 // 4
TRIP_SLIDE: Final = TILE // 2


def surface_of(world: World, tile: Tile) -> Surface | None:
    return world.catalog.surfaces[tile.surface] if tile.surface_due else None


def surface_at(world: World, x: int, y: int) -> Surface | None:
    return surface_of(world, world.tiles.at[spatial.tile_at(world, x, y)])


def age_of(world: World, tile: Tile) -> int:
    """The frames for which a tile's surface has lain. A lasting one has lain for long."""
    if tile.surface_due >= LASTING_DUE:
        return LASTING_DUE
    return world.catalog.surfaces[tile.surface].frames - tile.surface_due + world.state.tick


def is_own_ground(world: World, user: int, index: int) -> bool:
    body, (x, y) = world.bodies.at[user], spatial.centre_of(world, index)
    return length(x - body.x, y - body.y) < OWN_GROUND


def spares_friends(world: World, user: int) -> bool:
    """Whether the surfaces and the reactions of a fighter leave their own team alone."""
    fighter = world.fighter_of(user)
    return bool(fighter and fighter.modifiers and sheet_of(world, user).value("spares_friends"))


def lay(world: World, indices: Iterable[int], surface_id: str, user: int) -> None:
    """Lay a surface where it fits. One that hurts leaves out the ground under its user."""
    catalog, player = world.catalog, health.player_of(world, user)
    surface = catalog.surfaces[catalog.surface_number[surface_id]]
    for index in indices:
        tile = world.tiles.at[index]
        is_new = tile.surface_due and age_of(world, tile) < SETTLING_FRAMES
        is_spared = surface.damage_per_second and is_own_ground(world, user, index)
        if not (tile.flags & WALL or is_new or is_spared):
            fitting = terrain.surface_for(world, tile, surface_id)
            if fitting:
                terrain.set_surface(world, index, fitting, player)


def advance(world: World) -> None:
    """Called on every CHECK_FRAMES-th frame."""
    tick = world.state.tick
    rows = min(world.state.body_count, FIRST_OF_CROWD)
    for index in range(rows):
        body = world.bodies.at[index]
        tile = world.tiles.at[body.y // TILE * world.width + body.x // TILE]
        if tile.surface_due and stands_on_floor(world.bodies.array, index, tick):
            _act_on(world, index, tile)
    if world.state.crowd_count:
        crowd_update.meet_surfaces(world)


def _act_on(world: World, index: int, tile: Tile) -> None:
    catalog, body = world.catalog, world.bodies.at[index]
    surface, maker = catalog.surfaces[tile.surface], tile.surface_owner
    if maker != NOBODY and world.bodies.at[maker].team == body.team:
        if spares_friends(world, maker):
            return
        is_early = maker == index and age_of(world, tile) < MAKER_GRACE_FRAMES
        if surface.damage_per_second and (is_early or body.kind != NOBODY):
            return
        maker = NOBODY
    for status_id in surface.cures:
        if statuses.has(world, index, status_id):
            statuses.cure(world, index, status_id)
    if surface.walk_status and maker != NOBODY and age_of(world, tile) >= SETTLING_FRAMES:
        _hinder_walker(world, index, surface.walk_status, maker)
    if surface.status:
        _keep_status(world, index, surface.status, maker)
        if surface.damage_per_second and world.state.tick % PULSE_FRAMES == 0:
            pulse = scale(surface.damage_per_second, PULSE_FRAMES, FPS)
            damage = health.apply_damage(world, index, pulse, maker, lingering=True)
            world.emit(events.Hurt(maker, index, damage, surface.status))


def _hinder_walker(world: World, index: int, status_id: str, maker: int) -> None:
    """A fighter whom the status leaves helpless has tripped, and slides on a little."""
    body, fighter = world.bodies.at[index], world.fighter_of(index)
    is_walking = (body.step_x or body.step_y) and not (body.pause_frames or body.traits & HELPLESS)
    if not (fighter and is_walking) or fighter.dodge_frames:
        return
    statuses.apply(world, index, status_id, maker)
    if body.traits & HELPLESS:
        x, y = direction(body.step_x, body.step_y)
        slide = knockback.slide_of(world, body, TRIP_SLIDE)
        body.push_x, body.push_y = scale(x, slide), scale(y, slide)
        body.attacker, body.hurt_tick = maker, world.state.tick  # for the credit of a fall
        statuses.unhide(world, index)
        world.emit(events.Tripped(maker, index, (body.x, body.y)))


def _keep_status(world: World, index: int, status_id: str, source: int) -> None:
    """Give a status, or prolong it by whole pulses, so that its own damage keeps its rhythm."""
    status = world.catalog.statuses[world.catalog.status_number[status_id]]
    fighter, has_it = world.fighter_of(index), statuses.has(world, index, status_id)
    if fighter and fighter.action and "hidden" in status.traits:  # an attack gives one away
        if has_it:
            statuses.cure(world, index, status_id)
    elif not has_it:
        statuses.apply(world, index, status_id, source)
    else:
        instance = statuses.instance_of(world, index, status_id)
        if instance.frames_left + PULSE_FRAMES <= status.frames:
            instance.frames_left += PULSE_FRAMES
