"""The folder of drafts: arenas with changes that the mod lacks. The loader never reads it."""

import dataclasses
import secrets
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, Final

from msgspec import Struct, structs

from riftrune.engine.errors import BadInputError
from riftrune.engine.files import atomic
from riftrune.engine.files.formats import JSON, FileFormat, convert
from riftrune.engine.files.rotation import files_in
from riftrune.engine.files.safe_file import FileNotice, OnNotice, SafeFile

FOLDER: Final = "drafts"
DELETED: Final = "deleted"
MOST_LISTED: Final = 128

_ID_PREFIX: Final = "my_"


class StoredDraft(Struct, frozen=True):
    """Both have the keys of a content file."""

    arena: dict[str, Any]
    based_on: dict[str, Any] = {}  # the arena in the mod, as it was when the changes began


_Format = FileFormat[StoredDraft | None]
FORMAT: Final[_Format] = FileFormat(
    "",  # each draft has its own
    JSON,
    lambda tables, place, _: convert(tables, StoredDraft, place),
    lambda stored: structs.asdict(stored) if stored else {},
)


def new_id() -> str:
    """Random, so that the arenas of two friends can be installed together."""
    return _ID_PREFIX + secrets.token_hex(4)


def draft_ids(home: Path, report: OnNotice) -> list[str]:
    """Of the newest drafts."""
    files = files_in(home / FOLDER)
    drafts = [path for path in files if path.suffix == ".json"]
    if len(drafts) > MOST_LISTED:
        report(FileNotice("too_many", FOLDER, str(MOST_LISTED)))
    drafts.sort(key=lambda path: files[path].st_mtime, reverse=True)
    return sorted(path.stem for path in drafts[:MOST_LISTED])


def keep_deleted(home: Path, name: str, data: bytes) -> None:
    """Raises OSError."""
    atomic.write(_deleted_path(home, name), data)


def _deleted_path(home: Path, name: str) -> Path:
    (folder := home / FOLDER / DELETED).mkdir(parents=True, exist_ok=True)
    paths = (folder / f"{f'{number}-' * (number > 1)}{name}" for number in count(1))
    return next(path for path in paths if not path.exists())


class DraftFile:
    def __init__(self, home: Path, arena: str, report: OnNotice) -> None:
        """`report` hears of what was mended. What cannot be is raised as BadInputError."""
        self._home, self._report = home, report
        self.path = home / FOLDER / f"{arena}.json"
        self.name = f"{FOLDER}/{self.path.name}"
        self._file = SafeFile(home, dataclasses.replace(FORMAT, name=self.name), None, self._note)
        self._known: StoredDraft | None = None
        self._fault = ""

    def load(self) -> StoredDraft | None:
        self._fault = ""
        self._known = self._file.load(may_write=False)
        if self._fault:
            raise BadInputError(self._fault)
        return self._known

    def save(self, stored: StoredDraft) -> None:
        """What another copy of the game has written there since becomes a draft of its own."""

        def replace(found: StoredDraft | None) -> StoredDraft:
            if found and found != self._known:
                DraftFile(self._home, new_id(), self._report).save(StoredDraft(found.arena))
                self._known = found
            return stored

        if not self._file.update(replace):
            raise BadInputError(self._fault)
        self._known = stored

    def remove(self, keeps_copy: bool) -> None:
        """Raises OSError."""
        with suppress(FileNotFoundError):
            if not keeps_copy:
                self.path.unlink()
            elif self.path.exists():
                self.path.rename(_deleted_path(self._home, self.path.name))
        for ending in (".good", ".lock"):
            with suppress(OSError):
                self.path.with_name(self.path.name + ending).unlink()

    def _note(self, notice: FileNotice) -> None:
        if notice.kind in ("restored", "kept_aside"):
            self._report(notice)
        else:
            self._fault = f"{notice.file}: {notice.detail}"
