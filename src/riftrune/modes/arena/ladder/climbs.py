"""A climb in progress and the finished ones, as a profile's `Progress` keeps them."""

from collections.abc import Iterable
from typing import Annotated, Final, NamedTuple

import msgspec
from msgspec import Meta, Struct, structs

from riftrune.modes.arena.rules.rivals.definition import TOP_RUNG
from riftrune.profile.progress import Progress
from riftrune.sim.rng import MAX_SEED

MIXED: Final = ""  # in the place of a weapon, for a climb that was won with several

_Count = Annotated[int, Meta(ge=0, le=1 << 40)]


class Climb(Struct, frozen=True, kw_only=True):
    seed: Annotated[int, Meta(ge=0, le=MAX_SEED)] = 0  # draws the rivals
    beaten: Annotated[int, Meta(ge=0, le=TOP_RUNG)] = 0  # the highest rung so far
    frames: _Count = 0  # of all its fights, the lost ones too
    losses: _Count = 0
    weapon: str = MIXED  # that won its fights

    @property
    def has_begun(self) -> bool:
        return bool(self.beaten or self.losses)

    def after_loss(self, frames: int) -> "Climb":
        return structs.replace(self, frames=self.frames + frames, losses=self.losses + 1)

    def after_win(self, rung: int, frames: int, weapon: str) -> "Climb":
        weapon = weapon if weapon == self.weapon or not self.beaten else MIXED
        return structs.replace(self, beaten=rung, frames=self.frames + frames, weapon=weapon)


class Best(NamedTuple):
    """The two may be from different climbs."""

    frames: int
    losses: int


def best_of(climbs: Iterable[Climb]) -> Best | None:
    if not (listed := list(climbs)):
        return None
    return Best(min(one.frames for one in listed), min(one.losses for one in listed))


class Climbs:
    """One player's, at one difficulty."""

    def __init__(self, progress: Progress, difficulty: str) -> None:
        self._progress = progress
        self._key = f"ladder.{difficulty}"

    @property
    def current(self) -> Climb | None:
        return _decode(self._progress.choice(self._key))

    def keep(self, climb: Climb | None) -> None:
        self._progress.choose(self._key, _encode(climb) if climb else "")

    def finished(self, weapon: str | None = None) -> list[Climb]:
        """Those that set a record in their time, with that weapon or with any."""
        climbs = filter(None, map(_decode, sorted(self._progress.marks(self._key))))
        return [climb for climb in climbs if weapon in (None, climb.weapon)]

    def finish(self, climb: Climb) -> None:
        """Records are marks, so that two copies of the game lose none when they merge."""
        best = best_of(self.finished(climb.weapon))
        if not best or climb.frames < best.frames or climb.losses < best.losses:
            self._progress.mark(self._key, _encode(climb))
        self.keep(None)


def _encode(climb: Climb) -> str:
    return msgspec.json.encode(climb).decode()


def _decode(text: str) -> Climb | None:
    try:
        return msgspec.json.decode(text, type=Climb)
    except (msgspec.DecodeError, UnicodeError):
        return None
