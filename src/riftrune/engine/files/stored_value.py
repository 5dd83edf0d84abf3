"""A value that lives in a `SafeFile`, and is saved at each change."""

from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

from riftrune.engine.files.formats import FileFormat
from riftrune.engine.files.safe_file import OnNotice, SafeFile

T = TypeVar("T")


class StoredValue(Generic[T]):
    """Each change is saved at once, since another copy of the game may share the file."""

    def __init__(
        self, folder: Path, file_format: FileFormat[T], default: T, report: OnNotice
    ) -> None:
        self._file = SafeFile(folder, file_format, default, report)
        self.now = self._file.load()

    def apply(self, change: Callable[[T], T]) -> None:
        """A change that cannot be saved is reported, and lasts until the game ends."""
        saved = self._file.update(change)
        self.now = change(self.now) if saved is None else saved
