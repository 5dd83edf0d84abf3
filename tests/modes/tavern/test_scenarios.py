"""Scenarios with `mode = "tavern"`, and the benchmark's scene."""

import tomllib
from pathlib import Path

import pytest
from support.survival_harness import CATALOG

from riftrune.devtools.bench.simulation import bench_tavern, scattered_party
from riftrune.engine.errors import BadInputError
from riftrune.match import report
from riftrune.match.scenario import decode_scenario, start_scenario
from riftrune.modes.tavern.rules import floors


def result(player, **keys):
    data = {"mode": "tavern", "ticks": 1, "skip_countdown": True, "player": player} | keys
    scenario = decode_scenario(data, "scene.toml", CATALOG)
    return report.run(start_scenario(scenario, CATALOG), scenario.ticks)


def listed(run, *kinds):
    return [event["type"] for event in run["events"] if event["type"] in kinds]


def test_a_lost_run_is_reported():
    run = result([{"role": "tank"}], ticks=20_000, wave=3, wave_minutes=10, seconds_left=1)
    story = listed(run, "wave", "invasion", "game_over")
    assert story == ["wave", "invasion", "game_over"] and listed(run, "stage")
    assert (run["state"], run["wave"], run["level"], run["tavern_hp"]) == ("game_over", 3, 1, 0)
    assert run["players"][0]["max_hp"] == 150 and run["enemies"] > 0


@pytest.mark.slow
def test_a_cleared_dungeon_is_reported():
    party = [{"bot": "master", "dungeon": 1, "in_lair": True}] * 4
    run = result(party, ticks=3000, haunt="quarry")
    story = listed(run, "boss", "dungeon_cleared", "level_up")
    assert story[:3] == ["boss", "dungeon_cleared", "level_up"] and run["level"] >= 2


def test_the_manuals_example_runs():
    manual = (Path(__file__).parents[3] / "docs/players/tavern.md").read_text("utf-8")
    run = result(**tomllib.loads(manual.split("```toml")[1].split("```")[0]) | {"ticks": 60})
    assert (
        run["floors"] == [1] and {"tick": 1, "type": "boss", "id": "necromancer"} in run["events"]
    )


@pytest.mark.parametrize(
    ("player", "keys", "cause"),
    [
        ({"role": "tnak"}, {}, "role.*tank"),
        ({"dungeon": 5}, {}, "dungeon"),
        ({"in_lair": True}, {}, "in_lair needs a dungeon"),
        ({"dungeon": 1, "at": [0, 5]}, {}, "both 'at' and 'dungeon'"),
        ({"at": [40, 0]}, {}, "is outside land"),
        ({}, {"level": 31}, "level"),
        ({}, {"haunt": "crpyt"}, "haunt.*crypt"),
        ({}, {"wave_minutes": 1, "seconds_left": 61}, "seconds_left.*longer than the wave"),
    ],
)
def test_a_wrong_key_is_named_with_its_file_and_cause(player, keys, cause):
    with pytest.raises(BadInputError, match=f"scene.toml.*{cause}"):
        result([player], **keys)


def test_the_benchmark_has_four_heroes_on_four_floors_with_their_garrisons():
    world = scattered_party(0).world
    assert [floors.of(world, seat) for seat in range(4)] == [1, 2, 3, 4]
    assert world.state.crowd_count > 150 and bench_tavern(20)["median_ms"] > 0
