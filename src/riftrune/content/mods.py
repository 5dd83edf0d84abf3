"""Loads mods alike, whether they come from the player's files, a host, a replay or a save."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Final

import msgspec
import xxhash

from riftrune.content import labels, manifest
from riftrune.content.entries import SourceFile
from riftrune.content.loader import BUILT_IN, MAX_FILES, Layer, built_in_catalog, catalog_on_top
from riftrune.content.manifest import Manifest, decode_manifest
from riftrune.engine.errors import BadInputError
from riftrune.engine.files.schema import Place, as_id, table
from riftrune.engine.files.toml_reading import parse_toml
from riftrune.sim.definitions.catalog import Catalog, Mod

MAX_MODS: Final = 32
MAX_BYTES: Final = 5 << 20  # of all mods together, so a host and a replay can always carry them
LONGEST_PATH: Final = 200
SUFFIXES: Final = (".toml", ".po")  # of the files that make up a mod

Mods = tuple[Mod, ...]

_BUILT_IN_NAMES: Final = frozenset({"base", "riftrune"})
_SCENARIO_KEYS: Final = frozenset({"ticks", "player", "resume"})
# With the "(2)" that a browser gives a second download.
_FILE_ENDING: Final = re.compile(r"( ?\(\d+\))?(\.zip|\.toml)?$", re.IGNORECASE)


@lru_cache(maxsize=MAX_MODS)
def catalog_with(mods: Mods) -> Catalog:
    """The built-in content, and each mod on top of the last. Raises BadInputError."""
    if not mods:
        return built_in_catalog()
    check_bounds(mods)
    mods = in_load_order(mods)
    loaded = set(_BUILT_IN_NAMES)
    for mod in mods:
        _check_required(mod, loaded)
        loaded |= names_of(mod)
    catalog = catalog_on_top([Layer(mod.folder, sources_of(mod)) for mod in mods])
    catalog.mods = mods
    return catalog


def in_load_order(mods: Sequence[Mod]) -> Mods:
    """As given, but each waits for those that it requires. Raises BadInputError."""
    names = {mod: names_of(mod) for mod in mods}
    waiting, ordered = list(mods), []

    def is_ready(mod: Mod) -> bool:
        wanted = required_by(mod)
        return not (wanted and any(wanted & names[other] for other in waiting if other != mod))

    while waiting:
        ordered.append(first := next(filter(is_ready, waiting), waiting[0]))
        waiting.remove(first)
    return tuple(ordered)


def plain_name(file_name: str) -> str:
    """A mod's name without its file's ending."""
    return _FILE_ENDING.sub("", file_name, count=1)


def names_of(mod: Mod) -> set[str]:
    """Those by which `requires` can ask for it: its folder's or zip's, and its manifest's."""
    return set(map(as_id, (plain_name(mod.folder), *manifest_of(mod).name.values())))


def required_by(mod: Mod) -> set[str]:
    return {as_id(plain_name(name)) for name in manifest_of(mod).requires} - _BUILT_IN_NAMES


def _check_required(mod: Mod, loaded: set[str]) -> None:
    for name in manifest_of(mod).requires:
        if as_id(plain_name(name)) not in loaded:
            place = Place(_manifest_sources(mod)[0].file).at(manifest.SECTION, "requires")
            raise place.error(f"the mod {name!r} is missing, off or broken")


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


@lru_cache(maxsize=MAX_MODS)
def manifest_of(mod: Mod) -> Manifest:
    """A copy of its file does no harm."""
    first, *others = _manifest_sources(mod) or [SourceFile("", {manifest.SECTION: {}})]
    for other in others:
        if other.tables[manifest.SECTION] != first.tables[manifest.SECTION]:
            raise Place(other.file).at(manifest.SECTION).error(f"is already given in {first.file}")
    return decode_manifest(first.tables[manifest.SECTION], Place(first.file).at(manifest.SECTION))


def _manifest_sources(mod: Mod) -> list[SourceFile]:
    return [source for source in sources_of(mod) if manifest.SECTION in source.tables]


def shortened(fault: str) -> str:
    """An error as one line for the screen, without the game's installation path."""
    return labels.one_line(fault.replace(str(BUILT_IN), "built-in"))


def too_large(file: str) -> BadInputError:
    return BadInputError(f"{file}: makes the mods larger than the limit of {MAX_BYTES >> 20} MiB")


@lru_cache(maxsize=MAX_MODS)
def sources_of(mod: Mod) -> tuple[SourceFile, ...]:
    """Its content files, parsed. A scenario that lies among them is none."""
    parsed = [
        SourceFile(file, table(parse_toml(text, file), Place(file)))
        for file, text in _files(mod)
        if not file.lower().endswith(".po")
    ]
    content = tuple(source for source in parsed if _SCENARIO_KEYS.isdisjoint(source.tables))
    if len(parsed) == len(mod.files) and parsed and not content:
        raise BadInputError(f"{parsed[0].file}: is a scenario, and the mod has nothing else")
    return content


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
