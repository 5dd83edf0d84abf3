"""Platforms, which fade, are gone for a while, and come back."""

from collections.abc import Collection

from riftrune.sim import events, spatial, terrain
from riftrune.sim.definitions.devices import Platform
from riftrune.sim.devices.plan import Group
from riftrune.sim.fighter import edges
from riftrune.sim.kernels import ground
from riftrune.sim.kernels.bodies import FALL_FRAMES
from riftrune.sim.rows import ALIVE, FALLING, FIRST_OF_CROWD, FLYING, OWN_TRAITS
from riftrune.sim.world import World


def advance(world: World, group: Group, platform: Platform, frame: int) -> None:
    if frame in (0, group.warning_from, group.active_from):
        changed = set_tiles(world, group, platform)
        if frame == group.active_from:
            drop_bodies(world, group, changed)


def set_tiles(world: World, group: Group, platform: Platform) -> list[int]:
    """Returns those that it changed. It leaves alone what the collapse has taken."""
    kinds = {"rest": platform.ground, "warning": platform.fading, "active": platform.gone}
    own = [world.catalog.tile_number[kind] for kind in kinds.values()]
    kept = [index for index in group.tiles if world.tiles.at[index].ground in own]
    kind = kinds[group.stage_in(world)]
    for index in kept:
        terrain.swap_ground(world, index, kind)
    return kept


def drop_bodies(world: World, group: Group, gone: Collection[int]) -> None:
    """Unlike a hole, ground that moves away drops even those who stand still."""
    for index in range(min(world.state.body_count, FIRST_OF_CROWD)):
        body = world.bodies.at[index]
        is_over = spatial.tile_at(world, body.x, body.y) in gone
        if not is_over or body.traits & (OWN_TRAITS | FLYING) != ALIVE:
            continue
        if not ground.has_foothold(world.tiles.array, world.width, body.x, body.y):
            body.traits, body.fall_frames = body.traits | FALLING, FALL_FRAMES
            edges.lose_footing(world, index)
            world.emit(events.DeviceActed(group.device.id, "touch", (body.x, body.y), index))
