"""Teach an agent to duel with PPO from Stable-Baselines3, and save it for a real match.

pip install '.[rl]' stable-baselines3
python examples/train.py agent.json
riftrune play --policy agent.json
"""

import argparse

import gymnasium
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import DummyVecEnv, VecMonitor

from riftrune.env import FIELDS, gym_env, parallel_env, save_policy

RULES = {"arena": "crucible", "weapon": "blade", "frame_skip": 6}
DISTANCE = FIELDS.index("foe0.distance")


class AgainstRandom(gymnasium.Env):
    """One seat of the PettingZoo environment, with random buttons in the other."""

    def __init__(self):
        self.both = parallel_env(players=2, **RULES)
        self.action_space = self.both.action_space("player_0")
        self.observation_space = self.both.observation_space("player_0")

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        observations, _ = self.both.reset(seed=seed)
        self.me, self.foe = self.np_random.permutation(self.both.agents).tolist()
        return observations[self.me], {}

    def step(self, action):
        noise = self.np_random.integers(0, 2, len(action))
        return tuple(part[self.me] for part in self.both.step({self.me: action, self.foe: noise}))


class Eager(gymnasium.Wrapper):
    """Pays for closing in. A bot comes by itself, but other foes must be sought."""

    def reset(self, **arguments):
        observation, info = super().reset(**arguments)
        self.distance = observation[DISTANCE]
        return observation, info

    def step(self, action):
        observation, reward, *rest = super().step(action)
        before, self.distance = self.distance, observation[DISTANCE] or self.distance
        return observation, reward + (before - self.distance) / 2, *rest


def train(steps):
    foes = [lambda: Eager(AgainstRandom()), lambda: Eager(gym_env(bots=["normal"], **RULES))]
    envs = VecMonitor(DummyVecEnv(foes * 8))
    model = PPO(
        "MlpPolicy",
        envs,
        n_steps=64,
        batch_size=256,
        n_epochs=10,
        learning_rate=5e-4,
        gamma=0.95,
        gae_lambda=0.9,
        seed=1,
        device="cpu",
        verbose=1,
    )
    return model.learn(steps, log_interval=10)


def save(model, path, **details):
    actor = [*model.policy.mlp_extractor.policy_net, model.policy.action_net]
    linear = [layer for layer in actor if isinstance(layer, torch.nn.Linear)]
    layers = [(layer.weight.detach().numpy(), layer.bias.detach().numpy()) for layer in linear]
    save_policy(path, layers, **details)


def wins_against_random(model, duels):
    env, wins = AgainstRandom(), 0
    for duel in range(duels):
        observation, info = env.reset(seed=1000 + duel)
        while "won" not in info:
            observation, *_, info = env.step(model.predict(observation)[0])
        wins += info["won"]
    return wins


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("output", help="the policy file to write")
    parser.add_argument("--steps", type=int, default=307_200)
    parser.add_argument("--duels", type=int, default=200)
    flags = parser.parse_args()

    torch.set_num_threads(1)  # more only slow a network this small
    model = train(flags.steps)
    save(model, flags.output, frame_skip=RULES["frame_skip"], weapon=RULES["weapon"])
    print(f"Won {wins_against_random(model, flags.duels)} of {flags.duels} against random buttons")
