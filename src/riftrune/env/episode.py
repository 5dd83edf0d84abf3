"""What both environments share: their options, and an episode of one round with its rewards."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import TYPE_CHECKING, Any, Final, TypeVar

import numpy as np
from gymnasium import logger, spaces
from gymnasium.error import ResetNeeded

from riftrune.bots.levels import BOT_PROFILES, BotLevel
from riftrune.content.loader import built_in_catalog
from riftrune.engine.errors import unknown
from riftrune.engine.inputs import Input
from riftrune.env.layout import BUTTONS, FIELDS, LIMIT, MAX_FRAME_SKIP
from riftrune.env.observations import Observer
from riftrune.match.menu_input import MenuInput
from riftrune.match.session import Player
from riftrune.match.setup import MAX_PLAYERS
from riftrune.modes.arena.rules.mode import arena_of, new_match
from riftrune.modes.arena.rules.state import ArenaSetup
from riftrune.modes.versus.rules.state import Entrant
from riftrune.sim.fighter.controls import PANEL_FRAMES
from riftrune.sim.rng import MAX_SEED, Rng
from riftrune.sim.units import FPS, ONE
from riftrune.sim.world import step

Name = TypeVar("Name", bound=str)

RENDER_MODES: Final = ["rgb_array"]
if TYPE_CHECKING:
    from riftrune.env.renderer import EnvRenderer

LONGEST_FRAMES: Final = 3 * 60 * FPS
_FULL_HEALTH: Final = 100 * ONE


@dataclass(frozen=True)
class EnvOptions:
    mode: str
    players: int
    arena: str | None
    weapon: str | None
    frame_skip: int
    render_mode: str | None

    def __post_init__(self) -> None:
        if self.mode != "arena":
            raise ValueError(f"mode: only 'arena' has an environment; found {self.mode!r:.40}")
        check_count("players", self.players, 2, MAX_PLAYERS)
        check_count("frame_skip", self.frame_skip, 1, MAX_FRAME_SKIP)
        catalog = built_in_catalog()
        for name, value, known in (
            ("arena", self.arena, list(catalog.arenas)),
            ("weapon", self.weapon, list(catalog.weapons)),
            ("render_mode", self.render_mode, RENDER_MODES),
        ):
            if value is not None:
                one_of(name, value, known)


def bot_levels(bots: Sequence[str]) -> list[BotLevel]:
    if not isinstance(bots, list | tuple) or not 1 <= len(bots) < MAX_PLAYERS:
        expected = f"a list of 1 to {MAX_PLAYERS - 1} levels, such as ['normal']"
        raise ValueError(f"bots: expected {expected}; found {bots!r:.80}")
    return [one_of("bot level", level, BOT_PROFILES) for level in bots]


def check_count(name: str, value: object, low: int, high: int) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        raise ValueError(f"{name}: expected a whole number, {low} to {high}; found {value!r:.40}")


def one_of(what: str, value: object, known: Iterable[Name]) -> Name:
    for name in known:
        if name == value:
            return name
    raise ValueError(unknown(what, str(value), known))


def new_action_space() -> spaces.MultiBinary:
    return spaces.MultiBinary(len(BUTTONS))


def new_observation_space() -> spaces.Space[Any]:
    return spaces.Box(-LIMIT, LIMIT, (len(FIELDS),), np.float32)


class Episode:
    def __init__(
        self, options: EnvOptions, rng: np.random.Generator, renderer: "EnvRenderer | None"
    ):
        catalog = built_in_catalog()
        self.seed = int(rng.integers(MAX_SEED, dtype=np.uint64))
        picker = Rng(self.seed)
        entrants = tuple(
            Entrant(weapon=options.weapon or picker.pick(list(catalog.weapons)))
            for _ in range(options.players)
        )
        arena = options.arena or picker.pick(list(catalog.plain_arenas))
        setup = ArenaSetup(
            entrants=entrants, arena=arena, seed=self.seed, best_of=1, skip_countdown=True
        )
        self.world = new_match(catalog, setup)
        self.bots: Mapping[int, Player] = {}
        self._menus = [MenuInput(seat) for seat in range(options.players)]
        self._frames = range(options.frame_skip)
        self.observe = Observer(self.world).observe
        self._state = arena_of(self.world).state
        self._points = [_FULL_HEALTH] * options.players
        self._renderer = renderer
        if renderer:
            renderer.begin(self.world)

    def advance(self, inputs: list[int]) -> None:
        """Hold the inputs for a step's frames, or until the round is over."""
        world, bots, fighters = self.world, self.bots, self.world.state.fighters
        for _ in self._frames:
            given: list[Input] = [*inputs]
            for seat, fighter in enumerate(fighters):
                if seat in bots:
                    given[seat] = bots[seat](world)
                elif fighter.is_crafting or fighter.input_state.special_frames == PANEL_FRAMES - 1:
                    given[seat] = self._menus[seat].read(world, inputs[seat])  # open, or about to
            happened = step(world, given)
            if self._renderer:
                self._renderer.follow(world, happened)
            if self._state.phase != "combat":
                break

    def result_for(self, player: int) -> tuple[float, bool, bool, dict[str, Any]]:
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


class BaseEnv:
    """The episode and the picture of either environment."""

    def __init__(self, options: EnvOptions) -> None:
        fps = FPS / options.frame_skip
        self.metadata: dict[str, Any] = {"render_modes": RENDER_MODES, "render_fps": fps}
        self.render_mode = options.render_mode
        self._options = options
        self._episode: Episode | None = None
        self._renderer: EnvRenderer | None = None
        if options.render_mode:
            from riftrune.env import renderer

            self._renderer = renderer.EnvRenderer()

    def render(self) -> Any:
        """An array of height x width x 3 bytes."""
        if self._renderer is None:
            logger.warn("render() draws nothing without render_mode='rgb_array'")
            return None
        if self._episode is None:
            raise ResetNeeded("there is nothing to render yet: call reset()")
        return self._renderer.capture(self._episode.world)

    def close(self) -> None:
        if self._renderer:
            self._renderer.close()
