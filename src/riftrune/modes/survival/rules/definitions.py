"""The content that only Survival has: pickups, and the tuning of its waves and levels."""

from typing import Annotated, Final

from riftrune.engine.files.schema import Id, Number
from riftrune.modes.coop.rules.bosses.definitions import BOSSES, Boss
from riftrune.modes.coop.rules.challenge_definitions import CHALLENGES
from riftrune.modes.coop.rules.definitions import (
    CARDS,
    SKILLS,
    UPGRADES,
    AbilityId,
    Perk,
    Positive,
    SkillId,
)
from riftrune.modes.survival.rules.builds.boon_definitions import BOONS
from riftrune.modes.survival.rules.builds.character_definitions import CHARACTERS
from riftrune.modes.survival.rules.depths.definitions import DEPTH_RULES, DEPTHS
from riftrune.modes.survival.rules.enemies.elite_definitions import TRAITS
from riftrune.modes.survival.rules.enemies.event_definitions import EVENTS, SCHEDULES
from riftrune.modes.survival.rules.floor.definitions import FLOOR_RULES, FloorRuleId
from riftrune.modes.survival.rules.sites.definitions import SITES
from riftrune.sim.combat.stats import Modifier
from riftrune.sim.definitions.base import Definition
from riftrune.sim.definitions.catalog import Catalog, Section
from riftrune.sim.definitions.creatures import EnemyId
from riftrune.sim.definitions.statuses import StatusId
from riftrune.sim.units import Amount, Count, Frames

BOSS_EVERY: Final = 10  # waves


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
    maze_boss: Annotated[str, Id("boss")] = ""  # who hides in the maze
    maze_guard: EnemyId = ""
    cast_status: StatusId = ""  # which a player gets with each spell
    per_level: tuple[Modifier, ...] = ()  # of each player
    per_boss: tuple[Modifier, ...] = ()  # of each creature
    per_wave: tuple[Modifier, ...] = ()  # of each creature, after the first
    boss_hp_percent: tuple[Positive, ...] = ()  # for each boss in turn; the last goes on
    overtime_after_frames: Annotated[int, Number(60, 216_000)] = 7200  # of a boss's fight
    overtime_step_frames: Annotated[int, Number(60, 216_000)] = 1200
    per_overtime_step: tuple[Modifier, ...] = ()  # of each creature
    phase_in_waves: Count = 0  # that a new kind of enemy takes to reach its share
    per_endless_wave: tuple[Modifier, ...] = ()
    wave_frames: Annotated[int, Number(60, 36_000)]
    last_wave: Positive | None = None  # on which a run is won, if not at the last boss
    enemies: tuple[Positive, Amount, Amount]  # in wave n: a + b n + c n²
    percent_per_player: Count  # more enemies, for each after the first
    most_alive: Positive
    damage_per_xp: Positive
    most_xp: tuple[Positive, Amount]  # from wave n: a + b n
    drops_per_wave: Positive
    first_sites_frames: Annotated[int, Number(1, 216_000)] = 900  # of waves, before the first pair
    sites_every_frames: Annotated[int, Number(600, 216_000)] = 4500
    casts_to_evolve: Count
    revive_frames: Frames
    shards_per_wave: Count
    shards_per_boss: Count
    floor_rules: tuple[FloorRuleId, ...] = ()  # one for each theme, in turn
    throng: Positive = 12  # so many enemies in 3 by 3 tiles press each other over edges
    spill_tiles: Annotated[int, Number(0, 32)] = 8  # how far from within a chasm it draws them
    fall_percent: Annotated[int, Number(0, 100)] = 20  # of a player's health
    tiles_per_material: Positive = 100


PICKUPS: Final = Section("pickup", Pickup, "pickups", id_space="pickups")
SURVIVAL_CONFIGS: Final = Section("pacing", SurvivalConfig, "pacings", limits_modifiers=False)
SECTIONS: Final = (
    BOSSES,
    SKILLS,
    BOONS,
    CHARACTERS,
    UPGRADES,
    CARDS,
    CHALLENGES,
    DEPTHS,
    DEPTH_RULES,
    FLOOR_RULES,
    PICKUPS,
    SITES,
    SURVIVAL_CONFIGS,
    TRAITS,
    EVENTS,
    SCHEDULES,
)


def pickup_of(catalog: Catalog, kind: int) -> Pickup:
    """The definition that a drop's `kind` column stands for."""
    return catalog[PICKUPS][catalog.pickups[kind].id]


def bosses_by_wave(catalog: Catalog) -> dict[int, Boss]:
    """The wave on which each comes first. A boss's own `wave` is only its place in the order."""
    bosses = sorted((boss for boss in catalog[BOSSES].values() if boss.wave), key=lambda b: b.wave)
    return {place * BOSS_EVERY: boss for place, boss in enumerate(bosses, start=1)}


def last_wave_of(catalog: Catalog) -> int:
    return catalog[SURVIVAL_CONFIGS]["survival"].last_wave or max(bosses_by_wave(catalog))
