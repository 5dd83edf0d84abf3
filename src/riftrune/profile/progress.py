"""The player's progress and its file `progress.json`, which two copies of the game can merge.

It holds counters, marks (sets of names), choices (the latest text) and peaks (highest values).
"""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Final

import msgspec
from msgspec import Struct

from riftrune.engine.files.formats import JSON, FileFormat, convert
from riftrune.engine.files.safe_file import OnNotice, SafeFile


class ProgressData(Struct, forbid_unknown_fields=True):
    counters: dict[str, int]
    marks: dict[str, set[str]]
    choices: dict[str, str]
    peaks: dict[str, int]

    @classmethod
    def empty(cls) -> "ProgressData":
        return cls({}, {}, {}, {})

    def merged(self, later: "ProgressData") -> "ProgressData":
        """Counters add up, marks unite, the later choice wins, and so does the higher peak."""
        counters, marks, peaks = dict(self.counters), dict(self.marks), dict(self.peaks)
        counters |= {name: counters.get(name, 0) + n for name, n in later.counters.items()}
        marks |= {name: marks.get(name, set()) | new for name, new in later.marks.items()}
        peaks |= {name: max(peaks.get(name, 0), n) for name, n in later.peaks.items()}
        return ProgressData(counters, marks, self.choices | later.choices, peaks)


class Progress:
    """The saved record plus this copy's unsaved changes. Only the changes are ever written."""

    def __init__(
        self, folder: Path, report: OnNotice, may_write: bool = True, subfolder: str = ""
    ) -> None:
        named = replace(FORMAT, name=f"{subfolder}/{FORMAT.name}") if subfolder else FORMAT
        self._file = SafeFile(folder, named, ProgressData.empty(), report)
        self._saved = self._file.load(may_write)
        self._unsaved = ProgressData.empty()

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
        names = self._saved.peaks | self._unsaved.peaks
        return {key.removeprefix(prefix): self.peak(key) for key in names if key.startswith(prefix)}

    def reach(self, name: str, height: int) -> None:
        if height > self.peak(name):
            self._unsaved.peaks[name] = int(height)

    def refresh(self) -> None:
        """Save, and learn what another copy of the game has saved."""
        if self._unsaved == ProgressData.empty():
            self._saved = self._file.load()
        self.save()

    def background_save_job(self) -> Callable[[], object]:
        """A job for another thread that writes marks and peaks, which may be written twice."""
        marks = {name: set(new) for name, new in self._unsaved.marks.items()}
        gains = ProgressData({}, marks, {}, dict(self._unsaved.peaks))
        return lambda: self._file.update(lambda on_disk: on_disk.merged(gains))

    def save(self) -> bool:
        if self._unsaved == ProgressData.empty():
            return True
        saved = self._file.update(lambda on_disk: on_disk.merged(self._unsaved))
        if saved is not None:
            self._saved, self._unsaved = saved, ProgressData.empty()
        return saved is not None


FORMAT: Final[FileFormat[ProgressData]] = FileFormat(
    "progress.json",
    JSON,
    from_tables=lambda tables, place, _faults: convert(tables, ProgressData, place),
    to_tables=lambda record: msgspec.to_builtins(record, order="deterministic"),
)
