"""What is chosen before a match."""

from typing import Final

from msgspec import Struct

from riftrune.match.setup import MAX_PLAYERS, Setup
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.geometry import Vector
from riftrune.sim.rng import MAX_SEED
from riftrune.sim.units import FPS, ONE, TILE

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


class ArenaSetup(Setup, frozen=True, kw_only=True, tag="arena"):
    entrants: tuple[Entrant, ...]
    arena: str = "crucible"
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

    def check(self, catalog: Catalog) -> None:
        if self.arena not in catalog.arenas:
            raise ValueError(f"unknown arena {self.arena[:40]!r}")
        layout = catalog.arenas[self.arena]
        reach = layout.width * TILE // 2, layout.height * TILE // 2
        ranges = [
            ("players", len(self.entrants), 1, MAX_PLAYERS),
            ("seed", self.seed, 0, MAX_SEED),
            ("best_of", self.best_of, 1, 7),
            ("lives", self.lives, 1, 99),
            ("timer_minutes", self.timer_minutes, 0, 60),
        ]
        for entrant in self.entrants:
            if entrant.weapon not in catalog.weapons:
                raise ValueError(f"unknown weapon {entrant.weapon[:40]!r}")
            ranges += [
                ("nodes", entrant.nodes, 0, len(catalog.weapons[entrant.weapon].nodes)),
                ("materials", entrant.materials, 0, 1000),
                ("team", entrant.team or 0, 0, 1000),
                ("hp", ONE if entrant.hp is None else entrant.hp, 1, 1_000_000 * ONE),
                *(("at", at, -far, far) for at, far in zip(entrant.at or (), reach, strict=False)),
                *(("facing", part, -ONE, ONE) for part in entrant.facing or ()),
            ]
        for name, value, low, high in ranges:
            if not low <= value <= high:
                raise ValueError(f"{name} is {value}, outside {low} to {high}")
