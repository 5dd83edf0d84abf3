"""Reads a mod from a folder, a zip or a single file, and packs one into a zip.

A zip is read in memory and never unpacked onto the disk.
"""

import io
import os
import stat
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice, takewhile
from pathlib import Path, PureWindowsPath
from typing import IO, Final, NamedTuple

from riftrune.content.labels import one_line
from riftrune.content.mods import LONGEST_PATH, MAX_BYTES, SUFFIXES, too_large
from riftrune.engine.errors import BadInputError
from riftrune.engine.files.toml_reading import decode_text, decode_unicode
from riftrune.sim.definitions.catalog import Mod

MOST_LISTED: Final = 10_000  # files and folders of any kind
MAX_UNPACKED_BYTES: Final = 64 << 20  # of all files of a zip, pictures and the like included
ARCHIVES: Final = (".zip", ".7z", ".rar", ".tar", ".tar.gz", ".tgz")  # only the first is read

_MISNAMED: Final = tuple(f"{suffix}.txt" for suffix in SUFFIXES)  # as Notepad saves them
# In UTF-16, a line end of the text takes four bytes on the disk.
_MOST_READ: Final = 4 * MAX_BYTES
_MEMBER_SIGNATURE: Final = b"PK\1\2"
# `zipfile` bounds what these two unpack at a time, and what the others unpack it does not.
_METHODS: Final = zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED
_ENCRYPTED: Final = 1
_ZIP_FAULTS: Final = zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError


class _File(NamedTuple):
    parts: tuple[str, ...]  # of its path in the mod; none if it is the whole mod
    shown: str
    open: Callable[[], IO[bytes]]

    def has_suffix(self, suffixes: tuple[str, ...]) -> bool:
        return self.shown.lower().endswith(suffixes)


def read_mod(path: Path) -> Mod:
    """Read the mod's text files, but nothing outside it. Raises BadInputError."""
    files, room = [], _MOST_READ
    with _listed(path) as listed:
        for file in listed:
            if file.has_suffix(SUFFIXES) or not file.parts:
                with file.open() as opened:
                    data = opened.read(room + 1)
                if (room := room - len(data)) < 0:
                    raise too_large(file.shown)
                is_po = file.has_suffix((".po",))
                text = decode_unicode(data) if is_po else decode_text(data, file.shown)
                files.append(("/".join(file.parts), text))
        if not files:
            for file in listed:
                if file.has_suffix(_MISNAMED):
                    raise BadInputError(rename_hint(file.shown))
                if file.has_suffix(ARCHIVES):
                    cause = "is an archive inside a mod; move it out, or unpack it"
                    raise BadInputError(f"{file.shown}: {cause}")
    return Mod(name_of(path), tuple(files))


def name_of(path: Path) -> str:
    return path.name if path.name not in ("", "..") else path.resolve().name


def misnamed_files(path: Path) -> list[str]:
    """Those that are not read because of a `.txt` that Windows hides. Raises BadInputError."""
    with _listed(path) as listed:
        found = [file.parts for file in listed if file.parts and file.has_suffix(_MISNAMED)]
    return [one_line("/".join((name_of(path), *parts))) for parts in found]


def is_misnamed(name: str) -> bool:
    return name.lower().endswith(_MISNAMED)


def rename_hint(file: str) -> str:
    return f"{file}: is not read, as its name ends in .txt; remove that ending"


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and not path.is_dir()


def is_hidden(name: str) -> bool:
    """Whether it is a file that an editor, version control or an archiver left behind."""
    return name.startswith((".", "~$", "__MACOSX")) or name.lower() in ("thumbs.db", "desktop.ini")


def zipped(path: Path) -> bytes:
    """All of the mod's files but the hidden ones, under one top folder. Raises BadInputError."""
    packed, room = io.BytesIO(), MAX_UNPACKED_BYTES
    top = name_of(path) if path.is_dir() else path.stem
    with _listed(path) as listed, zipfile.ZipFile(packed, "w") as archive:
        for file in listed:
            with file.open() as opened:
                data = opened.read(room + 1)
            if (room := room - len(data)) < 0:
                raise _unpacks_too_far(path)
            name = "/".join((top, *(file.parts or (path.name,))))
            archive.writestr(name, data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def stamp_of(path: Path) -> object:
    """A value that changes whenever one of the mod's files is saved, added or removed."""
    try:
        files = [Path(file.shown) for file in _in_folder(path)] if path.is_dir() else [path]
        return [(file, (found := file.stat()).st_mtime_ns, found.st_size) for file in files]
    except (OSError, BadInputError) as error:
        return str(error)


@contextmanager
def _listed(path: Path) -> Iterator[list[_File]]:
    """The mod's files, in the order in which they are read."""
    try:
        if path.is_dir():
            yield _in_folder(path)
        elif is_zip(path):
            with _open(path) as file, _open_zip(file, path) as archive:
                yield _in_zip(archive, path)
        elif path.name.lower().endswith(ARCHIVES):
            raise BadInputError(f"{path}: is not a zip; unpack it, or pack it again as a .zip")
        else:
            yield [_File((), str(path), partial(_open, path))]
    except OSError as error:
        raise BadInputError(f"{error.filename or path}: cannot be read: {error.strerror}") from None
    except _ZIP_FAULTS as error:
        raise BadInputError(f"{path}: cannot be unpacked: {one_line(str(error))[:100]}") from None


def _open(path: Path) -> IO[bytes]:
    if not stat.S_ISREG(path.stat().st_mode):
        raise BadInputError(f"{path}: is not a file")
    return path.open("rb")


def _in_folder(path: Path) -> list[_File]:
    root, waiting, found, room = os.path.realpath(path), [tuple[str, ...]()], [], MOST_LISTED
    while waiting:
        folder = waiting.pop()
        with os.scandir(path.joinpath(*folder)) as listing:
            entries = list(islice(listing, room + 1))
        if (room := room - len(entries)) < 0:
            raise _too_many(path)
        for entry in entries:
            if is_hidden(entry.name):
                continue
            is_plain = entry.is_file(follow_symlinks=False)
            if not (is_plain or Path(os.path.realpath(entry)).is_relative_to(root)):
                raise BadInputError(f"{entry.path}: is a link that leaves the mod's folder")
            file = _File((*folder, entry.name), entry.path, partial(_open, Path(entry)))
            if entry.is_dir(follow_symlinks=False):
                waiting.append(file.parts)
            elif is_plain or file.has_suffix(SUFFIXES):
                found.append(file)
    return sorted(found, key=lambda file: file.parts)


def _open_zip(file: IO[bytes], path: Path) -> zipfile.ZipFile:
    """`zipfile` lists all members as it opens, so they are counted first."""
    data = file.read(MAX_UNPACKED_BYTES + 1)
    if len(data) > MAX_UNPACKED_BYTES:
        raise _unpacks_too_far(path)
    if data.count(_MEMBER_SIGNATURE) > MOST_LISTED:
        raise _too_many(path)
    return zipfile.ZipFile(io.BytesIO(data))


def _in_zip(archive: zipfile.ZipFile, path: Path) -> list[_File]:
    members = archive.infolist()
    if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
        raise _unpacks_too_far(path)
    found = {}
    for member in members:
        name = member.filename.replace("\\", "/")  # as PowerShell writes them
        shown = f"{path}/{one_line(name[:LONGEST_PATH])}"
        parts = tuple(part for part in name.split("/") if part not in ("", "."))
        if ".." in parts or PureWindowsPath(name).anchor:
            raise BadInputError(f"{shown}: leaves the mod's folder")
        if name.endswith("/") or not parts or any(map(is_hidden, parts)):
            continue
        if stat.S_ISLNK(member.external_attr >> 16):
            raise BadInputError(f"{shown}: is a link; zip the file itself")
        found[parts] = member
    folders = zip(*(parts[:-1] for parts in found), strict=False)
    top = len(list(takewhile(lambda names: len(set(names)) == 1, folders)))
    return [
        _File(
            parts[top:],
            f"{path}/{one_line('/'.join(parts[top:]))}",
            partial(_unpack, archive, member, path),
        )
        for parts, member in sorted(found.items())
    ]


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo, path: Path) -> IO[bytes]:
    if member.flag_bits & _ENCRYPTED:
        raise BadInputError(f"{path}: has a password; zip it again without one")
    if member.compress_type not in _METHODS:
        raise BadInputError(f"{path}: is packed by an unusual method; zip it again with Deflate")
    return archive.open(member)


def _too_many(path: Path) -> BadInputError:
    return BadInputError(f"{path}: holds over {MOST_LISTED} files and folders")


def _unpacks_too_far(path: Path) -> BadInputError:
    return BadInputError(f"{path}: unpacks past the limit of {MAX_UNPACKED_BYTES >> 20} MiB")
