"""Builds a catalog from folders of TOML files. A later folder adds to or overrides an earlier."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Final, NamedTuple

from riftrune.content import checks
from riftrune.content.entries import Entries, Sections, SourceFile
from riftrune.content.layering import lay_over, settle_clashes
from riftrune.content.sections import all_sections, is_released, released_ids
from riftrune.engine.errors import BadInputError
from riftrune.engine.files.schema import Place, PlacedError
from riftrune.engine.files.toml_cache import read_cached
from riftrune.engine.files.toml_reading import read_toml
from riftrune.engine.system.paths import cache_dir
from riftrune.sim import effects
from riftrune.sim.definitions.catalog import Catalog, ModNotice

BUILT_IN: Final = Path(__file__).parents[1] / "packs" / "base"
MAX_FILES: Final = 2048
MOST_LEFT_OUT: Final = 100  # each costs one more load

_EFFECT_TYPES: Final = effects  # importing them makes their tags known to the schema


_Address = tuple[int, str, str]  # of an entry: its layer, section and id


class Layer(NamedTuple):
    folder: str
    sources: Sequence[SourceFile]


@cache
def built_in_catalog() -> Catalog:
    return load_catalog([BUILT_IN])


def load_catalog(paths: Iterable[Path]) -> Catalog:
    """Read files, or folders of them, and check every entry. Those after BUILT_IN are mods."""
    listed = list(paths)
    last_own = listed.index(BUILT_IN) + 1 if BUILT_IN in listed else len(listed)
    own = [source for path in listed[:last_own] for source in _sources_in(path)]
    return _load(own, [Layer(path.name, _sources_in(path)) for path in listed[last_own:]])


def catalog_on_top(mods: Sequence[Layer]) -> Catalog:
    return _load(built_in_sources(), mods)


@cache
def built_in_sources() -> list[SourceFile]:
    files = _files_in(BUILT_IN)
    tables = read_cached(files, cache_dir() / "base-pack.json")
    return list(map(SourceFile, map(str, files), tables))


def _sources_in(path: Path) -> list[SourceFile]:
    return built_in_sources() if path == BUILT_IN else _read(path)


def _read(path: Path) -> list[SourceFile]:
    return [SourceFile(str(file), read_toml(file)) for file in _files_in(path)]


def _load(built_in: Sequence[SourceFile], mods: Sequence[Layer]) -> Catalog:
    """Build the catalog, leaving out entries that a change of the built-in content has broken."""
    layers = [Layer("", built_in), *mods]
    left_out: dict[_Address, ModNotice] = {}
    while True:
        data, notices = _merge(layers, left_out)
        try:
            catalog = _build(data, [layer.folder for layer in layers])
        except PlacedError as error:
            known = *left_out.values(), *notices
            gone = {notice.entry for notice in known if notice.kind == "left_out"}
            address = _outdated_entry(error, data, gone) if mods else None
            if not address or address in left_out or len(left_out) == MOST_LEFT_OUT:
                raise
            layer, section, name = address
            left_out[address] = ModNotice(layers[layer or -1].folder, "left_out", section, name)
        else:
            catalog.mod_notices[:0] = [*notices, *left_out.values()]
            return catalog


def _merge(
    layers: Sequence[Layer], left_out: Collection[_Address]
) -> tuple[Entries, list[ModNotice]]:
    own_left_out = frozenset(address for address in left_out if not address[0])
    built_in = _built_in_entries(tuple(layers[0].sources), own_left_out, tuple(all_sections()))
    data, notices = built_in.fork(), []
    for folder, sources in layers[1:]:
        notices += lay_over(data, folder, _read_layer(data, sources, left_out))
    return data, notices


@lru_cache(maxsize=4)
def _built_in_entries(
    sources: tuple[SourceFile, ...], left_out: frozenset[_Address], sections: tuple[str, ...]
) -> Entries:
    """`sections` only keys the cache: a mode that is registered later brings more."""
    data = Entries()
    data.add_built_in(_read_layer(data, sources, left_out))
    return data


def _read_layer(
    data: Entries, sources: Sequence[SourceFile], left_out: Collection[_Address]
) -> Sections:
    number = len(data.aliases)
    read = data.read_layer(sources)
    for layer, section, name in left_out:
        if layer == number:
            read[section].pop(name, None)
    return read


def _outdated_entry(error: PlacedError, data: Entries, gone: set[str]) -> _Address | None:
    """The entry at fault, if the mod's author could not have seen the fault."""
    if len(error.path) < 2:
        return None
    layer, section, name = data.layers[error.file], str(error.path[0]), str(error.path[1])
    if layer:
        released = released_ids()
        gone = gone.union(*(ids - data.sections[kind].keys() for kind, ids in released.items()))
        return (layer, section, name) if error.unknown_id in gone else None
    return None if is_released(section, name) else (layer, section, name)


def _build(data: Entries, folders: Sequence[str]) -> Catalog:
    entries = {"symbol": data.decode("symbol")}
    checks.check_symbols(entries["symbol"].values(), data.place)
    entries["spell"], notices = settle_clashes(data.decode("spell"), data, folders)
    entries |= {name: data.decode(name) for name in data.declared if name not in entries}
    catalog = Catalog(list(data.declared.values()), entries)
    catalog.built_in_texts, catalog.built_in_files = data.built_in_texts, data.built_in_files
    checks.check_limits(catalog, data)
    checks.check_catalog(catalog, data)
    catalog.digest, catalog.texts, catalog.mod_notices = data.digest(), data.texts, notices
    catalog.assets = data.resolved_assets()
    _add_implied(catalog)
    return catalog


def _add_implied(catalog: Catalog) -> None:
    for section in catalog.sections:
        for entry, source in list(section.implied(catalog.entries) if section.implied else ()):
            catalog[section][entry.id], address = entry, f"{section.name}.{entry.id}"
            if icon := catalog.assets["icon"].get(source):
                catalog.assets["icon"][address] = icon
            for kind in ("", "about_"):
                if text := catalog.texts.get(kind + source):
                    catalog.texts[kind + address] = text


def is_built_in(place: Place) -> bool:
    return place.file.startswith(str(BUILT_IN))


def known_ids(catalog: Catalog) -> dict[str, list[str]]:
    """The ids that a scenario may refer to."""
    ids = {section: list(entries) for section, entries in catalog.entries.items()}
    return ids | {"ultimate": catalog.ultimates}


def _files_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    found = (file for file in path.rglob("*") if file.suffix.lower() == ".toml" and file.is_file())
    files = sorted(found, key=lambda file: file.parts)
    if not 0 < len(files) <= MAX_FILES:
        raise BadInputError(f"{path}: expected 1 to {MAX_FILES} .toml files, found {len(files)}")
    return files
