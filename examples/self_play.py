"""Train one network in every seat, with SuperSuit and PPO from Stable-Baselines3.

pip install '.[rl]' stable-baselines3 supersuit
python examples/self_play.py agent.json --players 4 --actions discrete
riftrune balance --policy agent.json
"""

import argparse

import supersuit
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import VecMonitor
from train import layers_of

from riftrune.env import parallel_env, save_policy

FRAME_SKIP = 6


def train(players, actions, steps, cores):
    env = parallel_env(players=players, actions=actions, frame_skip=FRAME_SKIP)
    env = supersuit.black_death_v3(env)  # whoever is out sees zeros until the round ends
    envs = supersuit.pettingzoo_env_to_vec_env_v1(env)
    envs = supersuit.concat_vec_envs_v1(envs, 8, num_cpus=cores, base_class="stable_baselines3")
    # SuperSuit's vector environment cannot be seeded, so PPO gets no `seed`.
    model = PPO("MlpPolicy", VecMonitor(envs), n_steps=64, batch_size=256, gamma=0.95, device="cpu")
    model.learn(steps)
    envs.close()
    return model


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("output", help="the policy file to write")
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--actions", choices=["buttons", "discrete"], default="buttons")
    parser.add_argument("--steps", type=int, default=307_200)
    parser.add_argument("--cores", type=int, default=1)
    flags = parser.parse_args()

    torch.set_num_threads(1)  # more only slow a network this small
    model = train(flags.players, flags.actions, flags.steps, flags.cores)
    save_policy(flags.output, layers_of(model), frame_skip=FRAME_SKIP, actions=flags.actions)
