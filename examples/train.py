"""Teach an agent to duel with PPO from Stable-Baselines3, and save it for a real match.

pip install '.[rl]' stable-baselines3
python examples/train.py agent.json
riftrune play --policy agent.json
"""

import argparse

import gymnasium
import numpy as np
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import DummyVecEnv, VecMonitor

from riftrune.env import BUTTONS, FIELDS, gym_env, parallel_env, save_policy

RULES = {"arena": "crucible", "weapon": "blade", "frame_skip": 6}
DISTANCE = FIELDS.index("foe0.distance")

# A few fields and no magic. With all fields and buttons, a few minutes teach next to nothing.
TIMING = ["hitstun", "invulnerable", "startup", "recovery", "attack_cooldown", "special_cooldown"]
PLACE = ["distance", "toward_x", "toward_y"]
NAMES = [
    *(f"{part}.{name}" for part in ("self", "foe0") for name in TIMING + PLACE),
    *(f"{part}.{name}" for part in ("shot0", "zone0") for name in PLACE),
    *(f"{part}.{tile}" for part in ("drop", "height") for tile in ("1,0", "-1,0", "0,1", "0,-1")),
    *("self.dodge_cooldown", "self.falling", "pad.A", "pad.B", "pad.X"),
]
SEEN = [FIELDS.index(name) for name in NAMES]
USED = [BUTTONS.index(name) for name in ("up", "down", "left", "right", "A", "B", "X")]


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


class Narrow(gymnasium.ObservationWrapper):
    """Shows only the fields in SEEN, and takes only the buttons in USED."""

    def __init__(self, env):
        super().__init__(env)
        self.observation_space = gymnasium.spaces.Box(-5, 5, (len(SEEN),))
        self.action_space = gymnasium.spaces.MultiBinary(len(USED))

    def observation(self, observation):
        return observation[SEEN]

    def step(self, action):
        held = np.zeros(len(BUTTONS), np.int8)
        held[USED] = action
        return super().step(held)


def train(steps):
    foes = [
        lambda: Narrow(Eager(AgainstRandom())),
        lambda: Narrow(Eager(gym_env(bots=["normal"], **RULES))),
    ]
    envs = VecMonitor(DummyVecEnv(foes * 8))
    model = PPO(
        "MlpPolicy",
        envs,
        n_steps=64,
        batch_size=256,
        n_epochs=10,
        learning_rate=1e-3,
        gamma=0.95,
        gae_lambda=0.9,
        seed=1,
        device="cpu",
        verbose=1,
    )
    return model.learn(steps, log_interval=10)


def layers_of(model):
    actor = [*model.policy.mlp_extractor.policy_net, model.policy.action_net]
    linear = [layer for layer in actor if isinstance(layer, torch.nn.Linear)]
    return [(layer.weight.detach().numpy(), layer.bias.detach().numpy()) for layer in linear]


def widened(layers):
    """The same network for all fields and buttons. It never holds a button that it lacked."""
    (first, first_biases), *middle, (last, last_biases) = layers
    reads, writes = np.eye(len(FIELDS))[SEEN], np.eye(len(BUTTONS))[:, USED]
    biases = np.full(len(BUTTONS), -100.0)
    biases[USED] = last_biases
    return [(first @ reads, first_biases), *middle, (writes @ last, biases)]


def wins_against_random(model, duels):
    env, wins = Narrow(AgainstRandom()), 0
    for duel in range(duels):
        observation, info = env.reset(seed=1000 + duel)
        while "won" not in info:
            observation, *_, info = env.step(model.predict(observation)[0])
        wins += info["won"]
    return wins


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("output", help="the policy file to write")
    parser.add_argument("--steps", type=int, default=153_600)
    parser.add_argument("--duels", type=int, default=200)
    flags = parser.parse_args()

    torch.set_num_threads(1)  # more only slow a network this small
    model = train(flags.steps)
    layers = widened(layers_of(model))
    save_policy(flags.output, layers, frame_skip=RULES["frame_skip"], weapon=RULES["weapon"])
    print(f"Won {wins_against_random(model, flags.duels)} of {flags.duels} against random buttons")
