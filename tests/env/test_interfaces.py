"""The two environments keep their libraries' contracts, and their own."""

import pickle
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import parallel_api_test, parallel_seed_test
from support.agents import held

from riftrune.cli.main import app
from riftrune.devtools.bench import cases
from riftrune.devtools.bench.environment import Runner, bench_env
from riftrune.engine.errors import MissingSystemError
from riftrune.env import episode, gym_env, parallel_env
from riftrune.sim.units import ONE, TILE

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def started(players=2, **options):
    env = parallel_env(players=players, **{"arena": "crucible", "weapon": "blade"} | options)
    env.reset(seed=1)
    return env, env._episode.world


def step(env, **actions):
    return env.step(dict.fromkeys(env.agents, held()) | actions)


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.slow
def test_pettingzoos_api_test_passes(players):
    parallel_api_test(parallel_env(players=players, frame_skip=20), num_cycles=500)


def test_pettingzoos_seed_test_passes():
    parallel_seed_test(parallel_env)


def test_gymnasiums_checker_passes():
    check_env(gym_env(bots=["expert", "beginner"]), skip_render_check=True)


def test_gymnasium_can_make_it_by_its_spec_and_wrappers_can_copy_it():
    env = gym_env(arena="void_ring", frame_skip=3)
    first = env.reset(seed=4)[0]
    for copy in (gymnasium.make(env.spec), pickle.loads(pickle.dumps(env))):
        assert np.array_equal(copy.reset(seed=4)[0], first)
    assert len(pickle.loads(pickle.dumps(started(3)[0])).reset()[0]) == 3


def test_a_seed_decides_a_whole_episode_against_bots():
    def episode(seed):
        env, rewards, is_over = gym_env(bots=["expert"], frame_skip=6), [], False
        env.reset(seed=seed)
        while not is_over:
            _, reward, is_over, _, info = env.step(held())
            rewards.append(reward)
        assert (sum(rewards), info) == (pytest.approx(-2), {"won": False})
        return rewards

    assert episode(1) == episode(1) != episode(2)


def test_episodes_draw_their_arena_weapons_and_seat():
    env, drawn = gym_env(), []
    for seed in range(40):
        env.reset(seed=seed)
        setup = env._episode.world.mode.setup
        drawn.append((setup.arena, setup.entrants[0].weapon, env._seat))
    assert [len(set(column)) for column in zip(*drawn, strict=True)] == [4, 5, 2]


def test_a_hit_pays_its_damage_and_a_win_pays_one():
    env, world = started(frame_skip=15)
    first, second = world.bodies.at[:2]
    second.x, second.y, second.hp = first.x + TILE, first.y + TILE, 20 * ONE
    assert step(env, player_0=held("B"))[1] == {"player_0": 0.1, "player_1": -0.9}
    step(env), step(env)
    second.x, second.y = first.x + TILE, first.y + TILE  # the hit has pushed it
    _, rewards, terminated, truncated, infos = step(env, player_0=held("B"))
    assert rewards == {"player_0": 1.1, "player_1": -1.1}
    assert all(terminated.values()) and not any(truncated.values()) and not env.agents
    assert infos == {"player_0": {"won": True}, "player_1": {"won": False}}
    with pytest.raises(ResetNeeded):
        step(env)


def test_who_falls_is_out_while_the_others_play_on():
    env, _ = started(3, arena="void_ring", frame_skip=60)
    step(env, player_0=held("down"))
    _, rewards, terminated, _, _ = step(env, player_0=held("down"))
    assert (rewards["player_0"], list(terminated.values())) == (-2, [True, False, False])
    assert list(step(env)[0]) == env.agents == ["player_1", "player_2"]


def test_an_endless_round_is_truncated(monkeypatch):
    monkeypatch.setattr(episode, "LONGEST_FRAMES", 8)
    env, _ = started(frame_skip=4)
    assert not any(step(env)[3].values())
    _, rewards, terminated, truncated, _ = step(env)
    assert all(truncated.values()) and not any([*terminated.values(), *rewards.values()])


@pytest.mark.slow
def test_rendering_shows_the_game_and_leaves_it_as_it_is():
    (env, world), (plain, serialize_world) = started(render_mode="rgb_array"), started()
    before = env.render()
    for _ in range(20):
        step(env, player_0=held("right")), step(plain, player_0=held("right"))
    after = env.render()
    env.close()
    assert (after.shape, after.dtype) == ((720, 1280, 3), np.uint8)
    assert (before != after).any() and after.std() > 5
    assert world.checksum() == serialize_world.checksum()


@pytest.mark.parametrize("action", [[1] * 10, np.ones(10, np.float32), np.ones(10, bool)])
def test_an_action_may_be_of_any_number_type(action):
    env, world = started()
    step(env, player_1=action)
    assert world.state.fighters[1].input_state.bits & 1023 == 1023


@pytest.mark.parametrize("action", [3, None, "B", [0] * 9, [0.5] * 10, [[0] * 10], [0, [1]]])
def test_a_wrong_action_is_refused_before_anything_moves(action):
    env, world = started()
    with pytest.raises(ValueError, match="expected 10 values of 0 or 1"):
        step(env, player_1=action)
    with pytest.raises(ValueError, match="none for 'player_1'"):
        env.step({"player_0": held()})
    assert world.state.tick == 0


@pytest.mark.parametrize(
    ("make", "arguments", "message"),
    [
        (parallel_env, {"mode": "survival"}, "only 'arena' has an environment"),
        (parallel_env, {"players": 1}, "players: expected a whole number, 2 to 4"),
        (parallel_env, {"players": "2"}, "players: expected"),
        (parallel_env, {"arena": "crucibel"}, "did you mean 'crucible'"),
        (parallel_env, {"weapon": ["blade"]}, "unknown weapon"),
        (parallel_env, {"frame_skip": 0}, "frame_skip: expected"),
        (parallel_env, {"render_mode": "human"}, "choose from: rgb_array"),
        (gym_env, {"mode": "tavern"}, "only 'arena'"),
        (gym_env, {"bots": "normal"}, "a list of 1 to 3 levels"),
        (gym_env, {"bots": []}, "a list of 1 to 3 levels"),
        (gym_env, {"bots": ["exprt"]}, "did you mean 'expert'"),
    ],
)
def test_a_wrong_argument_is_named(make, arguments, message):
    with pytest.raises(ValueError, match=message):
        make(**arguments)


def test_without_the_extra_a_policy_loads_and_an_environment_says_what_to_install():
    script = """
import sys
sys.modules["gymnasium"] = sys.modules["pettingzoo"] = None
import riftrune.env.agent
for make in (riftrune.env.gym_env, riftrune.env.parallel_env):
    try:
        make()
    except ImportError as error:
        print(error)
"""
    assert subprocess.check_output([sys.executable, "-c", script]).count(b"riftrune[rl]") == 2


def test_the_benchmark_counts_only_agents_that_are_still_in():
    runner = Runner(parallel_env(players=4, arena="void_ring", frame_skip=20))
    runner.run(100)
    assert 200 <= runner.agent_steps < 400
    figures = bench_env(40)
    assert figures["steps_per_s"] > 0 < figures["baseline_per_s"]


def test_without_the_extra_the_other_benchmarks_still_run(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    monkeypatch.setattr(cases, "CASES", {"arena": lambda _: {"median_ms": 1}, "env": bench_env})
    app(["bench", "--json"], standalone_mode=False)
    printed = capsys.readouterr()
    assert printed.out == '{"arena": {"median_ms": 1}}\n' and "riftrune[rl]" in printed.err
    with pytest.raises(MissingSystemError, match=r"riftrune\[rl\]"):
        app(["bench", "env"])


@pytest.mark.parametrize("frame_skip", [1, 4])
def test_an_agent_crafts_by_buttons(frame_skip):
    env, world = started(frame_skip=frame_skip)
    fighter, (agent, other) = world.state.fighters[0], env.agents
    for names in [["X"]] * 32 + [["right"], [], ["right"], ["B"]]:
        env.step({agent: held(*names), other: held()})
    assert (fighter.weapon, fighter.is_crafting) == ("cannon", True)
    env.step({agent: held("A"), other: held()})
    assert not fighter.is_crafting
