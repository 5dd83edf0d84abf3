"""The party's XP and levels, and the tavern that keeps pace with them."""

from typing import Final

from riftrune.modes.coop.rules.events import LevelGained
from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.definitions import STRUCTURES
from riftrune.modes.tavern.rules.events import DungeonCleared
from riftrune.modes.tavern.rules.garrison import doubled
from riftrune.modes.tavern.rules.heroes import party
from riftrune.modes.tavern.rules.heroes.state import MAX_LEVEL
from riftrune.modes.tavern.rules.state import PLAYERS, Portal, TavernState
from riftrune.sim.combat import health
from riftrune.sim.crowd import ai_states
from riftrune.sim.world import World

XP: Final = 1
RED_XP: Final = 10


def cost_of(level: int) -> int:
    """The XP from this level to the next: 1, 1, 2, 3, 5, 8…"""
    cost, following = 1, 1
    for _ in range(level - 1):
        cost, following = following, cost + following
    return cost


def build_tavern(world: World, state: TavernState) -> None:
    hp = doubled(world.catalog[STRUCTURES]["tavern"].hp, state.level)
    state.tavern = health.spawn_creature(world, "tavern", world.state.floors[0].centre, hp)
    world.bodies.at[state.tavern].team = PLAYERS
    ai_states.give(world, state.tavern, floors.LAND)


def reward(world: World, state: TavernState, portal: Portal) -> None:
    xp = RED_XP if portal.is_red else XP
    state.dungeons_cleared += 1
    world.emit(DungeonCleared(portal.floor, xp))
    state.xp += xp
    while state.level < MAX_LEVEL and state.xp >= cost_of(state.level):
        state.xp -= cost_of(state.level)
        party.set_level(world, state.level + 1)
        tavern = world.bodies.at[state.tavern]
        tavern.hp, tavern.max_hp = 2 * tavern.hp, 2 * tavern.max_hp
        world.emit(LevelGained(state.level))
    if state.level == MAX_LEVEL:
        state.xp = 0
