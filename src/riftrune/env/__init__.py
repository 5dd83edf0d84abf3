"""The Arena for reinforcement learning. The names in `__all__` are public and documented."""

from collections.abc import Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING

from riftrune.env.layout import BUTTONS, FIELDS
from riftrune.env.policy import save_policy

if TYPE_CHECKING:
    from riftrune.env.multi_env import ParallelArena
    from riftrune.env.single_env import GymArena

__all__ = ["BUTTONS", "FIELDS", "gym_env", "parallel_env", "save_policy"]


def parallel_env(
    mode: str = "arena",
    players: int = 2,
    *,
    arena: str | None = None,
    weapon: str | None = None,
    frame_skip: int = 1,
    render_mode: str | None = None,
) -> "ParallelArena":
    """A PettingZoo environment in which 2 to 4 agents fight one round, each for themselves."""
    _require("pettingzoo")
    from riftrune.env.episode import EnvOptions
    from riftrune.env.multi_env import ParallelArena

    return ParallelArena(EnvOptions(mode, players, arena, weapon, frame_skip, render_mode))


def gym_env(
    mode: str = "arena",
    bots: Sequence[str] = ("normal",),
    *,
    arena: str | None = None,
    weapon: str | None = None,
    frame_skip: int = 1,
    render_mode: str | None = None,
) -> "GymArena":
    """A Gymnasium environment in which one agent fights one round against 1 to 3 bots."""
    _require("gymnasium")
    from riftrune.env.episode import EnvOptions, bot_levels
    from riftrune.env.single_env import GymArena

    levels = bot_levels(bots)
    return GymArena(
        EnvOptions(mode, 1 + len(levels), arena, weapon, frame_skip, render_mode), levels
    )


def _require(package: str) -> None:
    if find_spec(package) is None:
        raise ModuleNotFoundError(
            f"riftrune.env needs {package}, which comes with the extra riftrune[rl]. "
            "In a checkout, run: pip install '.[rl]'",
            name=package,
        )
