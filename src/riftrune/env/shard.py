"""The matches that one process of a vector environment plays, and their automatic resets."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode

from riftrune.env.base_env import BaseEnv
from riftrune.env.episode import Episode, Result
from riftrune.env.observations import Observation
from riftrune.env.options import EnvOptions

# A row of observations and a result for each agent of each match.
Batch = tuple[Observation, list[Result]]


class Shard:
    def __init__(self, options: EnvOptions, matches: int, autoreset: AutoresetMode) -> None:
        self._options = options
        self._autoreset = autoreset
        self._matches = [_Match(options) for _ in range(matches)]

    def reset(self, seeds: Sequence[int | None], mask: Sequence[bool], options: object) -> Batch:
        checked = self._options.for_episode(options)
        return joined(
            [
                _first_sight(match.begin(seed, checked)) if is_due else match.unchanged()
                for match, seed, is_due in zip(self._matches, seeds, mask, strict=True)
            ]
        )

    def step(self, inputs: list[int]) -> Batch:
        agents, batches = self._options.agents, []
        for number, match in enumerate(self._matches):
            batches.append(
                match.step(inputs[number * agents : (number + 1) * agents], self._autoreset)
            )
        return joined(batches)

    def render(self) -> list[Any]:
        return [match.render() for match in self._matches]

    def close(self) -> None:
        for match in self._matches:
            match.close()

    def copy(self) -> "Shard":
        """The pipe from a worker makes the copy."""
        return self


class _Match(BaseEnv):
    """Its agents' episodes all end on one step. Until then, one who is out gets no reward."""

    def unchanged(self) -> Batch:
        episode = self._started()
        return episode.observe(), [(0.0, False, False, {}) for _ in episode.seats]

    def step(self, inputs: list[int], autoreset: AutoresetMode) -> Batch:
        episode = self._started()
        if not episode.running:
            if autoreset is AutoresetMode.DISABLED:
                raise ResetNeeded("an episode is over: call reset() with a reset_mask")
            return _first_sight(self.begin(None, self._options))
        by_seat = episode.step(inputs * episode.options.players if episode.opponents else inputs)
        seen, results = episode.observe(), list(by_seat.values())
        if len(episode.running) == len(episode.seats):
            return seen, results
        is_over, results = not episode.running, []
        for seat in episode.seats:
            waiting = 0.0, True, False, episode.info_for(seat)
            reward, terminated, truncated, info = by_seat.get(seat, waiting)
            results.append((reward, terminated and is_over, truncated, info))
        if not (is_over and autoreset is AutoresetMode.SAME_STEP):
            return seen, results
        first_seen, firsts = _first_sight(self.begin(None, self._options))
        return first_seen, [
            (*last[:3], first[3] | {"final_obs": row, "final_info": last[3]})
            for row, last, first in zip(seen, results, firsts, strict=True)
        ]


def _first_sight(episode: Episode) -> Batch:
    return episode.observe(), [
        (0.0, False, False, episode.info_for(seat)) for seat in episode.seats
    ]


def joined(batches: Sequence[Batch]) -> Batch:
    results = [result for _, own in batches for result in own]
    return np.concatenate([seen for seen, _ in batches]), results
