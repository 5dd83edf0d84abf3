"""The vector environment: many matches, shared out between this process and its workers."""

import os
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import Any, Final

import numpy as np
from gymnasium import vector
from gymnasium.error import ClosedEnvironmentError
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from riftrune.env.actions import READERS
from riftrune.env.base_env import episode_type, metadata_of
from riftrune.env.episode import Info
from riftrune.env.observations import Observation
from riftrune.env.options import EnvOptions, whole_number
from riftrune.env.shard import Shard, joined
from riftrune.env.spaces import new_action_space, new_box
from riftrune.env.worker import Worker

MOST_ENVS: Final = 1 << 16
MOST_PROCESSES: Final = 1024


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class VectorEnv(vector.VectorEnv[Observation, Any, NDArray[Any]]):
    """Each agent of each match is one sub-environment. No result depends on `processes`."""

    def __init__(
        self, options: EnvOptions, num_envs: int, processes: int | None, autoreset_mode: object
    ) -> None:
        self._workers: list[Worker] = []
        self.num_envs = whole_number("num_envs", num_envs, 1, MOST_ENVS)
        self._matches, left_over = divmod(self.num_envs, options.agents)
        if left_over:
            raise ValueError(f"num_envs: expected a multiple of players; found {num_envs}")
        wanted = usable_cores() if processes is None else processes
        self.processes = min(whole_number("processes", wanted, 1, MOST_PROCESSES), self._matches)
        autoreset = AutoresetMode(autoreset_mode)
        self.metadata = metadata_of(options) | {"autoreset_mode": autoreset}
        self.render_mode = options.render_mode
        self.fields = episode_type(options.mode).fields
        self.single_action_space = new_action_space(options.actions)
        self.single_observation_space = new_box(len(self.fields))
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self._options = options
        ends = (self._matches * number // self.processes for number in range(self.processes + 1))
        self._shares = list(pairwise(ends))  # each process's first match, and the one past its last
        self._start([Shard(options, end - first, autoreset) for first, end in self._shares])

    def __getstate__(self) -> dict[str, Any]:
        shards = self._call("copy")
        return vars(self) | {"_own": shards[0], "_workers": shards[1:]}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._start([state["_own"], *state["_workers"]])

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, Info]:
        """Match number n gets `seed + n`, or the nth of a list."""
        mask = [True] * self._matches
        if isinstance(options, Mapping) and "reset_mask" in options:
            options = dict(options)
            mask = self._mask_of(options.pop("reset_mask"))
        self._options.for_episode(options)
        seeds = self._seeds_of(seed)
        seen, results = joined(
            self._call("reset", lambda first, end: (seeds[first:end], mask[first:end], options))
        )
        return seen, _batched([info for *_, info in results])

    def step(
        self, actions: Any
    ) -> tuple[Observation, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], Info]:
        batch, agents = np.asarray(actions), self._options.agents
        if batch.shape[:1] != (self.num_envs,):
            raise ValueError(f"actions: expected {self.num_envs}; found {actions!r:.80}")
        inputs = list(map(READERS[self._options.actions], batch))
        seen, results = joined(
            self._call("step", lambda first, end: (inputs[first * agents : end * agents],))
        )
        rewards, terminated, truncated, infos = zip(*results, strict=True)
        return seen, np.array(rewards), np.array(terminated), np.array(truncated), _batched(infos)

    def render(self) -> tuple[Any, ...]:
        """A picture of each match."""
        return tuple(picture for pictures in self._call("render") for picture in pictures)

    def close_extras(self, **_: Any) -> None:
        self._own.close()
        for worker in self._workers:
            worker.close()

    def _start(self, shards: list[Shard]) -> None:
        self._own, self._workers = shards[0], [Worker(shard) for shard in shards[1:]]

    def _call(
        self, method: str, arguments_of: Callable[[int, int], tuple[Any, ...]] = lambda *_: ()
    ) -> list[Any]:
        """What each shard returns. This process plays the first while the workers play theirs."""
        if self.closed:
            raise ClosedEnvironmentError("this environment has been closed")
        for worker, share in zip(self._workers, self._shares[1:], strict=True):
            worker.send(method, *arguments_of(*share))
        own = getattr(self._own, method)(*arguments_of(*self._shares[0]))
        return [own, *(worker.receive() for worker in self._workers)]

    def _seeds_of(self, seed: Any) -> list[int | None]:
        if seed is None:
            return [None] * self._matches
        if not isinstance(seed, list | tuple):
            first = whole_number("seed", seed, 0, 1 << 64)
            super().reset(seed=first)
            return list(range(first, first + self._matches))
        if len(seed) != self._matches:
            raise ValueError(f"seed: expected one for each of {self._matches} matches")
        return [None if one is None else whole_number("seed", one, 0, 1 << 64) for one in seed]

    def _mask_of(self, mask: object) -> list[bool]:
        """A match starts anew if any of its agents does."""
        if np.shape(flags := np.asarray(mask)) != (self.num_envs,) or flags.dtype != bool:
            raise ValueError(f"reset_mask: expected {self.num_envs} bools; found {mask!r:.80}")
        return [bool(own.any()) for own in flags.reshape(self._matches, -1)]


def _batched(infos: Sequence[Info]) -> Info:
    """An array for each key, and under `_key` who has it. Gymnasium's own way is slower."""
    batch: Info = {}
    for key, sample in {key: value for info in infos for key, value in info.items()}.items():
        if isinstance(sample, dict):
            batch[key] = _batched([info.get(key, {}) for info in infos])
        elif isinstance(sample, int | float):
            batch[key] = np.array([info.get(key, 0) for info in infos], type(sample))
        else:
            batch[key] = np.fromiter((info.get(key) for info in infos), object, len(infos))
        batch[f"_{key}"] = np.array([key in info for info in infos])
    return batch
