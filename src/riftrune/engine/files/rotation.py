"""Deletes the oldest of the files that the game makes by itself, which `rotation.json` lists.

Neither name nor date tells them from files copied from a friend: copies have the same kind of
name, and copying or a wrong clock changes the dates.
"""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Final, NamedTuple

from riftrune.engine.files.formats import JSON, FileFormat, Tables, convert
from riftrune.engine.files.safe_file import FileNotice, OnNotice, SafeFile
from riftrune.engine.files.schema import Place

_Names = dict[str, list[str]]  # of each kind, in the order in which they were made

# A file that is gone may come back, as a replay does that is no longer kept.
_MAX_ABSENT_NAMES: Final = 1000


class Quota(NamedTuple):
    files: int
    total_bytes: int


def names_of(home_folder: Path, kind: str, report: OnNotice | None = None) -> list[str]:
    """The listed files of one kind, oldest first."""
    return _file(home_folder, report).load().get(kind, [])


def add(
    home_folder: Path,
    kind: str,
    path: Path,
    quota: Quota,
    may_delete: Callable[[Path], bool] = lambda _: True,
    report: OnNotice | None = None,
) -> None:
    """Lists `path` as the newest of its kind, and deletes those beside it that are over a limit."""

    def rotated(names: _Names) -> _Names:
        older = _prune(path.parent, names.get(kind, []), quota, may_delete)
        return names | {kind: [*older, path.name]}

    _file(home_folder, report).update(rotated)


def _prune(
    folder: Path, names: list[str], quota: Quota, may_delete: Callable[[Path], bool]
) -> list[str]:
    """Makes room for one more file, and returns the names that are still of use."""
    sizes = {path.name: status.st_size for path, status in files_in(folder).items()}
    left, count, total_bytes, absent = [], 0, 0, 0
    for name in reversed(names):
        if name in sizes:
            count, total_bytes = count + 1, total_bytes + sizes[name]
            if count >= quota.files or (total_bytes > quota.total_bytes and count > 1):
                with suppress(OSError):
                    if may_delete(folder / name):
                        (folder / name).unlink()
                        continue
        elif (absent := absent + 1) > _MAX_ABSENT_NAMES:
            continue
        left.append(name)
    return left[::-1]


def files_in(folder: Path) -> dict[Path, os.stat_result]:
    """The regular files in it. What cannot be read is left out."""
    found = {}
    with suppress(OSError):
        for path in folder.iterdir():
            with suppress(OSError):
                if path.is_file():
                    found[path] = path.stat()
    return found


def _file(home_folder: Path, report: OnNotice | None) -> SafeFile[_Names]:
    def forward(notice: FileNotice) -> None:
        # A disk that refuses this list also refuses the file itself, which has its own notice.
        if report and notice.kind != "not_saved":
            report(notice)

    return SafeFile(home_folder, FORMAT, {}, forward)


def _from_tables(tables: Tables, place: Place, _faults: list[str]) -> _Names:
    names = convert(tables, _Names, place)
    return {kind: list(dict.fromkeys(listed)) for kind, listed in names.items()}


FORMAT: Final = FileFormat("rotation.json", JSON, _from_tables, dict)
