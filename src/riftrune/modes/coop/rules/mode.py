"""The base class of Survival and the Tavern, and the events that both emit."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Final, Protocol, cast

from riftrune.sim.events import Event
from riftrune.sim.state import InputState
from riftrune.sim.units import FPS
from riftrune.sim.world import Mode, World

COUNTDOWN_FRAMES: Final = 3 * FPS


class RunCountdownTicked(Event, frozen=True):
    """3, 2 and 1, then 0 as the run begins."""

    stored_as = "riftrune.modes.coop.CountdownTicked"

    seconds_left: int


class LevelGained(Event, frozen=True):
    level: int


class Joined(Event, frozen=True):
    player: int


class Left(Event, frozen=True):
    player: int


class GameOver(Event, frozen=True):
    is_final = True

    wave: int


class _RunState(Protocol):
    phase: str
    phase_frames: int


class CoopMode(Mode):
    """The outline of a co-op run's frame: joining and leaving, the countdown, and then play."""

    def __init__(self, skips_countdown: bool) -> None:
        self._skips_countdown = skips_countdown

    def advance(self, world: World, inputs: Sequence[int]) -> None:
        state = cast(_RunState, self.state)
        if state.phase == "game_over":
            return
        inputs = self._update_seats(world, inputs)
        if state.phase == "countdown":
            left = COUNTDOWN_FRAMES - state.phase_frames
            if left % FPS == 0 and not self._skips_countdown:
                world.emit(RunCountdownTicked(left // FPS))
            if left > 0:
                # A button that is held through the countdown is no press afterwards.
                for fighter, bits in zip(world.state.fighters, inputs, strict=True):
                    fighter.input_state = InputState(bits)
                state.phase_frames += 1
                return
            self._begin_wave(world)
        self._advance_run(world, inputs)

    @abstractmethod
    def _update_seats(self, world: World, inputs: Sequence[int]) -> list[int]:
        """Let players join and leave. Returns the players' own part of the inputs."""

    @abstractmethod
    def _begin_wave(self, world: World) -> None: ...

    @abstractmethod
    def _advance_run(self, world: World, inputs: Sequence[int]) -> None:
        """One frame after the countdown."""
