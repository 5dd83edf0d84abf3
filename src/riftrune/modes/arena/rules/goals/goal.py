"""What the Arena asks of a goal."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from riftrune.modes.arena.rules.goals.definition import GoalDef
from riftrune.modes.arena.rules.round_rule import RoundRule
from riftrune.modes.arena.rules.state import ArenaSetup, ArenaState
from riftrune.sim.events import Death
from riftrune.sim.world import World


class Outcome(NamedTuple):
    winner: int  # a team, or NOBODY for a draw
    timed_out: bool = False


class Goal(RoundRule, ABC):
    def __init__(self, definition: GoalDef, setup: ArenaSetup) -> None:
        self.definition, self.setup, self.teams = definition, setup, setup.teams
        self.time_limit_frames = setup.timer_frames or definition.time_limit_frames

    @abstractmethod
    def advance(self, world: World, state: ArenaState) -> None:
        """On each frame of combat, after play and before its events are counted."""

    @abstractmethod
    def died(self, world: World, state: ArenaState, death: Death) -> None:
        """Take the fighter's life, or set the tick of their respawn."""

    @abstractmethod
    def respawn(self, world: World, state: ArenaState, player: int) -> bool:
        """False if no floor is left for them."""

    @abstractmethod
    def judge(self, world: World, state: ArenaState) -> Outcome | None:
        """Called last on each frame of combat. None lets the round go on."""
