"""Lays a portal's twist on its floor, and runs the parts that act over time."""

from typing import Final

import numpy as np

from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.dungeons.sections import ROOMS
from riftrune.modes.tavern.rules.events import FloorLit
from riftrune.modes.tavern.rules.portals.definitions import TWISTS, Twist
from riftrune.modes.tavern.rules.state import Dungeon, Portal
from riftrune.sim import events, spatial, terrain
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.geometry import BY_DEGREE, Shape, along, distance_between
from riftrune.sim.rows import FOOTING, NOBODY, WALL
from riftrune.sim.state import Floor
from riftrune.sim.units import FPS, TILE
from riftrune.sim.world import World

TILES_PER_ISLAND: Final = 45  # of a flooded floor
ISLAND_SQUARE_RADII: Final = 3, 10  # in tiles
TREMOR_DISTANCES: Final = 5 * TILE // 2, 5 * TILE  # from a hero
TREMOR_RADIUS: Final = 7 * TILE // 4
TREMOR_WARNING_FRAMES: Final = 80
SPARED_GAP: Final = 5 * TILE // 4  # no ground breaks this near to a hero
FADING_FRAMES: Final = FPS  # in which the dark comes back


def twist_of(catalog: Catalog, portal: Portal) -> Twist | None:
    return catalog[TWISTS][portal.twist] if portal.twist else None


def lay(world: World, portal: Portal, dungeon: Dungeon) -> None:
    """Call on a floor that has just been made."""
    portal.limit_frames = portal.lit_frames = 0
    if not (twist := twist_of(world.catalog, portal)):
        return
    if twist.ground:
        _replace_ground(world, dungeon, twist.ground)
    if twist.surface:
        _flood(world, portal.floor, dungeon, twist.surface)
    if twist.seconds:
        portal.limit_frames = twist.seconds * FPS
        area, lair = world.state.floors[portal.floor], floors.lair_of(world, portal.floor)
        for row in range(lair.top - area.top, lair.top - area.top + lair.height):
            dungeon.seen[row] |= (1 << lair.width) - 1 << lair.left - area.left


def advance(world: World, portal: Portal) -> bool:
    """Call on each frame from the first visit on. Returns whether the floor's time is up."""
    twist = world.catalog[TWISTS][portal.twist]
    if twist.lit_by:
        _watch_light(world, portal, twist)
    if twist.tremor_frames and world.state.tick % twist.tremor_frames == 0:
        _shake(world, portal.floor)
    if portal.limit_frames:
        portal.limit_frames -= 1
        return not portal.limit_frames
    return False


def sight_in(catalog: Catalog, portal: Portal, usual: int) -> int:
    """How far a hero sees behind the portal."""
    twist = twist_of(catalog, portal)
    if not (twist and twist.sight) or portal.stage != "open":
        return usual
    lit = min(portal.lit_frames, FADING_FRAMES)
    return min(usual, twist.sight + (usual - twist.sight) * lit // FADING_FRAMES)


def _watch_light(world: World, portal: Portal, twist: Twist) -> None:
    portal.lit_frames = max(0, portal.lit_frames - 1)
    for event in world.events[:]:
        if isinstance(event, events.Cast) and floors.of(world, event.player) == portal.floor:
            spell = world.catalog.spells.get(event.spell)
            if twist.lit_by in (spell and spell.element, event.charge):
                portal.lit_frames = twist.lit_seconds * FPS
                world.emit(FloorLit(event.player))


def _shake(world: World, floor: int) -> None:
    if not (players := floors.heroes_on(world, floor)):
        return
    rng = world.state.rng
    heroes = [(world.bodies.at[player].x, world.bodies.at[player].y) for player in players]
    at = along(rng.pick(heroes), rng.pick(BY_DEGREE), rng.between(*TREMOR_DISTANCES))
    for tile in spatial.tiles_in(world, Shape(*at, TREMOR_RADIUS)):
        centre = spatial.centre_of(world, tile)
        if all(distance_between(centre, hero) > SPARED_GAP for hero in heroes):
            terrain.break_ground_in(world, tile, NOBODY, TREMOR_WARNING_FRAMES)


def _kind_of(catalog: Catalog, room: Floor) -> str:
    return catalog[ROOMS][room.layout].kind if room.layout in catalog[ROOMS] else "ordinary"


def _replace_ground(world: World, dungeon: Dungeon, ground: str) -> None:
    stone = world.catalog.tile_number["stone"]
    for room in dungeon.rooms[1:-1]:
        if _kind_of(world.catalog, room) != "ordinary":
            continue
        for row in range(room.top, room.top + room.height):
            first = row * world.width + room.left
            for index in range(first, first + room.width):
                if world.tiles.at[index].ground == stone and world.tiles.at[index].block == NOBODY:
                    terrain.swap_ground(world, index, ground)


def _flood(world: World, floor: int, dungeon: Dungeon, surface: str) -> None:
    """Special rooms stay dry, since a surface may be part of their puzzle."""
    area, rng, width = world.state.floors[floor], world.state.rng, world.width
    tiles = world.tiles.array.reshape(-1, width)[area.top : area.top + area.height]
    is_wet = (tiles["flags"] & (FOOTING | WALL) == FOOTING) & (tiles["surface_due"] == 0)
    for room in dungeon.rooms:
        if _kind_of(world.catalog, room) == "special":
            top = room.top - area.top
            rows = slice(max(0, top - 1), top + room.height + 1)
            is_wet[rows, room.left - 1 : room.left + room.width + 1] = False
    (row, column), ground = np.indices(is_wet.shape), is_wet.ravel().nonzero()[0].tolist()
    for _ in range(len(ground) // TILES_PER_ISLAND):
        y, x = divmod(rng.pick(ground), width)
        is_wet &= (row - y) ** 2 + (column - x) ** 2 > rng.between(*ISLAND_SQUARE_RADII)
    for index in (area.top * width + is_wet.ravel().nonzero()[0]).tolist():
        if terrain.surface_for(world, world.tiles.at[index], surface) == surface:
            terrain.set_dormant_surface(world, index, surface)
