"""The plan of a dungeon, drawn from a seed.

Each cell of a coarse grid holds a room, and the lair takes four cells. Corridors join the rooms
in a tree, plus some loops. Whatever stands in a room leaves a walk along its walls, so every room
can be reached.
"""

from typing import Final, NamedTuple

from riftrune.modes.tavern.rules.floors import DUNGEON_ROWS, SIDE_TILES
from riftrune.sim.definitions.tiles import Layout
from riftrune.sim.geometry import Vector
from riftrune.sim.rng import Rng

CELL_TILES: Final = 14
COLUMNS: Final = SIDE_TILES // CELL_TILES
ROWS: Final = DUNGEON_ROWS // CELL_TILES
ROOM_TILES: Final = 8, 12
LAIR_TILES: Final = 24
WALK_TILES: Final = 2  # and the width of a corridor
LOOP_PERCENT: Final = 35
DOOR_PERCENT: Final = 75
TRAPPED_PERCENT: Final = 40  # of the corridors
PILLAR_TILES: Final = 5  # from the lair's corners

ROCK, GROUND, LAIR, STAIRS, DOOR, CHASM, PILLAR = "WoL<+_P"
TRAPS: Final = "SSFV"

Grid = list[list[str]]


class Room(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    @property
    def tiles(self) -> list[Vector]:
        columns = range(self.left, self.left + self.width)
        return [(x, y) for y in range(self.top, self.top + self.height) for x in columns]

    def inset(self, by: int) -> "Room":
        return Room(self.left + by, self.top + by, self.width - 2 * by, self.height - 2 * by)


class DungeonPlan(NamedTuple):
    layout: Layout
    rooms: list[Room]  # from the start to the lair
    stairs: Vector  # the corner in the middle of their four tiles
    doors: list[tuple[Vector, Vector]]
    traps: list[Vector]
    spots: list[list[Vector]]  # the plain ground of each room between the start and the lair


def generate(seed: int, has_pillars: bool = False) -> DungeonPlan:
    rng = Rng(seed)
    grid = [[ROCK] * SIDE_TILES for _ in range(DUNGEON_ROWS)]
    x, y = rng.pick((0, COLUMNS - 2)), rng.pick((0, ROWS - 2))
    taken, margin = Room(x, y, 2, 2).tiles, CELL_TILES - LAIR_TILES // 2
    lair = Room(x * CELL_TILES + margin, y * CELL_TILES + margin, LAIR_TILES, LAIR_TILES)
    cells = [cell for cell in Room(0, 0, COLUMNS, ROWS).tiles if cell not in taken]
    rooms = {cell: _room_in(rng, cell) for cell in cells}
    gate = rng.pick([cell for cell in cells if any(near in taken for near in _around(cell))])
    links = _links(rng, cells, gate)
    start, *between = [rooms[cell] for cell in reversed(_by_distance(links, gate))]

    for room in rooms.values():
        _fill(grid, room, GROUND)
    _fill(grid, lair, LAIR)
    doors = [_dig(rng, grid, lair, rooms[gate], has_door=True)]
    for one, other in links:
        doors.append(_dig(rng, grid, rooms[one], rooms[other], rng.chance(DOOR_PERCENT)))
    for room in between:
        rng.pick(_FURNISHINGS)(rng, grid, room.inset(WALK_TILES))
    if has_pillars:
        for x, y in _corners(lair.inset(PILLAR_TILES), size=2):
            _fill(grid, Room(x, y, 2, 2), ROCK)
    stairs = start.left + start.width // 2, start.top + WALK_TILES + 1
    _fill(grid, Room(stairs[0] - 1, stairs[1] - 1, 2, 2), STAIRS)
    return DungeonPlan(
        Layout(id="dungeon", grid="\n".join(map("".join, grid)), spawns=(), edge="ruin"),
        [start, *between, lair],
        stairs,
        [door for door in doors if door],
        [(x, y) for y, line in enumerate(grid) for x, char in enumerate(line) if char in TRAPS],
        [[(x, y) for x, y in room.inset(1).tiles if grid[y][x] == GROUND] for room in between],
    )


def _around(cell: Vector) -> list[Vector]:
    x, y = cell
    return [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]


def _room_in(rng: Rng, cell: Vector) -> Room:
    width, height = rng.between(*ROOM_TILES), rng.between(*ROOM_TILES)
    left = cell[0] * CELL_TILES + rng.between(1, CELL_TILES - 1 - width)
    top = cell[1] * CELL_TILES + rng.between(1, CELL_TILES - 1 - height)
    return Room(left, top, width, height)


def _links(rng: Rng, cells: list[Vector], first: Vector) -> list[tuple[Vector, Vector]]:
    links, joined = [], [first]
    while len(joined) < len(cells):
        ways = [(a, b) for a in joined for b in _around(a) if b in cells and b not in joined]
        links.append(rng.pick(ways))
        joined.append(links[-1][1])
    pairs = [(a, b) for a in cells for b in _around(a) if b in cells and a < b]
    spare = [(a, b) for a, b in pairs if (a, b) not in links and (b, a) not in links]
    return links + [pair for pair in spare if rng.chance(LOOP_PERCENT)]


def _by_distance(links: list[tuple[Vector, Vector]], first: Vector) -> list[Vector]:
    found = [first]
    for cell in found:
        found += [near for link in links if cell in link for near in link if near not in found]
    return found


def _dig(
    rng: Rng, grid: Grid, one: Room, other: Room, has_door: bool
) -> tuple[Vector, Vector] | None:
    """A straight corridor. Returns the tiles of its door, which is in the wall of `one`."""
    ends = [(room.left + room.width, room.top + room.height) for room in (one, other)]
    starts, stops = list(map(max, one[:2], other[:2])), list(map(min, *ends))
    along = 0 if starts[0] > stops[0] else 1  # the rooms overlap on the other axis
    lane = rng.between(starts[1 - along], stops[1 - along] - WALK_TILES)
    steps = [
        ((step, lane), (step, lane + 1)) if along == 0 else ((lane, step), (lane + 1, step))
        for step in range(stops[along], starts[along])
    ]
    if one[along] > other[along]:
        steps.reverse()
    for number, pair in enumerate(steps):
        for x, y in pair:
            grid[y][x] = DOOR if has_door and number == 0 else GROUND
    if len(steps) > 3 and rng.chance(TRAPPED_PERCENT):
        x, y = rng.pick(steps[len(steps) // 2])
        grid[y][x] = rng.pick(TRAPS)
    return steps[0] if has_door else None


def _fill(grid: Grid, area: Room, char: str) -> None:
    for x, y in area.tiles:
        grid[y][x] = char


def _corners(area: Room, size: int = 1) -> list[Vector]:
    columns = area.left, area.left + area.width - size
    return [(x, y) for y in (area.top, area.top + area.height - size) for x in columns]


def _chasm(rng: Rng, grid: Grid, area: Room) -> None:
    width, height = rng.between(3, area.width), rng.between(3, area.height)
    left, top = area.left + (area.width - width) // 2, area.top + (area.height - height) // 2
    _fill(grid, Room(left, top, width, height), CHASM)
    if width >= 6:
        _fill(grid, Room(left + width // 2 - 1, top, WALK_TILES, height), GROUND)


def _pillars(rng: Rng, grid: Grid, area: Room) -> None:
    for x, y in _corners(area):
        grid[y][x] = PILLAR


def _traps(rng: Rng, grid: Grid, area: Room) -> None:
    for _ in range(rng.between(2, 4)):
        x, y = rng.pick(area.tiles)
        grid[y][x] = rng.pick(TRAPS)


def _hall(rng: Rng, grid: Grid, area: Room) -> None:
    _traps(rng, grid, area)
    _pillars(rng, grid, area)


_FURNISHINGS: Final = _chasm, _chasm, _pillars, _traps, _hall
