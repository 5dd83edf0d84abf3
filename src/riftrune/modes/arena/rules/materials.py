"""The Arena's income: materials for broken tiles, and for each round."""

from collections.abc import Sequence
from typing import Final

from riftrune.modes.arena.rules.state import ArenaSetup, ArenaState
from riftrune.sim.units import FPS
from riftrune.sim.world import World

MOST_PER_CAST: Final = 3
# A tile does not know its cast. Those of one cast fall less than this far apart.
CAST_GAP_FRAMES: Final = 2 * FPS
MOST_PER_ROUND: Final = 9  # from tiles; two nodes, so that no weapon is whole in the first round
_WINNER_PERCENT: Final = 43


def pay_for_tile(world: World, state: ArenaState, player: int) -> None:
    if not (fighter := world.fighter_of(player)):
        return
    standing, tick = state.standings[player], world.state.tick
    if tick - standing.tile_tick > CAST_GAP_FRAMES:
        standing.cast_materials = 0
    standing.tile_tick = tick
    if standing.cast_materials < MOST_PER_CAST and standing.round_materials < MOST_PER_ROUND:
        standing.cast_materials += 1
        standing.round_materials += 1
        fighter.materials += 1


def pay_for_round(world: World, setup: ArenaSetup, teams: Sequence[int], winner: int) -> None:
    """In a draw, `winner` is NOBODY and all count as losers."""
    won, lost = round_pay(world, setup)
    for fighter in world.state.fighters:
        fighter.materials += won if teams[fighter.index] == winner else lost


def round_pay(world: World, setup: ArenaSetup) -> tuple[int, int]:
    """For a winner and a loser. Two who trade rounds can afford a whole weapon for the last one."""
    weapons = (world.catalog.weapons[fighter.weapon] for fighter in world.state.fighters)
    price = max(sum(node.cost for node in weapon.nodes) for weapon in weapons)
    both = max(3, -(-price // max(1, setup.rounds_to_win - 1)))
    won = both * _WINNER_PERCENT // 100
    return won, both - won
