"""Making creatures. How strong one is, is settled when it is made."""

from typing import Final, NamedTuple

from riftrune.modes.coop.rules.bosses import turns
from riftrune.modes.coop.rules.bosses.definitions import BOSSES
from riftrune.modes.coop.rules.bosses.state import BossState
from riftrune.modes.tavern.rules.definitions import DungeonTheme
from riftrune.sim.crowd import ai_states, spawns
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.geometry import Vector
from riftrune.sim.rows import NOBODY, SLEEPING
from riftrune.sim.units import ONE
from riftrune.sim.world import World

# Of their damage in Survival. Ten times this must still leave an armoured hero one mistake.
MIGHT: Final = ONE
# Times their health in Survival, and once more for each further hero: one hit hits a whole room.
TOUGHNESS: Final = 2
RED_FACTOR: Final = 10
RELAXED_FACTOR: Final = 2
MOST_HP: Final = 1 << 55  # of an enemy: a kernel multiplies it by 100 when it splits


class Strength(NamedTuple):
    level: int
    is_elite: bool = False
    relaxed: bool = False
    heroes: int = 1

    def hp(self, base: int) -> int:
        return doubled(base, self.level) * (RED_FACTOR if self.is_elite else 1)

    @property
    def damage_factor(self) -> int:
        factor = RELAXED_FACTOR if self.relaxed else RED_FACTOR
        return doubled(MIGHT, self.level) * (factor if self.is_elite else 1)


def doubled(base: int, level: int) -> int:
    return base << level - 1


def walkers(catalog: Catalog, theme: DungeonTheme) -> list[str]:
    """The theme's enemies that can leave their place, or all if none can."""
    return [name for name in theme.enemies if catalog.enemies[name].speed] or list(theme.enemies)


def add_enemy(
    world: World,
    enemy: str,
    at: Vector,
    spread: int,
    floor: int,
    behaviour: int,
    strength: Strength,
) -> int:
    """Its row, or NOBODY if there is no room."""
    hp = (TOUGHNESS + strength.heroes - 1) * world.catalog.enemies[enemy].hp
    hp = min(MOST_HP, strength.hp(hp))
    row = spawns.spawn_one(world, enemy, at, spread, hp)
    if row != NOBODY:
        _give_ai(world, row, floor, behaviour, strength)
    return row


def add_boss(
    world: World, theme: DungeonTheme, at: Vector, floor: int, strength: Strength
) -> BossState:
    boss = world.catalog[BOSSES][theme.boss]
    foe = turns.bring(world, boss, at, strength.hp(theme.boss_hp), strength.heroes)
    _give_ai(world, foe.body, floor, SLEEPING, strength)
    return foe


def _give_ai(world: World, row: int, floor: int, behaviour: int, strength: Strength) -> None:
    ai = ai_states.give(world, row, floor, behaviour)
    ai.level = strength.level
    ai.is_elite = strength.is_elite
    ai.damage_factor = strength.damage_factor
    ai.summon_factor = Strength(strength.level).damage_factor
