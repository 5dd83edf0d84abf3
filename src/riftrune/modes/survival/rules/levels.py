"""Experience and levels, which the party shares."""

from riftrune.modes.coop.rules.mode import LevelGained
from riftrune.modes.survival.rules import party
from riftrune.modes.survival.rules.setup import MAX_LEVEL
from riftrune.modes.survival.rules.state import SurvivalState
from riftrune.sim.units import ONE
from riftrune.sim.world import World


def cost_of(level: int) -> int:
    """The XP from this level to the next."""
    return (30 + 15 * level) * ONE


def gain(world: World, state: SurvivalState, xp: int) -> None:
    state.xp += xp
    while state.xp >= cost_of(state.level) and state.level < MAX_LEVEL:
        state.xp -= cost_of(state.level)
        state.level += 1
        world.emit(LevelGained(state.level))
        for player, survivor in enumerate(state.survivors):
            survivor.picks += survivor.has_arrived
            party.equip(world, state, player)
