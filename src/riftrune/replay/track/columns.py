"""Stores how a table's rows change over a block, as compressed differences by column.

Tables and columns go by their stored names throughout: see `Table.stored`.
"""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Annotated, Any, Final, Literal

import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray

from riftrune.replay.track.limits import LIMITS
from riftrune.sim.rows import Table
from riftrune.sim.world import World

Ints = NDArray[np.int64]

MAX_CELLS: Final = 8 << 20  # changed rows times columns, in one block
_MOST_LOOSE_CELLS: Final = 1 << 16  # that wait at full width; a crowd's block would take 30 MB

# How rows get from one sample to the next: at once, in a straight line, or by their own speed.
Motion = Literal["none", "glide", "fly"]


class Strip(Struct, frozen=True):
    """The last three are `pack_ints` of one number for each sample, or for each changed row."""

    table: str
    first_row: Annotated[int, Meta(ge=0)]
    height: Annotated[int, Meta(ge=0)]
    motion: Motion
    grains: Annotated[dict[str, int], Meta(max_length=256)]  # the steps of rounded columns
    frames: Annotated[bytes, Meta(max_length=256)]  # of the samples, one byte each
    counts: bytes
    row_gaps: bytes
    columns: Annotated[dict[str, bytes], Meta(max_length=256)]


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
    """Follows some rows of a table. Samples are only copied and shrunk: `finish` does the rest."""

    motion: Motion = "none"

    def __init__(self, table: str, names: Sequence[str], rows: range, grains: dict[str, int]):
        self.table = table
        self.cells = 0
        self._names, self._range = names, rows
        self._grains = {name: grains[name] for name in names if name in grains}
        self._frames: list[int] = []
        self._rows: list[NDArray[np.intp]] = []
        self._loose: list[Ints] = []
        self._shrunk_cells = 0
        self._columns: dict[str, list[NDArray[Any]]] = {n: [] for n in names if grains.get(n, 1)}

    def follow(self, frame: int, world: World, is_last: bool) -> None:
        """Called on each frame. This one samples every row that has changed."""
        words = world.tables[self.table].words[self._range.start : self._range.stop]
        if not frame:
            self._seen = words.copy()
            self.sample(frame, np.arange(len(words)), words.copy())
        elif (differs := words != self._seen).any():
            rows = np.unique(differs.ravel().nonzero()[0] // len(self._names))
            self._seen[rows] = changed = words[rows]
            self.sample(frame, rows, changed)

    def sample(self, frame: int, rows: NDArray[np.intp], values: Ints) -> None:
        self._frames.append(frame)
        self._rows.append(rows)
        self._loose.append(values)
        self.cells += values.size
        if self.cells - self._shrunk_cells > _MOST_LOOSE_CELLS:
            self._shrink()

    def finish(self) -> Strip:
        if self._loose:
            self._shrink()
        rows = np.concatenate(self._rows)
        earlier, later = successions(rows)
        columns = dict.fromkeys(self._names, pack_ints(rows[:0]))
        for name, parts in self._columns.items():
            changes = np.concatenate(parts, dtype=np.int64)
            changes[later] -= changes[earlier]
            columns[name] = pack_ints(changes)
        return Strip(
            self.table,
            self._range.start,
            len(self._range),
            self.motion,
            self._grains,
            bytes(self._frames),
            pack_ints(np.array([len(sampled) for sampled in self._rows])),
            pack_ints(np.diff(rows, prepend=0)),
            columns,
        )

    def _shrink(self) -> None:
        """Round the loose samples, and keep each stored column in the narrowest type for it."""
        values, self._loose, self._shrunk_cells = np.concatenate(self._loose), [], self.cells
        for name, column in zip(self._names, values.T, strict=True):
            if grain := self._grains.get(name, 1):
                steps = (column + grain // 2) // grain if grain > 1 else column
                lowest = min(steps.min(initial=0), ~steps.max(initial=0))
                self._columns[name].append(steps.astype(np.min_scalar_type(lowest)))


class StripReader:
    """Fills the columns that the strip and the table share. The others stay as they are."""

    def __init__(self, strip: Strip, table: Table[Any], most_cells: int) -> None:
        wanted: Sequence[str] = table.stored.dtype.names
        self.names = [name for name in wanted if name in strip.columns]
        self.frames = list(strip.frames)
        self.array = table.stored[strip.first_row :][: strip.height]
        self._words = table.words[strip.first_row :][: strip.height]
        self._columns = [wanted.index(name) for name in self.names]
        counts = unpack_ints(strip.counts, len(self.frames))
        if self.frames != sorted(self.frames) or not _are_below(counts, len(self.array) + 1):
            raise ValueError(f"the samples of {strip.table} are out of order or too large")
        self.ends: list[int] = [0, *np.cumsum(counts).tolist()]
        self.cells = self.ends[-1] * max(1, len(self.names))
        if self.cells > most_cells:
            raise ValueError(f"a block has over {MAX_CELLS} changes to its rows")
        self.rows = np.cumsum(unpack_ints(strip.row_gaps, self.ends[-1]))
        if not _are_below(self.rows, len(self.array)):
            raise ValueError(f"a row of {strip.table} is out of range")
        self.values = self._added_up(strip)  # a line for each column, an entry for each change
        self.latest = np.full(len(self.array), -1)  # each row's entry, as far as it is shown
        self.reached = 0  # samples

    def show(self, frame: int, world: World, anew: bool) -> None:
        """Write each row's last sample up to `frame` into the table."""
        reached = bisect_right(self.frames, frame)
        if anew or reached < self.reached or not self.reached:
            self._words[:, self._columns] = self.reached = 0
            self.latest[:] = -1
        if reached > self.reached:
            entries = np.arange(self.ends[self.reached], self.ends[reached])
            np.maximum.at(self.latest, self.rows[entries], entries)
            entries = entries[self.latest[self.rows[entries]] == entries]
            self._words[np.ix_(self.rows[entries], self._columns)] = self.values[:, entries].T
        self.reached = reached

    def _added_up(self, strip: Strip) -> Ints:
        order = np.argsort(self.rows, kind="stable")
        starts = np.searchsorted(self.rows[order], self.rows[order])
        values = np.zeros((len(self.names), len(order)), np.int64)
        for line, name in zip(values, self.names, strict=True):
            if strip.columns[name] != b"\0":
                changes = unpack_ints(strip.columns[name], len(order))[order]
                sums = np.cumsum(changes)
                line[order] = (sums - (sums - changes)[starts]) * strip.grains.get(name, 1)
            if name in LIMITS:
                line.clip(-LIMITS[name], LIMITS[name], out=line)
        return values


def successions(rows: NDArray[Any]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The entries whose row comes again, and where it next does."""
    order = np.argsort(rows, kind="stable")
    repeats = rows[order[1:]] == rows[order[:-1]]
    return order[:-1][repeats], order[1:][repeats]


def _are_below(values: Ints, limit: int) -> bool:
    return bool(((values >= 0) & (values < limit)).all())
