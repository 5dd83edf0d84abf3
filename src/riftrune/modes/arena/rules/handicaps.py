"""Evens a match out: each player's handicap, and a shield for whoever trails."""

from typing import Final

from riftrune.modes.arena.rules.round_rule import RoundRule
from riftrune.modes.arena.rules.state import ArenaSetup, state_of
from riftrune.modes.versus.rules.rounds import setup_of
from riftrune.sim.combat.stats import Modifier
from riftrune.sim.units import ONE
from riftrune.sim.world import World

# For each step of a handicap, in percentage points. Speed also counts where health does not.
HANDICAP_POINTS: Final = {"max_hp": 20, "damage": 10, "move_speed": 4}
SHIELD_PER_ROUND: Final = 20 * ONE
MOST_ROUNDS_BEHIND: Final = 2


class Handicaps(RoundRule):
    def __init__(self, setup: ArenaSetup) -> None:
        self.setup = setup

    def before_round(self, world: World) -> None:
        """A fighter keeps their modifiers from round to round."""
        for fighter in () if state_of(world).round else world.state.fighters:
            if steps := self.setup.handicap_of(fighter.index):
                fighter.modifiers += tuple(
                    Modifier((stat,), points=steps * points * ONE)
                    for stat, points in HANDICAP_POINTS.items()
                )


def comeback_shield(world: World, player: int) -> int:
    """What each of a player's lives begins with, if the help is on.

    Trailing in the round's points counts as one more round.
    """
    state, team = state_of(world), setup_of(world).teams[player]
    behind = max(one.rounds_won for one in state.standings) - state.standings[player].rounds_won
    if state.contest and state.phase == "combat" and state.phase_frames:
        behind += state.contest.scores[team] < max(state.contest.scores)
    return min(behind, MOST_ROUNDS_BEHIND) * SHIELD_PER_ROUND


class Comeback(RoundRule):
    def begin_round(self, world: World) -> None:
        for fighter in world.state.fighters:
            self.respawned(world, fighter.index)

    def respawned(self, world: World, player: int) -> None:
        world.bodies.at[player].shield += comeback_shield(world, player)
