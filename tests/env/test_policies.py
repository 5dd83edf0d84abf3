"""A policy file: what it may hold, and its seat in a real match."""

import json
from collections import Counter

import numpy as np
import pytest
from support.agents import chaser, held, holder
from support.couch import couch_in
from support.promises import printed_by

from riftrune.app import launch
from riftrune.cli.main import app
from riftrune.devtools.scenario_files import open_scenario
from riftrune.engine.errors import BadInputError
from riftrune.env import BUTTONS, FIELDS, gym_env, policy, save_policy
from riftrune.env.agent import load_policy
from riftrune.env.layout import FIRST_SIZE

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
        ({"version": 3, "new": 1}, "version 3; this game reads up to 2"),
        ({"layers": []}, "layers"),
        ({"frame_skip": 61}, "frame_skip"),
        ({"activation": "eval"}, "activation"),
        ({"weapon": "blad"}, "did you mean 'blade'"),
        ({"code": "x"}, "unknown field `code`"),
        ({"layers": [{"weights": [[0] * SIZE], "biases": [0]}]}, r"layers\[0\].biases"),
        ({"layers": [{"weights": [[0]] * 10, "biases": [0] * 10}]}, f"10 rows of {SIZE}"),
        ({"actions": "discrete"}, "one for each action"),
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
        ("balance --policy absent.json", "absent.json: cannot be read"),
        ("balance --mode survival --policy agent.json", "--policy takes only"),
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


def scenario_beside(path, keys="", ticks=60):
    players = f'[[player]]\npolicy = "{path.name}"\n{keys}\n[[player]]\nat = [-6, -10]'
    (file := path.with_suffix(".toml")).write_text(
        f"ticks = {ticks}\nskip_countdown = true\n{players}"
    )
    return file


def test_a_policy_plays_in_a_scenario_with_its_own_weapon_unless_another_is_named(path):
    events = printed_by("simulate", scenario_beside(path, ticks=120))["events"]
    assert {event["move"] for event in events if event["type"] == "hit"} == {"staff.light"}
    session = open_scenario(scenario_beside(path, 'weapon = "claw"')).session
    assert session.world.state.fighters[0].weapon == "claw"


def test_a_scenario_refuses_a_policy_that_is_missing_or_beside_a_bot(path):
    with pytest.raises(BadInputError, match="has both 'policy' and 'bot'"):
        open_scenario(scenario_beside(path, 'bot = "normal"'))
    with pytest.raises(BadInputError, match=r"absent\.toml.*policy.*absent\.json: cannot be read"):
        open_scenario(scenario_beside(path.with_name("absent.json")))


@pytest.mark.parametrize(
    ("button", "inputs", "details", "expected"),
    [
        ("Y", SIZE, {}, (True, False)),
        ("Y", FIRST_SIZE, {}, (False, False)),
        ("X", SIZE, {}, (False, False)),
        ("X", SIZE, {"crafting": True}, (False, True)),
        ("X", FIRST_SIZE, {}, (False, True)),
    ],
)
def test_y_and_x_do_what_they_did_in_training(tmp_path, button, inputs, details, expected):
    save_policy(path := tmp_path / "a.json", holder(button, inputs=inputs), **details)
    session = open_scenario(scenario_beside(path)).session
    for _ in range(35):
        session.tick()
    fighter = session.world.state.fighters[0]
    assert (bool(fighter.charge), fighter.is_crafting) == expected


def test_a_policy_is_an_opponent_in_the_environment(path):
    env = gym_env(bots=[str(path)], arena="crucible", weapon="blade", frame_skip=30)
    env.reset(seed=1, options={"seat": 0})
    me, other = env._episode.world.bodies.at[:2]
    me.x = other.x  # clear of the pillars
    assert sum(env.step(held())[1] for _ in range(10)) < 0
    assert [one.weapon for one in env._episode.world.state.fighters] == ["blade", "staff"]


def test_balance_counts_a_policys_wins(tmp_path):
    save_policy(path := tmp_path / "a.json", holder(), frame_skip=60)
    result = printed_by("balance", "--policy", path, "--level", "master", "--matches", 1)
    assert (result["wins"]["master"]["count"], result["falls"]["agent"]["of"]) == (0, 1)
