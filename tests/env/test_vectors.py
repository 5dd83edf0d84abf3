"""The vector environment gives what Gymnasium's own would, on any number of processes."""

import copy

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import data_equivalence
from support.agents import held

from riftrune.env import arena_episode

ID = "riftrune/Arena-v0"


@pytest.fixture
def short_episodes(monkeypatch):
    monkeypatch.setattr(arena_episode, "LONGEST_FRAMES", 2)


def play(envs, steps):
    envs.action_space.seed(1)
    return tuple(envs.step(envs.action_space.sample()) for _ in range(steps))


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_it_gives_what_gymnasiums_own_does(short_episodes, mode):
    ours = gymnasium.make_vec(ID, 3, processes=1, autoreset_mode=mode)
    theirs = gymnasium.make_vec(ID, 3, "sync", {"autoreset_mode": mode})
    results = [(envs.reset(seed=5), play(envs, 4)) for envs in (ours, theirs)]
    assert data_equivalence(*results, exact=True)
    assert (ours.action_space, ours.observation_space) == (
        theirs.action_space,
        theirs.observation_space,
    )


def test_without_automatic_resets_a_mask_says_who_starts_anew(short_episodes):
    envs = gymnasium.make_vec(ID, 2, processes=1, autoreset_mode="Disabled")
    envs.reset(seed=1)
    last = play(envs, 2)[-1][0]
    seen, infos = envs.reset(options={"reset_mask": np.array([False, True])})
    assert [np.array_equal(*pair) for pair in zip(seen, last, strict=True)] == [True, False]
    assert infos["_seat"].tolist() == [False, True]
    with pytest.raises(ResetNeeded):
        play(envs, 1)


def test_the_agents_of_a_match_end_together_and_each_learns_its_result_once():
    envs = gymnasium.make_vec(ID, 3, players=3, arena="void_ring", frame_skip=60)
    assert envs.reset(seed=1)[1]["seat"].tolist() == [0, 1, 2]
    steps = [envs.step([held("down"), held(), held()]) for _ in range(2)]
    assert steps[-1][1].tolist() == [-2, 0, 0]
    while not steps[-1][2].any():
        steps.append(envs.step([held(), held("down"), held()]))
    assert steps[-1][2].all() and sum(rewards[0] for _, rewards, *_ in steps) == -2
    assert sum(infos["_won"] for *_, infos in steps if "won" in infos).tolist() == [1, 1, 1]


def test_a_wrong_batch_is_refused_before_any_match_moves():
    envs = gymnasium.make_vec(ID, 2, processes=1, actions="discrete")
    envs.reset(seed=1)
    twin = copy.deepcopy(envs)
    for actions in ([0], [0, -1], 0):
        with pytest.raises(ValueError, match="action"):
            envs.step(actions)
    assert data_equivalence(play(envs, 1), play(twin, 1), exact=True)
    with pytest.raises(ValueError, match="a multiple of players"):
        gymnasium.make_vec(ID, 3, players=2)


@pytest.mark.slow
def test_a_worker_changes_no_result_passes_its_errors_on_and_ends_on_closing():
    alone, shared = (gymnasium.make_vec(ID, 3, processes=n, frame_skip=10) for n in (1, 2))
    with pytest.raises(ResetNeeded):
        play(shared, 1)
    results = [(envs.reset(seed=2), play(envs, 10)) for envs in (alone, shared)]
    assert data_equivalence(*results, exact=True)
    (worker,) = shared._workers
    worker.send("render_nothing")
    with pytest.raises(AttributeError):
        worker.receive()
    shared.close()
    assert worker._process.returncode == 0
