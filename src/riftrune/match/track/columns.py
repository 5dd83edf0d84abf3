"""A table over time: for each sample the rows that changed, and by how much, column by column."""

from collections.abc import Sequence
from typing import Annotated, Any, Final

import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray

from riftrune.match.track.limits import LIMITS
from riftrune.sim.rows import Table

Ints = NDArray[np.int64]

MAX_CELLS: Final = 8 << 20  # changed rows times columns, in one block


class Strip(Struct, frozen=True):
    """Each `bytes` is `pack_ints` of one number for each sample, or for each changed row."""

    table: str
    frames: bytes
    counts: bytes
    row_gaps: bytes
    columns: Annotated[dict[str, bytes], Meta(max_length=256)]
    # Only in a crowd's strip: the columns that are rounded, with their step.
    grains: Annotated[dict[str, int], Meta(max_length=256)] | None = None


def pack_ints(values: NDArray[Any]) -> bytes:
    """The width in bytes, then all lowest bytes, then all second bytes: that compresses best."""
    folded = ((values << 1) ^ (values >> 63)).astype("<u8")
    width = (int(folded.max(initial=0)).bit_length() + 7) // 8
    planes: bytes = folded.view(np.uint8).reshape(-1, 8)[:, :width].T.tobytes()
    return bytes([width]) + planes


def unpack_ints(packed: bytes, count: int) -> Ints:
    if not packed or packed[0] > 8 or len(packed) != 1 + packed[0] * count:
        raise ValueError("a column has the wrong length")
    planes = np.frombuffer(packed, np.uint8, offset=1).reshape(packed[0], count)
    folded = np.zeros(count, np.uint64)
    for place, plane in enumerate(planes):
        folded |= plane.astype(np.uint64) << np.uint64(8 * place)
    values: Ints = (folded >> np.uint64(1)).view(np.int64) ^ -(folded.view(np.int64) & 1)
    return values


class StripWriter:
    def __init__(self, table: str, names: Sequence[str], grains: dict[str, int] | None = None):
        self.cells = 0
        self._table, self._names, self._grains = table, names, grains
        self._last = np.zeros((0, len(names)), np.int64)
        self._frames: list[int] = []
        self._rows: list[NDArray[np.intp]] = []
        self._changes: list[Ints] = []

    def sample(self, frame: int, words: Ints) -> int:
        """Note the table as it is now, and return how many rows have changed."""
        if len(self._last) < len(words):
            self._last = np.pad(self._last, ((0, len(words) - len(self._last)), (0, 0)))
        last = self._last[: len(words)]
        differs = words != last
        if self._frames and self._grains is None and not differs.any():
            return 0
        rows = differs.any(axis=1).nonzero()[0]
        changed = words[rows]
        self._frames.append(frame)
        self._rows.append(rows)
        self._changes.append(changed - last[rows])
        last[rows] = changed
        self.cells += changed.size
        return len(rows)

    def finish(self) -> Strip:
        changes = np.concatenate(self._changes)
        return Strip(
            self._table,
            np.array(self._frames, np.uint8).tobytes(),
            pack_ints(np.array([len(rows) for rows in self._rows])),
            pack_ints(np.diff(np.concatenate(self._rows), prepend=0)),
            {name: pack_ints(changes[:, index]) for index, name in enumerate(self._names)},
            self._grains,
        )


class StripReader:
    """Fills the columns that the strip and the table share. The others stay as they are."""

    def __init__(self, strip: Strip, table: Table[Any], most_cells: int) -> None:
        self.table = table
        wanted: Sequence[str] = table.array.dtype.names
        self.names = [name for name in wanted if name in strip.columns]
        self.frames = list(strip.frames)
        counts = unpack_ints(strip.counts, len(self.frames))
        if self.frames != sorted(self.frames) or not _are_below(counts, len(table.words) + 1):
            raise ValueError(f"the samples of {strip.table} are out of order or too large")
        self._ends: list[int] = [0, *np.cumsum(counts).tolist()]
        total = self._ends[-1]
        self.cells = total * max(1, len(self.names))
        if self.cells > most_cells:
            raise ValueError(f"a block has over {MAX_CELLS} changes to its rows")
        self._rows = np.cumsum(unpack_ints(strip.row_gaps, total))
        if not _are_below(self._rows, len(table.words)):
            raise ValueError(f"a row of {strip.table} is out of range")
        self._changes = np.empty((len(self.names), total), np.int64)
        for column, name in zip(self._changes, self.names, strict=True):
            column[:] = unpack_ints(strip.columns[name], total) * (strip.grains or {}).get(name, 1)
        self._words = table.words
        self._columns = [wanted.index(name) for name in self.names]
        self._capped = [(n, LIMITS[name]) for n, name in enumerate(wanted) if name in LIMITS]
        self.values = np.zeros((int(self._rows.max(initial=-1)) + 1, len(self.names)), np.int64)
        self.reached = 0  # samples

    def rewind(self) -> None:
        self.values[:] = self.reached = 0

    def show(self, frame: int, anew: bool) -> bool:
        """Write the last sample up to `frame` into the table, and say whether that was needed."""
        while self.reached < len(self.frames) and self.frames[self.reached] <= frame:
            self.apply_next(self.values)
            self.reached, anew = self.reached + 1, True
        if anew:
            used = self._words[: len(self.values)]
            used[:, self._columns] = self.values
            self._words[len(used) :, self._columns] = 0
            for column, limit in self._capped:
                np.minimum(used[:, column], limit, out=used[:, column])
        return anew

    def apply_next(self, values: Ints) -> None:
        start, end = self._ends[self.reached : self.reached + 2]
        values[self._rows[start:end]] += self._changes[:, start:end].T


def _are_below(values: Ints, limit: int) -> bool:
    return bool(((values >= 0) & (values < limit)).all())
