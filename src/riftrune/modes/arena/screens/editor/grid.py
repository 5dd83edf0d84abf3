"""A layout's tiles as cells that can be changed, and turned back into a grid with its legend."""

from collections.abc import Iterator
from itertools import chain, count
from string import ascii_letters, digits
from typing import Final

from msgspec import structs

from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.tiles import Cell, Layout
from riftrune.sim.geometry import Vector

NO_CHAR: Final = "?"  # of every cell here, so that cells which play alike are equal

_FIRST_SPARE_LETTER: Final = 0xC0

Grid = dict[Vector, Cell]  # by column and row


def without_char(cell: Cell) -> Cell:
    values = {key: getattr(cell, key) for key in Cell.__struct_fields__}
    return structs.replace(Cell(**values), char=NO_CHAR)


def grid_of(catalog: Catalog, layout: Layout) -> Grid:
    cells = {char: without_char(cell) for char, cell in catalog.cells_of(layout).items()}
    lines = enumerate(layout.lines)
    return {(x, y): cells[char] for y, line in lines for x, char in enumerate(line)}


def with_grid(catalog: Catalog, symbols: list[str], layout: Layout, grid: Grid) -> Layout:
    """A cell keeps the character that it has in `layout`, or gets one of `symbols` or a new one.

    The legend loses only those entries whose last tile has been painted over.
    """
    known, before = catalog.cells_of(layout), sorted(set("".join(layout.lines)))
    legend = list(layout.legend)
    chars = {without_char(known[c]): c for c in (*symbols, *(one.char for one in legend), *before)}
    for cell in dict.fromkeys(grid.values()):
        if cell not in chars:
            chars[cell] = char = next(c for c in _spare_chars(cell) if c not in known)
            known[char] = structs.replace(cell, char=char)
            short = structs.replace(
                known[char], ground="", block=None if cell.device else cell.block
            )
            legend.append(short if catalog.completed(short) == known[char] else known[char])
    width, height = (last + 1 for last in max(grid))
    text = "\n".join("".join(chars[grid[x, y]] for x in range(width)) for y in range(height))
    kept = tuple(cell for cell in legend if cell.char in text or cell.char not in before)
    return structs.replace(layout, grid=text, legend=kept)


def _spare_chars(cell: Cell) -> Iterator[str]:
    """The initial of what is on it comes first, so that the file can be read."""
    initial = (cell.device or cell.surface or cell.block or cell.ground)[0]
    letters = filter(str.isalpha, map(chr, count(_FIRST_SPARE_LETTER)))
    return chain(initial, initial.upper(), ascii_letters, digits, letters)
