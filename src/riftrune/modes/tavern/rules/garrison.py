"""Spawns the Tavern's enemies and bosses at their level's strength, and keeps bosses in lairs."""

from typing import Final, NamedTuple

from riftrune.modes.coop.rules.bosses import boss_ai
from riftrune.modes.coop.rules.bosses.definitions import BOSSES
from riftrune.modes.coop.rules.bosses.state import BossAppeared, BossBeaten, BossState
from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.definitions import DungeonTheme
from riftrune.modes.tavern.rules.state import TavernState
from riftrune.sim.combat import health, zones
from riftrune.sim.crowd import ai_states, spawns
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.geometry import Vector
from riftrune.sim.rows import ALIVE, ASLEEP, HUNTING, NOBODY, SLEEPING, WALKING
from riftrune.sim.state import Floor, MoveInstance
from riftrune.sim.units import ONE
from riftrune.sim.validation.ranges import LAST_TICK
from riftrune.sim.world import World

# Of their damage in Survival. Ten times this must still leave an armoured hero one mistake.
DAMAGE_FACTOR: Final = ONE
# Times their health in Survival, and once more for each further hero: one hit hits a whole room.
HP_FACTOR: Final = 2
RED_FACTOR: Final = 10
RELAXED_FACTOR: Final = 2
MOST_HP: Final = 1 << 55  # of an enemy: a kernel multiplies it by 100 when it splits


class Strength(NamedTuple):
    level: int
    is_elite: bool = False
    relaxed: bool = False
    heroes: int = 1
    percent: int = 100  # of the health and damage

    def hp(self, base: int) -> int:
        return (
            doubled(base, self.level) * self.percent // 100 * (RED_FACTOR if self.is_elite else 1)
        )

    @property
    def damage_factor(self) -> int:
        factor = RELAXED_FACTOR if self.relaxed else RED_FACTOR
        base = DAMAGE_FACTOR * self.percent // 100
        return doubled(base, self.level) * (factor if self.is_elite else 1)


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
    """Spawn an enemy. Returns its row, or NOBODY if there is no room."""
    hp = (HP_FACTOR + strength.heroes - 1) * world.catalog.enemies[enemy].hp
    hp = min(MOST_HP, strength.hp(hp))
    row = spawns.spawn_one(world, enemy, at, spread, hp)
    if row != NOBODY:
        _give_ai(world, row, floor, behaviour, strength)
    return row


def add_boss(
    world: World, theme: DungeonTheme, at: Vector, floor: int, strength: Strength
) -> BossState:
    boss_def = world.catalog[BOSSES][theme.boss]
    boss = boss_ai.spawn(world, boss_def, at, strength.hp(theme.boss_hp), strength.heroes)
    _give_ai(world, boss.body, floor, SLEEPING, strength)
    return boss


def _give_ai(world: World, row: int, floor: int, behaviour: int, strength: Strength) -> None:
    ai = ai_states.give(world, row, floor, behaviour)
    ai.level = strength.level
    ai.is_elite = strength.is_elite
    ai.damage_factor = strength.damage_factor
    ai.summon_factor = Strength(strength.level).damage_factor


def decide_bosses(world: World, state: TavernState) -> list[MoveInstance]:
    """Advance every boss. Returns the moves whose start-up ends on this frame."""
    uses = [boss_ai.act(world, state.invader)] if state.invader else []
    for portal in state.portals:
        if portal.dungeon and (boss := portal.dungeon.boss):
            uses.append(_guard_lair(world, boss, portal.floor))
    return [use for use in uses if use]


def wake_boss(world: World, boss: BossState) -> None:
    body = world.bodies.at[boss.body]
    world.ai_rows.at[boss.body].behaviour = HUNTING
    if body.invulnerable_until >= LAST_TICK:
        body.invulnerable_until = world.state.tick
    if body.act == ASLEEP:
        body.act = WALKING
        world.emit(BossAppeared(boss.boss_id, boss.body))


def is_boss_beaten(world: World, boss: BossState, room: Floor) -> bool:
    """Clear up after a dead boss, or put a living one back that has left its room."""
    body = world.bodies.at[boss.body]
    if body.traits & ALIVE:
        if (inside := room.clamp((body.x, body.y), body.radius // 2)) != (body.x, body.y):
            health.place(world, body, inside)
        return False
    zones.cancel_telegraphs(world, boss.body, 0)
    # A double's field is left to end by itself, which takes the double away too.
    state = world.state
    state.zones = [z for z in state.zones if z.source.body != boss.body or z.body != NOBODY]
    world.ai_rows.blank(boss.body)
    world.emit(BossBeaten(boss.boss_id))
    return True


def _guard_lair(world: World, boss: BossState, floor: int) -> MoveInstance | None:
    """A boss acts only while a hero is in its lair, and cannot be hurt from outside."""
    lair, bodies = floors.lair_of(world, floor), world.bodies.at
    if any(lair.holds(bodies[hero].x, bodies[hero].y) for hero in floors.heroes_on(world, floor)):
        wake_boss(world, boss)
    elif not boss.action:
        body = bodies[boss.body]
        body.step_x, body.step_y, body.invulnerable_until = 0, 0, LAST_TICK
        return None
    return boss_ai.act(world, boss)
