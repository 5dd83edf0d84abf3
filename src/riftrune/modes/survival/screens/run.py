"""What Survival adds to a run: hints, the shard counter, and the way back from a boss."""

from collections import deque
from collections.abc import Callable
from typing import Final

from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.menu import Row
from riftrune.engine.widgets.painter import Painter
from riftrune.modes.coop.screens.run import RunHooks, RunScreen
from riftrune.modes.coop.view import hotbar
from riftrune.modes.survival.rewards import SurvivalRewards
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.modes.survival.rules.summary import shards_earned
from riftrune.modes.survival.screens.camp import RunConfig
from riftrune.modes.survival.screens.hints import Hints
from riftrune.modes.survival.screens.last_blows import LastBlows
from riftrune.modes.survival.screens.pages import open_build
from riftrune.modes.survival.screens.summary import SurvivalSummary
from riftrune.modes.survival.view.depths import are_rules_shown
from riftrune.modes.survival.view.view import SurvivalView
from riftrune.screens.screen import ProfileServices
from riftrune.sim.world import World

_GAP: Final = 24
_CARDS_HEIGHT: Final = 300  # online, where they lie at the bottom of the field


class SurvivalRun(RunHooks):
    rewards: SurvivalRewards
    end_delay_ticks = 100

    def __init__(
        self,
        screen: RunScreen,
        config: RunConfig,
        seed: str = "",
        open_boss_list: Callable[[], object] = lambda: None,
    ) -> None:
        assert isinstance(screen.view.mode, SurvivalView)
        setup, progress = survival_of(screen.world).setup, screen.services.home.progress
        self.seed, self.is_seed_chosen = seed or str(setup.seed), bool(config.seed)
        self.is_practice = setup.boss_mode
        is_guest = not screen.driver.is_in_charge
        self.rewards = SurvivalRewards(progress, screen.run, self.seed, screen.earners, is_guest)
        self._screen, self._view = screen, screen.view.mode
        self.character_page = "run.build", self._open_build
        self._boss_wave = config.boss_wave
        self._open_boss_list = open_boss_list
        self._hints = Hints(progress, screen.people[0]) if screen.people else None
        self._shards = 0
        self._last_blows = LastBlows()

    def _open_build(self, services: ProfileServices, world: World, player: int) -> None:
        open_build(services, world, player, self._view.hud.players.style.looks[player])

    def observe(self, world: World) -> None:
        people = self._screen.people
        self._last_blows.observe(world)
        # The HUD's counter shows what is credited, so a gain is credited at once.
        if (shards := sum(shards_earned(world, player) for player in people)) != self._shards:
            self._shards = shards
            self._screen.credit()
        self._view.booked_shards = self.rewards.shards if people else None

    def tick(self) -> None:
        if self._hints and not (self._is_choosing or are_rules_shown(self._screen.world)):
            self._hints.tick(self._screen.world, self._screen.player_options)

    def is_resting(self) -> bool:
        return survival_of(self._screen.world).state.phase == "rest" and not self._is_choosing

    def exit_rows(self) -> list[Row]:
        if not self._boss_wave:
            return []
        main_menu = Row(self._screen.tr("pause.main_menu"), self._screen.router.go_home)
        return [self._back_row(), main_menu]

    def draw(self, painter: Painter) -> float:
        run = self._screen
        bottom = _CARDS_HEIGHT if self._is_choosing else hotbar.bar_height(painter.scale) + _GAP
        room: list[Rect] = []
        if self._hints and not (run.has_ended or self._is_choosing):
            room = self._hints.draw(
                painter, run.services, run.style.looks[run.people[0]], run.player_options(), bottom
            )
        self._view.hud.hint_room = room
        return bottom + sum(rect.height for rect in room)

    def summary(self) -> SurvivalSummary:
        toasts, listed = self._screen.services.toasts, self._screen.tr("earned.challenge")
        toasts.postponed = deque(toast for toast in toasts.postponed if toast.title != listed)
        return SurvivalSummary(
            self._screen, self._boss_wave, self.rewards, self._back_row(), self._last_blows
        )

    @property
    def _is_choosing(self) -> bool:
        mode, people = survival_of(self._screen.world), self._screen.people
        return mode.is_paused or any(mode.state.survivors[player].offer for player in people)

    def _back_row(self) -> Row:
        if self._boss_wave:
            return Row(self._screen.tr("bosses.title"), self._open_boss_list)
        return Row(self._screen.tr("prompt.camp"), self._screen.open_hub)
