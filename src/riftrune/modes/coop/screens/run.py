"""A run of either mode: it books what is earned, saves itself, and ends in a summary."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from riftrune.app.game import Game
from riftrune.engine.input.device import KEYBOARD_1
from riftrune.engine.input.menu import Press
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.rows import Row
from riftrune.modes.coop.record import Record
from riftrune.presentation import palette
from riftrune.presentation.input.hub import Change
from riftrune.presentation.style import Style
from riftrune.profile.autosaver import Autosaver, is_autosave_due, new_run_id
from riftrune.profile.saved_runs import saves_of
from riftrune.profile.saves import Member, SaveHeader
from riftrune.screens.drivers import Driver
from riftrune.screens.earners import earners_of
from riftrune.screens.play import PlayScreen
from riftrune.screens.screen import Screen
from riftrune.sim.events import Event
from riftrune.sim.units import FPS
from riftrune.sim.world import World

_SECOND_THOUGHT_TICKS: Final = 3 * FPS


class CoopRun(PlayScreen):
    record: Record
    last_look_ticks = 1  # at the field, before the summary

    def __init__(self, game: Game, driver: Driver, run: str) -> None:
        """What is earned is booked under `run`. Without one it is a new run."""
        super().__init__(game, driver)
        self.run = run or new_run_id()
        self.earners = earners_of(self, self.run)
        self._autosaver: Autosaver | None = None
        self._saves = saves_of(game.home, driver.mode)
        self._confirmed: World | None = None
        self._ticks_to_summary: int | None = None
        self._gives_up_until = 0

    def start_autosaving(self, seed: str, is_seed_chosen: bool = False) -> None:
        def header() -> SaveHeader:
            crew = tuple(
                Member(each.seat, None if each.is_kept else each.bot, each.name)
                for each in self.contenders
            )
            return SaveHeader(run=self.run, seed=seed, crew=crew, is_seed_chosen=is_seed_chosen)

        own_player = self.people[0] if self.people else 0
        self._autosaver = Autosaver(self._saves, self.driver.mode, self.world, header, own_player)

    def new_summary(self) -> Screen:
        raise NotImplementedError

    def open_hub(self) -> None:
        raise NotImplementedError

    @property
    def has_ended(self) -> bool:
        return self._ticks_to_summary is not None

    def follow(self, world: World, events: Sequence[Event]) -> None:
        """Call for each confirmed tick."""
        self._confirmed, progress = world, self.game.home.progress
        is_save_due = is_autosave_due(self.driver.mode, world, events)
        if world.state.tick % FPS == 0 or is_save_due:
            self._book()
        if is_save_due:
            self._saves.later(progress.safekeeping())
            self._store()

    def tick(self) -> None:
        if self._ticks_to_summary is None:
            super().tick()
            return
        self.pass_time()
        self._ticks_to_summary -= 1
        if self._ticks_to_summary == 0:
            self.game.push(self.new_summary())

    def notice(self, change: Change) -> None:
        if not self.has_ended:
            super().notice(change)

    def press(self, press: Press) -> None:
        if not self.has_ended:
            super().press(press)

    def finish(self) -> None:
        """The earnings are on the disk before the saved run leaves it."""
        self._ticks_to_summary = self.last_look_ticks
        self._book()
        self._saves.retire(self.run, self.game.home.progress.safekeeping())
        self._autosaver = None
        self.game.save_soon()

    def rescue(self) -> None:
        world, self._confirmed = self._confirmed, None
        if world and self._autosaver:
            self._autosaver.rescue(world)

    def close(self) -> None:
        """Also when the window is closed, or the host has gone."""
        game = self.game
        self._book()
        if self._confirmed:
            self._store()
        if self.driver.is_online and not self.has_ended and self.record.shards:
            kept = game.words("summary.kept", shards=self.record.shards)
            game.toasts.show(game.words.name("mode", self.driver.mode), kept, palette.COMBO_ACTIVE)
        super().close()

    def ways_out(self) -> list[Row]:
        words, is_asking = self.game.words, self.game.ticks < self._gives_up_until
        return [
            Row(words("run.save_and_quit"), self._save_and_quit),
            *self._rows_after_failed_save(),
            Row(words("run.really_give_up" if is_asking else "run.give_up"), self._give_up),
        ]

    def last_rows(self) -> list[Row]:
        """A host who can save does so before it ends the game for everyone."""
        rows = super().last_rows()
        if self.driver.is_online and self._autosaver:
            rows[-1] = Row(self.game.words("run.save_and_end"), self._save_and_quit)
            rows += self._rows_after_failed_save()
        return rows

    def draw_line(self, pen: Painter, foot: float) -> None:
        """How the line is, above the `foot` that the HUD takes."""
        line = Painter(Canvas(self.game.record_text), pen.scale, pen.seconds)
        super().draw(line)
        pen.canvas.extend(line.canvas, dy=-foot)

    def new_style(self) -> Style:
        style, hub = super().new_style(), self.game.hub
        looks = (
            replace(look, shortcut=hub.prompts.shortcut)
            if each.is_here and self.device_of(each.hands) == KEYBOARD_1
            else look
            for each, look in zip(self.contenders, style.looks, strict=True)
        )
        return replace(style, looks=tuple(looks))

    def asker(self) -> int:
        """Whoever works the pause menu."""
        device = self.game.top.device
        own = (p for p in self.people if self.device_of(self.contenders[p].hands) == device)
        return next(own, self.people[0] if self.people else 0)

    def _book(self) -> None:
        game = self.game
        for card in self.record.book(self._confirmed) if self._confirmed else ():
            if not self.has_ended:
                name = game.words.name("card", card)
                game.toasts.show(game.words("earned.card"), name, palette.COMBO_ACTIVE)
                game.speaker.play("achievement")

    def _store(self) -> None:
        if self._autosaver:
            self._autosaver.store(self._confirmed or self.world)

    def _rows_after_failed_save(self) -> list[Row]:
        if not self._saves.has_failed:
            return []
        key = "run.keep_last_save" if self._saves.has_file(self.run) else "run.quit_unsaved"
        return [Row(self.game.words(key), self._quit_without_saving)]

    def _save_and_quit(self) -> None:
        self._store()
        if self._saves.wait():
            self._quit_without_saving()
        else:
            self.game.warn("run.not_saved")

    def _quit_without_saving(self) -> None:
        self._autosaver = None
        self.open_hub()

    def _give_up(self) -> None:
        game = self.game
        if game.ticks >= self._gives_up_until:
            self._gives_up_until = game.ticks + _SECOND_THOUGHT_TICKS
            return
        self.finish()
        self.driver.close()
        game.go_back_to(self, self.new_summary())
