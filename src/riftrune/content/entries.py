"""Merges the entries of the content files, resolves `inherits`, and decodes them into structs."""

import re
from collections.abc import Iterable
from typing import Any, Final, NamedTuple

import xxhash
from msgspec import Struct, structs

from riftrune.content import labels
from riftrune.content.released import released_ids
from riftrune.engine.errors import unknown
from riftrune.engine.files.schema import (
    MAX_BITS,
    MAX_DEPTH,
    Place,
    as_id,
    decode,
    decode_struct,
    table,
)
from riftrune.sim.combat.stats import Stat
from riftrune.sim.definitions.base import Definition
from riftrune.sim.definitions.bosses import Boss, DungeonTheme
from riftrune.sim.definitions.creatures import Enemy, Structure
from riftrune.sim.definitions.gear import CombatStats, ItemEffect, ItemKind, LootConfig, Role
from riftrune.sim.definitions.moves import Ability, Move, Spell, Weapon
from riftrune.sim.definitions.perks import Card, Pickup, Skill, SurvivalConfig, Upgrade
from riftrune.sim.definitions.statuses import Status
from riftrune.sim.definitions.tiles import Layout, Symbol, TileKind

MANIFEST: Final = "mod"
SECTION_TYPES: Final[dict[str, type[Struct]]] = {
    "stat": Stat,
    "status": Status,
    "tile": TileKind,
    "symbol": Symbol,
    "spell": Spell,
    "weapon": Weapon,
    "arena": Layout,
    "ability": Ability,
    "attack": Move,
    "enemy": Enemy,
    "boss": Boss,
    "skill": Skill,
    "upgrade": Upgrade,
    "card": Card,
    "pickup": Pickup,
    "pacing": SurvivalConfig,
    "structure": Structure,
    "haunt": DungeonTheme,
    "role": Role,
    "item": ItemKind,
    "enchantment": ItemEffect,
    "glyph": ItemEffect,
    "prowess": CombatStats,
    "adventure": LootConfig,
}
SECTIONS: Final = "template", *SECTION_TYPES
MAX_ENTRIES: Final = 500  # of one section in one layer
MAX_INHERITANCE: Final = 8
MAX_VALUES: Final = 30_000  # of all the entries of mods, each with what it inherits

_ID: Final = re.compile(r"[a-z][a-z0-9_]{0,39}")
_WITH_LOOKS: Final = ("spell", "weapon", "arena", "ability", "attack", "enemy", "card")


class Source(NamedTuple):
    file: str
    tables: dict[str, Any]


class Entry(NamedTuple):
    values: dict[str, Any]
    origins: dict[str, Place]  # where each key was typed
    file: str  # the last that named it
    first_layer: int  # that named it
    last_layer: int

    def over(self, below: "Entry") -> "Entry":
        values, origins = below.values | self.values, below.origins | self.origins
        return Entry(values, origins, self.file, below.first_layer, self.last_layer)


Sections = dict[str, dict[str, Entry]]


def required_keys(section: str) -> set[str]:
    if section not in SECTION_TYPES:
        return set()
    implied = {"id", "passive", *(["kind"] if issubclass(SECTION_TYPES[section], Move) else [])}
    return {
        one.encode_name for one in structs.fields(SECTION_TYPES[section]) if one.required
    } - implied


def _entry(typed: object, place: Place, layer: int = 0) -> Entry:
    values = table(typed, place)
    return Entry(values, {key: place.at(key) for key in values}, place.file, layer, layer)


def _read_section(known: dict[str, Entry], entries: object, place: Place, layer: int) -> None:
    for name, values in table(entries, place).items():
        if not _ID.fullmatch(name):
            cause = "an id is a letter and up to 39 more of a-z, 0-9 and _"
            raise place.error(f"{name[:40]!r}: {cause}")
        entry = _entry(values, place.at(name), layer)
        known[name] = entry.over(known[name]) if name in known else entry
    if len(known) > MAX_ENTRIES:
        raise place.error(f"has over {MAX_ENTRIES} entries")


def _count_values(value: object, place: Place, depth: int = 0) -> int:
    """Count nested values, and refuse extreme ones: an unused template is never decoded."""
    if depth > MAX_DEPTH:
        raise place.error("is nested too deeply")
    if isinstance(value, dict | list):
        parts = value.values() if isinstance(value, dict) else value
        return 1 + sum(_count_values(part, place, depth + 1) for part in parts)
    if isinstance(value, int) and value.bit_length() > MAX_BITS:
        raise place.error("holds a number that is far too large")
    return 1


class Entries:
    """All entries, by section and id. The built-in files are layer 0, and each mod is one more."""

    def __init__(self) -> None:
        self.sections: Sections = {section: {} for section in SECTIONS}
        self.texts: dict[str, labels.Label] = {}
        self.aliases: list[dict[tuple[str, str], str]] = []  # by layer: see Place.aliases
        self.layers: dict[str, int] = {}  # by file
        self._values = 0

    @property
    def is_modded(self) -> bool:
        return len(self.aliases) > 1

    def built_in(self, section: str) -> list[str]:
        return [name for name, entry in self.sections[section].items() if not entry.first_layer]

    def read_layer(self, sources: Iterable[Source]) -> Sections:
        """The entries of the next layer's files, which are not yet part of `sections`."""
        layer, read = len(self.aliases), {section: dict[str, Entry]() for section in SECTIONS}
        self.aliases.append({})
        for source in sources:
            self.layers[source.file] = layer
            place = Place(source.file, self.sections, aliases=self.aliases[layer])
            for section, entries in table(source.tables, place).items():
                if section == MANIFEST:
                    labels.manifest_of(entries, place.at(section))
                elif section in SECTIONS:
                    _read_section(read[section], entries, place.at(section), layer)
                else:
                    raise place.error(unknown("section", section, (MANIFEST, *SECTIONS)))
        return read

    def add(self, section: str, name: str, entry: Entry) -> None:
        """If the id is there already, only the keys that `entry` gives are replaced."""
        if entry.last_layer:
            place = Place(entry.file, path=(section, name), origins=entry.origins)
            self.texts |= labels.texts_of(section, name, labels.take_labels(entry.values, place))
        known = self.sections[section]
        known[name] = entry.over(known[name]) if name in known else entry

    def digest(self) -> str:
        """A hash of the content. Order counts, as it numbers the entries; formatting does not."""
        for name, template in self.sections["template"].items():
            _count_values(template.values, self.place("template", name))
        typed = [
            (section, name, entry.values)
            for section, entries in self.sections.items()
            for name, entry in entries.items()
        ]
        return xxhash.xxh3_64_hexdigest(repr(typed).encode())

    def place(self, section: str, name: str) -> Place:
        entry = self.sections[section][name]
        return Place(entry.file, self.sections, (section, name), entry.origins)

    def layer_of(self, section: str, name: str, keys: Iterable[str]) -> int:
        """The last layer that set one of these keys of an entry or of its parents."""
        entry = self.sections[section][name]
        origins = self._inherit(entry, section, self.place(section, name))[1].origins
        files = [origins[key].file for key in keys if key in origins]
        return max(entry.first_layer, *(self.layers[file] for file in files))

    def decode(self, section: str) -> dict[str, Any]:
        """A section's definitions, by id."""
        decoded, struct_type = {}, SECTION_TYPES[section]
        for name, entry in self.sections[section].items():
            values, place, parents = self._inherit(entry, section, self.place(section, name))
            given = self._take_implied(section, name, values, place)
            if self.is_modded and section in _WITH_LOOKS:
                given |= self._take_look(section, [name, *parents], values, place)
            elif issubclass(struct_type, Definition):
                given["looks_like"] = ""  # so that it is no key here
            decoded[name] = decode_struct(values, struct_type, place, id=name, **given)
            self._spend(entry, values, place)
        return decoded

    def _take_implied(
        self, section: str, name: str, values: dict[str, Any], place: Place
    ) -> dict[str, Any]:
        """The fields that follow from where an entry stands."""
        if section == "weapon":
            return self._take_attacks(name, values, place)
        if section == "role":
            return self._take_passive(name, values, place)
        return {"kind": section} if issubclass(SECTION_TYPES[section], Move) else {}

    def _take_attacks(self, weapon: str, values: dict[str, Any], place: Place) -> dict[str, Any]:
        """A weapon's three moves get their ids and kinds from where they stand."""
        attacks: dict[str, Any] = {}
        for kind in ("light", "heavy", "special"):
            if kind not in values:
                raise place.error(f"the key {kind!r} is missing")
            at = place.at(kind)
            move, at, _ = self._inherit(_entry(values.pop(kind), at), "template", at)
            attacks[kind] = decode_struct(
                move, Move, at, id=f"{weapon}.{kind}", kind=kind, looks_like=""
            )
            self._spend(self.sections["weapon"][weapon], move, at)
        return attacks

    def _take_passive(self, role: str, values: dict[str, Any], place: Place) -> dict[str, Any]:
        typed = values.pop("passive", {})
        self._spend(self.sections["role"][role], typed, place)
        return {"passive": decode_struct(typed, ItemEffect, place.at("passive"), id=role)}

    def _take_look(
        self, section: str, lineage: list[str], values: dict[str, Any], place: Place
    ) -> dict[str, str]:
        """The built-in entry that `looks_like` names, or else the nearest built-in ancestor."""
        models = self.built_in(section)
        if "looks_like" in values:
            look = as_id(decode(values.pop("looks_like"), str, place.at("looks_like")))
            if look in models:
                return {"looks_like": look}
            if look not in released_ids()[section]:  # a look that is gone is no fault of the mod
                raise place.at("looks_like").error(unknown(f"built-in {section}", look, models))
        look = next((name for name in lineage if name in models), "")
        return {"looks_like": "" if look == lineage[0] else look}

    def _spend(self, entry: Entry, values: object, place: Place) -> None:
        """Count values toward MAX_VALUES, since inheritance lets a short file expand greatly."""
        self._values += _count_values(values, place) if entry.last_layer else 0
        if self._values > MAX_VALUES:
            raise place.error(f"takes the content past the limit of {MAX_VALUES:,} values")

    def _inherit(
        self, entry: Entry, section: str, place: Place
    ) -> tuple[dict[str, Any], Place, list[str]]:
        """Fill in the keys of the template or sibling that `inherits` names, and so on."""
        parents = self.sections[section] | self.sections["template"]
        merged = entry._replace(values=dict(entry.values))
        at = place.at("inherits")
        lineage: list[str] = []
        for _ in range(MAX_INHERITANCE + 1):
            if "inherits" not in merged.values:
                return merged.values, place._replace(origins=merged.origins), lineage
            parent = as_id(decode(merged.values.pop("inherits"), str, at))
            alias = at.aliases.get(("template", parent)) or at.aliases.get((section, parent))
            if (parent := alias or parent) not in parents:
                raise at.error(unknown("parent", parent, parents), unknown_id=parent)
            merged = merged.over(parents[parent])
            at = parents[parent].origins.get("inherits", at)
            lineage.append(parent)
        raise place.at("inherits").error(
            f"goes in a circle, or over {MAX_INHERITANCE} parents deep"
        )
