"""What is chosen before a match."""

from typing import Final

from msgspec import Struct

from riftrune.sim.geometry import Vector
from riftrune.sim.units import FPS

MAX_PLAYERS: Final = 4
RESPAWN_LIVES: Final = 3


class Entrant(Struct, frozen=True, kw_only=True):
    """One fighter. All but weapon and team let a scenario set a scene."""

    weapon: str = "blade"
    team: int | None = None  # None fights alone
    nodes: int = 0
    materials: int = 0
    at: Vector | None = None  # from the centre
    facing: Vector | None = None
    hp: int | None = None


class ArenaSetup(Struct, frozen=True, kw_only=True):
    entrants: tuple[Entrant, ...]
    arena: str = "crucible"
    seed: int = 1
    best_of: int = 3
    lives: int = 1
    timer_minutes: int = 0
    skip_countdown: bool = False

    @property
    def teams(self) -> list[int]:
        """Each player's team, named by its lowest player."""
        chosen = [entrant.team for entrant in self.entrants]
        return [index if team is None else chosen.index(team) for index, team in enumerate(chosen)]

    @property
    def rounds_to_win(self) -> int:
        return self.best_of // 2 + 1

    @property
    def timer_frames(self) -> int:
        return self.timer_minutes * 60 * FPS
