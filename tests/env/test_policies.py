"""A policy file: what it may hold, and its seat in a real match."""

import json
from collections import Counter

import numpy as np
import pytest
from support.agents import chaser, held
from support.couch import couch_in

from riftrune.app import launch
from riftrune.cli.main import app
from riftrune.engine.errors import BadInputError
from riftrune.env import BUTTONS, FIELDS, policy, save_policy
from riftrune.env.agent import load_policy

SIZE = len(FIELDS)


@pytest.fixture
def path(tmp_path):
    save_policy(tmp_path / "agent.json", chaser(), frame_skip=4, weapon="staff")
    return tmp_path / "agent.json"


@pytest.mark.parametrize(("activation", "pressed"), [("tanh", ["up"]), ("relu", ["down"])])
def test_a_saved_network_computes_its_buttons(tmp_path, activation, pressed):
    weights = np.zeros((len(BUTTONS), 2), np.float32)
    weights[0, 0], weights[1, 1] = -100, 20
    layers = [(np.zeros((2, SIZE)), [-3, 5]), (weights, [-50] * len(BUTTONS))]
    save_policy(tmp_path / "a.json", layers, activation=activation, frame_skip=np.int64(2))
    action = load_policy(tmp_path / "a.json").act(np.zeros(SIZE), np.random.default_rng(1))
    assert action.tolist() == held(*pressed).tolist()


def test_buttons_are_drawn_by_their_odds(tmp_path):
    save_policy(tmp_path / "a.json", [(np.zeros((10, SIZE)), [np.log(3)] * 10)])
    loaded, chance = load_policy(tmp_path / "a.json"), np.random.default_rng(1)
    actions = [loaded.act(np.zeros(SIZE), chance) for _ in range(400)]
    assert np.mean(actions) == pytest.approx(0.75, abs=0.02)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2, "new": 1}, "version 2; this game reads up to 1"),
        ({"layers": []}, "layers"),
        ({"frame_skip": 61}, "frame_skip"),
        ({"activation": "eval"}, "activation"),
        ({"weapon": "blad"}, "did you mean 'blade'"),
        ({"code": "x"}, "unknown field `code`"),
        ({"layers": [{"weights": [[0] * SIZE], "biases": [0]}]}, r"layers\[0\].biases"),
        ({"layers": [{"weights": [[0]] * 10, "biases": [0] * 10}]}, "10 rows of 432"),
        ({"layers": [{"weights": [[1e300]], "biases": [0]}]}, r"weights\[0\]\[0\]"),
    ],
)
def test_a_wrong_file_is_refused_with_its_name_and_the_place(path, change, message):
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(BadInputError, match=f"agent.json: .*{message}"):
        load_policy(path)


def test_what_is_cut_foreign_or_too_large_is_refused(path, monkeypatch):
    whole = path.read_bytes()
    for data in (b"", whole[:-9], b"PK\3\4\xff", b'{"x":' + b"[" * 100_000, b"[]", b'{"\xff":1}'):
        path.write_bytes(data)
        with pytest.raises(BadInputError, match="not a policy"):
            load_policy(path)
    path.write_bytes(whole)
    monkeypatch.setattr(policy, "MAX_BYTES", len(whole) - 1)
    with pytest.raises(BadInputError, match="MiB at most"):
        load_policy(path)


def test_saving_a_broken_network_keeps_the_old_file(path):
    before = path.read_bytes()
    with pytest.raises(ValueError, match=r"biases\[0\]"):
        save_policy(path, [(np.zeros((10, SIZE)), [np.nan] * 10)])
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("play --policy absent.json", "absent.json: cannot be read"),
        ("play survival --policy agent.json", "only in the Arena"),
        ("play --policy agent.json --bots normal,normal,normal", "--bots: expected 0 to 2"),
        ("play" + " --policy agent.json" * 4, "up to 3 files"),
    ],
)
def test_the_flag_refuses_what_cannot_be_seated(path, line, message, monkeypatch):
    monkeypatch.chdir(path.parent)
    with pytest.raises(BadInputError, match=message):
        app(line.split())


def test_the_flag_seats_an_agent_that_wins_a_match_against_an_idle_person(path, monkeypatch):
    with couch_in(path.parent) as couch:
        monkeypatch.setattr(launch, "run", lambda start: start(couch.game))
        app(["play", "--policy", str(path), "--seed", "1"], standalone_mode=False)
        screen = couch.game.top
        assert screen.style.looks[1].name == "Agent"
        assert screen.world.state.fighters[1].weapon == "staff"
        state, phases = screen.world.mode.state, Counter()
        for _ in range(3500):
            if state.phase == "countdown":  # clear of the pillars, which this policy cannot round
                screen.world.bodies.at[0].x = screen.world.bodies.at[1].x
            screen.driver.advance()
            phases[state.phase] += screen.world.state.fighters[1].is_crafting
        assert (state.winner, state.standings[1].tally.kills) == (1, 2)
        assert 0 < phases["crafting"] < 3, "nobody should wait for it to craft"
