"""Writes that leave either the old file or the new one, whenever the power fails."""

import os
from contextlib import suppress
from itertools import count
from pathlib import Path

from riftrune.engine.files.guards import read_head


def write(path: Path, data: bytes, mode: int = 0o666) -> None:
    """The caller holds the file's lock, so one temporary name is enough, even after a crash."""
    target = Path(os.path.realpath(path))  # a file linked from elsewhere stays linked
    temporary = target.with_name(f"{target.name}.tmp")
    try:
        temporary.unlink(missing_ok=True)  # whatever lies there, it is not written through
        with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(target)
    except OSError:
        with suppress(OSError):
            temporary.unlink()
        raise
    _sync_folder(target.parent)


def keep_aside(path: Path, max_copied_bytes: int) -> Path:
    """Copy a faulty file to a name of its own, since a move leaves a moment with no file.

    Only a large one is moved: its copy could take hours, and fill the disk.
    """
    data = read_head(path, max_copied_bytes)
    if len(data) > max_copied_bytes:
        return move_aside(path)
    write(aside := _aside(path), data)
    return aside


def move_aside(path: Path) -> Path:
    return path.rename(_aside(path))


def _aside(path: Path) -> Path:
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
    return next(name for name in names if not name.exists())


def _sync_folder(folder: Path) -> None:
    """Make the rename durable. Windows cannot open a folder, and the file is in place anyway."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
