"""Making a dungeon, and what goes on in one while a hero is there."""

from typing import Final

from riftrune.modes.coop.rules.bosses.definitions import BOSSES
from riftrune.modes.tavern.rules import doors, dungeon_generator, floors, fog, garrison, traps
from riftrune.modes.tavern.rules.definitions import THEMES
from riftrune.modes.tavern.rules.garrison import Strength
from riftrune.modes.tavern.rules.state import Door, Dungeon, Portal, TavernState, Trap
from riftrune.sim import spatial, terrain
from riftrune.sim.geometry import Vector
from riftrune.sim.rows import ALIVE, FLYING, SLEEPING, WANDERING
from riftrune.sim.state import Floor
from riftrune.sim.units import TILE
from riftrune.sim.world import World

ENEMIES_PER_ROOM: Final = 0, 2
ENEMIES_PER_HERO: Final = 3  # more in each room
SLEEPING_PERCENT: Final = 55
CACHES: Final = 4
STEP_CHECK_FRAMES: Final = 2


def make(world: World, portal: Portal, strength: Strength) -> None:
    """Lay the floor behind a portal, and put its garrison in."""
    catalog, rng, number = world.catalog, world.state.rng, portal.floor
    theme = catalog[THEMES][portal.theme]
    plan = dungeon_generator.draw(rng.draw(), bool(catalog[BOSSES][theme.boss].lair.pillars))
    floor = terrain.lay_floor(world, plan.layout, top=floors.top_of(number))

    def tile(at: Vector) -> int:
        return (floor.top + at[1]) * world.width + floor.left + at[0]

    rooms = [Floor("room", floor.left + x, floor.top + y, *size) for x, y, *size in plan.rooms]
    spots = [[spatial.centre_of(world, tile(at)) for at in room] for room in plan.spots]
    world.state.floors[number], world.state.floors[floors.RED + number] = floor, rooms[-1]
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


def advance(world: World, state: TavernState) -> None:
    """Doors, traps and fog. A dungeon without a hero is left as it is."""
    if world.state.tick % STEP_CHECK_FRAMES:
        return
    stood: tuple[set[int], set[int]] | None = None
    for portal in state.portals:
        if portal.dungeon and (heroes := floors.heroes_on(world, portal.floor)):
            stood = stood or _tiles_stood_on(world)
            doors.advance(world, portal.dungeon, stood[0], STEP_CHECK_FRAMES)
            traps.advance(world, portal.dungeon, stood[1], STEP_CHECK_FRAMES)
            for player in heroes:
                if world.state.tick % fog.LOOK_FRAMES == player * STEP_CHECK_FRAMES:
                    fog.explore(world, portal.dungeon, player)


def _tiles_stood_on(world: World) -> tuple[set[int], set[int]]:
    """By anyone, and by those whose feet are on the ground. They are only ever looked up."""
    rows = world.bodies.array[: world.state.body_count]
    tiles, traits = rows["y"] // TILE * world.width + rows["x"] // TILE, rows["traits"]
    is_down = (traits & (ALIVE | FLYING) == ALIVE) & (rows["airborne_until"] < world.state.tick)
    return set(tiles[traits & ALIVE != 0].tolist()), set(tiles[is_down].tolist())
