"""What the ladder's screens share: the first seat's player, their choices, and their climb."""

import secrets
from typing import Final, NamedTuple

from riftrune.modes.arena.ladder import fights
from riftrune.modes.arena.ladder.climbs import Best, Climb, Climbs, best_of
from riftrune.modes.arena.ladder.fights import DIFFICULTIES
from riftrune.modes.arena.rules.rivals.definition import RivalDef
from riftrune.modes.versus.rules.state import Entrant
from riftrune.profile.progress import Progress
from riftrune.screens.screen import ModeServices

SEAT: Final = 0
_DIFFICULTY: Final = "ladder.difficulty"
_WEAPON: Final = "ladder.weapon"
_NODE: Final = "ladder.node."  # and a weapon and a node's number
_HINTS: Final = "ladder.hints"


class Finish(NamedTuple):
    climb: Climb
    best_before: Best | None  # with any weapon


class LadderSession:
    """It keeps nothing but the seed of a climb that has not begun. The rest is in `progress`."""

    def __init__(self, services: ModeServices) -> None:
        self.services = services
        self._next_seed = secrets.randbits(31)

    @property
    def progress(self) -> Progress:
        home = self.services.home
        return (home.profiles.at(SEAT) or home).progress

    @property
    def difficulty(self) -> str:
        chosen = self.progress.choice(_DIFFICULTY)
        return chosen if chosen in DIFFICULTIES else next(iter(DIFFICULTIES))

    @property
    def weapon(self) -> str:
        chosen, weapons = self.progress.choice(_WEAPON), self.services.catalog.weapons
        return chosen if chosen in weapons else next(iter(weapons))

    @property
    def climbs(self) -> Climbs:
        return Climbs(self.progress, self.difficulty)

    @property
    def climb(self) -> Climb:
        return self.climbs.current or Climb(seed=self._next_seed)

    @property
    def ladder(self) -> list[RivalDef]:
        return fights.draw_ladder(self.services.catalog, self.climb.seed)

    @property
    def step(self) -> int:
        """The next fight's place in `ladder`."""
        ladder, beaten = self.ladder, self.climb.beaten
        return min(sum(rival.rung <= beaten for rival in ladder), len(ladder) - 1)

    def entrant(self, rung: int) -> Entrant:
        catalog, weapon = self.services.catalog, self.weapon
        numbers = range(len(catalog.weapons[weapon].nodes))
        wishes = [self.progress.choice(f"{_NODE}{weapon}.{number}") for number in numbers]
        return fights.player_entrant(catalog, weapon, wishes, rung)

    def choose_difficulty(self, difficulty: str) -> None:
        self._choose(_DIFFICULTY, difficulty)

    def choose_weapon(self, weapon: str) -> None:
        self._choose(_WEAPON, weapon)

    def choose_node(self, number: int, choice: str) -> None:
        self._choose(f"{_NODE}{self.weapon}.{number}", choice)

    def knows_hint(self, rival: RivalDef) -> bool:
        return rival.id in self.progress.marks(_HINTS)

    def learn_hint(self, rival: RivalDef) -> None:
        self.progress.mark(_HINTS, rival.id)
        self.services.save_soon()

    def start_over(self) -> None:
        self.climbs.keep(None)
        self._next_seed = secrets.randbits(31)
        self.services.save_soon()

    def lose(self, frames: int) -> None:
        self.climbs.keep(self.climb.after_loss(frames))
        self.services.save_soon()

    def win(self, rival: RivalDef, frames: int) -> Finish | None:
        """Returns the finished climb, if that was its last fight."""
        climb, climbs = self.climb.after_win(rival.rung, frames, self.weapon), self.climbs
        finish = Finish(climb, best_of(climbs.finished())) if rival is self.ladder[-1] else None
        if finish:
            climbs.finish(climb)
        else:
            climbs.keep(climb)
        self.services.save_soon()
        return finish

    def _choose(self, name: str, value: str) -> None:
        self.progress.choose(name, value)
        self.services.save_soon()
