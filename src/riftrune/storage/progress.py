"""What the player has done so far, in a form that merges, and its file `progress.json`."""

from collections.abc import Callable
from pathlib import Path
from typing import Final

import msgspec
from msgspec import Struct

from riftrune.content.schema import Place
from riftrune.storage.formats import JSON, Format, Tables
from riftrune.storage.notice import Notice
from riftrune.storage.safe_file import SafeFile


class Record(Struct, forbid_unknown_fields=True):
    counters: dict[str, int]
    marks: dict[str, set[str]]
    choices: dict[str, str]

    @classmethod
    def empty(cls) -> "Record":
        return cls({}, {}, {})

    def merged(self, later: "Record") -> "Record":
        """Counters add up, marks unite, and the later choice wins."""
        counters = {name: self.counters.get(name, 0) + n for name, n in later.counters.items()}
        marks = {name: self.marks.get(name, set()) | new for name, new in later.marks.items()}
        return Record(self.counters | counters, self.marks | marks, self.choices | later.choices)


class Progress:
    """The saved record plus this copy's unsaved changes. Only the changes are ever written."""

    def __init__(self, folder: Path, report: Callable[[Notice], None]) -> None:
        self._file = SafeFile(folder, FORMAT, Record.empty(), report)
        self._saved = self._file.load()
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

    def choose(self, name: str, value: str) -> None:
        self._unsaved.choices[name] = value

    def save(self) -> bool:
        if self._unsaved == Record.empty():
            return True
        saved = self._file.update(lambda on_disk: on_disk.merged(self._unsaved))
        if saved is not None:
            self._saved, self._unsaved = saved, Record.empty()
        return saved is not None


def _from_tables(tables: Tables, place: Place, _faults: list[str]) -> Record:
    try:
        return msgspec.convert(tables, Record)
    except msgspec.ValidationError as error:
        raise place.error(str(error)) from None


def _to_tables(record: Record) -> Tables:
    tables: Tables = msgspec.to_builtins(record, order="deterministic")
    return tables


FORMAT: Final = Format("progress.json", JSON, _from_tables, _to_tables)
