"""What the lab's menu and overlays use of the `LabScreen`."""

from typing import Protocol

from riftrune.modes.training.screens.practice import Practice
from riftrune.modes.training.screens.sessions import LabSession
from riftrune.modes.training.screens.shortcuts import Command
from riftrune.presentation.style import Style
from riftrune.sim.world import World


class LabControls(Protocol):
    session: LabSession
    practice: Practice | None  # the session, unless it is a replay that was taken over
    world: World
    style: Style
    is_frozen: bool
    wait_ticks: int

    @property
    def news(self) -> str: ...
    @property
    def has_instruments(self) -> bool: ...
    def rank_of(self, spell: str) -> int: ...
    def run_command(self, command: Command) -> None: ...
    def mend_floor(self) -> None: ...
