"""The Gymnasium environment: one agent, and bots in the other seats."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import gymnasium
from gymnasium.envs.registration import EnvSpec
from gymnasium.error import ResetNeeded
from gymnasium.utils import EzPickle

from riftrune.bots.levels import BotLevel
from riftrune.env import episode
from riftrune.env.episode import EnvOptions
from riftrune.env.layout import input_of
from riftrune.env.observations import Observation
from riftrune.modes.versus.bots.bot import Bot


class GymArena(episode.BaseEnv, gymnasium.Env[Observation, Any], EzPickle):
    def __init__(self, options: EnvOptions, bots: Sequence[BotLevel]) -> None:
        EzPickle.__init__(self, options, bots)
        episode.BaseEnv.__init__(self, options)
        self.action_space = episode.new_action_space()
        self.observation_space = episode.new_observation_space()
        arguments = asdict(options) | {"bots": bots}
        del arguments["players"]
        self.spec = EnvSpec("riftrune/Arena-v0", "riftrune.env:gym_env", kwargs=arguments)
        self._levels = bots
        self._seat = 0
        self._is_running = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._episode = episode.Episode(self._options, self.np_random, self._renderer)
        # A policy that had only ever seen one spawn would be lost in a real match.
        others = list(range(self._options.players))
        self._seat = others.pop(self.np_random.integers(len(others)))
        self._episode.bots = {
            seat: Bot(seat, level, self._episode.seed)
            for seat, level in zip(others, self._levels, strict=True)
        }
        self._is_running = True
        return self._episode.observe()[self._seat], {}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if not (self._episode and self._is_running):
            raise ResetNeeded("no episode is running: call reset()")
        inputs = [0] * self._options.players
        inputs[self._seat] = input_of(action)
        self._episode.advance(inputs)
        reward, terminated, truncated, info = self._episode.result_for(self._seat)
        self._is_running = not (terminated or truncated)
        return self._episode.observe()[self._seat], reward, terminated, truncated, info
