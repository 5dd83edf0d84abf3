"""Keeps a special room's surfaces in place, so that no wrong spell spoils it."""

from typing import Final

from riftrune.modes.tavern.rules.special_rooms.definitions import Cross, Step
from riftrune.modes.tavern.rules.special_rooms.places import SpecialRoom
from riftrune.sim import terrain
from riftrune.sim.elements.surfaces import age_of, surface_of
from riftrune.sim.rows import LASTING_DUE, NOBODY
from riftrune.sim.units import FPS

FOREIGN_FRAMES: Final = 2 * FPS  # for which another surface is left to lie
EMBER_FRAMES: Final = FPS  # for which flames outlast the step that they were for


def restore(room: SpecialRoom) -> None:
    """Lay the current step's surfaces where they are missing, and make its bridges last."""
    world, step = room.world, room.step
    for marker, surface_id in step.surfaces.items() if step else ():
        for index in room.area.markers[marker]:
            tile = world.tiles.at[index]
            lying = surface_of(world, tile)
            if lying and lying.id == surface_id:
                is_due = tile.surface_due < LASTING_DUE
            else:
                is_due = not lying or age_of(world, tile) >= FOREIGN_FRAMES
            if is_due and terrain.surface_for(world, tile, surface_id) == surface_id:
                terrain.set_dormant_surface(world, index, surface_id)
    if isinstance(step, Cross):
        number = world.catalog.surface_number[step.bridge]
        for index in room.tiles:
            tile = world.tiles.at[index]
            if 0 < tile.surface_due < LASTING_DUE and tile.surface == number:
                terrain.set_dormant_surface(world, index, step.bridge)


def release(room: SpecialRoom, step: Step) -> None:
    """Let what `restore` has laid for a step run out."""
    world = room.world
    kept = [tile for marker in step.surfaces for tile in room.area.markers[marker]]
    for index in room.tiles:
        tile = world.tiles.at[index]
        lying = surface_of(world, tile)
        is_own = index in kept or (lying and isinstance(step, Cross) and lying.id == step.bridge)
        if lying and is_own and tile.surface_due >= LASTING_DUE:
            terrain.set_surface(world, index, lying.id, NOBODY, lying.frames * 3 // 4)


def put_out(room: SpecialRoom) -> None:
    """Shorten the surfaces that hurt, so that nobody has to wait before a way that is open."""
    world = room.world
    for index in room.tiles:
        tile = world.tiles.at[index]
        lying = surface_of(world, tile)
        if lying and lying.damage_per_second and tile.surface_due > world.state.tick + EMBER_FRAMES:
            terrain.set_surface(world, index, lying.id, tile.surface_owner, EMBER_FRAMES)
