"""Reads untrusted files without blocking, and within a size limit."""

import errno
import os
import stat
from pathlib import Path
from typing import BinaryIO

from riftrune.engine.errors import BadInputError


def open_file(path: Path) -> BinaryIO:
    """For reading. Raises OSError, also for a folder, a device, or a pipe, which could block."""
    if not stat.S_ISREG(path.stat().st_mode):
        raise OSError(errno.EINVAL, "Is not a file", os.fspath(path))
    return path.open("rb")


def read_head(path: Path, limit: int) -> bytes:
    """The first `limit + 1` bytes, enough to see whether it is over the limit. Raises OSError."""
    with open_file(path) as file:
        return file.read(limit + 1)


def read_within(path: Path, limit: int) -> bytes:
    """A file that the user has named, of up to `limit` bytes. Raises BadInputError."""
    try:
        data = read_head(path, limit)
    except OSError as error:
        raise BadInputError(f"{path}: cannot be read: {error.strerror}") from None
    if len(data) > limit:
        raise BadInputError(f"{path}: is larger than the limit of {limit >> 20} MiB")
    return data
