"""The two environments keep their libraries' contracts, and their own."""

import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env
from gymnasium.vector.utils import concatenate, create_empty_array
from pettingzoo.test import parallel_api_test, parallel_seed_test
from support.agents import held, started, step

from riftrune.cli.main import app
from riftrune.devtools.bench import cases
from riftrune.devtools.bench.environment import Runner, bench_env
from riftrune.engine.errors import MissingSystemError
from riftrune.env import ACTIONS, BUTTONS, FIELDS, arena_episode, gym_env, parallel_env, vector_env
from riftrune.sim import buttons
from riftrune.sim.combat import statuses
from riftrune.sim.units import ONE, TILE

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.slow
def test_pettingzoos_api_test_passes(players):
    parallel_api_test(parallel_env(players=players, frame_skip=20), num_cycles=500)


def test_pettingzoos_seed_test_passes():
    parallel_seed_test(parallel_env)


def test_gymnasiums_checker_passes():
    check_env(gym_env(bots=["expert", "beginner"]), skip_render_check=True)


def test_gymnasium_can_make_it_by_its_id_and_by_its_spec():
    env = gym_env(arena="void_ring", frame_skip=3)
    first = env.reset(seed=4)[0]
    by_id = gymnasium.make("riftrune/Arena-v0", arena="void_ring", frame_skip=3)
    for copy in (gymnasium.make(env.spec), by_id):
        assert np.array_equal(copy.reset(seed=4)[0], first)


def test_a_seed_decides_a_whole_episode_against_bots():
    def episode(seed):
        env, rewards, is_over = gym_env(bots=["expert"], frame_skip=6), [], False
        env.reset(seed=seed)
        while not is_over:
            _, reward, is_over, _, info = env.step(held())
            rewards.append(reward)
        assert (sum(rewards), info["won"]) == (pytest.approx(-2), False)
        return rewards

    assert episode(1) == episode(1) != episode(2)


def test_episodes_draw_their_arena_weapons_and_seat():
    env, drawn = gym_env(), []
    for seed in range(40):
        _, info = env.reset(seed=seed)
        drawn.append((info["arena"], env._episode.world.state.fighters[0].weapon, info["seat"]))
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
    assert infos["player_1"] == {
        "seat": 1,
        "arena": "crucible",
        "reward_parts": {"damage": 0, "health": -0.1, "outcome": -1},
        "won": False,
        "cause_of_death": "blade.light",
        "killer": 0,
    }
    assert [infos["player_0"][key] for key in ("won", "cause_of_death")] == [True, None]
    with pytest.raises(ResetNeeded):
        step(env, player_0=held())


def test_damage_pays_only_for_the_health_that_a_foe_loses():
    env, world = started(frame_skip=15)
    first, second = world.bodies.at[:2]
    second.x, second.y, second.hp = first.x + TILE, first.y + TILE, 4 * ONE
    assert step(env, player_0=held("B"))[4]["player_0"]["reward_parts"]["damage"] == 0.04

    env, world = started(frame_skip=60)
    statuses.apply(world, 0, "burn", 0)
    parts = step(env)[4]["player_0"]["reward_parts"]
    assert parts["health"] < 0 == parts["damage"]


def test_a_foe_who_heals_again_and_again_pays_no_more_than_one_who_dies():
    env, _ = started(frame_skip=15)
    paid = []
    for _ in range(12):
        first, second = env._episode.world.bodies.at[:2]
        second.x, second.y, second.hp = first.x + TILE, first.y + TILE, second.max_hp
        paid.append(step(env, player_0=held("B"))[1]["player_0"])
        step(env), step(env)
        if len(paid) == 5:
            env.restore_state(env.save_state())
    assert (sum(paid), paid[-1]) == (pytest.approx(1), 0)


def test_who_falls_is_out_while_the_others_play_on():
    env, _ = started(3, arena="void_ring", frame_skip=60)
    step(env, player_0=held("down"))
    _, rewards, terminated, _, infos = step(env, player_0=held("down"))
    assert (infos["player_0"]["cause_of_death"], infos["player_0"]["killer"]) == ("fall", -1)
    assert (rewards["player_0"], list(terminated.values())) == (-2, [True, False, False])
    assert list(step(env)[0]) == env.agents == ["player_1", "player_2"]


def test_an_endless_round_is_truncated(monkeypatch):
    monkeypatch.setattr(arena_episode, "LONGEST_FRAMES", 8)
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
        (parallel_env, {"mode": "survival", "arena": "crucible"}, "arena: is for the mode 'arena'"),
        (parallel_env, {"depth": 1}, "depth: is for the mode 'survival'"),
        (parallel_env, {"actions": "discret"}, "did you mean 'discrete'"),
        (parallel_env, {"crafting": "no"}, "crafting: expected True or False"),
        (gym_env, {"mode": "survival", "bots": ["expert"]}, "bots: play only in the Arena"),
        (gym_env, {"bots": ["absent.json"]}, "absent.json: cannot be read"),
        (parallel_env, {"players": 1}, "players: expected a whole number, 2 to 4"),
        (parallel_env, {"players": "2"}, "players: expected"),
        (parallel_env, {"arena": "crucibel"}, "did you mean 'crucible'"),
        (parallel_env, {"weapon": ["blade"]}, "unknown weapon"),
        (parallel_env, {"frame_skip": 0}, "frame_skip: expected"),
        (parallel_env, {"render_mode": "human"}, "choose from: rgb_array"),
        (gym_env, {"mode": "tavern"}, "unknown mode"),
        (gym_env, {"bots": "normal"}, "a list of 1 to 3 levels"),
        (gym_env, {"bots": []}, "a list of 1 to 3 levels"),
        (gym_env, {"bots": ["exprt"]}, "did you mean 'expert'"),
    ],
)
def test_a_wrong_argument_is_named(make, arguments, message):
    with pytest.raises(ValueError, match=message):
        make(**arguments)


def test_an_option_of_reset_holds_for_that_episode():
    env = gym_env(arena="crucible")
    _, info = env.reset(options={"arena": "void_ring", "seat": 1, "weapon": "claw"})
    assert info == {"seat": 1, "arena": "void_ring"}
    assert [fighter.weapon for fighter in env._episode.world.state.fighters] == ["claw"] * 2
    assert env.reset()[1]["arena"] == "crucible"


@pytest.mark.parametrize(
    ("make", "options", "message"),
    [
        (gym_env, {"arna": "crucible"}, "did you mean 'arena'"),
        (gym_env, {"seat": 2}, "seat: expected a whole number, 0 to 1"),
        (gym_env, ["arena"], "options: expected a dict"),
        (parallel_env, {"seat": 0}, "unknown option 'seat'"),
        (parallel_env, {"weapon": "axe"}, "unknown weapon"),
    ],
)
def test_a_wrong_option_of_reset_is_named(make, options, message):
    with pytest.raises(ValueError, match=message):
        make().reset(options=options)


def test_a_discrete_action_holds_its_buttons():
    env, world = started(actions="discrete")
    assert env.action_space("player_0") == gymnasium.spaces.Discrete(len(set(ACTIONS)))
    env.step({"player_0": np.int64(ACTIONS.index(("down", "left", "B", "R"))), "player_1": 0})
    pads = [fighter.input_state.bits & ~buttons.AUTO_LOCK for fighter in world.state.fighters]
    assert pads == [buttons.DOWN | buttons.LEFT | buttons.B | buttons.R, 0]
    for wrong in (-1, len(ACTIONS), 1.5, held()):
        with pytest.raises(ValueError, match="action: expected a whole number"):
            env.step({"player_0": wrong, "player_1": 0})


def test_buttons_can_be_batched_from_floats_as_supersuit_does_for_stable_baselines():
    space = parallel_env().action_space("player_0")
    assert space == gymnasium.spaces.MultiBinary(len(BUTTONS))
    drawn = np.ones((2, len(BUTTONS)), np.float32)
    assert all(map(space.contains, concatenate(space, drawn, create_empty_array(space, 2))))
    with pytest.raises(ValueError, match="expected values of 0 or 1"):
        concatenate(space, drawn / 2, create_empty_array(space, 2))


def test_a_step_of_nobody_may_follow_the_end_as_supersuits_black_death_takes_one():
    env, _ = started(4, arena="void_ring", frame_skip=60)
    while env.agents:
        env.step(dict.fromkeys(env.agents, held("down")))
    assert env.step({}) == ({}, {}, {}, {}, {})


def test_the_manuals_wrappers_give_a_model_of_the_first_release_its_old_view():
    page = (Path(__file__).parents[2] / "docs/modders/agents.md").read_text("utf-8")
    code = page.split("### Models of release")[1].split("```")[1].removeprefix("python")
    exec(code, names := {"gym_env": gym_env})
    names["env"].reset(seed=1)
    seen = names["env"].step(held("Y", "B"))[0]
    assert (len(seen), seen[FIELDS.index("pad.Y")], seen[FIELDS.index("pad.B")]) == (432, 0, 1)


def test_the_state_is_every_seats_observation():
    env, _ = started(3)
    seen = step(env, player_1=held("left"))[0]
    assert np.array_equal(env.state(), np.concatenate([*seen.values()]))
    assert env.state() in env.state_space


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


def test_the_benchmark_counts_only_agents_that_are_still_in(monkeypatch):
    monkeypatch.setattr(vector_env, "usable_cores", lambda: 1)
    runner = Runner(parallel_env(players=4, arena="void_ring", frame_skip=20))
    runner.run(100)
    assert 200 <= runner.agent_steps < 400
    figures = bench_env(40)
    assert figures["steps_per_s"] > 0 < figures["baseline_per_s"]
    assert figures["vector_per_s"] > 0 < figures["all_cores_per_s"]


def test_without_the_extra_the_other_benchmarks_still_run(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    monkeypatch.setattr(cases, "CASES", {"arena": lambda _: {"median_ms": 1}, "env": bench_env})
    app(["bench", "--json"], standalone_mode=False)
    printed = capsys.readouterr()
    assert printed.out == '{"arena": {"median_ms": 1}}\n' and "riftrune[rl]" in printed.err
    with pytest.raises(MissingSystemError, match=r"riftrune\[rl\]"):
        app(["bench", "env"])


@pytest.mark.parametrize("frame_skip", [1, 4])
def test_an_agent_crafts_by_buttons_if_that_is_asked_for(frame_skip):
    env, world = started(frame_skip=frame_skip, crafting=True)
    fighter, (agent, other) = world.state.fighters[0], env.agents
    for names in [["X"]] * 32 + [["right"], [], ["right"], ["B"]]:
        env.step({agent: held(*names), other: held()})
    assert (fighter.weapon, fighter.is_crafting) == ("cannon", True)
    env.step({agent: held("A"), other: held()})
    assert not fighter.is_crafting


def test_otherwise_holding_x_is_a_special_attack_and_the_weapon_stays():
    env, world = started(frame_skip=4)
    for names in [["X"]] * 9 + [["right"], [], ["right"], ["B"]]:
        step(env, player_0=held(*names))
    fighter = world.state.fighters[0]
    assert (fighter.weapon, fighter.is_crafting) == ("blade", False)
    assert fighter.special_cooldown
