"""The arguments of an environment and the options of `reset`, with their checks."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from numbers import Integral
from os import PathLike
from pathlib import Path
from typing import Any, Final, TypeVar

from riftrune.bots.levels import BOT_PROFILES, BotLevel
from riftrune.content.loader import built_in_catalog
from riftrune.engine.errors import BadInputError, unknown
from riftrune.env.actions import MAX_FRAME_SKIP, READERS, ActionKind
from riftrune.env.agent import load_policy
from riftrune.env.policy import Policy
from riftrune.match.setup import MAX_PLAYERS
from riftrune.modes.coop.rules.challenge_definitions import MAX_DEPTH
from riftrune.modes.survival.rules.builds.character_definitions import CHARACTERS
from riftrune.modes.survival.rules.definitions import last_wave_of

Name = TypeVar("Name", bound=str)
Opponent = BotLevel | Policy

RENDER_MODES: Final = ["rgb_array"]
# By mode: the arguments that `reset` may change for one episode.
EPISODE_OPTIONS: Final = {
    "arena": ("arena", "weapon"),
    "survival": ("weapon", "character", "depth", "wave"),
}
# PettingZoo's own checkers reset with this, and expect no error.
_CHECKER_OPTIONS: Final = {"options": 1}


@dataclass(frozen=True, kw_only=True)
class EnvOptions:
    mode: str
    agents: int
    opponents: tuple[Opponent, ...] = ()
    arena: str | None = None
    weapon: str | None = None
    frame_skip: int = 1
    actions: ActionKind = "buttons"
    crafting: bool = False
    character: str | None = None
    depth: int = 0
    wave: int = 1
    seat: int | None = None  # of the one agent who has opponents
    render_mode: str | None = None

    def __post_init__(self) -> None:
        catalog, mode = built_in_catalog(), one_of("mode", self.mode, EPISODE_OPTIONS)
        fewest = 2 if mode == "arena" and not self.opponents else 1
        for name, low, high in (
            ("agents", fewest, MAX_PLAYERS),
            ("frame_skip", 1, MAX_FRAME_SKIP),
            ("depth", 0, MAX_DEPTH),
            ("wave", 1, last_wave_of(catalog)),
        ):
            shown = "players" if name == "agents" else name
            object.__setattr__(self, name, whole_number(shown, getattr(self, name), low, high))
        if self.seat is not None:
            one_of("option", "seat", self.episode_keys)
            object.__setattr__(self, "seat", whole_number("seat", self.seat, 0, self.players - 1))
        one_of("actions", self.actions, READERS)
        if not isinstance(self.crafting, bool):
            raise ValueError(f"crafting: expected True or False; found {self.crafting!r:.40}")
        for name, known in (
            ("arena", list(catalog.arenas)),
            ("weapon", list(catalog.weapons)),
            ("character", list(catalog[CHARACTERS])),
            ("render_mode", RENDER_MODES),
        ):
            if getattr(self, name) is not None:
                one_of(name, getattr(self, name), known)
        for other, names in EPISODE_OPTIONS.items():
            for name in set(names) - set(EPISODE_OPTIONS[mode]):
                if getattr(self, name) != getattr(EnvOptions, name):
                    raise ValueError(f"{name}: is for the mode {other!r}, not {mode!r}")

    @property
    def players(self) -> int:
        return self.agents + len(self.opponents)

    @property
    def episode_keys(self) -> tuple[str, ...]:
        return EPISODE_OPTIONS[self.mode] + (("seat",) if self.opponents else ())

    def for_episode(self, options: object) -> "EnvOptions":
        """With the options of `reset`. Raises ValueError."""
        if options is None:
            return self
        if not isinstance(options, Mapping):
            raise ValueError(f"options: expected a dict; found {options!r:.40}")
        if options == _CHECKER_OPTIONS:
            return self
        for key in options:
            one_of("option", key, self.episode_keys)
        return replace(self, **options)

    def described(self) -> dict[str, Any]:
        """What a saved state and the environment that restores it must have in common."""
        return {
            "mode": self.mode,
            "players": self.players,
            "bots": [one if isinstance(one, str) else one.digest for one in self.opponents],
            "frame_skip": self.frame_skip,
            "crafting": self.crafting,
        }


def opponents_of(bots: object) -> tuple[Opponent, ...]:
    if not isinstance(bots, list | tuple) or not 1 <= len(bots) < MAX_PLAYERS:
        expected = f"a list of 1 to {MAX_PLAYERS - 1} levels or policy files, such as ['normal']"
        raise ValueError(f"bots: expected {expected}; found {bots!r:.80}")
    return tuple(map(_opponent_of, bots))


def _opponent_of(name: object) -> Opponent:
    is_path = isinstance(name, str) and (Path(name).suffix or len(Path(name).parts) > 1)
    if isinstance(name, PathLike) or (isinstance(name, str) and is_path):
        try:
            return load_policy(Path(name))
        except BadInputError as error:
            raise ValueError(f"bots: {error}") from None
    return one_of("bot level", name, BOT_PROFILES)


def whole_number(name: str, value: object, low: int, high: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        raise ValueError(f"{name}: expected a whole number, {low} to {high}; found {value!r:.40}")
    return int(value)


def one_of(what: str, value: object, known: Iterable[Name]) -> Name:
    for name in known:
        if isinstance(value, str) and name == value:
            return name
    raise ValueError(unknown(what, str(value), known))
