"""The state of a Survival run, and the events that it emits."""

from typing import Final, Literal

from msgspec import Struct, field

from riftrune.modes.coop.rules.bosses.state import BossState
from riftrune.modes.coop.rules.loadout import Loadout
from riftrune.modes.survival.rules.builds.boon_state import BoonState
from riftrune.modes.survival.rules.depths.state import DepthState, ResistedElement
from riftrune.modes.survival.rules.enemies.director_state import Director
from riftrune.modes.survival.rules.feat_state import FeatTally
from riftrune.modes.survival.rules.floor.state import FloorState
from riftrune.modes.survival.rules.sites.state import Sites
from riftrune.sim.events import Event
from riftrune.sim.geometry import Vector
from riftrune.sim.state import Record
from riftrune.sim.units import FPS

PLAYERS: Final = 1  # their team
MOST_MAZE_FRAMES: Final = 180 * FPS

# "clearing" gives a wave's time to empty the floor before an encounter, and "rest" follows one.
Phase = Literal["countdown", "wave", "clearing", "boss", "maze", "rest", "game_over"]


class Maze(Record):
    seed: int  # of its plan
    attempt: int
    limit_frames: int
    frames_left: int


class Fight(Record):
    bosses: list[BossState] = field(default_factory=list, name="foes")
    maze: Maze | None = None


class FloorChanged(Event, frozen=True):
    """The "field", a "lair" or a "maze" was laid, and players may have been moved."""

    layout: str


class MazeBegan(Event, frozen=True):
    attempt: int
    gnomes: int


class MazeTicked(Event, frozen=True):
    seconds_left: int


class MazeTimedOut(Event, frozen=True):
    pass


class GnomeCaught(Event, frozen=True):
    is_final = True

    left: int


class MazeSolved(Event, frozen=True):
    is_final = True


OptionKind = Literal["skill", "boon"]
RewardKind = Literal["level", "boon", "anvil", "chest"]


class Option(Struct, frozen=True):
    """One card of an offer: a skill or a boon, and the level or rank that it would reach."""

    kind: OptionKind
    id: str
    rank: int

    @property
    def key(self) -> str:
        return f"{self.kind}.{self.id}"


class Reward(Struct, frozen=True):
    """What an offer is made for."""

    kind: RewardKind
    size: int = 1  # of a chest


class SurvivorStats(Record):
    """One player's statistics for the run. Damage is fixed point."""

    damage_by_source: dict[str, int] = field(default_factory=dict)  # a move or a status
    damage_taken: int = 0
    casts_by_element: dict[str, int] = field(default_factory=dict)
    casts_by_spell: dict[str, int] = field(default_factory=dict)
    perfects: int = 0
    hops: int = 0
    deaths: int = 0
    revives: int = 0  # of others
    reactions: int = 0
    falls: int = 0  # of enemies
    elites: int = 0  # slain by the party


class Survivor(Record):
    """One seat. Its loadout and skills are the sources of its fighter's stats and abilities."""

    loadout: Loadout
    has_arrived: bool = False
    is_present: bool = False
    skills: dict[str, int] = field(default_factory=dict)  # levels, in the order gained
    boons: dict[str, int] = field(default_factory=dict)  # ranks, in the order gained
    character: str = ""
    pacts: dict[str, int] = field(default_factory=dict)  # sites whose modifiers stay, and how often
    picks: int = 0  # for levels, still to be made, the one on offer included
    rewards: list[Reward] = field(default_factory=list)  # the other offers that are owed
    offer: list[Option] = field(default_factory=list)
    is_rewarded: bool = False  # the offer is for the first of the rewards, and not for a level
    rerolls: int = 0  # these three were earned in this run
    skips: int = 0
    banishments: int = 0
    tokens_spent: dict[str, int] = field(default_factory=dict)  # of those three
    banished: list[str] = field(default_factory=list)  # options' keys
    choice_frames: int = 0  # since the offer opened, or while it waits to open
    revive_frames: int = 0  # for which a friend has stood by
    lives_used: int = 0
    extra_hp: int = 0  # from a scenario
    stolen_hp: int = 0  # still to be healed
    tally: SurvivorStats = field(default_factory=SurvivorStats)
    boon_state: BoonState = field(default_factory=BoonState)
    recent_elements: dict[str, int] = field(default_factory=dict)  # frames left; see `duos.py`
    rule_counts: list[int] = field(default_factory=list)  # toward each character rule's `after`
    charge_turn: int = 0  # the place in a character rule's `charges`
    feats: FeatTally = field(default_factory=FeatTally)
    resisted: ResistedElement = field(default_factory=ResistedElement)


class SurvivalState(Record):
    survivors: list[Survivor]
    phase: Phase = "countdown"
    phase_frames: int = 0
    frames: int = 0  # of play
    wave: int = 1
    waves_cleared: int = 0  # in this run, which need not have begun with the first
    bosses_beaten: int = 0
    mazes_solved: int = 0
    theme: int = 0
    is_won: bool = False
    wave_size: int = 0
    spawned: int = 0  # of them
    level: int = 1
    xp: int = 0  # toward the next level, fixed point
    xp_left: int = 0  # that the waves so far can still give
    xp_rate: int = 0  # for a million of damage
    kills: dict[str, int] = field(default_factory=dict)  # by enemy
    kills_to_drop: int = 0
    shards_found: int = 0
    released: list[tuple[int, str]] = field(default_factory=list)  # (player, a drop's ability)
    fight: Fight = field(default_factory=Fight)
    floor: FloorState = field(default_factory=FloorState)
    director: Director = field(default_factory=Director)
    sites: Sites = field(default_factory=Sites)
    depth: DepthState = field(default_factory=DepthState)


class WaveBegan(Event, frozen=True):
    """`kind` is "wave", or the encounter that will begin once the floor is clear."""

    wave: int
    kind: str


class ThemeChanged(Event, frozen=True):
    theme: int


class CardsOffered(Event, frozen=True):
    player: int
    kind: str = "level"  # of the reward


class OfferChanged(Event, frozen=True):
    """One of their "rerolls", "skips" or "banishments" was spent."""

    player: int
    token: str


class PrizeRevealed(Event, frozen=True):
    player: int
    number: int


class CursorMoved(Event, frozen=True):
    player: int


class CardPicked(Event, frozen=True):
    player: int
    skill: str
    level: int


class BoonPicked(Event, frozen=True):
    player: int
    boon: str
    rank: int


class PickedUp(Event, frozen=True):
    player: int
    pickup: str
    at: Vector


class Revived(Event, frozen=True):
    """`helper` is the player themselves for a second life, and NOBODY after an encounter."""

    player: int
    helper: int


class OvertimeRose(Event, frozen=True):
    step: int  # from 1


class RunWon(Event, frozen=True):
    """The last boss is beaten. The run goes on."""

    is_final = True
