"""The definitions of skills, upgrades, cards and pickups, and of Survival's difficulty curve."""

from typing import Annotated, Final, Literal

from msgspec import Struct

from riftrune.engine.files.schema import Id, Number
from riftrune.sim.combat.stats import Modifier
from riftrune.sim.definitions.base import Definition
from riftrune.sim.definitions.moves import Element
from riftrune.sim.units import Amount, Count, Frames

FIRST_ULTIMATE: Final = "nova"

AbilityId = Annotated[str, Id("ability")]
SkillId = Annotated[str, Id("skill")]
LargeCount = Annotated[int, Number(0, 1_000_000_000)]
Positive = Annotated[int, Number(1, 100_000)]
Feat = Literal[
    "wave",
    "level",
    "kills",
    "bosses",
    "mazes",
    "casts",
    "perfects",
    "hops",
    "revives",
    "evolutions",
]


class Perk(Definition, frozen=True, kw_only=True):
    """The base of skills, upgrades and Cards.

    Its modifiers count once for each level, and its level is the rank of its abilities.
    """

    modifiers: tuple[Modifier, ...] = ()
    abilities: tuple[AbilityId, ...] = ()


class Skill(Perk, frozen=True, kw_only=True):
    """Picked at a level-up. An evolution needs its base maxed, and casts of its element."""

    kind: Literal["attack", "active", "passive", "stat", "evolution"]
    levels: Annotated[int, Number(1, 99)] = 5
    element: Element | None = None
    evolves: SkillId | None = None

    def __post_init__(self) -> None:
        if (self.kind == "evolution") != bool(self.evolves and self.element):
            raise ValueError("evolves: an evolution, and nothing else, has 'evolves' and 'element'")


class Upgrade(Perk, frozen=True, kw_only=True):
    """Bought in the Workshop. Its levels cost 1, 3, 6, 10... times `cost`."""

    levels: Annotated[int, Number(1, 15)] = 5
    cost: Positive

    def cost_of(self, level: int) -> int:
        return self.cost * level * (level + 1) // 2


class Condition(Struct, frozen=True, kw_only=True):
    feat: Feat  # within one run
    at_least: LargeCount


class Card(Perk, frozen=True, kw_only=True):
    earned_by: Condition


class Pickup(Definition, frozen=True, kw_only=True):
    """What a drop gives."""

    share: Count  # of the drops
    heals_percent: Count = 0
    shards: Count = 0
    refills_magic: bool = False
    ability: AbilityId | None = None  # is used at once


class SurvivalConfig(Perk, frozen=True, kw_only=True):
    """Waves and levels: `pacing` in the content files. Everyone gets its modifiers."""

    first_skills: tuple[SkillId, ...] = ()
    per_level: tuple[Modifier, ...] = ()  # of each player
    per_boss: tuple[Modifier, ...] = ()  # of each creature
    per_endless_wave: tuple[Modifier, ...] = ()
    wave_frames: Annotated[int, Number(60, 36_000)]
    last_wave: Positive
    enemies: tuple[Positive, Amount, Amount]  # in wave n: a + b n + c n²
    percent_per_player: Count  # more enemies, for each after the first
    most_alive: Positive
    damage_per_xp: Positive
    most_xp: tuple[Positive, Amount]  # from wave n: a + b n
    drops_per_wave: Positive
    casts_to_evolve: Count
    revive_frames: Frames
    shards_per_wave: Count
    shards_per_boss: Count
