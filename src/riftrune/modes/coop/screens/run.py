"""The screen of a running co-op run: it credits the rewards, autosaves, and opens the summary."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Final

from riftrune.engine.input.device import KEYBOARD_1, Device
from riftrune.engine.input.menu import Press
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.widgets.menu import Row
from riftrune.engine.widgets.painter import Painter
from riftrune.modes.coop.rewards import RunRewards
from riftrune.modes.coop.screens.summary import SummaryContent, SummaryScreen
from riftrune.presentation import palette
from riftrune.presentation.input.hub import InputChange
from riftrune.presentation.style import Style
from riftrune.profile.career.deeds import count_deed
from riftrune.profile.career.goals import award
from riftrune.profile.saved_runs import Autosaver, is_autosave_due, new_run_id, saves_of
from riftrune.profile.saves import SavedPlayer, SaveHeader
from riftrune.screens.drivers import Driver
from riftrune.screens.play import PlayScreen
from riftrune.screens.screen import PlayServices
from riftrune.sim import buttons
from riftrune.sim.events import Event
from riftrune.sim.units import FPS
from riftrune.sim.world import World

_CONFIRM_TICKS: Final = 3 * FPS


class RunHooks:
    """What a mode adds to the `RunScreen`."""

    rewards: RunRewards
    # For the pause menu: the key of a label, and what opens a player's build or hero.
    character_page: tuple[str, Callable[[PlayServices, World, int], None]]
    seed: str
    is_seed_chosen = False
    is_practice = False  # it is not saved, and its time is not counted
    end_delay_ticks = 1  # how long the field still shows after the end

    def observe(self, world: World) -> None:
        """Called after each confirmed tick."""

    def tick(self) -> None:
        """Called on each tick while the run is on top and has not ended."""

    def is_resting(self) -> bool:
        """Whether the run has a break, in which an unlock may be announced."""
        return False

    def close(self) -> None:
        """Called as the run leaves the stack."""

    def exit_rows(self) -> list[Row]:
        """If there are any, they replace the pause menu's rows for saving and giving up."""
        return []

    def draw(self, painter: Painter) -> float:
        """Returns the height that it and the HUD take at the bottom of the screen."""
        raise NotImplementedError

    def summary(self) -> SummaryContent:
        raise NotImplementedError


class RunScreen(PlayScreen):
    def __init__(
        self,
        services: PlayServices,
        driver: Driver,
        new_hooks: Callable[["RunScreen"], RunHooks],
        run: str = "",
        play_again: Callable[[], object] = lambda: None,
    ) -> None:
        """Rewards are credited under the id `run`. Without one, as for a guest, it is a new run."""
        super().__init__(services, driver)
        self.run = run or driver.resumed_run or new_run_id()
        self.earners = self.earning_players(self.run)
        self.play_again = play_again
        self._saves = saves_of(services.home, driver.mode)
        self._confirmed: World | None = None
        self._ticks_to_summary: int | None = None
        self._confirm_give_up_until = 0
        self._spent_shortcuts: set[int] = set()  # held since a menu, so not meant for the hotbar
        self.hooks = new_hooks(self)
        self._autosaver: Autosaver | None = None
        if driver.is_in_charge and not self.hooks.is_practice:
            own = self.people[0] if self.people else 0
            self._autosaver = Autosaver(self._saves, driver.mode, self.world, self._header, own)

    @property
    def has_ended(self) -> bool:
        return self._ticks_to_summary is not None

    @property
    def is_fighting(self) -> bool:
        return self.has_ended or not self.hooks.is_resting()

    def open_hub(self) -> None:
        self.router.open_mode(self.driver.mode)

    def observe(self, world: World, events: Sequence[Event]) -> None:
        self._confirmed, progress = world, self.services.home.progress
        is_full_second = world.state.tick % FPS == 0
        if self.earners and not self.hooks.is_practice:
            if is_full_second:
                progress.add("seconds")
            for event in events:
                count_deed(progress, world.catalog, event, self.earners)
        is_save_due = is_autosave_due(self.driver.mode, world, events)
        if is_full_second or is_save_due:
            self.credit()
        if is_save_due:
            self._saves.submit(progress.background_save_job())
            self._store()
        self.hooks.observe(world)

    def read_devices(self, player: int, world: World, devices: Sequence[Device]) -> int:
        """Adds the shortcuts: the number keys, the Ultimate's key and the right mouse button."""
        bits, menus = super().read_devices(player, world, devices), self.menus[player]
        if KEYBOARD_1 not in devices:
            return bits
        held = self.hub.take_shortcuts()
        if menus.is_open(world):
            self._spent_shortcuts = set(held)
            numbers = [number for number in held if number < menus.numbered_choices(world)]
        else:
            self._spent_shortcuts &= set(held)
            numbers = [number for number in held if number not in self._spent_shortcuts]
        return buttons.with_shortcut(bits, numbers[0]) if numbers else bits

    def mode_rows(self) -> list[Row]:
        label, show = self.hooks.character_page
        return [Row(self.tr(label), lambda: show(self.services, self.world, self._menu_player()))]

    def tick(self) -> None:
        if self._ticks_to_summary is None:
            super().tick()
            if not self.has_ended:
                self.hooks.tick()
            return
        self.pass_time()
        self._ticks_to_summary -= 1
        if self._ticks_to_summary == 0:
            self.router.push(self._new_summary())

    def handle_change(self, change: InputChange) -> None:
        if not self.has_ended:
            super().handle_change(change)

    def press(self, press: Press) -> None:
        if not self.has_ended:
            super().press(press)

    def finish(self) -> None:
        """The earnings are written to the disk before the saved run is deleted."""
        self._ticks_to_summary = self.hooks.end_delay_ticks
        self.credit()
        self._saves.retire(self.run, self.services.home.progress.background_save_job())
        self._autosaver = None
        self.services.save_soon()

    def rescue(self) -> None:
        world, self._confirmed = self._confirmed, None
        if world and self._autosaver:
            self._autosaver.rescue(world)

    def close(self) -> None:
        """Credit and save. This also runs when the window is closed or the host has gone."""
        self.hooks.close()
        self.credit()
        if self._confirmed:
            self._store()
        if self.driver.is_online and not self.has_ended and self.hooks.rewards.shards:
            title = self.tr.name("mode", self.driver.mode)
            kept = self.tr("summary.kept", shards=self.hooks.rewards.shards)
            self.services.toasts.show(title, kept, palette.COMBO_ACTIVE)
        super().close()

    def exit_rows(self) -> list[Row]:
        tr, is_asking = self.tr, self.services.ticks < self._confirm_give_up_until
        return self.hooks.exit_rows() or [
            Row(tr("run.save_and_quit"), self._save_and_quit),
            *self._rows_after_failed_save(),
            Row(tr("run.really_give_up" if is_asking else "run.give_up"), self._give_up),
        ]

    def pause_exit_rows(self) -> list[Row]:
        """A host who can save does so before it ends the game for everyone."""
        rows = super().pause_exit_rows()
        if self.driver.is_online and self._autosaver:
            rows[-1] = Row(self.tr("run.save_and_end"), self._save_and_quit)
            rows += self._rows_after_failed_save()
        return rows

    def draw(self, painter: Painter) -> None:
        """The connection's status goes above the HUD and the mode's hints."""
        bottom = self.hooks.draw(painter)
        canvas = Canvas(self.services.record_text)
        status = Painter(canvas, painter.scale, painter.seconds, painter.in_play)
        super().draw(status)
        painter.canvas.extend(status.canvas, dy=-bottom)

    def new_style(self) -> Style:
        style, hub = super().new_style(), self.hub
        looks = (
            replace(look, shortcut=hub.prompts.shortcut)
            if each.is_here and self.device_of(each.device_seat) == KEYBOARD_1
            else look
            for each, look in zip(self.participants, style.looks, strict=True)
        )
        return replace(style, looks=tuple(looks))

    def _menu_player(self) -> int:
        """The player who operates the pause menu."""
        device = self.router.top.device
        own = (p for p in self.people if self.player_device(p) == device)
        return next(own, self.people[0] if self.people else 0)

    def credit(self) -> None:
        """Credit the rewards earned so far, and announce new challenges and achievements."""
        if not self._confirmed:
            return
        for challenge in self.hooks.rewards.credit(self._confirmed):
            if not self.has_ended:
                title = self.tr("earned.challenge")
                self.announce_unlock(title, self.tr.name("challenge", challenge))
        if self.earners and not self.hooks.is_practice:
            for earned in award(self.services.home.progress, self.world.catalog):
                self.announce_award(earned)

    def _new_summary(self) -> SummaryScreen:
        return SummaryScreen(self.services, self.driver, self.hooks.rewards, self.hooks.summary())

    def _header(self) -> SaveHeader:
        members = tuple(
            SavedPlayer(each.seat, None if each.is_kept else each.bot, each.name, owner=each.owner)
            for each in self.participants
        )
        seed, is_chosen = self.hooks.seed, self.hooks.is_seed_chosen
        return SaveHeader(run=self.run, seed=seed, members=members, is_seed_chosen=is_chosen)

    def _store(self) -> None:
        if self._autosaver:
            self._autosaver.store(self._confirmed or self.world)

    def _rows_after_failed_save(self) -> list[Row]:
        if not self._saves.has_failed:
            return []
        key = "run.keep_last_save" if self._saves.has_file(self.run) else "run.quit_unsaved"
        return [Row(self.tr(key), self._quit_without_saving)]

    def _save_and_quit(self) -> None:
        self._store()
        if self._saves.wait():
            self._quit_without_saving()
        else:
            self.services.warn("run.not_saved")

    def _quit_without_saving(self) -> None:
        self._autosaver = None
        self.open_hub()

    def _give_up(self) -> None:
        if self.services.ticks >= self._confirm_give_up_until:
            self._confirm_give_up_until = self.services.ticks + _CONFIRM_TICKS
            return
        self.finish()
        self.driver.close()
        self.router.go_back_to(self, self._new_summary())
