"""`replay --json` tells the players and events of a match as `simulate --json` told them."""

import json
from contextlib import closing
from pathlib import Path

import pytest
from support.replay_fuzz import rewritten
from support.replay_tour import BRAWL, NAMES
from typer.testing import CliRunner

from riftrune.cli.main import app
from riftrune.content.loader import built_in_catalog
from riftrune.match.mode_specs import new_world
from riftrune.replay.files.chunks import Kind
from riftrune.replay.files.recorder import Recorder
from riftrune.sim.events import Charged, Dodge
from riftrune.sim.world import step

FIXTURES = Path(__file__).parent.parent / "fixtures" / "replays"
BOT = '[[player]]\nbot = "master"\n'
SCENARIOS = {
    "arena": 'arena = "collapsed_foundry"\n' + BOT * 4,
    "survival": 'mode = "survival"\nenemies = { spider = 150 }\n' + BOT * 2,
    "tavern": 'mode = "tavern"\n' + BOT + "dungeon = 1\nin_lair = true\n",
}


def result_of(*arguments):
    finished = CliRunner().invoke(app, [*map(str, arguments), "--json"], catch_exceptions=False)
    return json.loads(finished.stdout)


@pytest.mark.slow
@pytest.mark.parametrize("mode", SCENARIOS)
def test_it_agrees_with_the_simulation_under_any_rules_and_content(tmp_path, mode):
    scenario, path = tmp_path / "a.toml", tmp_path / "a.replay"
    scenario.write_text("ticks = 400\nskip_countdown = true\n" + SCENARIOS[mode])
    played = result_of("simulate", scenario, "--record", path)
    assert len({event["type"] for event in played["events"]}) > 1
    recorded = path.read_bytes()
    aged = rewritten(recorded, Kind.HEADER, lambda it: it["legend"].update(rules=0, content="old"))
    for data in (recorded, aged):
        path.write_bytes(data)
        told = result_of("replay", path)
        assert (told["players"], told["events"]) == (played["players"], played["events"])


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("*_v1.replay")), ids=lambda path: path.stem)
def test_a_replay_of_the_first_release_tells_the_casts_of_its_live_match(path):
    live, told = json.loads(path.with_suffix(".json").read_text()), result_of("replay", path)
    assert [event["spell"] for event in told["events"] if event["type"] == "cast"] == live["casts"]
    assert len(told["players"]) == len(live["fighters"][-1])


def test_a_frame_with_too_many_events_keeps_the_listed_ones(tmp_path):
    world = new_world(built_in_catalog(), BRAWL)
    with closing(Recorder(tmp_path / "a", BRAWL, world, NAMES)) as recorder:
        step(world, [0] * 4)
        recorder.record(world, [0] * 4, [*[Charged(0)] * 1500, Dodge(2)])
    assert result_of("replay", tmp_path / "a")["events"] == [
        {"tick": 1, "type": "dodge", "player": 2}
    ]
