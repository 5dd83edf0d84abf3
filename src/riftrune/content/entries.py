"""The entries of all content files, from how they were typed to their structs."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import Any, Final, NamedTuple, TypeVar

import xxhash

from riftrune.content import labels
from riftrune.content.schema import MAX_BITS, MAX_DEPTH, Place, as_id, decode, decode_struct, table
from riftrune.errors import unknown
from riftrune.sim.definitions import Definition, Move
from riftrune.sim.gear import Boon

T = TypeVar("T")

MANIFEST: Final = "mod"
SECTIONS: Final = (
    *("template", "stat", "status", "tile", "symbol", "spell", "weapon", "arena", "ability"),
    *("attack", "enemy", "boss", "skill", "upgrade", "card", "pickup", "pacing"),
    *("structure", "haunt"),
    *("role", "item", "enchantment", "glyph", "prowess", "adventure"),
)
MAX_ENTRIES: Final = 500  # of one section
MAX_INHERITANCE: Final = 8
MAX_VALUES: Final = 30_000  # of all entries, each with what it inherits

_ID: Final = re.compile(r"[a-z][a-z0-9_]{0,39}")
_WITH_LOOKS: Final = ("spell", "weapon", "arena", "ability", "attack", "enemy", "card")


class Source(NamedTuple):
    file: str
    tables: dict[str, Any]


class Entry(NamedTuple):
    values: dict[str, Any]
    origins: dict[str, Place]  # where each key was typed
    file: str  # the last that named it

    def over(self, below: "Entry") -> "Entry":
        return Entry(below.values | self.values, below.origins | self.origins, self.file)


def _entry(typed: object, place: Place) -> Entry:
    values = table(typed, place)
    return Entry(values, {key: place.at(key) for key in values}, place.file)


def _count_values(value: object, place: Place, depth: int = 0) -> int:
    """Also refuses what no key takes, since a template that nobody uses is never decoded."""
    if depth > MAX_DEPTH:
        raise place.error("is nested too deeply")
    if isinstance(value, dict | list):
        parts = value.values() if isinstance(value, dict) else value
        return 1 + sum(_count_values(part, place, depth + 1) for part in parts)
    if isinstance(value, int) and value.bit_length() > MAX_BITS:
        raise place.error("holds a number that is far too large")
    return 1


class Entries:
    """By section and id."""

    def __init__(self) -> None:
        self.sections: dict[str, dict[str, Entry]] = {section: {} for section in SECTIONS}
        self.texts: dict[str, labels.Label] = {}
        self.built_in: Mapping[str, Collection[str]] = {}  # empty until something lies on top
        self._values = 0

    def seal(self) -> None:
        """What has been added so far is the built-in content."""
        self.built_in = {section: dict(entries) for section, entries in self.sections.items()}

    def add(self, source: Source) -> None:
        place = Place(source.file, self.sections)
        for section, entries in table(source.tables, place).items():
            if section == MANIFEST:
                labels.manifest_of(entries, place.at(section))
            elif section in SECTIONS:
                self._add_section(section, entries, place.at(section))
            else:
                raise place.error(unknown("section", section, (MANIFEST, *SECTIONS)))

    def digest(self) -> str:
        """Comments, spacing and file names do not count. The order does: it numbers the entries."""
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

    def decode(
        self,
        section: str,
        struct_type: type[T],
        extras: Callable[[str, dict[str, Any], Place], dict[str, Any]] = lambda *_: {},
    ) -> dict[str, T]:
        decoded = {}
        for name, entry in self.sections[section].items():
            values, place, parents = self._inherit(entry, section, self.place(section, name))
            given = extras(name, values, place)
            if self.built_in and section in _WITH_LOOKS:
                given |= self._take_look(section, [name, *parents], values, place)
            elif issubclass(struct_type, Definition):
                given["looks_like"] = ""  # so that it is no key here
            decoded[name] = decode_struct(values, struct_type, place, id=name, **given)
            self._spend(values, place)
        return decoded

    def take_attacks(self, weapon: str, values: dict[str, Any], place: Place) -> dict[str, Any]:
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
            self._spend(move, at)
        return attacks

    def take_passive(self, role: str, values: dict[str, Any], place: Place) -> dict[str, Any]:
        typed = values.pop("passive", {})
        self._spend(typed, place)
        return {"passive": decode_struct(typed, Boon, place.at("passive"), id=role)}

    def _add_section(self, section: str, entries: object, place: Place) -> None:
        known = self.sections[section]
        for name, values in table(entries, place).items():
            if not _ID.fullmatch(name):
                cause = "an id is a letter and up to 39 more of a-z, 0-9 and _"
                raise place.error(f"{name[:40]!r}: {cause}")
            entry = _entry(values, place.at(name))
            if self.built_in:
                named = labels.take_labels(entry.values, place.at(name))
                self.texts |= labels.texts_of(section, name, named)
            known[name] = entry.over(known[name]) if name in known else entry
        if len(known) > MAX_ENTRIES:
            raise place.error(f"has over {MAX_ENTRIES} entries")

    def _take_look(
        self, section: str, lineage: list[str], values: dict[str, Any], place: Place
    ) -> dict[str, str]:
        """The one that it names, or else its nearest built-in ancestor."""
        models = self.built_in[section]
        if "looks_like" not in values:
            look = next((name for name in lineage if name in models), "")
            return {"looks_like": "" if look == lineage[0] else look}
        look = as_id(decode(values.pop("looks_like"), str, place.at("looks_like")))
        if look not in models:
            raise place.at("looks_like").error(unknown(f"built-in {section}", look, models))
        return {"looks_like": look}

    def _spend(self, values: object, place: Place) -> None:
        """Inheritance lets a short file stand for a great many values."""
        self._values += _count_values(values, place) if self.built_in else 0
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
            if parent not in parents:
                raise at.error(unknown("parent", parent, parents))
            merged = merged.over(parents[parent])
            at = parents[parent].origins.get("inherits", at)
            lineage.append(parent)
        raise place.at("inherits").error(
            f"goes in a circle, or over {MAX_INHERITANCE} parents deep"
        )
