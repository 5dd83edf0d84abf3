"""The Arena and Survival for reinforcement learning. The names in `__all__` are public."""

from collections.abc import Sequence
from importlib.util import find_spec
from os import PathLike
from typing import TYPE_CHECKING, Any, Final

from riftrune.env.actions import ACTIONS, BUTTONS, ActionKind
from riftrune.env.layout import FIELDS, SURVIVAL_FIELDS
from riftrune.env.policy import save_policy

if TYPE_CHECKING:
    from riftrune.env.multi_env import MultiEnv
    from riftrune.env.options import EnvOptions
    from riftrune.env.single_env import SingleEnv
    from riftrune.env.vector_env import VectorEnv

__all__ = [
    "ACTIONS",
    "BUTTONS",
    "FIELDS",
    "SURVIVAL_FIELDS",
    "gym_env",
    "parallel_env",
    "save_policy",
]

_Bots = Sequence[str | PathLike[str]]
_IDS: Final = {"arena": "riftrune/Arena-v0", "survival": "riftrune/Survival-v0"}
_ENTRY_POINTS: Final[dict[str, Any]] = {
    "entry_point": f"{__name__}:gym_env",
    "vector_entry_point": f"{__name__}:_vector_env",
}
_USUAL_BOTS: Final = ("normal",)  # which stands for none where none can play


def parallel_env(
    mode: str = "arena",
    players: int = 2,
    *,
    arena: str | None = None,
    weapon: str | None = None,
    frame_skip: int = 1,
    render_mode: str | None = None,
    actions: ActionKind = "buttons",
    crafting: bool = False,
    character: str | None = None,
    depth: int = 0,
    wave: int = 1,
) -> "MultiEnv":
    """A PettingZoo environment with an agent in every seat."""
    arguments = dict(locals())
    _require("pettingzoo")
    from riftrune.env.multi_env import MultiEnv

    return MultiEnv(_options_of(**arguments))


def gym_env(
    mode: str = "arena",
    bots: _Bots = _USUAL_BOTS,
    *,
    arena: str | None = None,
    weapon: str | None = None,
    frame_skip: int = 1,
    render_mode: str | None = None,
    actions: ActionKind = "buttons",
    crafting: bool = False,
    character: str | None = None,
    depth: int = 0,
    wave: int = 1,
) -> "SingleEnv":
    """A Gymnasium environment for one agent: against 1 to 3 opponents, or alone in Survival."""
    arguments = dict(locals())
    _require("gymnasium")
    from gymnasium.envs.registration import EnvSpec

    from riftrune.env.single_env import SingleEnv

    env = SingleEnv(_options_of(**arguments))
    if bots is _USUAL_BOTS:
        del arguments["bots"]
    env.spec = EnvSpec(_IDS[mode], kwargs=arguments, **_ENTRY_POINTS)
    return env


def _vector_env(
    num_envs: int = 1,
    processes: int | None = None,
    autoreset_mode: object = "NextStep",
    **arguments: Any,
) -> "VectorEnv":
    """What `gymnasium.make_vec` calls. With `players`, every seat has an agent."""
    from riftrune.env.vector_env import VectorEnv

    return VectorEnv(_options_of(**arguments), num_envs, processes, autoreset_mode)


def _options_of(mode: str = "arena", bots: _Bots = _USUAL_BOTS, **arguments: Any) -> "EnvOptions":
    from riftrune.env.options import EnvOptions, opponents_of

    if mode == "arena" and "players" not in arguments:
        return EnvOptions(mode=mode, agents=1, opponents=opponents_of(bots), **arguments)
    options = EnvOptions(mode=mode, agents=arguments.pop("players", 1), **arguments)
    if bots is not _USUAL_BOTS and bots:
        raise ValueError("bots: play only in the Arena, and only against one agent")
    return options


def _require(package: str) -> None:
    if find_spec(package) is None:
        raise ModuleNotFoundError(
            f"riftrune.env needs {package}, which comes with the extra riftrune[rl]. "
            "In a checkout, run: pip install '.[rl]'",
            name=package,
        )


def _register() -> None:
    import gymnasium

    for mode, name in _IDS.items():
        if name not in gymnasium.registry:
            gymnasium.register(name, kwargs={"mode": mode}, **_ENTRY_POINTS)


if find_spec("gymnasium"):
    _register()
