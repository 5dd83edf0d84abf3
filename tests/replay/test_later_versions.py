"""A stored replay plays whole after rules, content, rows, structs and events have changed."""

import json
from pathlib import Path
from typing import Literal

import pytest
from msgspec import Struct, msgpack
from support import later
from support.listening import Recorder as SoundLog
from support.replay_fuzz import rewritten
from support.replay_tour import BRAWL

from riftrune.content.loader import built_in_catalog
from riftrune.match import mode_specs
from riftrune.presentation.text.languages import translator_for
from riftrune.profile.settings import Settings
from riftrune.replay.files.chunks import Kind
from riftrune.replay.files.reader import Replay
from riftrune.replay.inspection import MismatchError, verify
from riftrune.replay.playback import Playback
from riftrune.replay.track.fields import StructConverter, layout_of
from riftrune.replay.track.schema import catalog_for
from riftrune.screens.replays import presenter
from riftrune.sim.events import Cast, Swing

FIXTURES = Path(__file__).parent.parent / "fixtures" / "replays"


def story(world):
    """A frame by names, which no numbering of the content changes."""
    catalog, state = world.catalog, world.state
    bodies = [world.bodies.at[fighter.index] for fighter in state.fighters]
    return (
        [(b.x, b.y, b.hp, [s.id for s in catalog.statuses_of(b)]) for b in bodies],
        [each.action and catalog.moves[each.action.instance.move].id for each in state.fighters],
        [catalog.moves[world.shots.at[shot].move].id for shot in range(state.shot_count)],
        [catalog.tiles[kind].id for kind in world.tiles.array["ground"][::7]],
    )


def assert_plays_as_recorded(match, path, catalog, lacks=()):
    playback, world = (
        Playback(Replay(path), catalog),
        mode_specs.new_world(built_in_catalog(), BRAWL),
    )
    for snapshot, events in zip(match.snapshots, match.events, strict=True):
        world.restore(snapshot)
        assert playback.advance() == [event for event in events if not isinstance(event, lacks)]
        assert story(playback.world) == story(world)


def watch_whole(path, catalog, monkeypatch):
    monkeypatch.setattr(presenter, "catalog_for", lambda _: catalog)
    sound_log = SoundLog()
    projector = presenter.ReplayPresenter(Replay(path), Settings(), translator_for(), sound_log)
    while not projector.is_at_end:
        projector.step()
        if projector.playback.position % 20 == 0:
            assert projector.frame().panes
    assert sound_log.names


def most_cast(match):
    spells = [event.spell for events in match.events for event in events if type(event) is Cast]
    return max(spells, key=spells.count)


def without(section, name):
    tables = later.built_in_tables()
    del tables[section][name]
    for weapon in tables["weapon"].values():
        weapon["combos"] = [one for one in weapon["combos"] if name not in one["moves"]]
    return tables


def without_spell(name):
    """What named it now names another."""
    tables = without("spell", name)
    other = next(iter(tables["spell"]))
    for entries in tables.values():
        for entry in entries.values():
            for holder in (entry, *(part for part in entry.values() if isinstance(part, dict))):
                holder |= {key: other for key in ("spell", "boon_on") if holder.get(key) == name}
            for power in entry.get("powers", ()):
                if name in power.get("of", ()):
                    power["of"] = [other]
    return tables


CHANGES = {
    "damage changed": lambda _: later.rebalanced(["spell"]),
    "spell added": lambda _: later.with_additions(["spell"]),
    "spell removed": lambda match: without_spell(most_cast(match)),
    "weapon removed": lambda _: later.renamed(["cannon"]),
    "status added": lambda _: later.with_additions(["status"]),
    "tile added": lambda _: later.with_additions(["tile"]),
    "arena removed": lambda _: without("arena", BRAWL.arena),
}


@pytest.mark.slow
@pytest.mark.parametrize("change", CHANGES)
def test_it_plays_whole_with_other_content(match, monkeypatch, change):
    with later.next_release(CHANGES[change](match)) as catalog:
        pass
    assert_plays_as_recorded(match, match.path, catalog)
    watch_whole(match.path, catalog, monkeypatch)
    with pytest.raises(MismatchError, match=r"^its content is '\w+', and this game's is '\w+'$"):
        verify(Replay(match.path), catalog)


def test_it_plays_whole_under_other_rules_but_does_not_verify(match, monkeypatch):
    monkeypatch.setattr(mode_specs, "RULES_VERSION", 999)
    assert_plays_as_recorded(match, match.path, built_in_catalog())
    with pytest.raises(MismatchError, match=r"^its rules version is \d+, and this game's is 999$"):
        verify(Replay(match.path), built_in_catalog())


@pytest.mark.slow
def test_columns_tables_fields_and_events_may_come_and_go(match, tmp_path):
    def age_header(header):
        schema = header["legend"]
        fighter = dict(schema["state"]["fields"])["fighters"]["each"]
        next(field for field in fighter["fields"] if field[0] == "combo_hits")[0] = "old_combo"
        next(kind for kind in schema["events"] if kind[1] == "Swing")[1] = "Flourish"
        next(kind for kind in schema["events"] if kind[1] == "Hit")[0] = "riftrune.elsewhere"
        schema["setup"] |= {"weather": "rain", "best_of": 101}
        schema["setup"]["entrants"][1]["nodes"] = 50
        schema["capacity"] |= {"bodies": 20, "ghosts": 3}

    def age_block(block):
        for rows in block["strips"]:
            columns = dict(reversed(rows["columns"].items()))
            rows["columns"] = {name.replace("hurt_", "old_"): one for name, one in columns.items()}
        block["strips"].append(block["strips"][0] | {"table": "ghosts"})

    path = tmp_path / "old"
    path.write_bytes(
        rewritten(rewritten(match.data, Kind.HEADER, age_header), Kind.BLOCK, age_block)
    )
    assert_plays_as_recorded(match, path, built_in_catalog(), lacks=Swing)
    entrants = Playback(Replay(path), built_in_catalog()).world.mode.setup.entrants
    assert entrants == BRAWL.entrants


class OldPet(Struct, array_like=True):
    name: str
    legs: int


class OldCat(Struct, array_like=True, tag="cat"):
    lives: int


class OldDog(Struct, array_like=True, tag="dog"):
    trick: str
    age: int


class Old(Struct, array_like=True):
    gone: int
    pets: dict[str, list[OldPet]]
    best: OldCat | OldDog | None
    mood: Literal["glad", "sulky"]
    size: str


class NewPet(Struct, array_like=True):
    legs: int
    at: tuple[int, int]
    name: str


class NewDog(Struct, tag="dog"):
    age: int


class New(Struct, array_like=True):
    best: NewDog | None
    pets: dict[str, list[NewPet]]
    mood: Literal["calm", "glad"]
    size: int = 7


def test_a_struct_is_read_by_the_names_of_its_fields():
    old = Old(1, {"barn": [OldPet("Hen", 2)]}, OldDog("sit", 3), "sulky", "big")
    outline, values = msgpack.decode(msgpack.encode((layout_of(Old), old)))
    new = New(NewDog(3), {"barn": [NewPet(2, (0, 0), "Hen")]}, "calm", 7)
    assert StructConverter(outline, New)(values) == new


@pytest.mark.slow
@pytest.mark.parametrize("later_rules", [0, 1], ids=["today", "other rules"])
@pytest.mark.parametrize("path", sorted(FIXTURES.glob("*.replay")), ids=lambda path: path.stem)
def test_a_replay_of_format_1_plays_for_ever(path, later_rules, monkeypatch):
    """Never record these anew. Their JSON was written from the live match."""
    expected = json.loads(path.with_suffix(".json").read_text())
    monkeypatch.setattr(mode_specs, "RULES_VERSION", mode_specs.RULES_VERSION + later_rules)
    catalog = catalog_for((replay := Replay(path)).schema)
    playback, fighters, casts = Playback(replay, catalog), [], []
    while playback.position < playback.frames:
        casts += [event.spell for event in playback.advance() if type(event) is Cast]
        if playback.position % 100 == 0:
            fighters.append(story(playback.world)[0])
    assert json.loads(json.dumps({"fighters": fighters, "casts": casts})) == expected
    if later_rules:
        watch_whole(path, catalog, monkeypatch)
