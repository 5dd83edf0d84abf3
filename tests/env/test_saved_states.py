"""A copy of an environment, and one that restores its saved state, go on identically."""

import copy
import json
import pickle

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from support.agents import held, started, step
from support.promises import FIXTURES

from riftrune.env import BUTTONS, gym_env, parallel_env, saved_states

CHASER = FIXTURES / "policies/chaser_v1.json"
MAKERS = {
    "opponents": lambda: gym_env(bots=["master", CHASER], frame_skip=6),
    "agents": lambda: parallel_env(players=3, frame_skip=6),
    "survival": lambda: gym_env("survival", wave=3, frame_skip=6),
}


def play(env, steps):
    """What random buttons lead to."""
    drawn = np.random.default_rng(steps).random((steps, 4, len(BUTTONS))) < 0.3
    if hasattr(env, "agents"):
        return tuple(env.step(dict(zip(env.agents, pads, strict=False))) for pads in drawn)
    return tuple(env.step(pads[0]) for pads in drawn)


@pytest.mark.parametrize("name", MAKERS)
def test_a_copy_and_a_restored_state_go_on_identically(name):
    env, restored = MAKERS[name](), MAKERS[name]()
    env.reset(seed=3, options={"weapon": "staff"})
    seen = play(env, 12)[-1][0]
    copies = [copy.deepcopy(env), pickle.loads(pickle.dumps(env)), restored]
    assert data_equivalence(restored.restore_state(env.save_state())[0], seen, exact=True)
    expected = play(env, 10), env.reset()
    for other in copies:
        assert data_equivalence((play(other, 10), other.reset()), expected, exact=True)


def test_the_cursor_of_an_open_crafting_panel_is_saved():
    env, _ = started(crafting=True, frame_skip=31)
    for names in [["X"], ["right"], [], ["right"]]:
        step(env, player_0=held(*names))
    env.restore_state(env.save_state())
    step(env, player_0=held("right", "B"))
    assert env._episode.world.state.fighters[0].weapon == "cannon"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "version 2; this game reads up to 1"),
        ({"code": "x"}, "unknown field `code`"),
        ({"environment": {"mode": "arena", "players": 3}}, "saved with players=3, not 2"),
        ({"options": {"arena": "nowhere"}}, "unknown arena"),
        ({"running": [0, 5]}, "running is out of range"),
        ({"panels": [{"held": 0, "weapon": "axe"}] * 2}, "unknown weapon"),
        ({"world": "AAAA"}, "damaged data"),
        ({"checksum": "0"}, "is damaged"),
    ],
)
def test_a_wrong_state_is_refused_and_the_episode_goes_on(change, message):
    env, world = started()
    with pytest.raises(ValueError, match=f"saved state: .*{message}"):
        env.restore_state(json.dumps(json.loads(env.save_state()) | change).encode())
    step(env)
    assert world.state.tick == 1


def test_a_world_is_validated_before_any_kernel_sees_it():
    env, world = started()
    world.bodies.at[0].x = 1 << 40
    with pytest.raises(ValueError, match=r"bodies\.x is out of range"):
        env.restore_state(env.save_state())


def test_what_is_cut_pickled_or_too_large_is_refused():
    env, _ = started()
    for data in (env.save_state()[:-9], pickle.dumps(env), b"", None):
        with pytest.raises(ValueError, match=r"saved state: (is not as|expected the bytes)"):
            env.restore_state(data)
    with pytest.raises(ValueError, match="larger than the limit"):
        env.restore_state(bytes(saved_states.MAX_BYTES + 1))
