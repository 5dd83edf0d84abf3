"""The PettingZoo environment: an agent in every seat."""

from typing import Any

from gymnasium import spaces
from gymnasium.error import ResetNeeded
from pettingzoo import ParallelEnv

from riftrune.env.base_env import BaseEnv
from riftrune.env.episode import Episode, Info
from riftrune.env.observations import Observation
from riftrune.env.options import EnvOptions
from riftrune.env.spaces import new_action_space, new_box

Observations = dict[str, Observation]
Infos = dict[str, Info]


class MultiEnv(BaseEnv, ParallelEnv[str, Observation, Any]):
    def __init__(self, options: EnvOptions) -> None:
        super().__init__(options)
        self.metadata["name"] = f"riftrune_{options.mode}_v0"
        self.possible_agents = names = [f"player_{seat}" for seat in range(options.players)]
        self.agents: list[str] = []
        self.action_spaces = {agent: new_action_space(options.actions) for agent in names}
        self.observation_spaces = {agent: new_box(len(self.fields)) for agent in names}

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, Infos]:
        return self._first_sight(self.begin(seed, self._options.for_episode(options)))

    def restore_state(self, data: bytes) -> tuple[Observations, Infos]:
        """Go on from what `save_state` returned. Raises ValueError."""
        return self._first_sight(self._restore(data))

    def step(
        self, actions: dict[str, Any]
    ) -> tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        episode, names = self._started(), self.possible_agents
        if not episode.running:
            if actions:
                raise ResetNeeded("no episode is running: call reset()")
            return {}, {}, {}, {}, {}  # only by this step does SuperSuit's black_death see the end
        inputs = [0] * len(names)
        for seat in episode.running:
            if names[seat] not in actions:
                raise ValueError(f"actions: there is none for {names[seat]!r}")
            inputs[seat] = self._input_of(actions[names[seat]])
        results, seen = episode.step(inputs), episode.observe()

        observations, rewards, terminated, truncated, infos = {}, {}, {}, {}, {}
        for seat, result in results.items():
            agent = names[seat]
            observations[agent] = seen[seat]
            rewards[agent], terminated[agent], truncated[agent], infos[agent] = result
        if len(episode.running) < len(results):
            self.agents = [names[seat] for seat in episode.running]
        return observations, rewards, terminated, truncated, infos

    def _first_sight(self, episode: Episode) -> tuple[Observations, Infos]:
        names, seen = self.possible_agents, episode.observe()
        self.agents = [names[seat] for seat in episode.running]
        observations = {names[seat]: seen[seat] for seat in episode.running}
        return observations, {names[seat]: episode.info_for(seat) for seat in episode.running}
