"""The Arena's setup, state and events, beyond those of every fight between players."""

from typing import Final

from msgspec import field

from riftrune.match.setup import MAX_PLAYERS
from riftrune.modes.arena.rules.chests.definition import CHESTS
from riftrune.modes.arena.rules.chests.state import ChestState
from riftrune.modes.arena.rules.ghosts.state import Ghost
from riftrune.modes.arena.rules.goals.definition import GOALS
from riftrune.modes.arena.rules.goals.state import Contest
from riftrune.modes.arena.rules.rivals.definition import RIVALS
from riftrune.modes.arena.rules.rivals.state import RivalState
from riftrune.modes.arena.rules.variants.conflicts import fault_in
from riftrune.modes.arena.rules.variants.definition import MOST_DRAWN, VARIANTS
from riftrune.modes.arena.rules.variants.state import VariantState
from riftrune.modes.versus.rules.state import Standing, VersusSetup, VersusState
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.events import Event
from riftrune.sim.rng import Rng
from riftrune.sim.rows import NOBODY
from riftrune.sim.state import Record
from riftrune.sim.units import FPS
from riftrune.sim.validation.ranges import check_ids, check_range
from riftrune.sim.world import World

RESPAWN_LIVES: Final = 3
MOST_HANDICAP: Final = 2
_ROTATION_STREAM: Final = 0x5EED_A7E4A  # keeps its draws apart from the world's


class ArenaSetup(VersusSetup, frozen=True, kw_only=True):
    """The defaults are Classic: last one standing on one arena, and nothing else."""

    best_of: int = 3
    timer_minutes: int = 0
    goal: str = "last_standing"
    variants: tuple[str, ...] = ()  # in every round
    drawn_variants: int = 0  # how many more are drawn anew for each round
    plain_first_round: bool = False  # none are drawn for it
    rotation: tuple[str, ...] = ()  # the arenas that rounds after the first are drawn from
    chests: bool = False
    chest_contents: tuple[str, ...] = ()  # only these; none means all
    ghosts: bool = False
    comeback: bool = False  # helps whoever trails
    handicaps: tuple[int, ...] = ()  # by player, from -2, the weakest, to 2; 0 for one not listed
    rivals: tuple[str, ...] = ()  # by player, with "" for one who is none
    instant_replay: bool = False
    quick_breaks: bool = False  # see `breaks.py`

    @property
    def rounds_to_win(self) -> int:
        return self.best_of // 2 + 1

    @property
    def timer_frames(self) -> int:
        return self.timer_minutes * 60 * FPS

    @property
    def arenas(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((self.arena, *self.rotation)))

    def arena_in(self, round_number: int) -> str:
        """None comes again before all have been played. The seed alone sets their order."""
        if round_number <= 1 or not self.rotation:
            return self.arena
        rng, left = Rng(self.seed ^ _ROTATION_STREAM), list(self.arenas[1:])
        order = [left.pop(rng.between(0, len(left) - 1)) for _ in range(len(left))]
        order += [self.arena] * (self.arena in self.rotation)
        return order[(round_number - 2) % len(order)]

    def handicap_of(self, player: int) -> int:
        return self.handicaps[player] if player < len(self.handicaps) else 0

    def check(self, catalog: Catalog) -> None:
        super().check(catalog)
        check_ids("goal", [self.goal], catalog[GOALS])
        check_ids("variant", self.variants, catalog[VARIANTS])
        if fault := fault_in(catalog, self.goal, self.variants):
            raise ValueError(fault)
        check_range("drawn_variants", self.drawn_variants, 0, MOST_DRAWN)
        check_range("handicaps", len(self.handicaps), 0, MAX_PLAYERS)
        for handicap in self.handicaps:
            check_range("handicap", handicap, -MOST_HANDICAP, MOST_HANDICAP)
        check_range("rivals", len(self.rivals), 0, len(self.entrants))
        check_ids("rival", [name for name in self.rivals if name], catalog[RIVALS])
        check_ids("chest", self.chest_contents, catalog[CHESTS])
        check_range("best_of", self.best_of, 1, 7)
        check_range("timer_minutes", self.timer_minutes, 0, 60)


class Tally(Record):
    """One player's statistics for the match. Damage is fixed point."""

    kills: int = 0
    deaths: int = 0
    falls: int = 0
    damage: int = 0
    casts: int = 0
    perfects: int = 0
    dodges: int = 0
    tiles: int = 0
    nodes: int = 0
    damage_by_move: dict[str, int] = field(default_factory=dict)


class ArenaStanding(Standing, kw_only=True):
    tally: Tally
    round_damage: int = 0
    round_materials: int = 0  # from tiles; see `materials.py`
    cast_materials: int = 0
    tile_tick: int = 0  # when a tile that they broke last fell
    awaited_frames: int = 0  # of the crafting phase, even if they can buy nothing
    has_returned: bool = False  # from being a ghost, in this round


class ArenaState(VersusState):
    standings: list[ArenaStanding]
    calm_frames: int = 0  # since a fighter last hurt a fighter
    collapse_frames: int = 0  # since the collapse began, or 0
    round_winner: int = NOBODY  # a team, named by its lowest player
    winner: int = NOBODY
    variants: VariantState = field(default_factory=VariantState)
    contest: Contest | None = None  # of a goal with a score
    chests: ChestState | None = None
    ghosts: list[Ghost | None] = field(default_factory=list)  # by player, if the setup has them
    rivals: list[RivalState] = field(default_factory=list)  # likewise
    is_replay_due: bool = False  # for the round that has just ended


def state_of(world: World) -> ArenaState:
    return world.mode_state(ArenaState)


class CountdownTicked(Event, frozen=True):
    """3, 2 and 1, then 0 as the fight begins."""

    seconds_left: int


class CollapseBegan(Event, frozen=True):
    pass


class RoundEnded(Event, frozen=True):
    is_final = True

    winner: int  # NOBODY for a draw
    ends_match: bool
    timed_out: bool


class MatchEnded(Event, frozen=True):
    is_final = True

    winner: int
