"""Reads mods from their folders, and loads them alike from there, a host, a replay or a save."""

import os
import stat
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Final

import msgspec
import xxhash

from riftrune.content import labels
from riftrune.content.entries import MANIFEST, SourceFile
from riftrune.content.loader import BUILT_IN, Layer, built_in_catalog, catalog_on_top
from riftrune.engine.errors import BadInputError
from riftrune.engine.files.schema import Place, table
from riftrune.engine.files.toml_reading import decode_text, parse_toml
from riftrune.sim.definitions.catalog import Catalog, Mod

MAX_MODS: Final = 32
MAX_FILES: Final = 64  # of one mod
MAX_BYTES: Final = 256 << 10  # of all mods together, so a host and a replay can always carry them
LONGEST_PATH: Final = 100

Mods = tuple[Mod, ...]
MOST_LISTED: Final = 1000  # files and folders of any kind

# In UTF-16, a line end of the text takes four bytes on the disk.
_MOST_READ: Final = 4 * MAX_BYTES


@lru_cache(maxsize=MAX_MODS)
def catalog_with(mods: Mods) -> Catalog:
    """The built-in content, and each mod on top of the last. Raises BadInputError."""
    if not mods:
        return built_in_catalog()
    check_bounds(mods)
    for mod in mods:
        manifest_of(mod)
    catalog = catalog_on_top([Layer(mod.folder, _sources(mod)) for mod in mods])
    catalog.mods = mods
    return catalog


def mods_of_save(saved: object) -> Mods:
    """The mods stored in a saved run. Raises ValueError."""
    try:
        return msgspec.convert(saved.get("mods", ()) if isinstance(saved, dict) else (), Mods)
    except msgspec.ValidationError as error:
        raise ValueError(labels.one_line(f"mods: {error}")) from None


def catalog_of_save(saved: object) -> Catalog:
    """A saved run goes on with the mods that it began with.

    Raises ValueError if the save is damaged, and BadInputError if this game refuses its mods.
    """
    try:
        return catalog_with(mods_of_save(saved))
    except BadInputError as error:
        raise BadInputError(shortened(f"mods: {error}")) from None


def fingerprint(mods: Mods) -> str:
    return xxhash.xxh3_64_hexdigest(repr(mods).encode()) if mods else ""


def manifest_of(mod: Mod) -> labels.Manifest:
    found = [source for source in _sources(mod) if MANIFEST in source.tables]
    if not found:
        return labels.Manifest({}, {})
    if len(found) > 1:
        raise Place(found[1].file).at(MANIFEST).error(f"is already given in {found[0].file}")
    return labels.manifest_of(found[0].tables[MANIFEST], Place(found[0].file).at(MANIFEST))


def entries_of(mod: Mod) -> dict[str, list[str]]:
    """The ids that it adds or changes, by section."""
    found: dict[str, list[str]] = {}
    for source in _sources(mod):
        for section, entries in source.tables.items():
            found.setdefault(section, []).extend(table(entries, Place(source.file).at(section)))
    return found


def shortened(fault: str) -> str:
    """An error as one line for the screen, without the game's installation path."""
    return labels.one_line(fault.replace(str(BUILT_IN), "built-in"))


def too_large(file: str) -> BadInputError:
    return BadInputError(f"{file}: makes the mods larger than the limit of {MAX_BYTES >> 10} KiB")


@lru_cache(maxsize=MAX_MODS)
def _sources(mod: Mod) -> tuple[SourceFile, ...]:
    return tuple(
        SourceFile(file, table(parse_toml(text, file), Place(file)))
        for file, text in _files(mod)
        if not file.lower().endswith(".po")
    )


def _files(mod: Mod) -> Iterator[tuple[str, str]]:
    for path, text in mod.files:
        yield f"{mod.folder}/{path}" if path else mod.folder, text


def check_bounds(mods: Mods) -> None:
    size = 0
    for number, mod in enumerate(mods):
        folder = labels.one_line(mod.folder[:LONGEST_PATH])
        if number == MAX_MODS:
            raise BadInputError(f"{folder}: is past the limit of {MAX_MODS} mods")
        if not 0 < len(mod.files) <= MAX_FILES:
            found = len(mod.files)
            raise BadInputError(f"{folder}: expected 1 to {MAX_FILES} .toml files, found {found}")
        for file, text in _files(mod):
            _check_path(file)
            size += len(file.encode()) + len(text.encode(errors="replace"))
            if size > MAX_BYTES:
                raise too_large(file)


def _check_path(file: str) -> None:
    shown = labels.one_line(file[:LONGEST_PATH])
    if len(file) > LONGEST_PATH or not file.isprintable():
        raise BadInputError(f"{shown}: a path is up to {LONGEST_PATH} printable characters")
    if {"", ".", ".."} & set(file.replace("\\", "/").split("/")):
        raise BadInputError(f"{shown}: leaves the mod's folder")


def read_mod(path: Path) -> Mod:
    """Read a folder of TOML files or a single one, but nothing outside. Raises BadInputError."""
    folder = path.name if path.name not in ("", "..") else path.resolve().name
    files, room = [], _MOST_READ
    try:
        for file in files_of(path):
            if not stat.S_ISREG(file.stat().st_mode):
                raise BadInputError(f"{file}: is not a file")
            with file.open("rb") as opened:
                data = opened.read(room + 1)
            if (room := room - len(data)) < 0:
                raise too_large(str(file))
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
            elif entry.name.lower().endswith((".toml", ".po")):
                found.append(Path(entry))
    return sorted(found, key=lambda file: file.parts)


def is_hidden(name: str) -> bool:
    """Whether it is a file that an editor, version control or an archiver left behind."""
    return name.startswith((".", "~$", "__MACOSX"))
