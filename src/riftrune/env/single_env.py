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
from riftrune.env.episode import Options
from riftrune.env.layout import input_of
from riftrune.env.observations import Observation
from riftrune.modes.versus.bots.bot import Bot


class GymArena(gymnasium.Env[Observation, Any], EzPickle):
    def __init__(self, options: Options, bots: Sequence[BotLevel]) -> None:
        EzPickle.__init__(self, options, bots)
        self.metadata = episode.metadata_of(options)
        self.render_mode = options.render_mode
        self.action_space = episode.new_action_space()
        self.observation_space = episode.new_observation_space()
        arguments = asdict(options) | {"bots": bots}
        del arguments["players"]
        self.spec = EnvSpec("riftrune/Arena-v0", "riftrune.env:gym_env", kwargs=arguments)
        self._options = options
        self._levels = bots
        self._camera = episode.new_camera(options)
        self._bout: episode.Episode | None = None
        self._seat = 0
        self._is_running = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._bout = episode.Episode(self._options, self.np_random, self._camera)
        # A policy that had only ever seen one spawn would be lost in a real match.
        others = list(range(self._options.players))
        self._seat = others.pop(self.np_random.integers(len(others)))
        self._bout.bots = {
            seat: Bot(seat, level, self._bout.seed)
            for seat, level in zip(others, self._levels, strict=True)
        }
        self._is_running = True
        return self._bout.observe()[self._seat], {}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if not (self._bout and self._is_running):
            raise ResetNeeded("no episode is running: call reset()")
        inputs = [0] * self._options.players
        inputs[self._seat] = input_of(action)
        self._bout.advance(inputs)
        reward, terminated, truncated, info = self._bout.judge(self._seat)
        self._is_running = not (terminated or truncated)
        return self._bout.observe()[self._seat], reward, terminated, truncated, info

    def render(self) -> Any:
        return episode.picture_of(self._bout, self._camera)

    def close(self) -> None:
        if self._camera:
            self._camera.close()
