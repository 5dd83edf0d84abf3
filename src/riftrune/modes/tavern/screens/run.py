"""What the Tavern adds to a run: its rewards, remembered hints, and the hero's page."""

from typing import Final

from riftrune.engine.widgets.painter import Painter
from riftrune.modes.coop.screens.run import RunHooks, RunScreen
from riftrune.modes.coop.view import hotbar
from riftrune.modes.tavern import records
from riftrune.modes.tavern.rewards import TavernRewards
from riftrune.modes.tavern.rules.mode import tavern_of
from riftrune.modes.tavern.screens.pages import open_hero
from riftrune.modes.tavern.screens.summary import Before, TavernSummary
from riftrune.modes.tavern.view.view import TavernView
from riftrune.profile.career.goals import CAMPAIGN_BEST, ENDLESS_BEST

HINTS: Final = "tavern.hints"
_HINT_HEIGHT: Final = 56


class TavernRun(RunHooks):
    character_page = "run.hero", open_hero

    def __init__(self, screen: RunScreen) -> None:
        assert isinstance(screen.view.mode, TavernView)
        progress, is_guest = screen.services.home.progress, not screen.driver.is_in_charge
        setup = tavern_of(screen.world).setup
        best = CAMPAIGN_BEST if setup.campaign else ENDLESS_BEST
        self.rewards = TavernRewards(progress, screen.run, screen.earners, is_guest, best)
        self.seed = str(setup.seed)
        self._before = Before(
            records.hardest_open(progress, screen.world.catalog),
            records.record_at(progress, setup.tier).seconds,
        )
        self._screen, self._view = screen, screen.view.mode
        self._view.hints.is_enabled = True
        self._view.hints.learned.update(progress.marks(HINTS))

    def close(self) -> None:
        for topic in self._view.hints.learned:
            self._screen.services.home.progress.mark(HINTS, topic)

    def draw(self, painter: Painter) -> float:
        return hotbar.bar_height(painter.scale) + _HINT_HEIGHT * painter.scale

    def summary(self) -> TavernSummary:
        return TavernSummary(self._screen, self._before)
