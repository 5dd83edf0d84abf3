"""The waves that are no crowd. Each begins once the floor is clear, and is a phase of its own."""

from collections.abc import Callable
from typing import Final, NamedTuple

from riftrune.modes.survival.rules import boss_fight, foes, maze
from riftrune.modes.survival.rules.state import Phase, SurvivalState
from riftrune.sim.state import MoveInstance
from riftrune.sim.world import World


class Encounter(NamedTuple):
    is_due: Callable[[int], bool]  # in this wave
    begin: Callable[[World, SurvivalState], None]
    decide: Callable[
        [World, SurvivalState], list[MoveInstance]
    ]  # before a frame: the moves to release
    settle: Callable[[World, SurvivalState], bool]  # after a frame: whether it is won


ENCOUNTERS: Final[dict[Phase, Encounter]] = {
    "boss": Encounter(boss_fight.is_due, boss_fight.begin, foes.decide, boss_fight.settle),
    "maze": Encounter(maze.is_due, maze.begin, foes.decide, maze.settle),
}


def phase_of(wave: int) -> Phase:
    return next((phase for phase, one in ENCOUNTERS.items() if one.is_due(wave)), "wave")
