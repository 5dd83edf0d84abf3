"""A run of Survival."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Final

import pygame

from riftrune.career.run_record import RunRecord
from riftrune.devices.device import KEYBOARD_1, Device
from riftrune.devices.hub import Change
from riftrune.devices.menu import Press
from riftrune.modes.survival.rules import survival_of
from riftrune.modes.survival.state import WaveBegan
from riftrune.sim.events import Event
from riftrune.sim.units import FPS
from riftrune.sim.world import World
from riftrune.ui.drivers import Driver
from riftrune.ui.game import Game
from riftrune.ui.screens.play import PlayScreen
from riftrune.ui.survival import ways
from riftrune.ui.survival.armoury import open_build
from riftrune.ui.survival.desk import Desk
from riftrune.ui.survival.hints import Hints
from riftrune.ui.survival.keeper import Keeper
from riftrune.ui.survival.summary import SummaryScreen
from riftrune.ui.widgets.pen import Pen
from riftrune.ui.widgets.rows import Row
from riftrune.view import palette
from riftrune.view.gl.canvas import Canvas
from riftrune.view.gl.frame import Point
from riftrune.view.hud.survival import hotbar
from riftrune.view.style import Style
from riftrune.view.survival_view import SurvivalView

LAST_LOOK_TICKS: Final = 100  # at the field, before the summary
_SECOND_THOUGHT_TICKS: Final = 3 * FPS
_GAP: Final = 24
_CARDS_HEIGHT: Final = 300  # online, where they lie at the foot of the field


class RunScreen(PlayScreen):
    view: SurvivalView

    def __init__(
        self,
        game: Game,
        driver: Driver,
        quest: ways.Quest | None = None,
        run: str = "",
        seed: str = "",
    ) -> None:
        """What is earned is booked under `run`. Online, each stay is a run of its own."""
        super().__init__(game, driver)
        run, setup, home = run or ways.new_run_id(), survival_of(self.world).setup, game.home
        self.quest = quest or ways.Quest()
        self.seed = seed or str(setup.seed)
        self.record = RunRecord(home.progress, run, self.seed, self.people)
        self.hints = Hints(home.progress, self.people[0]) if self.people else None
        self._desk = Desk(game.hub, driver.is_online)
        self._desk_player: int | None = None
        self._keeper: Keeper | None = None
        if not (driver.is_online or setup.boss_mode):
            chosen = bool(self.quest.seed)
            self._keeper = Keeper(home.saves, self.world, self.contenders, run, self.seed, chosen)
        self._confirmed: World | None = None
        self._ticks_to_summary: int | None = None
        self._gives_up_until = 0

    def observe(self, world: World, events: Sequence[Event]) -> None:
        self._confirmed, home = world, self.game.home
        is_new_wave = any(isinstance(event, WaveBegan) for event in events)
        if world.state.tick % FPS == 0 and self.people and not self.quest.boss_wave:
            home.progress.add("seconds")
        if world.state.tick % FPS == 0 or is_new_wave:
            self._book()
        if is_new_wave and survival_of(world).state.waves_cleared:
            home.saves.later(home.progress.safekeeping())
            if self._keeper:
                self._keeper.store()

    def tick(self) -> None:
        if self._ticks_to_summary is None:
            super().tick()
            if self.hints and not self._is_choosing:
                self.hints.tick(self.world)
            return
        self.pass_time()
        self._ticks_to_summary -= 1
        if self._ticks_to_summary == 0:
            self.game.push(SummaryScreen(self.game, self))

    def notice(self, change: Change) -> None:
        if self._ticks_to_summary is None:
            super().notice(change)

    def press(self, press: Press) -> None:
        if self._ticks_to_summary is None:
            super().press(press)

    def take(self, event: pygame.Event) -> bool:
        self._desk.take(event, self._card_at)
        return False

    def finish(self) -> None:
        """The earnings are on the disk before the saved run leaves it."""
        self._ticks_to_summary = LAST_LOOK_TICKS
        self._book()
        self.game.home.saves.later(self.game.home.progress.safekeeping())
        if self._keeper:
            self._keeper.discard()
        self._keeper = None
        self.game.save_soon()

    def close(self) -> None:
        """Also when the window is closed, or the host has gone."""
        game = self.game
        self._book()
        if self._keeper and self._confirmed:
            self._keeper.store()
        if self.driver.is_online and self._ticks_to_summary is None and self.record.shards:
            kept = game.words("summary.kept", shards=self.record.shards)
            game.toasts.show(game.words("mode.survival"), kept, palette.COMBO_ACTIVE)
        game.hub.mouse.fights = True
        super().close()

    def own_pages(self) -> list[Row]:
        game = self.game
        return [Row(game.words("run.build"), lambda: open_build(game, self.world, self._asker()))]

    def ways_out(self) -> list[Row]:
        game, words = self.game, self.game.words
        if self.quest.boss_wave:
            return [
                Row(
                    words("bosses.title"), partial(ways.open_boss_list, game, self.quest.boss_wave)
                ),
                Row(words("pause.main_menu"), game.go_home),
            ]
        is_asking = game.ticks < self._gives_up_until
        return [
            Row(words("run.save_and_quit"), self._save_and_quit),
            Row(words("run.really_give_up" if is_asking else "run.give_up"), self._give_up),
        ]

    def draw(self, pen: Pen) -> None:
        """From the bottom up: the HUD's hotbar or cards, a hint, and how the line is."""
        foot = _CARDS_HEIGHT if self._is_choosing else hotbar.bar_height(pen.scale) + _GAP
        if self.hints and self._ticks_to_summary is None and not self._is_choosing:
            foot += self.hints.draw(pen, self.game.words, self.style.looks[self.people[0]], foot)
        line = Pen(Canvas(self.game.record_text), pen.scale, pen.seconds)
        super().draw(line)
        pen.canvas.extend(line.canvas, dy=-foot)

    def new_style(self) -> Style:
        style, hub = super().new_style(), self.game.hub
        looks = (
            replace(look, shortcut=hub.shortcut_label)
            if each.is_here and self.device_of(each.hands) == KEYBOARD_1
            else look
            for each, look in zip(self.contenders, style.looks, strict=True)
        )
        return replace(style, looks=tuple(looks))

    def read_devices(self, player: int, world: World, devices: Sequence[Device]) -> int:
        bits = super().read_devices(player, world, devices)
        if KEYBOARD_1 not in devices:
            return bits
        self._desk_player = player
        return self._desk.add_to(bits, survival_of(world).state.survivors[player])

    @property
    def _is_choosing(self) -> bool:
        mode = survival_of(self.world)
        return mode.is_paused or any(mode.state.survivors[player].offer for player in self.people)

    def _card_at(self, pixel: Point) -> int | None:
        if self._desk_player is None:
            return None
        return self.view.card_at(self._desk_player, self.game.pointer.to_logical(pixel))

    def _asker(self) -> int:
        """Whoever works the pause menu."""
        device = self.game.top.device
        own = (p for p in self.people if self.device_of(self.contenders[p].hands) == device)
        return next(own, self.people[0] if self.people else 0)

    def _book(self) -> None:
        game = self.game
        for card in self.record.book(self._confirmed) if self._confirmed else ():
            if self._ticks_to_summary is None:
                name = game.words.name("card", card)
                game.toasts.show(game.words("earned.card"), name, palette.COMBO_ACTIVE)
                game.speaker.play("achievement")

    def _save_and_quit(self) -> None:
        assert self._keeper
        self._keeper.store()
        if self.game.home.saves.wait():
            self._keeper = None
            ways.open_camp(self.game)
        else:
            self.game.warn("run.not_saved")

    def _give_up(self) -> None:
        game = self.game
        if game.ticks >= self._gives_up_until:
            self._gives_up_until = game.ticks + _SECOND_THOUGHT_TICKS
            return
        self.finish()
        self.driver.close()
        game.go_back_to(self, SummaryScreen(game, self))
