"""The setup and state of a fight between players. Practice modes stay in the combat phase."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from riftrune.match.setup import MAX_PLAYERS, Setup
from riftrune.sim.combat import builds
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.events import Event
from riftrune.sim.geometry import Vector
from riftrune.sim.rng import MAX_SEED
from riftrune.sim.state import Record
from riftrune.sim.units import TILE
from riftrune.sim.validation.ranges import check_ids, check_range, check_start

# Play stands still in "replay", while the picture shows the deciding blow again. In "crafting",
# everyone's panel is open.
Phase = Literal["countdown", "combat", "round_end", "replay", "crafting", "score"]


class Entrant(Struct, frozen=True, kw_only=True):
    """One fighter. All but weapon and team let a scenario set a scene."""

    weapon: str = "blade"
    team: int | None = None  # None fights alone
    nodes: int = 0
    choices: tuple[str, ...] = ()  # for nodes, which it then has along with those before them
    materials: int = 0
    at: Vector | None = None  # from the centre
    facing: Vector | None = None
    hp: int | None = None


class VersusSetup(Setup, frozen=True, kw_only=True, tag="arena"):
    """Its tag is the Arena's, whose bots and picture the practice modes use."""

    entrants: tuple[Entrant, ...]
    arena: str = "crucible"
    lives: int = 1
    skip_countdown: bool = False

    @property
    def teams(self) -> list[int]:
        """Each player's team, named by its lowest player."""
        chosen = [entrant.team for entrant in self.entrants]
        return [index if team is None else chosen.index(team) for index, team in enumerate(chosen)]

    @property
    def arenas(self) -> tuple[str, ...]:
        """All that the match may be played on."""
        return (self.arena,)

    def arena_in(self, round_number: int) -> str:
        return self.arena

    def check(self, catalog: Catalog) -> None:
        check_ids("arena", self.arenas, catalog.arenas)
        check_ids("weapon", [entrant.weapon for entrant in self.entrants], catalog.weapons)
        check_range("players", len(self.entrants), 1, MAX_PLAYERS)
        check_range("seed", self.seed, 0, MAX_SEED)
        check_range("lives", self.lives, 1, 99)
        layout = catalog.arenas[self.arena]
        reach = layout.width * TILE // 2, layout.height * TILE // 2
        for entrant in self.entrants:
            check_range("nodes", entrant.nodes, 0, len(catalog.weapons[entrant.weapon].nodes))
            builds.nodes_up_to(catalog, entrant.weapon, entrant.choices)
            check_range("materials", entrant.materials, 0, 1000)
            check_range("team", entrant.team or 0, 0, 1000)
            check_start(entrant.hp, entrant.at, entrant.facing, reach)


class Standing(Record):
    """One player's place in the match."""

    rounds_won: int = 0
    lives: int = 0
    respawn_tick: int = 0


class VersusState(Record):
    standings: Sequence[Standing]
    phase: Phase = "countdown"
    phase_frames: int = 0
    round: int = 0


class RoundBegan(Event, frozen=True):
    """The floor is new and the fighters are back on their spawns."""

    round: int
