"""The PettingZoo environment: an agent in every seat."""

from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.utils import EzPickle
from pettingzoo import ParallelEnv

from riftrune.env import episode
from riftrune.env.episode import EnvOptions
from riftrune.env.layout import input_of
from riftrune.env.observations import Observation

Observations = dict[str, Observation]
Infos = dict[str, dict[str, Any]]


class ParallelArena(episode.BaseEnv, ParallelEnv[str, Observation, Any], EzPickle):
    """Vectorising wrappers copy it by pickling, for which it is made anew from its options."""

    def __init__(self, options: EnvOptions) -> None:
        EzPickle.__init__(self, options)
        episode.BaseEnv.__init__(self, options)
        self.metadata["name"] = "riftrune_arena_v0"
        self._seats = {f"player_{seat}": seat for seat in range(options.players)}
        self.possible_agents = list(self._seats)
        self.agents: list[str] = []
        self.action_spaces = {agent: episode.new_action_space() for agent in self._seats}
        self.observation_spaces = {agent: episode.new_observation_space() for agent in self._seats}
        self._rng = np.random.default_rng()

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, Infos]:
        if seed is not None:
            self._rng = np.random.default_rng(seed)
        self._episode = episode.Episode(self._options, self._rng, self._renderer)
        self.agents = list(self._seats)
        observations = dict(zip(self.agents, self._episode.observe(), strict=True))
        return observations, {agent: {} for agent in self.agents}

    def step(
        self, actions: dict[str, Any]
    ) -> tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        if not (self._episode and self.agents):
            raise ResetNeeded("no episode is running: call reset()")
        seats, inputs = self._seats, [0] * len(self._seats)
        for agent in self.agents:
            if agent not in actions:
                raise ValueError(f"actions: there is none for {agent!r}")
            inputs[seats[agent]] = input_of(actions[agent])
        self._episode.advance(inputs)

        seen, left = self._episode.observe(), []
        observations, rewards, terminated, truncated, infos = {}, {}, {}, {}, {}
        for agent in self.agents:
            observations[agent] = seen[seats[agent]]
            verdict = self._episode.result_for(seats[agent])
            rewards[agent], terminated[agent], truncated[agent], infos[agent] = verdict
            if not (terminated[agent] or truncated[agent]):
                left.append(agent)
        self.agents = left
        return observations, rewards, terminated, truncated, infos
