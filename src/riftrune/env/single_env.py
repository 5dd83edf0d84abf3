"""The Gymnasium environment: one agent, alone or with opponents in the other seats."""

from typing import Any

import gymnasium
from gymnasium.error import ResetNeeded

from riftrune.env.base_env import BaseEnv
from riftrune.env.episode import Episode, Info
from riftrune.env.observations import Observation
from riftrune.env.options import EnvOptions
from riftrune.env.spaces import new_action_space, new_box


class SingleEnv(BaseEnv, gymnasium.Env[Observation, Any]):
    def __init__(self, options: EnvOptions) -> None:
        super().__init__(options)
        self.action_space = new_action_space(options.actions)
        self.observation_space = new_box(len(self.fields))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        checked = self._options.for_episode(options)
        super().reset(seed=seed)
        return _first_sight(self.begin(None, checked))

    def restore_state(self, data: bytes) -> tuple[Observation, Info]:
        """Go on from what `save_state` returned. Raises ValueError."""
        return _first_sight(self._restore(data))

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        episode = self._episode
        if not (episode and episode.running):
            raise ResetNeeded("no episode is running: call reset()")
        (result,) = episode.step([self._input_of(action)] * episode.options.players).values()
        return episode.observe()[0], *result


def _first_sight(episode: Episode) -> tuple[Observation, Info]:
    return episode.observe()[0], episode.info_for(episode.seats.start)
