"""Stores how a table's rows change over a block, as compressed differences by column.

Tables and columns go by their stored names throughout: see `Table.stored`.
"""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Annotated, Any, Final, Literal

import numpy as np
from msgspec import Meta, Struct, field
from numpy.typing import NDArray

from riftrune.replay.track.limits import LIMITS
from riftrune.sim.rows import Table
from riftrune.sim.world import World

Ints = NDArray[np.int64]

MAX_CELLS: Final = 8 << 20  # changed rows times columns, in one block
_MOST_PENDING_CELLS: Final = 1 << 16  # that wait at full width; a crowd's block would take 30 MB

# How rows get from one sample to the next: at once, in a straight line, or by their own speed.
Motion = Literal["none", "glide", "fly"]


class TableTrack(Struct, frozen=True):
    """Samples of some rows of one table. The last three fields are made by `pack_ints`."""

    table: str
    first_row: Annotated[int, Meta(ge=0)]
    height: Annotated[int, Meta(ge=0)]
    motion: Motion
    # The step to which each rounded column is rounded.
    rounding: Annotated[dict[str, int], Meta(max_length=256)] = field(name="grains")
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


class TableWriter:
    """Samples some rows of a table. Samples are only copied and shrunk: `finish` does the rest."""

    motion: Motion = "none"

    def __init__(self, table: str, names: Sequence[str], rows: range, rounding: dict[str, int]):
        self.table = table
        self.cells = 0
        self._names, self._range = names, rows
        self._rounding = {name: rounding[name] for name in names if name in rounding}
        self._frames: list[int] = []
        self._rows: list[NDArray[np.intp]] = []
        self._pending: list[Ints] = []
        self._shrunk_cells = 0
        self._columns: dict[str, list[NDArray[Any]]] = {n: [] for n in names if rounding.get(n, 1)}

    def record(self, frame: int, world: World, is_last: bool) -> None:
        """Called on each frame. This one samples every row that has changed."""
        words = world.tables[self.table].words[self._range.start : self._range.stop]
        if not frame:
            self._seen_bytes = bytearray(words.tobytes())  # which is far quicker to compare
            self._seen = np.frombuffer(self._seen_bytes, np.int64).reshape(words.shape)
            self.sample(frame, np.arange(len(words)), words.copy())
        elif self._seen_bytes != words.data:
            rows = np.unique((words != self._seen).ravel().nonzero()[0] // len(self._names))
            self._seen[rows] = changed = words[rows]
            self.sample(frame, rows, changed)

    def sample(self, frame: int, rows: NDArray[np.intp], values: Ints) -> None:
        self._frames.append(frame)
        self._rows.append(rows)
        self._pending.append(values)
        self.cells += values.size
        if self.cells - self._shrunk_cells > _MOST_PENDING_CELLS:
            self._shrink()

    def finish(self) -> TableTrack:
        if self._pending:
            self._shrink()
        rows = np.concatenate(self._rows)
        earlier, later = sample_pairs(rows)
        columns = dict.fromkeys(self._names, pack_ints(rows[:0]))
        for name, parts in self._columns.items():
            changes = np.concatenate(parts, dtype=np.int64)
            changes[later] -= changes[earlier]
            columns[name] = pack_ints(changes)
        return TableTrack(
            self.table,
            self._range.start,
            len(self._range),
            self.motion,
            self._rounding,
            bytes(self._frames),
            pack_ints(np.array([len(sampled) for sampled in self._rows])),
            pack_ints(np.diff(rows, prepend=0)),
            columns,
        )

    def _shrink(self) -> None:
        """Round the pending samples, and keep each stored column in the narrowest type for it."""
        values, self._pending, self._shrunk_cells = np.concatenate(self._pending), [], self.cells
        for name, column in zip(self._names, values.T, strict=True):
            if step := self._rounding.get(name, 1):
                steps = (column + step // 2) // step if step > 1 else column
                lowest = min(steps.min(initial=0), ~steps.max(initial=0))
                self._columns[name].append(steps.astype(np.min_scalar_type(lowest)))


class TableReader:
    """Fills the columns that the track and the table share. The others stay as they are."""

    def __init__(self, track: TableTrack, table: Table[Any], most_cells: int) -> None:
        wanted: Sequence[str] = table.stored.dtype.names
        self.names = [name for name in wanted if name in track.columns]
        self.frames = list(track.frames)
        self.array = table.stored[track.first_row :][: track.height]
        self._words = table.words[track.first_row :][: track.height]
        self._columns = [wanted.index(name) for name in self.names]
        counts = unpack_ints(track.counts, len(self.frames))
        if self.frames != sorted(self.frames) or not _are_below(counts, len(self.array) + 1):
            raise ValueError(f"the samples of {track.table} are out of order or too large")
        self.ends: list[int] = [0, *np.cumsum(counts).tolist()]
        self.cells = self.ends[-1] * max(1, len(self.names))
        if self.cells > most_cells:
            raise ValueError(f"a block has over {MAX_CELLS} changes to its rows")
        self.rows = np.cumsum(unpack_ints(track.row_gaps, self.ends[-1]))
        if not _are_below(self.rows, len(self.array)):
            raise ValueError(f"a row of {track.table} is out of range")
        self.values = self._decoded(track)  # a line for each column, an entry for each change
        self.latest = np.full(len(self.array), -1)  # each row's entry, as far as it is shown
        self.reached = 0  # samples

    def show(self, frame: int, world: World, rewrite_all: bool) -> None:
        """Write each row's last sample up to `frame` into the table."""
        reached = bisect_right(self.frames, frame)
        if rewrite_all or reached < self.reached or not self.reached:
            self._words[:, self._columns] = self.reached = 0
            self.latest[:] = -1
        if reached > self.reached:
            entries = np.arange(self.ends[self.reached], self.ends[reached])
            np.maximum.at(self.latest, self.rows[entries], entries)
            entries = entries[self.latest[self.rows[entries]] == entries]
            self._words[np.ix_(self.rows[entries], self._columns)] = self.values[:, entries].T
        self.reached = reached

    def _decoded(self, track: TableTrack) -> Ints:
        order = np.argsort(self.rows, kind="stable")
        starts = np.searchsorted(self.rows[order], self.rows[order])
        values = np.zeros((len(self.names), len(order)), np.int64)
        for line, name in zip(values, self.names, strict=True):
            if track.columns[name] != b"\0":
                changes = unpack_ints(track.columns[name], len(order))[order]
                sums = np.cumsum(changes)
                line[order] = (sums - (sums - changes)[starts]) * track.rounding.get(name, 1)
            if name in LIMITS:
                line.clip(-LIMITS[name], LIMITS[name], out=line)
        return values


def sample_pairs(rows: NDArray[Any]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The entries whose row comes again, and where it next does."""
    order = np.argsort(rows, kind="stable")
    repeats = rows[order[1:]] == rows[order[:-1]]
    return order[:-1][repeats], order[1:][repeats]


def _are_below(values: Ints, limit: int) -> bool:
    return bool(((values >= 0) & (values < limit)).all())
