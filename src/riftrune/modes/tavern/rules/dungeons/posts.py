"""Chooses the enemies of a room, and where each one stands."""

from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest
from typing import Final

from riftrune.modes.tavern.rules.definitions import DungeonTheme
from riftrune.modes.tavern.rules.dungeons import masks
from riftrune.modes.tavern.rules.dungeons.definitions import (
    DOOR,
    EXIT,
    GROUND,
    MELEE_POST,
    RANGED_POST,
    THEME_SURFACE,
    RoomDef,
)
from riftrune.modes.tavern.rules.dungeons.generator import marked
from riftrune.modes.tavern.rules.dungeons.sketch import Placed
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.kernels.crowd.steering import CLOSE_REACH
from riftrune.sim.rows import SLEEPING, WANDERING
from riftrune.sim.world import World

ENEMIES_PER_ROOM: Final = 0, 2
ENEMIES_PER_HERO: Final = 3  # more in each room
SLEEPING_PERCENTS: Final = {"mixed": 55, "asleep": 100, "awake": 0}


def fill(
    world: World, placed: Placed, theme: DungeonTheme, kinds: Sequence[str], heroes: int
) -> Iterator[tuple[str, int, int]]:
    """Each enemy with its spot and behaviour. A special room has one for each post."""
    catalog, rng, room = world.catalog, world.state.rng, placed.room
    ranged, melee = (rng.shuffled(marked(placed, post)) for post in (RANGED_POST, MELEE_POST))
    spots = [spot for spot in chain(*zip_longest(melee, ranged)) if spot is not None]
    if room.kind == "ordinary":
        usual = rng.between(*ENEMIES_PER_ROOM) + ENEMIES_PER_HERO * heroes
        count = (usual * room.crowd_percent + 50) // 100
        if count > len(spots):
            spots += rng.shuffled(_spare_ground(placed))
        del spots[count:]
    shooters = [name for name in kinds if catalog.enemies[name].reach > CLOSE_REACH] or kinds
    fighters = [name for name in kinds if catalog.enemies[name].reach <= CLOSE_REACH] or kinds
    if room.pack:
        shooters = fighters = kinds = [rng.pick(fighters)]
    # Wanderers would stroll into what burns, and die unseen.
    sleeping_percent = 100 if _burns(catalog, room, theme) else SLEEPING_PERCENTS[room.mood]
    for spot in spots:
        choice = shooters if spot in ranged else fighters if spot in melee else kinds
        yield rng.pick(choice), spot, SLEEPING if rng.chance(sleeping_percent) else WANDERING


def _spare_ground(placed: Placed) -> list[int]:
    lines = placed.shape.lines
    free = masks.where(lines, GROUND) & ~masks.padded(masks.where(lines, EXIT + DOOR))
    return list(masks.spots(free << placed.corner))


def _burns(catalog: Catalog, room: RoomDef, theme: DungeonTheme) -> bool:
    names = [cell.surface for cell in room.legend] + [theme.surface] * (THEME_SURFACE in room.grid)
    surfaces = (catalog.surfaces[catalog.surface_number[name]] for name in names if name)
    return any(surface.damage_per_second for surface in surfaces)
