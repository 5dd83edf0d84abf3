"""Teach an agent to duel with PPO from Stable-Baselines3, and save it for a real match.

pip install '.[rl]' stable-baselines3
python examples/train.py agent.json
riftrune play --policy agent.json
"""

import argparse

import torch
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env

from riftrune.env import gym_env, parallel_env, save_policy

RULES = {"arena": "crucible", "weapon": "blade", "frame_skip": 6}


def train(steps):
    envs = make_vec_env(lambda: gym_env(bots=["normal"], **RULES), n_envs=16, seed=1)
    model = PPO(
        "MlpPolicy",
        envs,
        n_steps=128,
        batch_size=256,
        n_epochs=4,
        learning_rate=1e-3,
        gamma=0.98,
        seed=1,
        device="cpu",
        verbose=1,
    )
    return model.learn(steps, log_interval=10)


def save(model, path):
    actor = [*model.policy.mlp_extractor.policy_net, model.policy.action_net]
    linear = [layer for layer in actor if isinstance(layer, torch.nn.Linear)]
    layers = [(layer.weight.detach().numpy(), layer.bias.detach().numpy()) for layer in linear]
    save_policy(path, layers, frame_skip=RULES["frame_skip"], weapon=RULES["weapon"])


def wins_against_random(model, duels):
    env, wins = parallel_env(players=2, **RULES), 0
    for duel in range(duels):
        observations, _ = env.reset(seed=duel)
        trained, random = env.agents[:: -1 if duel % 2 else 1]
        env.action_space(random).seed(duel)
        while trained in env.agents:
            action, _ = model.predict(observations[trained])
            actions = {trained: action, random: env.action_space(random).sample()}
            observations, _, _, _, infos = env.step(actions)
        wins += infos[trained]["won"]
    return wins


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("output", help="the policy file to write")
    parser.add_argument("--steps", type=int, default=300_000)
    parser.add_argument("--duels", type=int, default=200)
    flags = parser.parse_args()

    torch.set_num_threads(1)  # more only slow a network this small
    model = train(flags.steps)
    save(model, flags.output)
    print(f"Won {wins_against_random(model, flags.duels)} of {flags.duels} against random buttons")
