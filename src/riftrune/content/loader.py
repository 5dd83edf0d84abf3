"""Builds a catalog from folders of TOML files. A later folder adds to or overrides an earlier."""

from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Any, Final, NamedTuple, TypeVar

from riftrune.content import checks, effects
from riftrune.content.schema import Place, as_id, decode_struct, table
from riftrune.content.typed_file import read_toml
from riftrune.errors import BadInputError, unknown
from riftrune.sim.catalog import Catalog
from riftrune.sim.definitions import Layout, Move, Spell, Status, Symbol, TileKind, Weapon
from riftrune.sim.stats import Stat

T = TypeVar("T")

BUILT_IN: Final = Path(__file__).parent / "data"
SECTIONS: Final = ("template", "stat", "status", "tile", "symbol", "spell", "weapon", "arena")
MAX_FILES: Final = 200
MAX_STATUSES: Final = 62  # a body's statuses are the bits of one integer
MAX_INHERITANCE: Final = 8

_EFFECT_TYPES: Final = effects  # importing them makes their tags known to the schema


class Entry(NamedTuple):
    values: dict[str, Any]
    file: str


@cache
def built_in_catalog() -> Catalog:
    return load_catalog([BUILT_IN])


def load_catalog(paths: Iterable[Path]) -> Catalog:
    """Read files, or folders of them, and check every entry."""
    data = _Data()
    for path in paths:
        for file in _files_in(path):
            data.add(file)
    catalog = Catalog(
        stats=data.decode("stat", Stat),
        statuses=data.decode("status", Status),
        tiles=data.decode("tile", TileKind),
        symbols=data.decode("symbol", Symbol),
        spells=data.decode("spell", Spell, lambda *_: {"kind": "spell"}),
        weapons=data.decode("weapon", Weapon, data.take_attacks),
        arenas=data.decode("arena", Layout),
    )
    if len(catalog.statuses) > MAX_STATUSES:
        raise data.place("status", catalog.statuses[-1].id).error(f"over {MAX_STATUSES} statuses")
    checks.check_catalog(catalog, data.place)
    return catalog


def known_ids(catalog: Catalog) -> dict[str, list[str]]:
    """The ids that a scenario may refer to."""
    return {"weapon": list(catalog.weapons), "arena": list(catalog.arenas)}


def _files_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    files = sorted(
        (file for file in path.rglob("*") if file.suffix.lower() == ".toml" and file.is_file()),
        key=lambda file: file.relative_to(path).parts,
    )
    if not 0 < len(files) <= MAX_FILES:
        raise BadInputError(f"{path}: expected 1 to {MAX_FILES} .toml files, found {len(files)}")
    return files


class _Data:
    """The entries of all files, by section and id, before they are decoded."""

    def __init__(self) -> None:
        self.sections: dict[str, dict[str, Entry]] = {section: {} for section in SECTIONS}

    def add(self, file: Path) -> None:
        place = Place(str(file))
        for section, entries in table(read_toml(file), place).items():
            if section not in SECTIONS:
                raise place.error(unknown("section", section, SECTIONS))
            known = self.sections[section]
            for name, values in table(entries, place.at(section)).items():
                earlier = known[name].values if name in known else {}
                known[name] = Entry(earlier | table(values, place.at(section, name)), str(file))

    def place(self, section: str, name: str) -> Place:
        return Place(self.sections[section][name].file, self.sections, (section, name))

    def decode(
        self,
        section: str,
        struct_type: type[T],
        extras: Callable[[str, dict[str, Any], Place], dict[str, Any]] = lambda *_: {},
    ) -> dict[str, T]:
        decoded = {}
        for name, entry in self.sections[section].items():
            place = self.place(section, name)
            values = self._inherit(entry.values, section, place)
            given = extras(name, values, place)
            decoded[name] = decode_struct(values, struct_type, place, id=name, **given)
        return decoded

    def take_attacks(self, weapon: str, values: dict[str, Any], place: Place) -> dict[str, Any]:
        """A weapon's three moves get their ids and kinds from where they stand."""
        attacks: dict[str, Any] = {}
        for kind in ("light", "heavy", "special"):
            if kind not in values:
                raise place.error(f"the key {kind!r} is missing")
            at = place.at(kind)
            move = self._inherit(table(values.pop(kind), at), "template", at)
            attacks[kind] = decode_struct(move, Move, at, id=f"{weapon}.{kind}", kind=kind)
        return attacks

    def _inherit(self, values: dict[str, Any], section: str, place: Place) -> dict[str, Any]:
        """Fill in the keys of the template or sibling that `inherits` names, and so on."""
        parents = self.sections[section] | self.sections["template"]
        merged = dict(values)
        for _ in range(MAX_INHERITANCE + 1):
            if "inherits" not in merged:
                return merged
            parent = as_id(str(merged.pop("inherits")))
            if parent not in parents:
                raise place.at("inherits").error(unknown("parent", parent, parents))
            merged = parents[parent].values | merged
        raise place.at("inherits").error(
            f"goes in a circle, or over {MAX_INHERITANCE} parents deep"
        )
