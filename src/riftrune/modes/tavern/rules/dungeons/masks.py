"""Sets of tiles as the bits of one integer, so that a whole floor is searched in a few operations.

The tile (x, y) is bit `y * STRIDE + x`, which is called its spot. The columns that a floor leaves
unused keep a sideways shift from reaching the next row.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Final

from riftrune.sim.geometry import Vector

STRIDE: Final = 64
STEPS: Final = 1, -1, STRIDE, -STRIDE


def spot_of(x: int, y: int) -> int:
    return y * STRIDE + x


def place_of(spot: int) -> Vector:
    return spot % STRIDE, spot // STRIDE


def of(spots: Iterable[int]) -> int:
    mask = 0
    for spot in spots:
        mask |= 1 << spot
    return mask


@lru_cache(maxsize=4096)
def _where_in_line(line: str, chars: str) -> int:
    return of(x for x, char in enumerate(line) if char in chars)


def where(lines: Iterable[str], chars: str) -> int:
    """The tiles of a grid that have one of the characters."""
    return sum(_where_in_line(line, chars) << y * STRIDE for y, line in enumerate(lines))


def has(mask: int, spot: int) -> bool:
    return spot >= 0 and mask >> spot & 1 == 1


def first(mask: int) -> int:
    return (mask & -mask).bit_length() - 1


def spots(mask: int) -> Iterator[int]:
    while mask:
        yield (spot := first(mask))
        mask ^= 1 << spot


@lru_cache(maxsize=1024)
def rectangle(width: int, height: int) -> int:
    """With its first tile at spot 0."""
    return sum((1 << width) - 1 << row * STRIDE for row in range(height))


def shifted(mask: int, step: int) -> int:
    return mask << step if step > 0 else mask >> -step


def grown(mask: int) -> int:
    """With the four neighbours of each tile."""
    return mask | mask << 1 | mask >> 1 | mask << STRIDE | mask >> STRIDE


def padded(mask: int) -> int:
    """With the eight neighbours of each tile."""
    mask |= mask << 1 | mask >> 1
    return mask | mask << STRIDE | mask >> STRIDE


def flooded(start: int, within: int) -> int:
    while (more := grown(start) & within | start) != start:
        start = more
    return start


def covering(mask: int, width: int, height: int) -> int:
    """The first tiles of all rectangles of that size which overlap the mask."""
    for size, step in ((width, 1), (height, STRIDE)):
        done = 1
        while done < size:
            more = min(done, size - done)
            mask |= mask >> more * step
            done += more
    return mask
