"""Builds a dungeon from its plan, and runs its doors, traps and fog while a hero is there."""

from functools import lru_cache
from typing import Final

from riftrune.modes.coop.rules.bosses.definitions import BOSSES
from riftrune.modes.tavern.rules import dungeon_generator, floors, fog, garrison
from riftrune.modes.tavern.rules.definitions import THEMES
from riftrune.modes.tavern.rules.events import DoorMoved, TrapSprang, TrapTripped
from riftrune.modes.tavern.rules.garrison import Strength, doubled
from riftrune.modes.tavern.rules.state import Door, Dungeon, Portal, TavernState, Trap
from riftrune.sim import events, spatial, terrain
from riftrune.sim.combat import health, statuses
from riftrune.sim.geometry import Shape, Vector
from riftrune.sim.rows import ALIVE, FLYING, NOBODY, SLEEPING, WANDERING
from riftrune.sim.state import Floor
from riftrune.sim.units import ONE, TILE
from riftrune.sim.world import World

ENEMIES_PER_ROOM: Final = 0, 2
ENEMIES_PER_HERO: Final = 3  # more in each room
SLEEPING_PERCENT: Final = 55
CACHES: Final = 4
STEP_CHECK_FRAMES: Final = 2
DOOR_OPEN_FRAMES: Final = 60
TRAP_WARNING_FRAMES: Final = 24
TRAP_REST_FRAMES: Final = 150
TRAP_RADIUS: Final = 3 * TILE // 2
# By the kind of tile: its damage at the first level, and the status that it gives.
TRAP_EFFECTS: Final = {
    "spike_trap": (20 * ONE, None),
    "flame_trap": (10 * ONE, "burn"),
    "venom_trap": (6 * ONE, "poison"),
}


def make(world: World, portal: Portal, strength: Strength) -> None:
    """Lay the floor behind a portal, and spawn its enemies and its boss."""
    catalog, rng, number = world.catalog, world.state.rng, portal.floor
    theme = catalog[THEMES][portal.theme]
    plan = dungeon_generator.generate(rng.draw(), bool(catalog[BOSSES][theme.boss].lair.pillars))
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
            _advance_doors(world, portal.dungeon, stood[0], STEP_CHECK_FRAMES)
            _advance_traps(world, portal.dungeon, stood[1], STEP_CHECK_FRAMES)
            for player in heroes:
                if world.state.tick % fog.LOOK_FRAMES == player * STEP_CHECK_FRAMES:
                    fog.explore(world, portal.dungeon, player)


def _tiles_stood_on(world: World) -> tuple[set[int], set[int]]:
    """The tiles under any body, and those under a body on the ground. Both are for lookups."""
    rows = world.bodies.array[: world.state.body_count]
    tiles, traits = rows["y"] // TILE * world.width + rows["x"] // TILE, rows["traits"]
    is_down = (traits & (ALIVE | FLYING) == ALIVE) & (rows["airborne_until"] < world.state.tick)
    return set(tiles[traits & ALIVE != 0].tolist()), set(tiles[is_down].tolist())


def _advance_doors(world: World, dungeon: Dungeon, stood_on: set[int], frames: int) -> None:
    """Doors stop sight and shots. They open for whoever comes, and shut by themselves."""
    for door in dungeon.doors:
        was_open = door.open_frames > 0
        if not stood_on.isdisjoint(_threshold(door.tiles, world.width)):
            door.open_frames = DOOR_OPEN_FRAMES
        elif was_open:
            door.open_frames = max(0, door.open_frames - frames)
        if was_open != (door.open_frames > 0):
            _swing(world, door)


def _swing(world: World, door: Door) -> None:
    terrain.swing_door(world, door.tiles, None if door.open_frames else "door")
    (x, y), (other_x, other_y) = (spatial.centre_of(world, tile) for tile in door.tiles)
    world.emit(DoorMoved(((x + other_x) // 2, (y + other_y) // 2), door.open_frames > 0))


@lru_cache(maxsize=256)
def _threshold(tiles: tuple[int, int], width: int) -> tuple[int, ...]:
    """The door's tiles, and those before and behind it."""
    through = width if tiles[1] - tiles[0] == 1 else 1
    return tuple(tile + step * through for tile in tiles for step in (-1, 0, 1))


def _advance_traps(world: World, dungeon: Dungeon, trodden: set[int], frames: int) -> None:
    """A moment after a trap is stepped on, it strikes everyone around it."""
    for trap in dungeon.traps:
        if not (trap.frames or trap.tile in trodden):
            continue
        at = spatial.centre_of(world, trap.tile)
        kind = world.catalog.tiles[world.tiles.at[trap.tile].ground].id
        if not trap.frames:
            world.emit(TrapTripped(at, kind))
        elif trap.frames <= TRAP_WARNING_FRAMES < trap.frames + frames and kind in TRAP_EFFECTS:
            _spring(world, at, kind, dungeon.level)
        trap.frames = trap.frames + frames if trap.frames < TRAP_REST_FRAMES else 0


def _spring(world: World, at: Vector, kind: str, level: int) -> None:
    damage, status = TRAP_EFFECTS[kind]
    world.emit(TrapSprang(at, kind))
    for index in spatial.exposed_in(world, Shape(*at, TRAP_RADIUS), NOBODY, level=0).tolist():
        body = world.bodies.at[index]
        if body.traits & FLYING or body.airborne_until >= world.state.tick:
            continue
        dealt = health.apply_damage(world, index, doubled(damage, level), NOBODY, lingering=True)
        world.emit(events.Hurt(NOBODY, index, dealt, kind))
        if status:
            statuses.apply(world, index, status)
            if statuses.has(world, index, status):
                statuses.instance_of(world, index, status).potency = doubled(ONE, level)
