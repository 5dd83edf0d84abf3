"""One of the player's files, guarded against crashes, damage, later versions and other copies.

Beside `NAME` lie `NAME.good`, its last good copy, and `NAME.lock`.
"""

import errno
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Final, Generic, Literal, NamedTuple, TypeVar

from riftrune.engine.errors import BadInputError
from riftrune.engine.files import atomic
from riftrune.engine.files.formats import FileFormat, NewerVersionError
from riftrune.engine.files.guards import read_head
from riftrune.engine.files.locks import file_lock
from riftrune.engine.files.toml_reading import MAX_BYTES, decode_text

NoticeKind = Literal[
    "bad_value",  # one entry is ignored; the detail names its key and the cause
    "restored",  # the file is damaged, and its last good copy was loaded
    "reset",  # the file is damaged and has no good copy
    "kept_aside",  # the detail is the name under which the faulty file now lies
    "newer_version",  # the file is left untouched, so changes last only until the game ends
    "unreadable",
    "not_saved",
]
T = TypeVar("T")

MAX_FAULTS_REPORTED: Final = 8
MAX_DETAIL_LENGTH: Final = 300
_TOO_LARGE: Final = f"is larger than the limit of {MAX_BYTES >> 20} MiB"


class FileNotice(NamedTuple):
    """What went wrong with a file, for the UI to translate and show."""

    kind: str  # a `NoticeKind`, or one of the game's own
    file: str
    detail: str


OnNotice = Callable[[FileNotice], None]


@dataclass(frozen=True)
class _Loaded(Generic[T]):
    value: T
    text: str = ""  # that the value came from
    data: bytes | None = None  # the file's bytes, if nothing is wrong with them
    has_bad_values: bool = False
    damaged: bool = False


class SafeFile(Generic[T]):
    """Nothing here raises: each problem goes to `report`, once."""

    def __init__(
        self, folder: Path, file_format: FileFormat[T], default: T, report: OnNotice
    ) -> None:
        self._format = file_format
        self._path = folder / file_format.name
        self._good_path = folder / f"{file_format.name}.good"
        self._last_known = default
        self._report = report
        self._reported: set[FileNotice] = set()

    def load(self, may_write: bool = True) -> T:
        """A file that cannot be read is left for its owner to fix, until a change is saved."""
        try:
            found = self._read()
            self._last_known = found.value
            if may_write and found.data is not None:
                # In a read-only folder this fails, and the first save says so.
                with suppress(OSError):
                    self._renew_good_copy(found.data)
        except (NewerVersionError, OSError) as error:
            self._notify_failure("unreadable", error)
            with suppress(NewerVersionError, OSError, BadInputError):
                self._last_known = self._format.parse(self._text_of(_head(self._good_path)))[0]
        return self._last_known

    def update(self, change: Callable[[T], T]) -> T | None:
        """Apply `change` to what the file holds now. Returns what was saved, or None."""
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with self._lock():
                found = self._read()
                value = change(found.value)
                self._write(value, over=found)
        except (NewerVersionError, OSError) as error:
            self._notify_failure("not_saved", error)
            return None
        self._reported.clear()
        self._last_known = value
        return value

    def _lock(self) -> AbstractContextManager[object]:
        return file_lock(Path(f"{self._path}.lock"))

    def _read(self) -> _Loaded[T]:
        try:
            data = _head(self._path)
            value, faults = self._format.parse(text := self._text_of(data))
        except (FileNotFoundError, NotADirectoryError):
            return _Loaded(self._last_known)
        except BadInputError as damage:
            return self._restore_good_copy(str(damage))
        for fault in faults[:MAX_FAULTS_REPORTED]:
            self._notify("bad_value", fault)
        return _Loaded(value, text, has_bad_values=True) if faults else _Loaded(value, text, data)

    def _restore_good_copy(self, damage: str) -> _Loaded[T]:
        try:
            value, _ = self._format.parse(text := self._text_of(_head(self._good_path)))
        except (FileNotFoundError, BadInputError):
            self._notify("reset", damage)
            return _Loaded(self._last_known, damaged=True)
        self._notify("restored", damage)
        return _Loaded(value, text, damaged=True)

    def _text_of(self, data: bytes) -> str:
        if len(data) > MAX_BYTES:
            raise BadInputError(_TOO_LARGE)
        return decode_text(data, self._format.name)

    def _renew_good_copy(self, loaded: bytes) -> None:
        with suppress(OSError):
            if _head(self._good_path) == loaded:
                return
        with self._lock():
            if (data := self._read().data) is not None:
                atomic.write(self._good_path, data)

    def _write(self, value: T, over: _Loaded[T]) -> None:
        data = self._format.dump(value, over.text)
        if len(data) > MAX_BYTES:
            raise OSError(errno.EFBIG, _TOO_LARGE)
        if over.damaged or over.has_bad_values:
            self._notify("kept_aside", atomic.keep_aside(self._path, MAX_BYTES).name)
        atomic.write(self._path, data)
        # The change is saved by now. Reported as failed, it would be applied a second time.
        with suppress(OSError):
            atomic.write(self._good_path, data)

    def _notify_failure(self, kind: NoticeKind, error: NewerVersionError | OSError) -> None:
        if isinstance(error, NewerVersionError):
            self._notify("newer_version", str(error))
        elif isinstance(error, TimeoutError):
            self._notify(kind, "another copy of the game is using it")
        else:
            self._notify(kind, error.strerror or str(error))

    def _notify(self, kind: NoticeKind, detail: str) -> None:
        name = self._format.name
        notice = FileNotice(kind, name, detail.removeprefix(f"{name}: ")[:MAX_DETAIL_LENGTH])
        if notice not in self._reported:
            self._reported.add(notice)
            self._report(notice)


def _head(path: Path) -> bytes:
    return read_head(path, MAX_BYTES)
