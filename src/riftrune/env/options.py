"""The arguments that both environments share, and their checks."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Final, TypeVar

from riftrune.bots.levels import SKILLS, BotLevel
from riftrune.content.loader import built_in_catalog
from riftrune.engine.errors import unknown
from riftrune.env.layout import MAX_FRAME_SKIP
from riftrune.match.setup import MAX_PLAYERS

Name = TypeVar("Name", bound=str)

RENDER_MODES: Final = ["rgb_array"]


@dataclass(frozen=True)
class Options:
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
    return [one_of("bot level", level, SKILLS) for level in bots]


def check_count(name: str, value: object, low: int, high: int) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        raise ValueError(f"{name}: expected a whole number, {low} to {high}; found {value!r:.40}")


def one_of(what: str, value: object, known: Iterable[Name]) -> Name:
    for name in known:
        if name == value:
            return name
    raise ValueError(unknown(what, str(value), known))
