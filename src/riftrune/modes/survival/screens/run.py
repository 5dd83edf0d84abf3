"""A run of Survival."""

from collections.abc import Sequence
from functools import partial
from typing import Final

import pygame

from riftrune.app.game import Game
from riftrune.engine.input.device import KEYBOARD_1, Device
from riftrune.engine.render.frame import Point
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.rows import Row
from riftrune.modes.coop.screens.run import CoopRun
from riftrune.modes.coop.view.hud import hotbar
from riftrune.modes.survival.record import RunRecord
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.modes.survival.rules.summary import shards_earned
from riftrune.modes.survival.screens import routes
from riftrune.modes.survival.screens.armoury import open_build
from riftrune.modes.survival.screens.hints import Hints
from riftrune.modes.survival.screens.mouse_input import SurvivalMouseInput
from riftrune.modes.survival.screens.summary import SummaryScreen
from riftrune.modes.survival.view.view import SurvivalView
from riftrune.screens.drivers import Driver
from riftrune.sim.events import Event
from riftrune.sim.units import FPS
from riftrune.sim.world import World

_GAP: Final = 24
_CARDS_HEIGHT: Final = 300  # online, where they lie at the foot of the field


class RunScreen(CoopRun):
    view: SurvivalView
    record: RunRecord
    last_look_ticks = 100

    def __init__(
        self,
        game: Game,
        driver: Driver,
        quest: routes.Quest | None = None,
        run: str = "",
        seed: str = "",
    ) -> None:
        """Online the host saves it. For a guest, each stay is a run of its own."""
        super().__init__(game, driver, run or driver.resumed_run)
        setup, home = survival_of(self.world).setup, game.home
        self.quest = quest or routes.Quest()
        self.seed = seed or str(setup.seed)
        self.record = RunRecord(
            home.progress, self.run, self.seed, self.earners, not driver.is_in_charge
        )
        self.hints = Hints(home.progress, self.people[0]) if self.people else None
        if driver.is_in_charge and not setup.boss_mode:
            self.start_autosaving(self.seed, bool(self.quest.seed))
        self._shards = 0
        self._desk = SurvivalMouseInput(game.hub, driver.is_online)

    def observe(self, world: World, events: Sequence[Event]) -> None:
        if world.state.tick % FPS == 0 and self.earners and not self.quest.boss_wave:
            self.game.home.progress.add("seconds")
        self.follow(world, events)
        # The HUD's counter shows what is booked, so a gain is booked at once.
        if (shards := sum(shards_earned(world, player) for player in self.people)) != self._shards:
            self._shards = shards
            self._book()
        self.view.booked_shards = self.record.shards if self.people else None

    def new_summary(self) -> SummaryScreen:
        return SummaryScreen(self.game, self)

    def open_hub(self) -> None:
        routes.open_camp(self.game)

    def take(self, event: pygame.Event) -> bool:
        self._desk.take(event, self._card_at)
        return super().take(event)

    def own_pages(self) -> list[Row]:
        game = self.game
        return [Row(game.words("run.build"), lambda: open_build(game, self.world, self.asker()))]

    def ways_out(self) -> list[Row]:
        game, words, wave = self.game, self.game.words, self.quest.boss_wave
        if not wave:
            return super().ways_out()
        return [
            Row(words("bosses.title"), partial(routes.open_boss_list, game, wave)),
            Row(words("pause.main_menu"), game.go_home),
        ]

    def tick(self) -> None:
        super().tick()
        if self.hints and not (self.has_ended or self._is_choosing):
            self.hints.tick(self.world)

    def draw(self, pen: Painter) -> None:
        """From the bottom up: the HUD's hotbar or cards, a hint, and how the line is."""
        foot = _CARDS_HEIGHT if self._is_choosing else hotbar.bar_height(pen.scale) + _GAP
        if self.hints and not (self.has_ended or self._is_choosing):
            foot += self.hints.draw(pen, self.game, self.style.looks[self.people[0]], foot)
        self.draw_line(pen, foot)

    def read_devices(self, player: int, world: World, devices: Sequence[Device]) -> int:
        bits = super().read_devices(player, world, devices)
        if KEYBOARD_1 not in devices:
            return bits
        return self._desk.add_to(bits, survival_of(world).state.survivors[player])

    @property
    def _is_choosing(self) -> bool:
        mode = survival_of(self.world)
        return mode.is_paused or any(mode.state.survivors[player].offer for player in self.people)

    def _card_at(self, pixel: Point) -> int | None:
        if self.desk_player is None:
            return None
        return self.view.card_at(self.desk_player, self.game.pointer.to_logical(pixel))
