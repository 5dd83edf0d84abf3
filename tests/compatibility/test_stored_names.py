"""A file holds the stored name of a field, column, event or id list, whatever Python calls it."""

from dataclasses import replace
from typing import Annotated

import pytest
from msgspec import Struct, field, msgpack

from riftrune.content.loader import built_in_catalog
from riftrune.engine.files.schema import Place, PlacedError, decode_struct
from riftrune.match.mode_specs import new_world
from riftrune.modes.survival.rules import saving
from riftrune.modes.survival.rules.setup import SurvivalEntrant, SurvivalSetup
from riftrune.replay.track import id_lists, schema
from riftrune.replay.track.fields import StructConverter, layout_of
from riftrune.sim import serialization
from riftrune.sim.events import Event
from riftrune.sim.rows import Table, new_ints


class Before(Struct, array_like=True):
    old: str


class After(Struct, array_like=True):
    added: str = ""
    new: str = field(default="", name="old")


def test_a_save_holds_the_stored_name_of_a_field():
    assert serialization.named(After(new="a"), {}) == {"added": "", "old": "a"}
    assert serialization.rebuilt({"old": "a"}, After, {}, "run") == After(new="a")


def test_a_replay_holds_the_stored_name_of_a_field():
    assert layout_of(After) == {"fields": [["added", None], ["old", None]]}
    values = msgpack.decode(msgpack.encode(Before("a")))
    assert StructConverter(layout_of(Before), After)(values) == After(new="a")


def test_a_toml_key_is_the_stored_name_of_its_field():
    assert decode_struct({"old": "a"}, After, Place("mod.toml")) == After(new="a")
    with pytest.raises(PlacedError, match="unknown key 'new'"):
        decode_struct({"new": "a"}, After, Place("mod.toml"))


def test_a_column_has_its_stored_name_in_the_same_memory():
    class Row:
        x: int
        new: Annotated[int, "old"]

    table = Table(Row, new_ints(2))
    table.stored["old"] = 7
    assert table.stored.dtype.names == ("x", "old")
    assert table.at[0].new == table.array["new"][0] == 7


def test_the_stored_name_of_an_event_is_not_inherited():
    class New(Event, frozen=True):
        stored_as = "riftrune.modes.tavern.Old"

    class Child(New, frozen=True):
        pass

    assert schema.stored_name_of(New) == ("riftrune.modes.tavern", "Old")
    assert schema.stored_name_of(Child) == ("", "Child")


def test_no_two_events_share_a_stored_name():
    names = list(map(schema.stored_name_of, schema.event_kinds()))
    assert len(set(names)) == len(names)


def test_every_section_whose_ids_the_state_can_hold_has_a_list_of_its_own_in_replays():
    names = [one.list_name for one in built_in_catalog().sections if one.name != "symbol"]
    assert len(set(names)) == len(names)
    assert set(names) <= id_lists.id_lists_of(built_in_catalog()).keys()


def test_every_collection_and_index_of_the_catalog_is_known_to_replays():
    collections, indexes = {}, set()
    for name, held in vars(built_in_catalog()).items():
        if held and isinstance(held, dict | tuple):
            entries = list(held.values() if isinstance(held, dict) else held)
            ids = [getattr(entry, "id", None) for entry in entries]
            if all(ids) and (isinstance(held, tuple) or ids == list(held)):
                collections[name] = ids
            elif entries == list(range(len(held))) and all(type(key) is str for key in held):
                indexes.add(name)
    advice = "Give it a line in replay/track/id_lists.py. After a rename, keep the line's key."
    assert set(collections) == set(id_lists.COLLECTIONS.values()), advice
    assert indexes == set(id_lists.INDEXES.values()), advice
    for name, index in id_lists.INDEXES.items():
        assert list(getattr(built_in_catalog(), index)) == collections[id_lists.COLLECTIONS[name]]


def test_a_saved_run_of_an_earlier_format_is_migrated():
    catalog, first = built_in_catalog(), saving.SCHEMA
    world = new_world(catalog, SurvivalSetup(entrants=(SurvivalEntrant(),)))
    migrations = *first.format_migrations, lambda data: data | {"run": data["old"]}
    second = replace(first, format_migrations=migrations)
    old = first.serialize(world)
    old["old"] = old.pop("run")
    for data in (old, second.serialize(world)):
        assert second.load(catalog, data).world.checksum() == world.checksum()
