"""What the player has done so far, in a form that merges, and its file `progress.json`."""

from collections.abc import Callable
from pathlib import Path
from typing import Final

import msgspec
from msgspec import Struct

from riftrune.engine.files.formats import JSON, Format, convert
from riftrune.engine.files.safe_file import Notice, SafeFile


class Record(Struct, forbid_unknown_fields=True):
    counters: dict[str, int]
    marks: dict[str, set[str]]
    choices: dict[str, str]
    peaks: dict[str, int]

    @classmethod
    def empty(cls) -> "Record":
        return cls({}, {}, {}, {})

    def merged(self, later: "Record") -> "Record":
        """Counters add up, marks unite, the later choice wins, and so does the higher peak."""
        counters = {name: self.counters.get(name, 0) + n for name, n in later.counters.items()}
        marks = {name: self.marks.get(name, set()) | new for name, new in later.marks.items()}
        peaks = {name: max(self.peaks.get(name, 0), n) for name, n in later.peaks.items()}
        choices = self.choices | later.choices
        return Record(self.counters | counters, self.marks | marks, choices, self.peaks | peaks)


class Progress:
    """The saved record plus this copy's unsaved changes. Only the changes are ever written."""

    def __init__(
        self, folder: Path, report: Callable[[Notice], None], may_write: bool = True
    ) -> None:
        self._file = SafeFile(folder, FORMAT, Record.empty(), report)
        self._saved = self._file.load(may_write)
        self._unsaved = Record.empty()

    def count(self, name: str) -> int:
        return self._saved.counters.get(name, 0) + self._unsaved.counters.get(name, 0)

    def add(self, name: str, amount: int = 1) -> None:
        self._unsaved.counters[name] = self._unsaved.counters.get(name, 0) + int(amount)

    def marks(self, name: str) -> frozenset[str]:
        return frozenset(self._saved.marks.get(name, ())).union(self._unsaved.marks.get(name, ()))

    def mark(self, name: str, mark: str) -> bool:
        """Add `mark` to the set `name`, and say whether it is new."""
        is_new = mark not in self.marks(name)
        if is_new:
            self._unsaved.marks.setdefault(name, set()).add(mark)
        return is_new

    def choice(self, name: str, default: str = "") -> str:
        return self._unsaved.choices.get(name, self._saved.choices.get(name, default))

    def choices(self, prefix: str) -> list[str]:
        """The rest of each name that begins with `prefix`."""
        names = self._saved.choices | self._unsaved.choices
        return [name.removeprefix(prefix) for name in names if name.startswith(prefix)]

    def choose(self, name: str, value: str) -> None:
        self._unsaved.choices[name] = value

    def peak(self, name: str) -> int:
        return max(self._saved.peaks.get(name, 0), self._unsaved.peaks.get(name, 0))

    def peaks(self, prefix: str) -> dict[str, int]:
        """All whose name begins with `prefix`, by the rest of their name."""
        names = (
            name for name in self._saved.peaks | self._unsaved.peaks if name.startswith(prefix)
        )
        return {name.removeprefix(prefix): self.peak(name) for name in names}

    def reach(self, name: str, height: int) -> None:
        if height > self.peak(name):
            self._unsaved.peaks[name] = int(height)

    def refresh(self) -> None:
        """Save, and learn what another copy of the game has saved."""
        if self._unsaved == Record.empty():
            self._saved = self._file.load()
        self.save()

    def safekeeping(self) -> Callable[[], object]:
        """A job for another thread that writes marks and peaks, which may be written twice."""
        marks = {name: set(new) for name, new in self._unsaved.marks.items()}
        gains = Record({}, marks, {}, dict(self._unsaved.peaks))
        return lambda: self._file.update(lambda on_disk: on_disk.merged(gains))

    def save(self) -> bool:
        if self._unsaved == Record.empty():
            return True
        saved = self._file.update(lambda on_disk: on_disk.merged(self._unsaved))
        if saved is not None:
            self._saved, self._unsaved = saved, Record.empty()
        return saved is not None


FORMAT: Final[Format[Record]] = Format(
    "progress.json",
    JSON,
    from_tables=lambda tables, place, _faults: convert(tables, Record, place),
    to_tables=lambda record: msgspec.to_builtins(record, order="deterministic"),
)
