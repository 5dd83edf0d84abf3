"""What the Tavern adds to a run: remembered hints, and the mouse in the inventory."""

from functools import partial
from typing import Final

import pygame

from riftrune.engine.widgets.menu import Row
from riftrune.engine.widgets.painter import Painter
from riftrune.modes.coop.screens.run import RunHooks, RunScreen
from riftrune.modes.coop.view import hotbar
from riftrune.modes.tavern.rewards import TavernRewards
from riftrune.modes.tavern.rules.heroes.state import party_of
from riftrune.modes.tavern.rules.mode import tavern_of
from riftrune.modes.tavern.screens.mouse_input import TavernMouseInput
from riftrune.modes.tavern.screens.pages import open_hero
from riftrune.modes.tavern.screens.summary import TavernSummary
from riftrune.modes.tavern.view.view import TavernView
from riftrune.sim.world import World

HINTS: Final = "tavern.hints"
_HINT_HEIGHT: Final = 56


class TavernRun(RunHooks):
    def __init__(self, screen: RunScreen) -> None:
        assert isinstance(screen.view.mode, TavernView)
        progress, is_guest = screen.services.home.progress, not screen.driver.is_in_charge
        self.record = TavernRewards(progress, screen.run, screen.earners, is_guest)
        self.seed = str(tavern_of(screen.world).setup.seed)
        self._screen, self._view = screen, screen.view.mode
        self._view.hints.is_enabled = True
        self._view.hints.learned.update(progress.marks(HINTS))
        self._mouse = TavernMouseInput(screen.hub)

    def close(self) -> None:
        for topic in self._view.hints.learned:
            self._screen.services.home.progress.mark(HINTS, topic)

    def character_row(self) -> Row:
        run = self._screen
        return Row(
            run.tr("run.hero"), lambda: open_hero(run.services, run.world, run.pausing_player())
        )

    def draw(self, painter: Painter) -> float:
        return hotbar.bar_height(painter.scale) + _HINT_HEIGHT * painter.scale

    def handle_event(self, event: pygame.Event) -> None:
        self._mouse.handle_event(
            event,
            partial(self._screen.under_mouse, partial(self._view.hud.cell_at, self._screen.world)),
        )

    def add_mouse_input(self, bits: int, world: World, player: int) -> int:
        return self._mouse.add_to(bits, party_of(world).heroes[player].menu)

    def summary(self) -> TavernSummary:
        return TavernSummary(self._screen)
