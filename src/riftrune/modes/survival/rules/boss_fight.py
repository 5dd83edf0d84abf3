"""A boss wave: the boss waits in the centre of its lair, and the wave ends with its death."""

from typing import Final

from riftrune.modes.coop.rules.bosses.definitions import BOSSES, Boss
from riftrune.modes.coop.rules.bosses.state import BossAppeared, BossBeaten
from riftrune.modes.survival.rules import foes, rooms
from riftrune.modes.survival.rules.state import SurvivalState
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.units import TILE
from riftrune.sim.world import World

BOSS_EVERY: Final = 10
ENTRY_DISTANCE: Final = 7 * TILE
BOSS_MODE_HP_PERCENT: Final = 30


def is_due(wave: int) -> bool:
    return wave % BOSS_EVERY == 0


def boss_of(catalog: Catalog, wave: int) -> Boss:
    """After the last boss, they come round again."""
    bosses = sorted((boss for boss in catalog[BOSSES].values() if boss.wave), key=lambda b: b.wave)
    return bosses[(wave // BOSS_EVERY - 1) % len(bosses)]


def begin(world: World, state: SurvivalState) -> None:
    boss = boss_of(world.catalog, state.wave)
    rooms.enter(world, rooms.layout_of(boss.lair))
    floor = world.state.floors[0]
    x, y = floor.centre
    entry = floor.clamp((x, y + ENTRY_DISTANCE), 2 * TILE)
    rooms.bring_in(world, state, entry, clear_of_centre=boss.radius + TILE // 2)
    foe = foes.add(world, state, boss, (x, y), boss.hp * state.wave // boss.wave)
    world.emit(BossAppeared(boss.id, foe.body))


def weaken(world: World, state: SurvivalState) -> None:
    """For boss mode, whose players lack the levels of a whole run."""
    for foe in state.fight.bosses:
        body = world.bodies.at[foe.body]
        body.hp = body.max_hp = max(1, body.max_hp * BOSS_MODE_HP_PERCENT // 100)
        foe.armoured_hp = min(foe.armoured_hp, body.hp)


def settle(world: World, state: SurvivalState) -> bool:
    """Whether the fight is won."""
    for foe in foes.take_dead(world, state):
        world.emit(BossBeaten(foe.boss_id))
    if state.fight.bosses:
        return False
    foes.clear(world, state)
    state.bosses_beaten += 1
    return True
