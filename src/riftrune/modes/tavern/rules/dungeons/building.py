"""Builds a dungeon from its plan."""

from typing import Final

from riftrune.modes.coop.rules.bosses.definitions import BOSSES
from riftrune.modes.tavern.rules import floors, garrison
from riftrune.modes.tavern.rules.definitions import THEMES
from riftrune.modes.tavern.rules.dungeons import generator
from riftrune.modes.tavern.rules.garrison import Strength
from riftrune.modes.tavern.rules.state import Door, Dungeon, PlacedRoom, Portal, Trap
from riftrune.sim import spatial, terrain
from riftrune.sim.geometry import Vector
from riftrune.sim.rows import SLEEPING, WANDERING
from riftrune.sim.units import TILE
from riftrune.sim.world import World

ENEMIES_PER_ROOM: Final = 0, 2
ENEMIES_PER_HERO: Final = 3  # more in each room
SLEEPING_PERCENT: Final = 55
CACHES: Final = 4


def make(world: World, portal: Portal, strength: Strength, depth: int = 1) -> None:
    """Lay the floor behind a portal, and spawn its enemies and its boss."""
    catalog, rng, number = world.catalog, world.state.rng, portal.floor
    theme = catalog[THEMES][portal.theme]
    plan = generator.generate(rng.draw(), bool(catalog[BOSSES][theme.boss].lair.pillars))
    floor = terrain.lay_floor(world, plan.layout, top=floors.top_of(number))

    def tile(at: Vector) -> int:
        return (floor.top + at[1]) * world.width + floor.left + at[0]

    rooms = [PlacedRoom("room", floor.left + x, floor.top + y, *size) for x, y, *size in plan.rooms]
    spots = [[spatial.centre_of(world, tile(at)) for at in room] for room in plan.spots]
    world.state.floors[number], world.state.floors[floors.RED + number] = floor, rooms[-1].area
    portal.dungeon = Dungeon(
        portal.theme,
        strength.level,
        rooms,
        ((floor.left + plan.stairs[0]) * TILE, (floor.top + plan.stairs[1]) * TILE),
        [rng.pick(spots[cache * len(spots) // CACHES]) for cache in range(CACHES)],
        [Door((tile(one), tile(other))) for one, other in plan.doors],
        [Trap(tile(at)) for at in plan.traps],
        [0] * floor.height,
        garrison.add_boss(world, theme, rooms[-1].centre, number, strength),
    )
    kinds = garrison.walkers(catalog, theme) if portal.is_red else theme.enemies
    for room in spots:
        for _ in range(rng.between(*ENEMIES_PER_ROOM) + ENEMIES_PER_HERO * strength.heroes):
            behaviour = SLEEPING if rng.chance(SLEEPING_PERCENT) else WANDERING
            at = room.pop(rng.between(0, len(room) - 1))
            garrison.add_enemy(world, rng.pick(kinds), at, 0, number, behaviour, strength)
