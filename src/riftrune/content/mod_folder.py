"""Reads a mod from the disk. No file outside its folder is read."""

import os
import stat
from itertools import islice
from pathlib import Path
from typing import Final

from riftrune.content import mods
from riftrune.engine.errors import BadInputError
from riftrune.engine.files.toml_reading import decode_text
from riftrune.sim.definitions.catalog import Mod

MOST_LISTED: Final = 1000  # files and folders of any kind

# In UTF-16, a line end of the text takes four bytes on the disk.
_MOST_READ: Final = 4 * mods.MAX_BYTES


def read_mod(path: Path) -> Mod:
    """A folder of TOML files, or a single one. Raises BadInputError."""
    folder, files, room = (
        path.name if path.name not in ("", "..") else path.resolve().name,
        [],
        _MOST_READ,
    )
    try:
        for file in files_of(path):
            if not stat.S_ISREG(file.stat().st_mode):
                raise BadInputError(f"{file}: is not a file")
            with file.open("rb") as opened:
                data = opened.read(room + 1)
            if (room := room - len(data)) < 0:
                raise mods.too_large(str(file))
            files.append(("/".join(file.relative_to(path).parts), decode_text(data, str(file))))
    except OSError as error:
        raise BadInputError(f"{error.filename or path}: cannot be read: {error.strerror}") from None
    return Mod(folder, tuple(files))


def files_of(path: Path) -> list[Path]:
    """A mod's files, in the order in which they are read. Raises OSError or BadInputError."""
    if not path.is_dir():
        return [path]
    root, waiting, found, room = os.path.realpath(path), [path], [], MOST_LISTED
    while waiting:
        with os.scandir(waiting.pop()) as listing:
            entries = list(islice(listing, room + 1))
        if (room := room - len(entries)) < 0:
            raise BadInputError(f"{path}: holds over {MOST_LISTED} files and folders")
        for entry in entries:
            if is_hidden(entry.name):
                continue
            if not Path(os.path.realpath(entry)).is_relative_to(root):
                raise BadInputError(f"{entry.path}: is a link that leaves the mod's folder")
            if entry.is_dir(follow_symlinks=False):
                waiting.append(Path(entry))
            elif entry.name.lower().endswith(".toml"):
                found.append(Path(entry))
    return sorted(found, key=lambda file: file.parts)


def is_hidden(name: str) -> bool:
    """Whether it is a file that an editor, version control or an archiver left behind."""
    return name.startswith((".", "~$", "__MACOSX"))
