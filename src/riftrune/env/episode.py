"""An episode: one round of the Arena with one life each, and what it pays."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Final

import numpy as np
from gymnasium import logger, spaces
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from riftrune.content.loader import built_in_catalog
from riftrune.env.layout import BUTTONS, FIELDS, LIMIT
from riftrune.env.observations import Observer
from riftrune.env.options import RENDER_MODES, Options
from riftrune.match.session import Player
from riftrune.modes.arena.rules.mode import arena_of, new_match
from riftrune.modes.versus.rules.setup import ArenaSetup, Entrant
from riftrune.sim.rng import MAX_SEED, Rng
from riftrune.sim.units import FPS, ONE
from riftrune.sim.world import step

if TYPE_CHECKING:
    from riftrune.env.camera import Camera

LONGEST_FRAMES: Final = 3 * 60 * FPS
_FULL_HEALTH: Final = 100 * ONE


def new_action_space() -> spaces.MultiBinary:
    return spaces.MultiBinary(len(BUTTONS))


def new_observation_space() -> spaces.Space[Any]:
    return spaces.Box(-LIMIT, LIMIT, (len(FIELDS),), np.float32)


def metadata_of(options: Options) -> dict[str, Any]:
    return {"render_modes": RENDER_MODES, "render_fps": FPS / options.frame_skip}


def new_camera(options: Options) -> "Camera | None":
    if options.render_mode is None:
        return None
    from riftrune.env.camera import Camera

    return Camera()


def picture_of(bout: "Episode | None", camera: "Camera | None") -> NDArray[np.uint8] | None:
    if camera is None:
        logger.warn("render() draws nothing without render_mode='rgb_array'")
        return None
    if bout is None:
        raise ResetNeeded("there is nothing to render yet: call reset()")
    return camera.capture(bout.world)


class Episode:
    def __init__(self, options: Options, chance: np.random.Generator, camera: "Camera | None"):
        catalog = built_in_catalog()
        self.seed = int(chance.integers(MAX_SEED, dtype=np.uint64))
        lots = Rng(self.seed)
        entrants = tuple(
            Entrant(weapon=options.weapon or lots.pick(list(catalog.weapons)))
            for _ in range(options.players)
        )
        arena = options.arena or lots.pick(list(catalog.arenas))
        self.world = new_match(
            catalog,
            ArenaSetup(
                entrants=entrants, arena=arena, seed=self.seed, best_of=1, skip_countdown=True
            ),
        )
        self.bots: Mapping[int, Player] = {}
        self._frames = range(options.frame_skip)
        self.observe = Observer(self.world).observe
        self._state = arena_of(self.world).state
        self._points = [_FULL_HEALTH] * options.players
        self._camera = camera
        if camera:
            camera.begin(self.world)

    def advance(self, inputs: list[int]) -> None:
        """Hold the inputs for a step's frames, or until the round is over."""
        world = self.world
        for _ in self._frames:
            for seat, bot in self.bots.items():
                inputs[seat] = bot(world)
            happened = step(world, inputs)
            if self._camera:
                self._camera.follow(world, happened)
            if self._state.phase != "combat":
                break

    def judge(self, player: int) -> tuple[float, bool, bool, dict[str, Any]]:
        """Reward, terminated, truncated and info. Call once a step, until the episode ends."""
        state, standing = self._state, self._state.standings[player]
        points = standing.round_damage + self.world.bodies.at[player].hp
        reward = (points - self._points[player]) / _FULL_HEALTH
        self._points[player] = points
        if standing.lives and state.phase == "combat":
            if self.world.state.tick < LONGEST_FRAMES:
                return reward, False, False, {}
            return reward, False, True, {"won": False}
        won = state.round_winner == player
        return reward + (1 if won else -1), True, False, {"won": won}
