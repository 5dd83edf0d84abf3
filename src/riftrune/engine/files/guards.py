"""Guards for paths that users name: a read never blocks or exceeds its size limit, and an output
replaces only a file of its own kind.
"""

import errno
import os
import re
import stat
from pathlib import Path
from typing import BinaryIO, Final, NamedTuple

from riftrune.engine.errors import BadInputError

_HEAD_BYTES: Final = 4096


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


class FileKind(NamedTuple):
    name: str
    signature: bytes  # a regular expression for the start of the file


PNG: Final = FileKind("a PNG picture", rb"\x89PNG\r\n")
GIF: Final = FileKind("a GIF picture", rb"GIF8[79]a")
MP4: Final = FileKind("an MP4 video", rb"....ftyp(iso|mp4|avc)")


def check_replaceable(path: Path, kind: FileKind) -> None:
    """Raises BadInputError if writing to `path` would destroy a file of another kind.

    An empty file, a pipe and a device hold nothing to lose.
    """
    try:
        head = read_head(path, _HEAD_BYTES) if path.is_file() else b""
    except OSError as error:
        raise BadInputError(f"{path}: cannot be checked or replaced: {error.strerror}") from None
    if head and not re.match(kind.signature, head, re.DOTALL):
        raise BadInputError(f"{path}: exists and is not {kind.name}; choose another name")
