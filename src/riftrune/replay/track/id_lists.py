"""Lists a catalog's ids for a replay, and renumbers today's catalog to match such lists.

Rows and structs name spells, statuses and the like by their number. Instead of translating every
such field, playback renumbers today's catalog. Content that is gone gets a placeholder.
"""

from collections.abc import Sequence
from copy import copy
from functools import lru_cache
from typing import Annotated, Any, Final

from msgspec import Meta, Struct, structs

from riftrune.replay.track.fields import from_named
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.moves import Effect
from riftrune.sim.serialization import stored_items

_Fields = dict[str, Any]  # a definition's id and its other simple fields
IdLists = dict[str, Annotated[list[_Fields], Meta(max_length=6000)]]

# Beside its sections, the catalog has these attributes with definitions. Each is given by the name
# under which its list is stored, which never changes.
COLLECTIONS: Final = {
    "stats": "stats",
    "spells": "spells",
    "weapons": "weapons",
    "nodes": "nodes",
    "arenas": "arenas",
    "devices": "devices",
    "abilities": "abilities",
    "attacks": "attacks",
    "enemies": "enemies",
    "creatures": "creatures",
    "pickups": "pickups",
    "statuses": "statuses",
    "tiles": "tiles",
    "elements": "elements",
    "surfaces": "surfaces",
    "reactions": "reactions",
    "moves": "moves",
}
# The catalog's attributes that give an id's number in one of those lists.
INDEXES: Final = {
    "creatures": "creature_number",
    "statuses": "status_number",
    "tiles": "tile_number",
    "surfaces": "surface_number",
    "reactions": "reaction_number",
    "moves": "move_number",
}

_MOST_MODELS: Final = 256  # that are compared for each placeholder
_LONGEST_TEXT: Final = 80
_LARGEST_NUMBER: Final = 1 << 40


@lru_cache(maxsize=2)  # it would hold up the start of each match for two frames
def id_lists_of(catalog: Catalog) -> IdLists:
    id_lists = {name: list(map(_fields_of, entries)) for name, entries in _lists(catalog).items()}
    effects = [{"id": name} for name, _ in _named_effects(catalog)]
    return id_lists | {"effects": effects}


def renumbered(catalog: Catalog, id_lists: IdLists) -> Catalog:
    """What was added since comes after all that the lists name."""
    old = copy(catalog)
    old.sheets, old.entries = {}, dict(catalog.entries)
    sections = {section.list_name: section.name for section in catalog.sections}
    for name, entries in _lists(catalog).items():
        known = {entry.id: entry for entry in entries}
        models = [(entry, _fields_of(entry)) for entry in entries[:_MOST_MODELS]]
        listed = [
            known.get(_id_in(one)) or _placeholder(one, models) for one in id_lists.get(name, [])
        ]
        by_id = {entry.id: entry for entry in listed}
        listed += [entry for entry in entries if entry.id not in by_id]
        if name in sections:
            old.entries[sections[name]] = by_id | known
        if attribute := COLLECTIONS.get(name):
            is_by_id = isinstance(getattr(catalog, attribute), dict)
            setattr(old, attribute, by_id | known if is_by_id else tuple(listed))
        if name in INDEXES:
            setattr(old, INDEXES[name], {entry.id: number for number, entry in enumerate(listed)})
    known = dict(_named_effects(catalog))
    by_type = {_type_in(name): effect for name, effect in known.items()}
    old.effects = tuple(
        known.get(name) or by_type.get(_type_in(name), catalog.effects[0])
        for name in map(_id_in, id_lists.get("effects", []))
    )
    return old


def _named_effects(catalog: Catalog) -> list[tuple[str, Effect]]:
    """Effects have no ids, so they go by move, place and type, such as `meteor/0/area`."""
    return [
        (f"{move.id}/{place}/{effect.__struct_config__.tag}", effect)
        for move in catalog.moves
        for place, effect in enumerate(move.effects)
    ]


def _type_in(effect_name: str) -> str:
    return effect_name.rpartition("/")[2]


def _lists(catalog: Catalog) -> dict[str, list[Any]]:
    """The definitions of every section and collection that has any, by stored name."""
    held = {section.list_name: catalog[section] for section in catalog.sections}
    held |= {name: getattr(catalog, attribute) for name, attribute in COLLECTIONS.items()}
    return {
        name: list(entries.values() if isinstance(entries, dict) else entries)
        for name, entries in held.items()
        if name and entries
    }


def _fields_of(definition: Struct) -> _Fields:
    simple = {name: value for name, value in stored_items(definition) if _is_simple(value)}
    return {name: list(value) if type(value) is tuple else value for name, value in simple.items()}


def _is_simple(value: object) -> bool:
    match value:
        case str():
            return len(value) <= _LONGEST_TEXT
        case int():
            return abs(value) < _LARGEST_NUMBER
        case tuple() | list():
            return 0 < len(value) <= 8 and all(
                type(one) is str and _is_simple(one) for one in value
            )
    return value is None


def _id_in(fields: _Fields) -> str:
    name = fields.get("id")
    if not isinstance(name, str) or not _is_simple(name):
        raise ValueError("an entry of the content has no id")
    return name


def _placeholder(fields: _Fields, models: Sequence[tuple[Any, _Fields]]) -> Any:
    """The most similar of today's definitions, with as many of the stored fields as it takes."""

    def similarity(candidate: tuple[Any, _Fields]) -> int:
        own = candidate[1]
        same = sum(own.get(name) == value for name, value in fields.items())
        return same - len(own.keys() ^ fields.keys())

    model = max(models, key=similarity)[0]
    for field in structs.fields(model):
        if (key := field.encode_name) in fields and _is_simple(fields[key]):
            try:
                model = structs.replace(model, **{field.name: from_named(fields[key], field.type)})
            except ValueError:
                continue
    return model
