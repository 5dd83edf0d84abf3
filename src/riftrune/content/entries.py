"""Merges the entries of the content files, resolves `inherits`, and decodes them into structs."""

import copy
import re
from collections import ChainMap
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Final, NamedTuple

import xxhash
from msgspec import Struct, structs
from msgspec.structs import FieldInfo

from riftrune.content import assets, labels, manifest
from riftrune.content.assets import Assets
from riftrune.content.sections import all_sections
from riftrune.engine.errors import unknown
from riftrune.engine.files.schema import (
    MAX_BITS,
    MAX_DEPTH,
    Number,
    Place,
    as_id,
    decode,
    decode_struct,
    table,
)
from riftrune.engine.text.language_codes import ENGLISH
from riftrune.engine.text.names import pick
from riftrune.sim.definitions.base import Definition
from riftrune.sim.definitions.catalog import Asset, Section
from riftrune.sim.definitions.moves import Move

MAX_ENTRIES: Final = 1000  # of one section in one layer; there are fewer motions than that
MAX_NAMED_ASSETS: Final = 2000  # of one kind, in all layers together
MAX_INHERITANCE: Final = 8
MAX_VALUES: Final = 300_000  # of all the entries of mods, each with what it inherits

_ID: Final = re.compile(r"[a-z][a-z0-9_]{0,39}")
_Order = Annotated[int, Number(0, 1_000_000)]
_fields_of: Final[Callable[[Any], tuple[FieldInfo, ...]]] = cache(structs.fields)


@dataclass(frozen=True, eq=False)
class SourceFile:
    """Hashed by identity, so that what was made of it can be cached."""

    file: str
    tables: dict[str, Any]


class Entry(NamedTuple):
    values: dict[str, Any]
    origins: dict[str, Place]  # where each key was typed
    file: str  # the last that named it
    first_layer: int  # that named it
    last_layer: int
    assets: Assets

    def over(self, below: "Entry") -> "Entry":
        values, origins = below.values | self.values, below.origins | self.origins
        merged = assets.over(self.assets, below.assets)
        return Entry(values, origins, self.file, below.first_layer, self.last_layer, merged)

    def without_assets_of(self, moves: Iterable[str]) -> "Entry":
        """For an heir that has moves of its own, which its parent's looks may not fit."""
        prefixes = tuple(f"{move}." for move in moves)
        kept = {key: asset for key, asset in self.assets.items() if not key.startswith(prefixes)}
        return self._replace(assets=kept)


Sections = dict[str, dict[str, Entry]]


class _Decoded(NamedTuple):
    definition: Any
    assets: dict[str, Assets]  # by address: its own, and those of its nested moves
    model: str  # the id that it borrows from
    parents: list[str]  # its own, and those of its nested moves


def _nested_definitions(definition: type[Struct]) -> list[FieldInfo]:
    """The fields that hold a definition of their own, such as a weapon's moves."""
    fields = _fields_of(definition)
    return [f for f in fields if isinstance(f.type, type) and issubclass(f.type, Definition)]


def _entry(typed: object, place: Place, layer: int = 0) -> Entry:
    values = table(typed, place)
    taken = assets.take(values, place)
    return Entry(values, {key: place.at(key) for key in values}, place.file, layer, layer, taken)


def _in_order(entries: dict[str, Entry]) -> dict[str, Entry]:
    """Sorted by their key `order`, which is taken out. Those without one follow, as read."""
    ranks = {
        name: decode(entry.values.pop("order"), _Order, entry.origins["order"])
        for name, entry in entries.items()
        if "order" in entry.values
    }
    return {name: entries[name] for name in sorted(ranks, key=ranks.__getitem__)} | entries


def _check_id(name: str, place: Place) -> None:
    if not _ID.fullmatch(name):
        raise place.error(f"{name[:40]!r}: an id is a letter and up to 39 more of a-z, 0-9 and _")


def _read_section(known: dict[str, Entry], entries: object, place: Place, layer: int) -> None:
    for name, values in table(entries, place).items():
        _check_id(name, place)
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
        self.declared = all_sections()
        self.sections: Sections = {section: {} for section in ("template", *self.declared)}
        self.texts: dict[str, labels.Label] = {}
        self.built_in_texts: dict[str, str] = {}
        self.built_in_files: dict[str, str] = {}
        self._named_assets: dict[str, Assets] = {kind: {} for kind in assets.SECTIONS}
        self._own_assets: dict[str, Assets] = {}  # by address, with what each inherits
        self._models: dict[str, str] = {}  # the address of the entry that each borrows from
        self.aliases: list[dict[tuple[str, str], str]] = []  # by layer: see Place.aliases
        self.layers: dict[str, int] = {}  # by file
        self._values = 0
        self._decoded: dict[tuple[str, str], _Decoded] = {}  # built-in entries that no mod changed
        self._is_shared = False
        self.checked_arenas: set[str] = set()  # those that are shared, and have passed

    def fork(self) -> "Entries":
        """A copy to lay mods over. All forks share the built-in entries, and decode each once."""
        fork = copy.copy(self)
        fork.sections = {name: dict(entries) for name, entries in self.sections.items()}
        fork._named_assets = {kind: dict(named) for kind, named in self._named_assets.items()}
        fork.texts, fork.layers, fork.aliases = dict(self.texts), dict(self.layers), [{}]
        fork._own_assets, fork._models, fork._is_shared = {}, {}, True
        return fork

    def unshare(self) -> None:
        """Call this before an earlier entry is moved, or is changed in place."""
        if not self._is_shared:
            return
        self._decoded, self.checked_arenas, self._is_shared = {}, set(), False

        def own(place: Place) -> Place:
            aliases = self.aliases[self.layers[place.file]]
            return place._replace(known=self.sections, aliases=aliases)

        for entries in self.sections.values():
            for name, entry in entries.items():
                entries[name] = entry._replace(
                    values=dict(entry.values),
                    origins={key: own(place) for key, place in entry.origins.items()},
                    assets={
                        key: Asset(one.value, own(one.place)) for key, one in entry.assets.items()
                    },
                )

    def built_in(self, section: str) -> list[str]:
        return [name for name, entry in self.sections[section].items() if not entry.first_layer]

    def read_layer(self, sources: Iterable[SourceFile]) -> Sections:
        """The entries of the next layer's files, which are not yet part of `sections`."""
        layer, read = len(self.aliases), {name: dict[str, Entry]() for name in self.sections}
        self.aliases.append({})
        for source in sources:
            self.layers[source.file] = layer
            place = Place(source.file, self.sections, aliases=self.aliases[layer])
            for section, entries in table(source.tables, place).items():
                if section == manifest.SECTION:
                    manifest.decode_manifest(entries, place.at(section))
                elif section in read:
                    _read_section(read[section], entries, place.at(section), layer)
                elif section in assets.SECTIONS:
                    for name, value in table(entries, at := place.at(section)).items():
                        _check_id(name, at)
                        self._named_assets[section][name] = Asset(value, at.at(name))
                    if len(self._named_assets[section]) > MAX_NAMED_ASSETS:
                        raise at.error(f"has over {MAX_NAMED_ASSETS} entries")
                else:
                    known = manifest.SECTION, *read, *assets.SECTIONS
                    raise place.error(unknown("section", section, known))
        return read | {section: _in_order(read[section]) for section in self.declared}

    def resolved_assets(self) -> dict[str, dict[str, Asset]]:
        """Those of the sections that were decoded, and the named ones."""
        resolved = assets.resolve(self._own_assets, self._models)
        return {kind: named | resolved.get(kind, {}) for kind, named in self._named_assets.items()}

    def add(self, section: str, name: str, entry: Entry) -> None:
        """If the id is there already, only the keys that `entry` gives are replaced."""
        known = self.sections[section]
        known[name] = entry.over(known[name]) if name in known else entry
        self.texts |= self._take_texts(section, name, known[name])

    def add_built_in(self, read: Sections) -> None:
        self.sections |= read
        for section, entries in read.items():
            for name, entry in entries.items():
                self.built_in_files[f"{section}.{name}"] = entry.file
                for key, label in self._take_texts(section, name, entry).items():
                    self.built_in_texts[key] = pick(label, ENGLISH)

    def hide_texts(self, section: str, name: str) -> None:
        self.texts |= labels.blank_texts(self._text_keys(section, name), name)

    def _take_texts(self, section: str, name: str, entry: Entry) -> dict[str, labels.Label]:
        place = Place(entry.file, path=(section, name), origins=entry.origins)
        return labels.take_texts(self._text_keys(section, name), entry.values, place)

    def _text_keys(self, section: str, name: str) -> dict[str, str]:
        declared = self.declared.get(section) or Section(section, Definition)  # or a template
        return labels.text_keys(declared, name)

    def required_keys(self, section: str) -> set[str]:
        """The keys that a complete entry must give or inherit."""
        if section not in self.declared:
            return set()
        definition = self.declared[section].definition
        implied = {"id", "kind"} if issubclass(definition, Move) else {"id"}
        implied |= {one.name for one in _nested_definitions(definition) if one.type is not Move}
        return {one.encode_name for one in structs.fields(definition) if one.required} - implied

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
        decoded, declared, own = {}, self.declared[section], self.built_in(section)
        nested = _nested_definitions(declared.definition)
        for name in self.sections[section]:
            found = self._decoded.get((section, name))
            if not (found and self._is_unchanged(section, name, *found.parents)):
                found = self._decode_entry(section, name, own)
                if self._is_unchanged(section, name, *found.parents):
                    self._decoded[section, name] = found
            decoded[name] = found.definition
            self._own_assets |= found.assets
            if found.model:
                self._models[f"{section}.{name}"] = f"{section}.{found.model}"
        if declared.borrow_look:
            models = [decoded[name] for name in own]
            for name, one in decoded.items():
                if one.looks_like or name not in own:
                    decoded[name] = one = declared.borrow_look(one, models)
                    for part in (one, *(getattr(one, field.name) for field in nested)):
                        address = f"{section}.{part.id}"
                        self._models.setdefault(address, f"{section}.{part.looks_like}")
        return decoded

    def is_shared(self, section: str, definition: Any) -> bool:
        """Whether it is a built-in definition that is the same without mods."""
        found = self._decoded.get((section, definition.id))
        return found is not None and found.definition is definition

    def _is_unchanged(self, section: str, *names: str) -> bool:
        """Whether no mod has named any of these entries or templates."""
        for entries in (self.sections[section], self.sections["template"]):
            for name in names:
                if name in entries and entries[name].last_layer:
                    return False
        return True

    def _decode_entry(self, section: str, name: str, own: list[str]) -> _Decoded:
        """`own` are the section's built-in ids."""
        entry, definition = self.sections[section][name], self.declared[section].definition
        merged, place, parents = self._inherit(entry, section, self.place(section, name))
        model = assets.model_of(merged.assets, section, self.sections[section])
        found = _Decoded(None, {f"{section}.{name}": merged.assets}, model, list(parents))
        given = self._take_nested(section, name, merged.values, place, found)
        taken = *self._text_keys(section, name), *assets.KEYS, *given
        if issubclass(definition, Move):
            given["kind"] = section
        if issubclass(definition, Definition):
            built_in = (each for each in (model, name, *parents) if each in own)
            given["looks_like"] = "" if (look := next(built_in, name)) == name else look
        decoded = decode_struct(merged.values, definition, place, taken, id=name, **given)
        self._spend(entry, merged.values, place)
        return found._replace(definition=decoded)

    def _take_nested(
        self, section: str, name: str, values: dict[str, Any], place: Place, owner: _Decoded
    ) -> dict[str, Any]:
        """Take an entry's nested definitions out of its values, and decode them.

        A nested move is required, may inherit, and has its key as its kind. Any other nested
        definition is optional, and has its owner's id.
        """
        given: dict[str, Any] = {}
        for field in _nested_definitions(self.declared[section].definition):
            key, at = field.name, place.at(field.name)
            if field.type is not Move:
                typed = values.pop(key, {})
                self._spend(self.sections[section][name], typed, place)
                given[key] = decode_struct(typed, field.type, at, id=name)
                continue
            if key not in values:
                raise place.error(f"the key {key!r} is missing")
            move, at, parents = self._inherit(_entry(values.pop(key), at), "template", at)
            owner.parents.extend(parents)
            move_id, owners = f"{name}.{key}", owner.assets[f"{section}.{name}"]
            owner.assets[f"{section}.{move_id}"] = move.assets | {
                kind: owners[f"{key}.{kind}"] for kind in assets.KEYS if f"{key}.{kind}" in owners
            }
            given[key] = decode_struct(
                move.values, Move, at, assets.KEYS, id=move_id, kind=key, looks_like=""
            )
            self._spend(self.sections[section][name], move.values, at)
        return given

    def _spend(self, entry: Entry, values: object, place: Place) -> None:
        """Count values toward MAX_VALUES, since inheritance lets a short file expand greatly."""
        self._values += _count_values(values, place) if entry.last_layer else 0
        if self._values > MAX_VALUES:
            raise place.error(f"takes the content past the limit of {MAX_VALUES:,} values")

    def _inherit(self, entry: Entry, section: str, place: Place) -> tuple[Entry, Place, list[str]]:
        """Fill in the keys of the template or sibling that `inherits` names, and so on."""
        merged = entry._replace(values=dict(entry.values))
        parents = ChainMap(self.sections["template"], self.sections[section])
        at = place.at("inherits")
        lineage: list[str] = []
        for _ in range(MAX_INHERITANCE + 1):
            if "inherits" not in merged.values:
                return merged, place._replace(origins=merged.origins), lineage
            parent = as_id(decode(merged.values.pop("inherits"), str, at))
            alias = at.aliases.get(("template", parent)) or at.aliases.get((section, parent))
            if (parent := alias or parent) not in parents:
                raise at.error(unknown("parent", parent, parents), unknown_id=parent)
            merged = merged.over(parents[parent].without_assets_of(merged.values))
            at = parents[parent].origins.get("inherits", at)
            lineage.append(parent)
        raise place.at("inherits").error(
            f"goes in a circle, or over {MAX_INHERITANCE} parents deep"
        )
