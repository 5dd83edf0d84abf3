"""Guards the files that a command writes: an output replaces only a file of its own kind."""

import re
from pathlib import Path
from typing import Final, NamedTuple

from riftrune.engine.errors import BadInputError
from riftrune.engine.files.reading import read_head

_HEAD_BYTES: Final = 4096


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
