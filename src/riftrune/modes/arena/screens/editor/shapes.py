"""The tiles that each tool covers, and their images under each kind of mirroring."""

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise, product
from typing import Final, Literal

from riftrune.sim.definitions.tiles import Facing, Layout
from riftrune.sim.geometry import Vector

Tool = Literal["pen", "line", "rectangle", "ellipse", "fill"]
Mirror = Literal[
    "off", "left_right", "top_bottom", "both", "half_turn", "quarter_turn", "eightfold"
]
Transform = Callable[[int, int], Vector]  # of an offset from the centre, or of a direction

STEPS: Final[dict[Facing, Vector]] = {
    "up": (0, -1),
    "right": (1, 0),
    "down": (0, 1),
    "left": (-1, 0),
}
FACING_OF_STEP: Final = {step: facing for facing, step in STEPS.items()}

_EIGHT: Final[tuple[Transform, ...]] = (
    lambda x, y: (x, y),
    lambda x, y: (-x, -y),
    lambda x, y: (x, -y),
    lambda x, y: (-x, y),
    lambda x, y: (y, -x),
    lambda x, y: (-y, x),
    lambda x, y: (y, x),
    lambda x, y: (-y, -x),
)
# Each two in a row lie opposite each other, so they become a pair of teleporters or of spawns.
TRANSFORMS: Final[dict[Mirror, tuple[Transform, ...]]] = {
    "off": _EIGHT[:1],
    "left_right": (_EIGHT[0], _EIGHT[3]),
    "top_bottom": (_EIGHT[0], _EIGHT[2]),
    "half_turn": _EIGHT[:2],
    "both": _EIGHT[:4],
    "quarter_turn": _EIGHT[:2] + _EIGHT[4:6],
    "eightfold": _EIGHT,
}


def images(layout: Layout, mirror: Mirror, tiles: list[Vector]) -> dict[Vector, Transform]:
    """The tiles and their images within the grid, each with the transform that leads to it."""
    width, height = layout.width, layout.height
    found: dict[Vector, Transform] = {}
    for (column, row), transform in product(tiles, TRANSFORMS[mirror]):
        x, y = transform(2 * column + 1 - width, 2 * row + 1 - height)
        if abs(x) < width and abs(y) < height:
            found.setdefault(((x + width) // 2, (y + height) // 2), transform)
    return found


def neighbours(tile: Vector) -> Iterator[Vector]:
    return ((tile[0] + dx, tile[1] + dy) for dx, dy in STEPS.values())


def tiles_of(tool: Tool, layout: Layout, path: list[Vector]) -> list[Vector]:
    """`path` has the tiles that the cursor has passed since the stroke began."""
    match tool:
        case "pen":
            return [path[0], *(tile for ends in pairwise(path) for tile in _line(*ends)[1:])]
        case "line":
            return _line(path[0], path[-1])
        case "rectangle":
            return _rectangle(path[0], path[-1])
        case "ellipse":
            return _ellipse(path[0], path[-1])
        case "fill":
            return _region(layout, path[0])


def _line(start: Vector, end: Vector) -> list[Vector]:
    """Its tiles share sides, so that a fighter can walk along it."""
    (x, y), tiles = start, [start]
    across, down = abs(end[0] - x), abs(end[1] - y)
    while (x, y) != end:
        if (2 * abs(x - start[0]) + 1) * down < (2 * abs(y - start[1]) + 1) * across:
            x += 1 if end[0] > x else -1
        else:
            y += 1 if end[1] > y else -1
        tiles.append((x, y))
    return tiles


def _rectangle(start: Vector, end: Vector) -> list[Vector]:
    columns, rows = (range(min(ends), max(ends) + 1) for ends in zip(start, end, strict=True))
    return [(column, row) for row in rows for column in columns]


def _ellipse(start: Vector, end: Vector) -> list[Vector]:
    width, height = abs(end[0] - start[0]) + 1, abs(end[1] - start[1]) + 1
    across, down = start[0] + end[0], start[1] + end[1]
    return [
        (x, y)
        for x, y in _rectangle(start, end)
        if ((2 * x - across) / width) ** 2 + ((2 * y - down) / height) ** 2 <= 1
    ]


def _region(layout: Layout, start: Vector) -> list[Vector]:
    """The tiles that are like `start` and joined to it."""
    lines = layout.lines
    char = lines[start[1]][start[0]]
    alike = ((x, y) for y, line in enumerate(lines) for x, one in enumerate(line) if one == char)
    return joined(start, alike)


def joined(start: Vector, tiles: Iterable[Vector]) -> list[Vector]:
    """`start`, and those of `tiles` that a path through them leads to."""
    left, region = set(tiles) - {start}, [start]
    for tile in region:
        region += (beside := [other for other in neighbours(tile) if other in left])
        left.difference_update(beside)
    return region
