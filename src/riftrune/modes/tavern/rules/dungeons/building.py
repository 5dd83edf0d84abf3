"""Builds a floor of a dungeon in the world: its tiles, its state, its enemies and its boss."""

from collections.abc import Iterable
from typing import Final

from riftrune.modes.coop.rules.bosses.definitions import BOSSES
from riftrune.modes.tavern.rules import floors, garrison
from riftrune.modes.tavern.rules.definitions import THEMES, DungeonTheme
from riftrune.modes.tavern.rules.dungeons import generator, masks, painting, posts
from riftrune.modes.tavern.rules.dungeons.definitions import (
    CACHE,
    MELEE_POST,
    RANGED_POST,
    ROCK,
    STAIRS,
    RoomDef,
)
from riftrune.modes.tavern.rules.dungeons.generator import DungeonPlan, Request
from riftrune.modes.tavern.rules.dungeons.sections import ROOMS
from riftrune.modes.tavern.rules.dungeons.selection import REMEMBERED_DUNGEONS, REMEMBERED_FLOORS
from riftrune.modes.tavern.rules.dungeons.sketch import Placed
from riftrune.modes.tavern.rules.dungeons.state import Crack, Key, RoomHistory
from riftrune.modes.tavern.rules.garrison import Strength
from riftrune.modes.tavern.rules.special_rooms import update as special_update
from riftrune.modes.tavern.rules.state import Door, Dungeon, PlacedRoom, Portal, TavernState, Trap
from riftrune.sim import spatial, terrain
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.state import Floor
from riftrune.sim.units import TILE
from riftrune.sim.world import World

CACHES: Final = 4, 3, 3  # by depth
PILLAR_MARGIN_TILES: Final = 4  # rock this far inside a lair's grid is a pillar


def make(world: World, portal: Portal, strength: Strength, depth: int = 1) -> None:
    """Lay the floor behind a portal, and spawn its enemies and its boss."""
    catalog, number = world.catalog, portal.floor
    theme, history = catalog[THEMES][portal.theme], world.mode_state(TavernState).room_history
    plan = next_plan(catalog, history, theme, depth, number)
    picture = painting.paint(plan, theme)
    floor = terrain.lay_floor(world, picture.layout, top=floors.top_of(number))
    grid = _Grid(world, floor)
    for spot, surface in picture.surfaces:
        if fitting := terrain.surface_for(world, world.tiles.at[grid.tile(spot)], surface):
            terrain.set_dormant_surface(world, grid.tile(spot), fitting)

    rooms = [grid.room(*parts) for parts in zip(plan.rooms, plan.doorways, strict=True)]
    world.state.floors[number], world.state.floors[floors.RED + number] = floor, rooms[-1].area
    entrance = plan.rooms[0]
    stairs = grid.tile(entrance.corner + masks.first(masks.where(entrance.shape.lines, STAIRS)))
    caches = _caches(world, plan, CACHES[depth - 1])
    portal.dungeon = Dungeon(
        portal.theme,
        strength.level,
        rooms,
        ((stairs % world.width + 1) * TILE, (stairs // world.width + 1) * TILE),
        [spatial.centre_of(world, tile) for tile in grid.tiles(caches)],
        [Door(grid.ends(door.spots), lock=door.lock) for door in plan.doors],
        [Trap(tile) for tile in grid.tiles(picture.traps)],
        [0] * floor.height,
        garrison.add_boss(world, theme, rooms[-1].centre, number, strength),
        keys=[Key(grid.tile(spot), lock) for spot, lock in plan.keys],
        cracks=[Crack(grid.ends(spots)) for spots in plan.cracks],
    )
    special_update.set_up(world, portal, strength)
    kinds = garrison.walkers(catalog, theme) if portal.is_red else theme.enemies
    for placed in plan.rooms[1:-1]:
        for enemy, spot, behaviour in posts.fill(world, placed, theme, kinds, strength.heroes):
            at = spatial.centre_of(world, grid.tile(spot))
            garrison.add_enemy(world, enemy, at, 0, number, behaviour, strength)


def next_plan(
    catalog: Catalog, history: RoomHistory, theme: DungeonTheme, depth: int, portal: int = 0
) -> DungeonPlan:
    """Draws a run's next floor, and adds it to the history."""
    rooms = catalog[ROOMS]
    behind = [one for one in history.dungeons if one[0] == portal and depth > 1][-1:]
    above = behind[0][1] if behind else ()
    dungeons = [one for one in history.dungeons if one not in behind]
    others = [name for name in theme.layouts if name != history.layout]
    plan = generator.generate(
        Request(
            history.rng.draw(),
            history.rng.pick(others or theme.layouts),
            depth,
            _pool(catalog, theme, depth),
            tuple(history.floors),
            tuple(rooms[name] for name in history.forced if name in rooms),
            tuple(names for _, names in dungeons),
            above,
        )
    )
    history.floors.append(tuple(placed.room.id for placed in plan.rooms))
    dungeons.append((portal, tuple(dict.fromkeys((*above, *history.floors[-1])))))
    history.dungeons = dungeons[-REMEMBERED_DUNGEONS:]
    history.floors, history.layout = history.floors[-REMEMBERED_FLOORS:], plan.layout
    return plan


def _pool(catalog: Catalog, theme: DungeonTheme, depth: int) -> tuple[RoomDef, ...]:
    """The rooms that suit a floor. If no entrance or no lair does, any will do."""
    rooms, wants_pillars = catalog[ROOMS].values(), bool(catalog[BOSSES][theme.boss].lair.pillars)
    pool = [
        room
        for room in rooms
        if room.weight
        and room.min_depth <= depth <= room.max_depth
        and (not room.haunts or theme.id in room.haunts)
        and (room.kind != "lair" or _has_pillars(room) == wants_pillars)
    ]
    for kind in ("entrance", "lair"):
        if not any(room.kind == kind for room in pool):
            pool += [room for room in rooms if room.kind == kind]
    return tuple(pool)


def _has_pillars(lair: RoomDef) -> bool:
    middle = slice(PILLAR_MARGIN_TILES, -PILLAR_MARGIN_TILES)
    return any(ROCK in line[middle] for line in lair.lines[middle])


def _caches(world: World, plan: DungeonPlan, count: int) -> list[int]:
    """Those that special rooms draw, and some more, first of all in dead ends."""
    rng, keys = world.state.rng, [spot for spot, _ in plan.keys]
    fixed, offered = [], []
    for placed, doorways in zip(plan.rooms, plan.doorways, strict=True):
        spots = [spot for spot in generator.marked(placed, CACHE) if spot not in keys]
        if placed.room.kind != "ordinary":
            fixed += spots[:count]
        elif spots:
            offered.append((len(doorways) > 2, rng.draw(), rng.pick(spots)))
    return fixed + [spot for *_, spot in sorted(offered)[:count]]


class _Grid:
    """Converts the spots of a plan to the tiles of the world."""

    def __init__(self, world: World, floor: Floor) -> None:
        self._width, self._left, self._top = world.width, floor.left - 1, floor.top - 1

    def tile(self, spot: int) -> int:
        x, y = masks.place_of(spot)
        return (self._top + y) * self._width + self._left + x

    def tiles(self, spots: Iterable[int]) -> tuple[int, ...]:
        return tuple(map(self.tile, spots))

    def ends(self, spots: tuple[int, ...]) -> tuple[int, int]:
        return self.tile(spots[0]), self.tile(spots[-1])

    def room(self, placed: Placed, doorways: tuple[int, ...]) -> PlacedRoom:
        x, y = masks.place_of(placed.corner)
        own = dict.fromkeys(cell.marker for cell in placed.room.legend)
        names = [name for name in own if name not in ("", MELEE_POST, RANGED_POST, CACHE)]
        return PlacedRoom(
            placed.room.id,
            self._left + x + 1,
            self._top + y + 1,
            placed.shape.width - 2,
            placed.shape.height - 2,
            {name: self.tiles(generator.marked(placed, name)) for name in names},
            self.tiles(doorways),
        )
