"""Vents, which erupt in their turn: they hurt and throw whoever is near, and leave a surface."""

from collections.abc import Iterator

from riftrune.sim import events, spatial, terrain
from riftrune.sim.combat import health, knockback, statuses
from riftrune.sim.definitions.devices import Vent
from riftrune.sim.devices.plan import Group, plan_of
from riftrune.sim.geometry import Shape, along, direction
from riftrune.sim.rows import FIRST_OF_CROWD, NOBODY, WALL
from riftrune.sim.world import World


def advance(world: World, group: Group, vent: Vent, frame: int) -> None:
    if frame != group.active_from:
        return
    blasts = blasts_of(world, group, vent)
    struck: list[int] = []
    for blast in blasts:
        for index in spatial.bodies_in(world, blast):
            is_exposed = index < FIRST_OF_CROWD and health.is_exposed(world, world.bodies.at[index])
            if is_exposed and index not in struck:
                struck.append(index)
                _strike(world, vent, blast, index)
    for index in dict.fromkeys(tile for one in blasts for tile in spatial.tiles_in(world, one)):
        _change_surface(world, vent, index)


def coming_blasts(world: World) -> Iterator[tuple[Shape, int]]:
    """Those that are announced, each with the tick on which it comes."""
    for group in plan_of(world).cyclic:
        if isinstance(group.device, Vent) and group.stage_in(world) == "warning":
            due = world.state.tick + group.active_from - group.time_in(world)[1]
            yield from ((blast, due) for blast in blasts_of(world, group, group.device))


def blasts_of(world: World, group: Group, vent: Vent) -> list[Shape]:
    working = (index for index in group.tiles if group.works_at(world, index))
    return [Shape(*spatial.centre_of(world, index), vent.radius) for index in working]


def _strike(world: World, vent: Vent, blast: Shape, index: int) -> None:
    body = world.bodies.at[index]
    away = direction(body.x - blast.x, body.y - blast.y, (-body.face_x, -body.face_y))
    if push := knockback.push_of(world, index, vent.push, body.hp):
        body.push_x, body.push_y = along((0, 0), away, push)
    # Whoever has just thrown a foe onto a vent is its source.
    source = health.pusher_of(world, index)
    if vent.status:
        if vent.damage:
            damage = health.apply_damage(world, index, vent.damage, source, lingering=True)
            world.emit(events.Hurt(health.player_of(world, source), index, damage, vent.status))
        statuses.apply(world, index, vent.status, source)
    world.emit(events.DeviceActed(vent.id, "touch", (body.x, body.y), index))


def _change_surface(world: World, vent: Vent, index: int) -> None:
    """Where its element meets a surface, it leaves what that reaction does."""
    tile, surface_id, frames = world.tiles.at[index], vent.surface, vent.active_frames
    subject = vent.element or "", tile.surface
    if tile.surface_due and (reaction := world.catalog.surface_reactions.get(subject)):
        surface_id, frames = reaction.leaves, 0
    elif not surface_id:
        return
    if not tile.flags & WALL:
        fitting = terrain.surface_for(world, tile, surface_id)
        terrain.set_surface(world, index, fitting, NOBODY, frames)
