"""Builds a catalog from folders of TOML files. A later folder adds to or overrides an earlier."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Any, Final, NamedTuple, TypeVar

import xxhash

from riftrune.content import checks, effects, gear_checks
from riftrune.content.schema import Place, as_id, decode, decode_struct, table
from riftrune.content.typed_file import read_toml
from riftrune.errors import BadInputError, unknown
from riftrune.sim.bosses import Boss, Haunt
from riftrune.sim.catalog import Catalog
from riftrune.sim.creatures import Enemy, Structure
from riftrune.sim.definitions import Ability, Layout, Move, Spell, Status, Symbol, TileKind, Weapon
from riftrune.sim.gear import Adventure, Boon, ItemKind, Prowess, Role
from riftrune.sim.perks import Card, Pacing, Pickup, Skill, Upgrade
from riftrune.sim.stats import Stat

T = TypeVar("T")

BUILT_IN: Final = Path(__file__).parent / "data"
SECTIONS: Final = (
    *("template", "stat", "status", "tile", "symbol", "spell", "weapon", "arena", "ability"),
    *("attack", "enemy", "boss", "skill", "upgrade", "card", "pickup", "pacing"),
    *("structure", "haunt"),
    *("role", "item", "enchantment", "glyph", "prowess", "adventure"),
)
MAX_FILES: Final = 200
MAX_ENTRIES: Final = 500  # of one section
MAX_STATUSES: Final = 62  # a body's statuses are the bits of one integer
MAX_INHERITANCE: Final = 8

_ID: Final = re.compile(r"[a-z][a-z0-9_]{0,39}")
_EFFECT_TYPES: Final = effects  # importing them makes their tags known to the schema


class Entry(NamedTuple):
    values: dict[str, Any]
    origins: dict[str, Place]  # where each key was typed
    file: str  # the last that named it

    def over(self, below: "Entry") -> "Entry":
        return Entry(below.values | self.values, below.origins | self.origins, self.file)


@cache
def built_in_catalog() -> Catalog:
    return load_catalog([BUILT_IN])


def load_catalog(paths: Iterable[Path]) -> Catalog:
    """Read files, or folders of them, and check every entry."""
    data = _Data()
    for path in paths:
        for file in _files_in(path):
            data.add(file)
    symbols = data.decode("symbol", Symbol)
    checks.check_symbols(symbols.values(), data.place)
    catalog = Catalog(
        stats=data.decode("stat", Stat),
        statuses=data.decode("status", Status),
        tiles=data.decode("tile", TileKind),
        symbols=symbols,
        spells=data.decode("spell", Spell, lambda *_: {"kind": "spell"}),
        weapons=data.decode("weapon", Weapon, data.take_attacks),
        arenas=data.decode("arena", Layout),
        abilities=data.decode("ability", Ability, lambda *_: {"kind": "ability"}),
        attacks=data.decode("attack", Move, lambda *_: {"kind": "attack"}),
        enemies=data.decode("enemy", Enemy),
        bosses=data.decode("boss", Boss),
        structures=data.decode("structure", Structure),
        haunts=data.decode("haunt", Haunt),
        skills=data.decode("skill", Skill),
        upgrades=data.decode("upgrade", Upgrade),
        cards=data.decode("card", Card),
        pickups=data.decode("pickup", Pickup),
        pacings=data.decode("pacing", Pacing),
        roles=data.decode("role", Role, data.take_passive),
        items=data.decode("item", ItemKind),
        enchantments=data.decode("enchantment", Boon),
        glyphs=data.decode("glyph", Boon),
        prowess=data.decode("prowess", Prowess),
        adventures=data.decode("adventure", Adventure),
    )
    if len(catalog.statuses) > MAX_STATUSES:
        raise data.place("status", catalog.statuses[-1].id).error(f"over {MAX_STATUSES} statuses")
    checks.check_catalog(catalog, data.place)
    gear_checks.check_gear(catalog, data.sections["prowess"], data.place)
    catalog.digest = data.digest()
    return catalog


def known_ids(catalog: Catalog) -> dict[str, list[str]]:
    """The ids that a scenario may refer to."""
    return {
        "weapon": list(catalog.weapons),
        "arena": list(catalog.arenas),
        "enemy": list(catalog.enemies),
        "skill": list(catalog.skills),
        "upgrade": list(catalog.upgrades),
        "card": list(catalog.cards),
        "ultimate": catalog.ultimates,
        "haunt": list(catalog.haunts),
        "role": list(catalog.roles),
        "item": list(catalog.items),
    }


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


def _entry(typed: object, place: Place) -> Entry:
    values = table(typed, place)
    return Entry(values, {key: place.at(key) for key in values}, place.file)


class _Data:
    """The entries of all files, by section and id, before they are decoded."""

    def __init__(self) -> None:
        self.sections: dict[str, dict[str, Entry]] = {section: {} for section in SECTIONS}

    def add(self, file: Path) -> None:
        place = Place(str(file), self.sections)
        for section, entries in table(read_toml(file), place).items():
            if section not in SECTIONS:
                raise place.error(unknown("section", section, SECTIONS))
            known = self.sections[section]
            for name, values in table(entries, place.at(section)).items():
                if not _ID.fullmatch(name):
                    cause = "an id is a letter and up to 39 more of a-z, 0-9 and _"
                    raise place.at(section).error(f"{name[:40]!r}: {cause}")
                entry = _entry(values, place.at(section, name))
                known[name] = entry.over(known[name]) if name in known else entry
            if len(known) > MAX_ENTRIES:
                raise place.at(section).error(f"has over {MAX_ENTRIES} entries")

    def digest(self) -> str:
        """Comments, spacing and file names do not count. The order does: it numbers the entries."""
        typed = [
            (section, name, entry.values)
            for section, entries in self.sections.items()
            for name, entry in entries.items()
        ]
        return xxhash.xxh3_64_hexdigest(repr(typed).encode())

    def place(self, section: str, name: str) -> Place:
        entry = self.sections[section][name]
        return Place(entry.file, self.sections, (section, name), entry.origins)

    def decode(
        self,
        section: str,
        struct_type: type[T],
        extras: Callable[[str, dict[str, Any], Place], dict[str, Any]] = lambda *_: {},
    ) -> dict[str, T]:
        decoded = {}
        for name, entry in self.sections[section].items():
            values, place = self._inherit(entry, section, self.place(section, name))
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
            move, at = self._inherit(_entry(values.pop(kind), at), "template", at)
            attacks[kind] = decode_struct(move, Move, at, id=f"{weapon}.{kind}", kind=kind)
        return attacks

    def take_passive(self, role: str, values: dict[str, Any], place: Place) -> dict[str, Any]:
        typed = values.pop("passive", {})
        return {"passive": decode_struct(typed, Boon, place.at("passive"), id=role)}

    def _inherit(self, entry: Entry, section: str, place: Place) -> tuple[dict[str, Any], Place]:
        """Fill in the keys of the template or sibling that `inherits` names, and so on."""
        parents = self.sections[section] | self.sections["template"]
        merged = entry._replace(values=dict(entry.values))
        at = place.at("inherits")
        for _ in range(MAX_INHERITANCE + 1):
            if "inherits" not in merged.values:
                return merged.values, place._replace(origins=merged.origins)
            parent = as_id(decode(merged.values.pop("inherits"), str, at))
            if parent not in parents:
                raise at.error(unknown("parent", parent, parents))
            merged = merged.over(parents[parent])
            at = parents[parent].origins.get("inherits", at)
        raise place.at("inherits").error(
            f"goes in a circle, or over {MAX_INHERITANCE} parents deep"
        )
