"""Rasterises glyphs on demand, into the atlas's spare cells.

A canvas names such a glyph by its character, and gets the cell only as it is drawn. So a cell
can be given to another glyph while old canvases live on.
"""

from collections import OrderedDict
from collections.abc import Callable
from typing import Final

import numpy as np
from numpy.typing import NDArray

from riftrune.engine.render import atlas, font, instances
from riftrune.engine.render.fallback_fonts import FallbackFonts

# Rasterising takes a few milliseconds. After a burst of this many, each draw gets only one more.
BURST: Final = 96

_WIDEST: Final = atlas.CELL_WIDTH - 2 * atlas.SPREAD  # of the ink in a cell, in texels
_HIGHEST: Final = atlas.ORIGIN_Y - atlas.SPREAD
_DEEPEST: Final = atlas.CELL_HEIGHT - atlas.ORIGIN_Y - atlas.SPREAD
# A wide glyph is rasterised smaller to fit one cell, and drawn that much larger.
_WIDE_SCALE: Final = 1.6
_WIDE_SHIFT: Final = font.ADVANCE * (1 - _WIDE_SCALE / 2)  # in ems, to the middle of two columns


class GlyphCache:
    def __init__(self, write: Callable[[int, NDArray[np.uint16]], None]) -> None:
        """`write` puts texels into the cell with that number."""
        self._write = write
        self._free = list(atlas.SPARE_CELLS)
        self._cells: OrderedDict[int, int] = OrderedDict()  # by glyph, the longest unused first
        self._budget = BURST

    def resolved(self, rows: NDArray[np.float32]) -> NDArray[np.float32]:
        """The records, each glyph with its cell. One that must wait has the replacement's."""
        parts = rows[:, instances.PART]
        chosen = (parts >= font.FIRST_ON_DEMAND) & (rows[:, instances.KIND] == instances.GLYPH)
        numbers, which = np.unique(parts[chosen].astype(int), return_inverse=True)
        wanted = numbers.tolist()
        self._load(wanted)
        missing = font.glyph_number(font.REPLACEMENT, False)
        cells = np.array([self._cells.get(number, missing) for number in wanted])
        is_wide = np.array([font.columns_of(font.glyph_of(n)[0]) == 2 for n in wanted], bool)
        rows = rows.copy()
        rows[chosen, instances.PART] = cells[which]
        wide = chosen.nonzero()[0][is_wide[which]]
        rows[wide, instances.X] += rows[wide, instances.SIZES] * _WIDE_SHIFT
        rows[wide, instances.SIZES] *= _WIDE_SCALE
        return rows

    def _load(self, wanted: list[int]) -> None:
        self._budget = min(BURST, self._budget + 1)
        new = [number for number in wanted if number not in self._cells]
        for number in self._cells.keys() & wanted:
            self._cells.move_to_end(number)
        room = len(atlas.SPARE_CELLS) - (len(wanted) - len(new))
        if not (new := new[: min(room, self._budget)]):
            return
        fonts = FallbackFonts()
        for number in new:
            self._budget -= 1
            cell = self._free.pop() if self._free else self._cells.popitem(last=False)[1]
            self._cells[number] = cell
            self._write(cell, atlas.distance_field(_coverage(fonts, *font.glyph_of(number))))


def _coverage(fonts: FallbackFonts, character: str, bold: bool) -> NDArray[np.uint8]:
    """The glyph in the middle of a cell, shrunk if it would not fit."""
    fine, columns = atlas.OVERSAMPLING, font.columns_of(character)
    cell = np.zeros((atlas.CELL_HEIGHT * fine, atlas.CELL_WIDTH * fine), np.uint8)
    size = atlas.EM * fine / (_WIDE_SCALE if columns == 2 else 1)
    if not (ink := fonts.ink(character, bold, size)) and columns:
        ink = fonts.ink(character := font.REPLACEMENT, bold, size)
    if not ink:
        return cell
    height, width = ink.coverage.shape
    excess = max(width / _WIDEST, ink.rise / _HIGHEST, (height - ink.rise) / _DEEPEST) / fine
    if excess > 1:
        ink = fonts.ink(character, bold, max(1, size / excess)) or ink
        height, width = ink.coverage.shape
    # Japanese punctuation stands off the middle on purpose. A mark has no advance to go by.
    offset = ink.left - ink.advance / 2 if columns == 2 and excess <= 1 else -width / 2
    left = round((atlas.ORIGIN_X + atlas.EM * font.ADVANCE / 2) * fine + offset)
    room = cell[max(0, atlas.ORIGIN_Y * fine - ink.rise) :, max(0, left) :][:height, :width]
    room[:] = ink.coverage[: room.shape[0], : room.shape[1]]
    return cell
