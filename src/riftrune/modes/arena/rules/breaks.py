"""The time between two rounds: how long each part lasts, and whom the crafting waits for."""

from typing import Final

from riftrune.modes.arena.rules.state import ArenaSetup, ArenaState, state_of
from riftrune.sim.commands import Command
from riftrune.sim.fighter.crafting import Craft, TakeWeapon, WeaponCursor, can_afford_node
from riftrune.sim.state import Fighter
from riftrune.sim.units import FPS
from riftrune.sim.world import World

ROUND_END_FRAMES: Final = 2 * FPS
SHORT_ROUND_END_FRAMES: Final = FPS
REPLAY_FRAMES: Final = 4 * FPS
SHORTEST_REPLAYED_FRAMES: Final = 7 * FPS  # of a round that does not decide the match
# With quick breaks, somebody who can buy nothing has this long to reach for another weapon.
IDLE_FRAMES: Final = 70
BROWSING_FRAMES: Final = 3 * FPS


class SkipReplay(Command, tag=5, frozen=True):
    """Not `Close`, since one that arrived late would close the sender's crafting panel."""


def round_end_frames(setup: ArenaSetup, state: ArenaState, is_decided: bool) -> int:
    is_short = state.is_replay_due or (setup.quick_breaks and not is_decided)
    return SHORT_ROUND_END_FRAMES if is_short else ROUND_END_FRAMES


def is_replay_over(world: World) -> bool:
    is_skipped = any(world.command_of(player, SkipReplay) for player in world.commands)
    return is_skipped or state_of(world).phase_frames >= REPLAY_FRAMES


def note_activity(world: World, player: int) -> None:
    """Each use of the panel makes the others wait a little longer."""
    state = state_of(world)
    if world.command_of(player, WeaponCursor):
        state.standings[player].awaited_frames = state.phase_frames + BROWSING_FRAMES
    elif world.command_of(player, Craft, TakeWeapon):
        state.standings[player].awaited_frames = state.phase_frames + IDLE_FRAMES // 2


def is_awaited(world: World, setup: ArenaSetup, fighter: Fighter) -> bool:
    """Whether the next round waits for them to close their panel."""
    if not (fighter.is_crafting and setup.quick_breaks):
        return fighter.is_crafting
    state = state_of(world)
    is_looking = state.phase_frames < state.standings[fighter.index].awaited_frames
    return is_looking or can_afford_node(world, fighter)
