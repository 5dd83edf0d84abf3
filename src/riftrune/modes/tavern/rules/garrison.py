"""Spawns the Tavern's enemies and bosses at their level's strength, and keeps bosses in lairs."""

from typing import Any, Final, NamedTuple

import numpy as np

from riftrune.modes.coop.rules.bosses import boss_ai
from riftrune.modes.coop.rules.bosses.definitions import BOSSES, Boss
from riftrune.modes.coop.rules.bosses.state import BossAppeared, BossBeaten, BossState
from riftrune.modes.tavern.rules import campaign, floors
from riftrune.modes.tavern.rules.definitions import THEMES, DungeonTheme
from riftrune.modes.tavern.rules.foes.definitions import BEHAVIOURS
from riftrune.modes.tavern.rules.foes.state import Miniboss
from riftrune.modes.tavern.rules.state import TavernState, state_of
from riftrune.sim import spatial
from riftrune.sim.combat import health, zones
from riftrune.sim.crowd import ai_states, spawns
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.geometry import Vector, gap_between
from riftrune.sim.rows import ALIVE, ASLEEP, HUNTING, NOBODY, SLEEPING, WALKING
from riftrune.sim.state import Floor, MoveInstance
from riftrune.sim.units import ONE, TILE
from riftrune.sim.validation.ranges import LAST_TICK
from riftrune.sim.world import World

# Of their damage in Survival. Ten times this must still leave an armoured hero one mistake.
DAMAGE_FACTOR: Final = ONE
# Times their health in Survival, and once more for each further hero: one hit hits a whole room.
HP_FACTOR: Final = 2
RED_FACTOR: Final = 10
RELAXED_FACTOR: Final = 2
MOST_HP: Final = 1 << 55  # of an enemy: a kernel multiplies it by 100 when it splits
MINIBOSS_TILES: Final = 8  # how far one strays from where it was put
MINIBOSS_WAKING_GAP: Final = 6 * TILE
MINIBOSS_GUARD_TILES: Final = 13  # with no hero so near that place, it rests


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


def wave_hp(world: World, hp: int) -> int:
    """With what the campaign's wave adds."""
    percent = campaign.health_percent(world.catalog, state_of(world))
    return min(MOST_HP, hp * percent // 100)


def damage_factor(world: World, strength: Strength) -> int:
    """With what the campaign's wave adds."""
    percent = campaign.damage_percent(world.catalog, state_of(world))
    return strength.damage_factor * percent // 100


def walkers(catalog: Catalog, theme: DungeonTheme) -> list[str]:
    """The theme's enemies that leave their place, or all if none does."""
    moving = [name for name in theme.enemies if catalog.enemies[name].speed]
    return [name for name in moving if not _is_disguised(catalog, name)] or list(theme.enemies)


def _is_disguised(catalog: Catalog, enemy: str) -> bool:
    return enemy in catalog[BEHAVIOURS] and catalog[BEHAVIOURS][enemy].kind == "disguise"


def theme_below(catalog: Catalog, name: str) -> str:
    """That of the next floor down: its `below`, or else the next theme with another boss."""
    theme, themes = catalog[THEMES][name], list(catalog[THEMES].values())
    start = themes.index(theme)
    others = (one.id for one in (*themes[start:], *themes) if one.boss != theme.boss)
    return theme.below or next(others, name)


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
    hp = wave_hp(world, strength.hp(hp))
    row = spawns.spawn_one(world, enemy, at, spread, hp)
    if behaviour != HUNTING and _is_disguised(world.catalog, enemy):
        behaviour = SLEEPING
    if row != NOBODY:
        _give_ai(world, row, floor, behaviour, strength)
    return row


def add_boss(
    world: World, theme: DungeonTheme, at: Vector, floor: int, strength: Strength
) -> BossState:
    boss_def = world.catalog[BOSSES][theme.boss]
    return spawn_boss(world, boss_def, theme.boss_hp, at, floor, strength)


def spawn_boss(
    world: World, boss_def: Boss, hp: int, at: Vector, floor: int, strength: Strength
) -> BossState:
    """Asleep. `hp` is for one hero at the first level."""
    boss = boss_ai.spawn(world, boss_def, at, wave_hp(world, strength.hp(hp)), strength.heroes)
    _give_ai(world, boss.body, floor, SLEEPING, strength)
    return boss


def add_miniboss(
    world: World, theme: DungeonTheme, at: Vector, floor: int, strength: Strength
) -> int:
    """The theme's, or else another theme's. Returns its row, or NOBODY if there is none."""
    minibosses = state_of(world).foes.minibosses
    named = [one.miniboss for one in (theme, *world.catalog[THEMES].values()) if one.miniboss]
    if not named or len(minibosses) >= len(floors.DUNGEONS):
        return NOBODY
    boss_def = world.catalog[BOSSES][named[0]]
    boss = spawn_boss(world, boss_def, boss_def.hp, at, floor, strength)
    minibosses.append(Miniboss(boss, at))
    return boss.body


def _give_ai(world: World, row: int, floor: int, behaviour: int, strength: Strength) -> None:
    ai = ai_states.give(world, row, floor, behaviour)
    ai.level = strength.level
    ai.is_elite = strength.is_elite
    ai.damage_factor = damage_factor(world, strength)
    ai.summon_factor = damage_factor(world, Strength(strength.level))


def raise_rows(world: World, rows: Any, levels: int) -> None:
    """Double the health and the damage of these creatures for each of so many levels."""
    bodies, ai = world.bodies.array, world.ai_rows.array
    for name in ("hp", "max_hp"):
        bodies[name][rows] = np.minimum(bodies[name][rows], MOST_HP >> levels) << levels
    for name in ("damage_factor", "summon_factor"):
        ai[name][rows] <<= levels
    ai["level"][rows] += levels


def decide_bosses(world: World, state: TavernState) -> list[MoveInstance]:
    """Advance every boss. Returns the moves whose start-up ends on this frame."""
    uses = [_guard_post(world, state, miniboss) for miniboss in state.foes.minibosses[:]]
    if state.invader and world.bodies.at[state.invader.body].act != ASLEEP:
        uses.append(_act(world, state.invader))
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
        at = body.x, body.y
        if body.act != ASLEEP and (inside := room.clamp(at, body.radius // 2)) != at:
            health.place(world, body, inside)
        return False
    clear_up_after(world, boss)
    world.emit(BossBeaten(boss.boss_id))
    return True


def clear_up_after(world: World, boss: BossState) -> None:
    zones.cancel_telegraphs(world, boss.body, 0)
    # A double's field is left to end by itself, which takes the double away too.
    state = world.state
    state.zones = [z for z in state.zones if z.source.body != boss.body or z.body != NOBODY]
    world.ai_rows.blank(boss.body)


def _guard_lair(world: World, boss: BossState, floor: int) -> MoveInstance | None:
    """A boss acts only while a hero is in its lair, and cannot be hurt from outside."""
    for hero in floors.heroes_on(world, floor):
        body = world.bodies.at[hero]
        if floors.lair_of(world, floor).holds(body.x, body.y):
            wake_boss(world, boss)
            return _act(world, boss)
    return _act(world, boss) if boss.action else _rest(world, boss)


def _guard_post(world: World, state: TavernState, miniboss: Miniboss) -> MoveInstance | None:
    """A miniboss wakes for a hero whom it sees, and keeps near its place."""
    boss, (x, y), bodies = miniboss.ai, miniboss.home, world.bodies.at
    body = bodies[boss.body]
    if not (body.traits & ALIVE and body.kind == world.catalog.creature_number[boss.boss_id]):
        state.foes.minibosses.remove(miniboss)
        if not body.traits & ALIVE:
            clear_up_after(world, boss)
        return None
    heroes = [bodies[hero] for hero in floors.heroes_on(world, floors.of(world, boss.body))]
    if body.act == ASLEEP:
        heroes = [hero for hero in heroes if gap_between(hero, body) < MINIBOSS_WAKING_GAP]
        heroes = [hero for hero in heroes if spatial.can_see(world, body, hero)]
    if any(max(abs(one.x - x), abs(one.y - y)) < MINIBOSS_GUARD_TILES * TILE for one in heroes):
        wake_boss(world, boss)
    elif not boss.action:
        return _rest(world, boss)
    use, leash = _act(world, boss), MINIBOSS_TILES * TILE
    body.step_x *= abs(body.x - x) < leash or body.step_x * (body.x - x) < 0
    body.step_y *= abs(body.y - y) < leash or body.step_y * (body.y - y) < 0
    return use


def _rest(world: World, boss: BossState) -> MoveInstance | None:
    body = world.bodies.at[boss.body]
    body.step_x, body.step_y, body.invulnerable_until = 0, 0, LAST_TICK
    return None


def _act(world: World, boss: BossState) -> MoveInstance | None:
    """A boss that channels stands still."""
    fights, body = state_of(world).foes.fights, world.bodies.at[boss.body]
    if any(fight.channel_frames and fight.body == boss.body for fight in fights):
        body.step_x = body.step_y = 0
        return None
    return boss_ai.act(world, boss)
