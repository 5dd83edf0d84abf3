"""A mode is one folder and one line in the registry. The folder here is `first_blood`."""

from dataclasses import replace

import pytest
from support import input_scripts

from riftrune.content.loader import BUILT_IN, built_in_catalog, load_catalog
from riftrune.engine.errors import BadInputError
from riftrune.match.mode_specs import MODE_SPECS, PRACTICE_SPECS
from riftrune.match.setup import mode_of
from riftrune.registry import MODES, PRACTICE_MODES
from riftrune.replay.files.library import stored_replays
from riftrune.replay.files.reader import BadReplayError, Replay
from riftrune.replay.inspection import verify
from riftrune.replay.track.id_lists import id_lists_of
from riftrune.sim.buttons import B, X
from riftrune.sim.definitions.base import Definition
from riftrune.sim.definitions.catalog import Section
from riftrune.sim.definitions.moves import WeaponId
from tests.match.first_blood import spec
from tests.support.couch import couch_in
from tests.support.line import Party
from tests.support.promises import printed_by

MODE = "first_blood"
SCENARIO = """
mode = "first_blood"
ticks = 600

[[player]]
at = [0, 9]

[[player]]
at = [0, 10]
input = "none:30 X:1"
"""


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(MODES, MODE, "tests.match.first_blood")


@pytest.fixture
def scenario(tmp_path):
    path = tmp_path / "scenario.toml"
    path.write_text(SCENARIO, "utf-8")
    return path


def test_every_mode_has_a_spec_and_its_setup_is_tagged_with_its_name():
    assert {*MODE_SPECS, *PRACTICE_SPECS} == set(MODES)
    assert set(PRACTICE_SPECS) == set(PRACTICE_MODES)
    assert [mode_of(spec.online_rules) for spec in MODE_SPECS.values()] == list(MODE_SPECS)


def test_it_runs_from_a_scenario_and_passes_the_sync_test(scenario):
    result = printed_by("simulate", scenario, "--sync-test")
    assert (result["state"], result["winner"]) == ("score", 1)
    assert result["events"][-1] == {"tick": result["ticks"], "type": "blood", "player": 1}


def test_it_is_recorded_and_the_replay_is_verified(scenario, tmp_path):
    path = tmp_path / "match.replay"
    played = printed_by("simulate", scenario, "--record", path)
    assert verify(Replay(path), built_in_catalog()) == []
    assert Replay(path).schema.mode == MODE
    assert printed_by("replay", path)["events"] == played["events"]


def test_a_game_without_the_mode_refuses_its_replay(scenario, tmp_path, monkeypatch):
    path = tmp_path / "match.replay"
    printed_by("simulate", scenario, "--record", path)
    monkeypatch.delitem(MODES, MODE)
    with pytest.raises(BadReplayError, match="a mode that this version lacks"):
        Replay(path)


def test_it_is_played_online_to_its_own_end():
    party = Party(mode=MODE, ticks=6000)
    first, second = party.join(), party.join()
    assert len(party.finish()) == 1
    assert party.hosted.is_decided
    assert mode_of(first.match.setup) == mode_of(second.match.setup) == MODE


def test_it_is_chosen_in_the_main_menu_and_played_with_a_pad(tmp_path):
    with couch_in(tmp_path) as couch:
        assert "first blood" in couch.texts().lower()
        couch.choose(f"main.{MODE}")
        couch.wait_for("CouchLobby")
        couch.tap(B, B)
        couch.wait_for("FirstBloodScreen")
        world = couch.game.top.world
        start = world.bodies.at[0].x
        for _ in range(500):
            if couch.screen != "FirstBloodScreen":
                break
            couch.play(input_scripts.approach(world, 1))
            couch.tap(X)
        assert world.bodies.at[0].x != start
        assert (couch.screen, MODE_SPECS[MODE].is_over(world)) == ("MainMenu", True)
    (stored,) = stored_replays(tmp_path)
    assert Replay(stored.path).schema.mode == MODE
    assert verify(Replay(stored.path), built_in_catalog()) == []


def test_a_section_that_it_declares_is_loaded_and_checked(tmp_path, monkeypatch):
    class Trophy(Definition, frozen=True, kw_only=True):
        weapon: WeaponId

    trophies = Section("trophy", Trophy, "trophies")
    monkeypatch.setattr(spec, "SPEC", replace(spec.SPEC, sections=[trophies]))
    path = tmp_path / "trophies.toml"
    path.write_text('trophy.first = { weapon = "blade" }', "utf-8")
    catalog = load_catalog([BUILT_IN, path])
    assert catalog[trophies] == {"first": Trophy(id="first", weapon="blade")}
    assert [one["id"] for one in id_lists_of(catalog)["trophies"]] == ["first"]
    path.write_text('trophy.first = { weapon = "spoon" }', "utf-8")
    with pytest.raises(BadInputError, match=r"trophy\.first\.weapon: unknown weapon 'spoon'"):
        load_catalog([BUILT_IN, path])
