"""The PettingZoo environment: an agent in every seat."""

from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.utils import EzPickle
from numpy.typing import NDArray
from pettingzoo import ParallelEnv

from riftrune.env import episode
from riftrune.env.episode import Options
from riftrune.env.layout import input_of
from riftrune.env.observations import Observation

Observations = dict[str, Observation]
Infos = dict[str, dict[str, Any]]


class ParallelArena(ParallelEnv[str, Observation, Any], EzPickle):
    """Vectorising wrappers copy it by pickling, for which it is made anew from its options."""

    def __init__(self, options: Options) -> None:
        EzPickle.__init__(self, options)
        self.metadata = {"name": "riftrune_arena_v0", **episode.metadata_of(options)}
        self.render_mode = options.render_mode
        self._seats = {f"player_{seat}": seat for seat in range(options.players)}
        self.possible_agents = list(self._seats)
        self.agents: list[str] = []
        self.action_spaces = {agent: episode.new_action_space() for agent in self._seats}
        self.observation_spaces = {agent: episode.new_observation_space() for agent in self._seats}
        self._options = options
        self._chance = np.random.default_rng()
        self._camera = episode.new_camera(options)
        self._bout: episode.Episode | None = None

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, Infos]:
        if seed is not None:
            self._chance = np.random.default_rng(seed)
        self._bout = episode.Episode(self._options, self._chance, self._camera)
        self.agents = list(self._seats)
        observations = dict(zip(self.agents, self._bout.observe(), strict=True))
        return observations, {agent: {} for agent in self.agents}

    def step(
        self, actions: dict[str, Any]
    ) -> tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        if not (self._bout and self.agents):
            raise ResetNeeded("no episode is running: call reset()")
        seats, inputs = self._seats, [0] * len(self._seats)
        for agent in self.agents:
            if agent not in actions:
                raise ValueError(f"actions: there is none for {agent!r}")
            inputs[seats[agent]] = input_of(actions[agent])
        self._bout.advance(inputs)

        seen, left = self._bout.observe(), []
        observations, rewards, terminated, truncated, infos = {}, {}, {}, {}, {}
        for agent in self.agents:
            observations[agent] = seen[seats[agent]]
            verdict = self._bout.judge(seats[agent])
            rewards[agent], terminated[agent], truncated[agent], infos[agent] = verdict
            if not (terminated[agent] or truncated[agent]):
                left.append(agent)
        self.agents = left
        return observations, rewards, terminated, truncated, infos

    def render(self) -> NDArray[np.uint8] | None:
        return episode.picture_of(self._bout, self._camera)

    def close(self) -> None:
        if self._camera:
            self._camera.close()
