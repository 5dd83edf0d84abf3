"""Runs the examples that train agents, briefly, and plays the policies that they save.

They need PyTorch, which is too large for `.ci/run`.

uv run --with stable-baselines3 --with supersuit scripts/check_recipes.py
"""

import runpy
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import gymnasium
from stable_baselines3.common.env_checker import check_env

from riftrune.env import gym_env

EXAMPLES = Path(__file__).parents[1] / "examples"
RECIPES = [
    "train.py --duels 1",
    "self_play.py --players 2 --actions buttons",
    "self_play.py --players 2 --actions discrete",
    "self_play.py --players 4 --actions buttons --cores 2",
    "self_play.py --players 4 --actions discrete",
]
STEPS = 4096  # enough for some episodes to end


def run(recipe: str, output: Path) -> None:
    example, *flags = recipe.split()
    sys.argv = [example, str(output), "--steps", str(STEPS), *flags]
    runpy.run_path(str(EXAMPLES / example), run_name="__main__")
    env = gym_env(bots=[output], frame_skip=60)
    _, info = env.reset(seed=1)
    while "won" not in info:
        *_, info = env.step(env.action_space.sample())


if __name__ == "__main__":
    sys.path.insert(0, str(EXAMPLES))
    for name in ("riftrune/Arena-v0", "riftrune/Survival-v0"):
        for actions in ("buttons", "discrete"):
            check_env(gymnasium.make(name, actions=actions))
            print(f"ok: Stable-Baselines3's checker, {name}, {actions}")
    with TemporaryDirectory() as folder:
        for recipe in RECIPES:
            run(recipe, Path(folder, "agent.json"))
            print(f"ok: {recipe}")
