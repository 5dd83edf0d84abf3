"""The training lab's screen: it can freeze time, reset to a saved position, and show frame data."""

from collections.abc import Mapping
from typing import Final

from riftrune.engine.input.menu import Press
from riftrune.engine.render.frame import Frame, Rect
from riftrune.engine.widgets.menu import cycle
from riftrune.engine.widgets.painter import Painter
from riftrune.match.menu_input import MenuInput
from riftrune.modes.training.rules.mode import lab_of
from riftrune.modes.training.rules.trials import PERFECT
from riftrune.modes.training.screens import frame_data, hud
from riftrune.modes.training.screens.menu import LabMenu
from riftrune.modes.training.screens.sessions import (
    RECORDING_FRAMES,
    LabOptions,
    LabSession,
    Practice,
)
from riftrune.modes.training.screens.shortcuts import Command, Shortcuts
from riftrune.modes.training.view import hit_boxes
from riftrune.modes.versus.rules.rounds import state_of
from riftrune.modes.versus.view.view import VersusView
from riftrune.presentation import palette
from riftrune.presentation.input.hub import InputChange
from riftrune.presentation.text.faults import describe_fault
from riftrune.presentation.view import view_spec
from riftrune.screens.play import PlayScreen
from riftrune.screens.replays.floor_cache import FloorCache
from riftrune.screens.screen import PlayServices, ProfileServices
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.units import FPS

SUCCESS_TICKS: Final = 3 * FPS // 2

_NOTICE_TICKS: Final = 2 * FPS
_MOD_POLL_TICKS: Final = FPS // 2

_FAULT_PANEL: Final = Rect(310, 460, 660, 130)


class LabScreen(PlayScreen):
    """The player may use any device."""

    def __init__(self, services: PlayServices, session: LabSession) -> None:
        self.session = session
        self.practice = session if isinstance(session, Practice) else None
        self.dummy_name = "lab.dummy" if self.practice else ""
        super().__init__(services, session)
        self.is_frozen = False
        self.wait_ticks = session.wait_ticks
        self._notice, self._notice_until = "", 0
        self._success_ticks = 0
        self._shortcuts = Shortcuts()
        self._floor_cache = FloorCache()
        self.mod_watch = ModWatch(services)
        self._shown_reset = session.resets
        self._hide_score()

    @property
    def view_mode(self) -> str:
        return "training" if self.practice else self.session.mode

    @property
    def notice(self) -> str:
        """The key of what was last announced, for a moment."""
        return self._notice if self.services.ticks < self._notice_until else ""

    @property
    def shows_frame_data(self) -> bool:
        """Whether frame data is shown. It is made for duels, and other HUDs leave it no room."""
        return isinstance(self.view.mode, VersusView)

    @property
    def is_played_by_hand(self) -> bool:
        return not (self.practice and self.practice.is_demonstrating)

    def new_menus(self) -> Mapping[int, MenuInput]:
        return self.session.menus

    def options_seat(self, player: int) -> int:
        """Whichever fighter they control, the one person here is the first player."""
        return 0

    def use_catalog(self, catalog: Catalog) -> None:
        """Carry on with other content. A replay that was taken over keeps its own."""
        if self.practice:
            self.practice.use_catalog(catalog, LabOptions(self.services.home.progress, catalog))
            self._follow_session()

    def rank_of(self, trial: str) -> int:
        return self.services.home.progress.peak(f"trial.{trial}")

    def announce(self, notice: str, sound: str = "menu_confirm") -> None:
        self._notice, self._notice_until = notice, self.services.ticks + _NOTICE_TICKS
        self.speaker.play(sound)

    def run_command(self, command: Command) -> None:
        practice = self.practice
        trial = practice and practice.trial
        match command:
            case "reset":
                self.session.reset()
                self.speaker.play("menu_back")
            case "save" if not (trial or (practice and practice.is_recording)):
                self.session.save()
                self.announce("saved")
            case "freeze":
                self._freeze(not self.is_frozen)
            case "step" if self.is_frozen:
                self.wait_ticks = 0
                self._play_frame()
            case "step":
                self._freeze(True)
            case "record" if practice and not trial:
                practice.toggle_recording()
                self.speaker.play("menu_join")
            case "show" if practice and trial:
                options = self.player_options()
                practice.demonstrate(options.assist_spells if options.combo_assist else None)
            case "next" | "previous" if practice and trial:
                step = 1 if command == "next" else -1
                practice.restart(cycle(practice.trial_ids, trial.id, step))
                self.speaker.play("menu_move")
        self._follow_session()

    def mend_floor(self) -> None:
        lab_of(self.world).mend_floor(self.world)
        self._renew_view()

    def press(self, press: Press) -> None:
        if press.action == "start":
            self._open_menu()

    def handle_change(self, change: InputChange) -> None:
        if change.kind in ("focus_lost", "unplugged"):
            self._open_menu()

    def tick_covered(self) -> None:
        """Mods reload under the menu too, since leaving the window to edit one opens the menu."""
        if self.practice and (saved := self.mod_watch.saved_catalog()):
            self.use_catalog(saved)
            self.announce("reloaded")

    def tick(self) -> None:
        self.tick_covered()
        self._follow_session()
        session = self.session
        bits = self.read_devices(session.controlled, self.world, self.hub.devices)
        session.held, command = self._shortcuts.read(bits)
        if command:
            self.run_command(command)
        if not self.is_frozen:
            if self.wait_ticks:
                self.wait_ticks -= 1
            else:
                self._play_frame()
        self.view.pass_time(self.world)

    def scene(self, between: float) -> Frame:
        self._follow_session()
        is_on_top = self.router.top is self
        shows_boxes = is_on_top and self.shows_frame_data and self.session.options.is_on("boxes")
        # Boxes lie where things are on a tick, so the figures must not be drawn between two.
        is_still = self.is_frozen or self.wait_ticks or self.session.has_ended or shows_boxes
        self._owed_ticks = 1.0 if is_still or self.view.pace != 1 else 0.0
        frame = super().scene(between)
        if shows_boxes:
            hit_boxes.lay_over(frame, self.world, self.session.meter.boxes)
        return self._floor_cache.reuse_in(frame) if self.shows_frame_data else frame

    def draw(self, painter: Painter) -> None:
        if self.shows_frame_data:
            if state_of(self.world).phase == "crafting":
                return
            frame_data.draw(painter, self)
        hud.draw(painter, self)
        self.mod_watch.draw(painter)

    def _open_menu(self) -> None:
        self._shortcuts = Shortcuts()
        self._interrupt(LabMenu(self.services, self))

    def _freeze(self, is_frozen: bool) -> None:
        self.is_frozen = is_frozen
        self.speaker.play("menu_move", semitones=-5 if is_frozen else 5)

    def _play_frame(self) -> None:
        if self.session.has_ended:
            return
        practice = self.practice
        was_shown = practice and practice.is_demonstrating
        self.advance()
        if not practice:
            return
        if practice.is_recording and len(practice.recording) >= RECORDING_FRAMES:
            self.run_command("record")
        if practice.trial and practice.rank and not self._success_ticks:
            self._success_ticks = SUCCESS_TICKS
            self._record_rank(practice.trial.id, practice.rank)
        elif self._success_ticks == 1 or (was_shown and not practice.is_demonstrating):
            practice.reset()
            self._follow_session()
        elif self._success_ticks:
            self._success_ticks -= 1

    def _record_rank(self, trial: str, rank: int) -> None:
        sound = "achievement" if rank > self.rank_of(trial) else "menu_join"
        self.announce("perfect" if rank == PERFECT else "cleared", sound)
        self.services.home.progress.reach(f"trial.{trial}", rank)
        self.services.save_soon()

    def _follow_session(self) -> None:
        """After a reset, make a new view: the old one still shows effects from before it."""
        if self._shown_reset != self.session.resets:
            self._shown_reset, self.world = self.session.resets, self.session.world
            self.wait_ticks, self._success_ticks = self.session.wait_ticks, 0
            self._renew_view()

    def _renew_view(self) -> None:
        new_view = view_spec(self.view_mode).new_view
        self.view = new_view(self.world, self.style, self.services.record_text)
        self._hide_score()

    def _hide_score(self) -> None:
        if isinstance(self.view.mode, VersusView):
            self.view.hide_score()


class ModWatch:
    """Reloads the mods when their files change. A broken one shows its fault, and is not loaded."""

    def __init__(self, services: ProfileServices) -> None:
        self.fault = ""
        self._services = services
        self._mods = services.home.mods

    def saved_catalog(self) -> Catalog | None:
        """Call on each tick."""
        mods = self._mods
        if self._services.ticks % _MOD_POLL_TICKS:
            return None
        before = mods.faults
        if not mods.refresh():
            return None
        # A mod that was broken all along must not hold up the work on another.
        new = (fault for fault in mods.faults if fault == self.fault or fault not in before)
        self.fault = next(new, "")
        if self.fault:
            self._services.speaker.play("menu_denied")
            if not self._services.router.top.is_play:  # the lab's own panel is hidden
                self._services.warn("notice.mod_broken", detail=self._translated_fault())
        return None if self.fault else mods.catalog

    def draw(self, painter: Painter) -> None:
        if self.fault:
            (left, top, width, height), color = _FAULT_PANEL, palette.HP_MEDIUM
            painter.panel(_FAULT_PANEL, color, lit=True)
            title = self._services.tr("mods.not_reloaded")
            painter.text(left + 18, top + 24, title, 16, color, width - 36, bold=True)
            painter.paragraph(
                Rect(left + 18, top + 44, width - 36, height - 54), self._translated_fault(), 15
            )

    def _translated_fault(self) -> str:
        return describe_fault(self._services.tr, self.fault)
