"""What all environments share: starting, saving, copying and drawing an episode."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
from gymnasium import logger
from gymnasium.error import ResetNeeded

from riftrune.env import saved_states
from riftrune.env.actions import READERS
from riftrune.env.arena_episode import ArenaEpisode
from riftrune.env.episode import Episode
from riftrune.env.observations import Observation
from riftrune.env.options import RENDER_MODES, EnvOptions
from riftrune.env.spaces import new_box
from riftrune.sim.rng import MAX_SEED
from riftrune.sim.units import FPS

if TYPE_CHECKING:
    from riftrune.env.renderer import EnvRenderer


def episode_type(mode: str) -> type[Episode]:
    if mode == "survival":  # late: it has kernels of its own
        from riftrune.env.survival_episode import SurvivalEpisode

        return SurvivalEpisode
    return ArenaEpisode


def metadata_of(options: EnvOptions) -> dict[str, Any]:
    return {"render_modes": RENDER_MODES, "render_fps": FPS / options.frame_skip}


class BaseEnv:
    _np_random: np.random.Generator | None = None  # under this name, Gymnasium seeds it

    def __init__(self, options: EnvOptions) -> None:
        self.metadata = metadata_of(options)
        self.render_mode = options.render_mode
        self.fields = episode_type(options.mode).fields
        self.state_space = new_box(options.players * len(self.fields))
        self._options = options
        self._input_of = READERS[options.actions]
        self._episode: Episode | None = None
        self._renderer: EnvRenderer | None = None

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_renderer": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if self._episode:
            self._enter(self._episode)

    def begin(self, seed: int | None, options: EnvOptions) -> Episode:
        """Start an episode, with options that `for_episode` has checked."""
        if seed is not None or self._np_random is None:
            self._np_random = np.random.default_rng(seed)
        episode_seed = int(self._np_random.integers(MAX_SEED, dtype=np.uint64))
        if options.opponents:
            # A policy that had only ever seen one spawn would be lost in a real match.
            drawn = int(self._np_random.integers(options.players))
            options = replace(options, seat=drawn) if options.seat is None else options
        return self._enter(episode_type(options.mode)(options, episode_seed))

    def state(self) -> Observation:
        """Every seat's observation, one after the other."""
        episode = self._started()
        return episode.observer_type(episode.world).observe().ravel()

    def save_state(self) -> bytes:
        """All that `restore_state` needs to go on identically, as JSON."""
        episode = self._started()
        assert self._np_random
        return saved_states.encode(episode, self._np_random)

    def render(self) -> Any:
        """An array of height x width x 3 bytes."""
        if self.render_mode is None:
            logger.warn("render() draws nothing without render_mode='rgb_array'")
            return None
        world = self._started().world
        assert self._renderer
        return self._renderer.capture(world)

    def close(self) -> None:
        if self._renderer:
            self._renderer.close()

    def _restore(self, data: bytes) -> Episode:
        """If the state is refused, nothing changes."""
        try:
            saved = saved_states.decode(data)
            kind = episode_type(self._options.mode)
            episode = saved_states.episode_of(saved, self._options, kind)
        except ValueError as error:
            raise ValueError(f"saved state: {error}") from None
        self._np_random = saved_states.generator_of(saved)
        return self._enter(episode)

    def _started(self) -> Episode:
        if self._episode is None:
            raise ResetNeeded("no episode has begun: call reset()")
        return self._episode

    def _enter(self, episode: Episode) -> Episode:
        self._episode = episode
        if self.render_mode:
            from riftrune.env import renderer

            self._renderer = self._renderer or renderer.EnvRenderer()
            self._renderer.begin(episode.world)
            episode.on_frame = self._renderer.follow
        return episode
