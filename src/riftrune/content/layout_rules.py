"""The rules for an arena's layout, for the loader and the editor."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations, product
from operator import eq
from typing import Final, Literal, NamedTuple

from riftrune.engine.errors import unknown
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.devices import Bumper, Platform, Teleporter, TurningBridge, Vent, Wind
from riftrune.sim.definitions.tiles import Cell, Layout, TileKind
from riftrune.sim.geometry import Vector, distance_between
from riftrune.sim.units import TILE

SIDE_LIMITS: Final = (8, 128)
SPAWNS: Final = 4
SPAWN_SPACING_TILES: Final = 8
BREAKABLE_PERCENT: Final = 30
DUEL_SPACING_PERCENT: Final = 75  # of the distance between the two spawns that are furthest apart
LEVELS: Final = 4
MOST_DEVICE_TILES: Final = 1024
MOST_SINGLE_DEVICES: Final = 48  # vents, teleporters, bumpers and vanes, of one character

_SINGLE: Final = (Vent, Teleporter, Bumper, Wind)

Rule = Literal[
    "size",
    "proportions",
    "grid",
    "breakable",
    "edge",
    "device",
    "teleporter",
    "device_count",
    "spawn_count",
    "spawn_ground",
    "spawn_spacing",
    "spawn_reach",
    "spawn_room",
    "duel_spacing",
    "centre",
    "unreachable",
]


class Violation(NamedTuple):
    """A broken rule. `key` is the place in the arena's table, and `cause` the loader's message."""

    rule: Rule
    key: tuple[str | int, ...]
    cause: str
    tiles: tuple[Vector, ...] = ()  # by column and row
    numbers: tuple[int, ...] = ()  # the spawns concerned, counted from 1, or a percentage


def violations(catalog: Catalog, layout: Layout) -> list[Violation]:
    """Every rule that a layout breaks. Those that stop it from loading come first."""
    if fault := _grid_fault(catalog, layout):
        return [fault]
    return [*load_violations(catalog, layout), *_design_violations(catalog, layout)]


def load_violations(catalog: Catalog, layout: Layout) -> Iterator[Violation]:
    """The rules that the loader enforces. A new one here would refuse mods that once loaded."""
    if fault := _grid_fault(catalog, layout):
        yield fault
        return
    if max(layout.width, layout.height) > 2 * min(layout.width, layout.height):
        yield Violation("proportions", ("grid",), "may be at most twice as long as it is wide")
    yield from _check_breakable(catalog, layout)
    edge = catalog.tiles[catalog.tile_number[layout.edge]]
    if "wall" not in edge.flags or edge.breaks_into:
        yield Violation("edge", ("edge",), "must be a wall that cannot break")
    yield from _check_devices(catalog, layout)
    if len(layout.spawns) != SPAWNS:
        cause = f"expected {SPAWNS} spawns, found {len(layout.spawns)}"
        yield Violation("spawn_count", ("spawns",), cause)
        return
    yield from _check_spawn_ground(catalog, layout)
    yield from _check_spawn_spacing(layout)
    yield from _check_spawn_reach(catalog, layout)


def _design_violations(catalog: Catalog, layout: Layout) -> Iterator[Violation]:
    """The rules that built-in arenas and the editor keep, and that a typed mod may break."""
    if len(layout.spawns) == SPAWNS:
        yield from _check_spawn_room(catalog, layout)
        yield from _check_duel_spacing(layout)
        yield from _check_all_reachable(catalog, layout)
    yield from _check_centre(catalog, layout)


def tile_at(layout: Layout, x: int, y: int) -> Vector:
    """The column and row at an offset from the grid's centre."""
    column = (2 * x + layout.width * TILE) // (2 * TILE)
    return column, (2 * y + layout.height * TILE) // (2 * TILE)


def char_at(layout: Layout, x: int, y: int) -> str | None:
    """The grid's character at an offset from its centre, or None outside it."""
    column, row = tile_at(layout, x, y)
    inside = 0 <= column < layout.width and 0 <= row < layout.height
    return layout.lines[row][column] if inside else None


def spawn_tiles(layout: Layout, index: int) -> tuple[Vector, ...]:
    """The tiles that a spawn touches: one at a tile's centre, and four at a corner."""
    x, y = layout.spawns[index]
    return tuple(dict.fromkeys(tile_at(layout, *at) for at in product((x - 1, x), (y - 1, y))))


def _grid_fault(catalog: Catalog, layout: Layout) -> Violation | None:
    """A fault after which no other rule can be checked."""
    lines, (low, high) = layout.lines, SIDE_LIMITS
    if not lines or not all(low <= side <= high for side in (layout.width, layout.height)):
        return Violation("size", ("grid",), f"must have {low} to {high} rows and columns")
    chars, cells = [cell.char for cell in layout.legend], catalog.cells_of(layout)
    for index, char in enumerate(chars):
        if char in chars[:index]:
            cause = f"{char!r} is already the char of legend[{chars.index(char)}]"
            return Violation("grid", ("legend", index, "char"), cause)
    for row, line in enumerate(lines, start=1):
        if len(line) != len(lines[0]):
            cause = f"row {row} has {len(line)} tiles, but row 1 has {len(lines[0])}"
            return Violation("grid", ("grid",), cause)
        for char in dict.fromkeys(line):
            if char not in cells:
                column, cause = line.index(char), unknown("symbol", char, cells)
                cause = f"row {row}, column {column + 1}: {cause}"
                return Violation("grid", ("grid",), cause, ((column, row - 1),))
    return None


def _check_breakable(catalog: Catalog, layout: Layout) -> Iterator[Violation]:
    solid = breakable = 0
    for char, count in Counter("".join(layout.lines)).items():
        if "footing" in (ground := _ground(catalog, catalog.cells_of(layout)[char])).flags:
            solid, breakable = solid + count, breakable + count * bool(ground.breaks_into)
    if 100 * breakable < BREAKABLE_PERCENT * solid:
        cause = f"at least {BREAKABLE_PERCENT}% of the floor must be breakable"
        lasting = _mask(catalog, layout, lambda symbol: _is_lasting(catalog, symbol))
        tiles = _tiles_in(layout, lasting)
        yield Violation("breakable", ("grid",), cause, tiles, (100 * breakable // solid,))


def _check_devices(catalog: Catalog, layout: Layout) -> Iterator[Violation]:
    cells, counts = catalog.cells_of(layout), Counter("".join(layout.lines))
    used = [cells[char] for char in counts if cells[char].device or cells[char].surface]
    in_all = sum(counts[cell.char] for cell in used if cell.device)
    for cell in used:
        device = catalog.devices.get(cell.device or "")
        linked = sum(counts[one.char] for one in used if _link_of(one) == _link_of(cell))
        is_moving = isinstance(device, Platform | TurningBridge)
        rule: Rule = "device"
        if "footing" not in _ground(catalog, cell).flags:
            cause = "needs ground to stand on"
        elif device and is_moving and (cell.ground != device.ground or cell.block or cell.level):
            cause = f"needs the ground {device.ground}, without a block or a level"
        elif isinstance(device, Teleporter) and linked < 2:
            rule, cause = "teleporter", f"needs a second {device.id} with link {cell.link}"
        elif isinstance(device, _SINGLE) and counts[cell.char] > MOST_SINGLE_DEVICES:
            rule, cause = "device_count", f"may be used {MOST_SINGLE_DEVICES} times at most"
        elif device and in_all > MOST_DEVICE_TILES:
            rule, cause = "device_count", f"takes the devices past {MOST_DEVICE_TILES} tiles"
        else:
            continue
        tiles = _tiles_in(layout, _mask(catalog, layout, partial(eq, cell)))
        yield Violation(rule, ("grid",), f"{cell.char!r} {cause}", tiles)


def _link_of(cell: Cell) -> tuple[str | None, int]:
    return cell.device, cell.link


def _has_link(link: tuple[str | None, int], cell: Cell) -> bool:
    return _link_of(cell) == link


def _check_spawn_ground(catalog: Catalog, layout: Layout) -> Iterator[Violation]:
    for index, spawn in enumerate(layout.spawns):
        char = char_at(layout, *spawn)
        if char is None:
            cause = "lies outside the grid"
        elif not _is_lasting(catalog, catalog.cells_of(layout)[char]):
            cause = f"must be on free, unbreakable ground, not on {char!r}"
        else:
            continue
        tiles = spawn_tiles(layout, index)
        yield Violation("spawn_ground", ("spawns", index), cause, tiles, (index + 1,))


def _check_spawn_room(catalog: Catalog, layout: Layout) -> Iterator[Violation]:
    """The loader looks at one tile only, but a fighter on a corner stands on four."""
    lasting = _mask(catalog, layout, lambda symbol: _is_lasting(catalog, symbol))
    for index, spawn in enumerate(layout.spawns):
        unsafe = tuple(at for at in spawn_tiles(layout, index) if not lasting & _bit(layout, at))
        if unsafe and tile_at(layout, *spawn) not in unsafe:
            cause = "touches ground that is not free and unbreakable"
            yield Violation("spawn_room", ("spawns", index), cause, unsafe, (index + 1,))


def _check_spawn_spacing(layout: Layout) -> Iterator[Violation]:
    for first, second in combinations(range(SPAWNS), 2):
        distance = distance_between(layout.spawns[first], layout.spawns[second])
        if distance < SPAWN_SPACING_TILES * TILE:
            cause = f"is under {SPAWN_SPACING_TILES} tiles from spawns[{first}]"
            tiles = spawn_tiles(layout, first) + spawn_tiles(layout, second)
            numbers = (first + 1, second + 1)
            yield Violation("spawn_spacing", ("spawns", second), cause, tiles, numbers)


def _check_duel_spacing(layout: Layout) -> Iterator[Violation]:
    """A duel uses the first two spawns."""
    distances = [distance_between(*pair) for pair in combinations(layout.spawns, 2)]
    if 100 * distances[0] < DUEL_SPACING_PERCENT * max(distances):
        cause = "must lie opposite spawns[0], since a duel uses these two"
        tiles = spawn_tiles(layout, 0) + spawn_tiles(layout, 1)
        yield Violation("duel_spacing", ("spawns", 1), cause, tiles, (1, 2))


def _check_spawn_reach(catalog: Catalog, layout: Layout) -> Iterator[Violation]:
    """Every spawn must be reachable on foot from every other."""
    paths = _Paths(catalog, layout)
    bits = [_bit(layout, tile_at(layout, *spawn)) for spawn in layout.spawns]
    # A spawn that is not on free ground has a violation of its own.
    standing = [index for index, bit in enumerate(bits) if bit & paths.free]
    # Round the circle of spawns, since one can drop from a ledge and not get back up.
    for start, goal in zip(standing, standing[1:] + standing[:1], strict=True):
        if not paths.reached_from(bits[start]) & bits[goal]:
            cause = f"cannot be reached on foot from spawns[{start}]"
            tiles = spawn_tiles(layout, start) + spawn_tiles(layout, goal)
            yield Violation("spawn_reach", ("spawns", goal), cause, tiles, (start + 1, goal + 1))


def _check_all_reachable(catalog: Catalog, layout: Layout) -> Iterator[Violation]:
    """The camera follows the fighters, so it may never show ground that none can get to."""
    paths = _Paths(catalog, layout)
    starts = sum({_bit(layout, tile_at(layout, *spawn)) for spawn in layout.spawns})
    if starts & paths.free and (cut_off := paths.free & ~paths.reached_from(starts)):
        tiles = _tiles_in(layout, cut_off)
        column, row = tiles[0]
        cause = f"row {row + 1}, column {column + 1} cannot be reached from a spawn"
        yield Violation("unreachable", ("grid",), cause, tiles)


def _check_centre(catalog: Catalog, layout: Layout) -> Iterator[Violation]:
    """The middle third has a rise, a pit or an object."""
    columns, rows = (range(side // 3, side - side // 3) for side in (layout.width, layout.height))
    middle = tuple((column, row) for row in rows for column in columns)
    lines = layout.lines
    cells = catalog.cells_of(layout)
    symbols = [cells[char] for char in dict.fromkeys(lines[row][column] for column, row in middle)]
    if not any(one.level or one.device or not _is_free(catalog, one) for one in symbols):
        cause = "needs a rise, a pit or an object in its middle third"
        yield Violation("centre", ("grid",), cause, middle)


class _Paths:
    """Where a fighter can walk. A set of tiles is an integer, so a step moves all at once."""

    def __init__(self, catalog: Catalog, layout: Layout) -> None:
        def free_where(test: Callable[[Cell], bool]) -> int:
            return _mask(catalog, layout, lambda one: _is_free(catalog, one) and test(one))

        def step_at(level: int) -> tuple[int, int]:
            starts = free_where(
                lambda one: one.level + ("ramp" in _ground(catalog, one).flags) == level
            )
            return starts, starts and free_where(lambda one: one.level <= level)

        self._stride = layout.width + 1
        self.free = free_where(lambda _: True)
        # The tiles from which one can step up to a level, and those at or below that level.
        self._steps = [step for level in range(LEVELS + 1) if (step := step_at(level))[0]]
        pads = (one for one in catalog.cells_of(layout).values() if one.device)
        links = {
            _link_of(one)
            for one in pads
            if isinstance(catalog.devices[one.device or ""], Teleporter)
        }
        self._links = [free_where(partial(_has_link, link)) for link in sorted(links)]

    def reached_from(self, tiles: int) -> int:
        stride, before = self._stride, 0
        while tiles != before:
            before = tiles
            for starts, ends in self._steps:
                here = tiles & starts
                tiles |= (here << 1 | here >> 1 | here << stride | here >> stride) & ends
            tiles |= sum(link for link in self._links if link & tiles)
        return tiles


def _mask(catalog: Catalog, layout: Layout, test: Callable[[Cell], bool]) -> int:
    """A bit for each tile that passes. An empty column keeps a step from wrapping round."""
    text, cells = " ".join(layout.lines), catalog.cells_of(layout)
    digits = {ord(char): "01"[char != " " and test(cells[char])] for char in dict.fromkeys(text)}
    return int(text.translate(digits)[::-1], 2)


def _bit(layout: Layout, tile: Vector) -> int:
    column, row = tile
    inside = 0 <= column < layout.width and 0 <= row < layout.height
    return 1 << row * (layout.width + 1) + column if inside else 0


def _tiles_in(layout: Layout, mask: int) -> tuple[Vector, ...]:
    stride, digits = layout.width + 1, reversed(f"{mask:b}")
    return tuple((at % stride, at // stride) for at, digit in enumerate(digits) if digit == "1")


def _ground(catalog: Catalog, symbol: Cell) -> TileKind:
    return catalog.tiles[catalog.tile_number[symbol.ground]]


def _is_free(catalog: Catalog, symbol: Cell) -> bool:
    return "footing" in _ground(catalog, symbol).flags and not symbol.block


def _is_lasting(catalog: Catalog, symbol: Cell) -> bool:
    return _is_free(catalog, symbol) and not (symbol.device or _ground(catalog, symbol).breaks_into)
