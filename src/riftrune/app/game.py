"""The stack of screens and what they share. It knows no window and no clock: `loop` has those."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Final

import pygame
from pygame.event import Event

from riftrune.app import steam as steam_duties
from riftrune.app.fullscreen_keys import toggles_fullscreen
from riftrune.app.input_log import InputLog
from riftrune.app.language import language_for
from riftrune.app.main_menu import MainMenu
from riftrune.app.preparation import Preparation
from riftrune.engine.audio.system import AudioSystem
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.frame import Frame
from riftrune.engine.system import memory
from riftrune.engine.text.translator import ModTexts
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.toasts import Toasts
from riftrune.presentation import palette
from riftrune.presentation.input.hub import Hub
from riftrune.presentation.sound.moods import MENU
from riftrune.presentation.text import file_notices, mod_notices
from riftrune.presentation.text.languages import translator_for
from riftrune.profile.home import Home
from riftrune.profile.settings import Settings
from riftrune.screens.backdrop import backdrop
from riftrune.screens.pointer import Pointer
from riftrune.screens.roster import SEATS, Roster
from riftrune.screens.screen import Screen
from riftrune.sim.units import FPS

if TYPE_CHECKING:
    from riftrune.online.steam.client import Steam
    from riftrune.sim.definitions.catalog import Catalog

_ENTRANCE_TICKS: Final = 9
_SAVE_DELAY_TICKS: Final = FPS // 2
_TRIM_TICKS: Final = 20 * FPS


class Game:
    """Hand it every event, call `tick` 60 times a second, and draw `frame` as often as you like."""

    def __init__(
        self,
        home: Home,
        speaker: AudioSystem,
        record_text: bool = False,
        steam: "Steam | None" = None,
    ) -> None:
        self.home = home
        self.speaker = speaker
        self.record_text = record_text
        self.steam = steam  # None unless its library is there
        self.hub = Hub(home)
        self.pointer = Pointer(self.hub.mouse)
        self.preparation = Preparation()
        self.toasts = Toasts()
        self.diary = InputLog()
        self.roster = Roster()
        self.party = Roster(chosen_bots=[None] * (SEATS - 1))  # the bots at a party's side
        self.words = translator_for()
        self.video_trial: Settings | None = None  # in force, but not kept until it is confirmed
        self.is_cheap = False  # the renderer cannot afford to blur
        self.is_running = True
        self.ticks = 0
        self.stack: list[Screen] = []
        self._save_tick = 0
        self._fitted_to: Catalog | None = None
        self._apply_settings()
        self.stack.append(MainMenu(self))
        self.go_home()
        for fault in home.mods.faults:
            self.warn("notice.mod_broken", detail=fault)
        for notice in home.mods.take_new_notices():
            self.warn("notice.mod_conflict", detail=mod_notices.describe(self.words, notice))

    @property
    def settings(self) -> Settings:
        return self.video_trial or self.home.settings

    @property
    def top(self) -> Screen:
        return self.stack[-1]

    @property
    def is_online(self) -> bool:
        return any(screen.is_online for screen in self.stack)

    @property
    def catalog(self) -> "Catalog":
        """That of the match, host or replay at hand; otherwise the player's own mods."""
        return self._content() or self.home.mods.catalog

    def fit_choices(self) -> None:
        """Let go of a weapon or an arena that has left with its mod."""
        if (content := self._content()) is not self._fitted_to:
            self._fitted_to = content
            self.roster.keep_to(self.catalog)

    def push(self, screen: Screen) -> None:
        self._set_stack([*self.stack, screen])

    def pop(self) -> None:
        self._set_stack(self.stack[:-1])

    def go_home(self, *screens: Screen) -> None:
        self.go_back_to(self.stack[0], *screens)

    def go_back_to(self, kept: Screen, *screens: Screen) -> None:
        """Drop all above `kept`, and put `screens` on it."""
        self.speaker.set_mood(MENU)
        self.save_soon()
        self._set_stack([*self.stack[: self.stack.index(kept) + 1], *screens])

    def change_settings(self, **changes: object) -> None:
        self.home.settings = self.home.settings.replace(**changes)
        self._apply_settings()
        self.save_soon()

    def toggle_fullscreen(self) -> None:
        """It needs no trial, since the same key undoes it."""
        fullscreen = not self.settings.fullscreen
        if self.video_trial:
            self.video_trial = self.video_trial.replace(fullscreen=fullscreen)
        self.change_settings(fullscreen=fullscreen)

    def save_soon(self) -> None:
        """A held slider changes a dozen times a second; the disk hears of it once."""
        self._save_tick = self.ticks + _SAVE_DELAY_TICKS

    def warn(self, key: str, **values: object) -> None:
        self._show_warning(self.words(key, **values))

    def quit(self) -> None:
        self.is_running = False

    def close(self) -> bool:
        """Returns whether everything is saved."""
        self._set_stack(self.stack[:1])
        is_saved = self.home.wait_for_saves() & self.home.save()
        if self.steam:
            steam_duties.sign_out(self, self.steam)
        self.hub.close()
        self.speaker.close()
        self.preparation.close()
        return is_saved

    def handle(self, event: Event) -> None:
        if event.type in (pygame.QUIT, pygame.APP_TERMINATING):
            self.quit()
        if toggles_fullscreen(event, self.home.controls) and not self.hub.capturing:
            self.toggle_fullscreen()
        elif not self.top.take(event):
            for change in self.hub.handle(event):
                self.top.notice(change)

    def tick(self, works_menus: bool = True) -> None:
        """While no events arrive, menus are left alone: a button let go would repeat for ever."""
        self.ticks += 1
        if works_menus:
            self._work_menus()
        if self.steam:
            steam_duties.serve(self, self.steam)
        for covered in self.stack[:-1]:
            if covered in self.stack:
                covered.tick_behind()
        if self.top.is_play and not self.top.age:
            self.preparation.sweep()
        self.top.age += 1
        self.top.tick()
        if self.ticks == self._save_tick:
            self.home.save()
        if self.ticks % _TRIM_TICKS == 0:
            memory.trim()
        self._collect_notices()
        self.toasts.tick()
        self.speaker.update()

    def frame(self, between: float = 1.0) -> Frame:
        top, seconds = self.top, (self.ticks + between) / FPS
        scenes = (screen.scene(between) for screen in reversed(self.stack))
        frame = next(filter(None, scenes), None)
        frame = frame or backdrop(seconds, top.backdrop_brightness, self.record_text)
        assert frame.overlay is not None
        entered = 1 if top.is_play else min(1, (top.age + between) / _ENTRANCE_TICKS)
        pen = self._draw(top.draw, seconds)
        frame.overlay.extend(pen.canvas, dy=14 * (1 - entered) ** 2, opacity=entered)
        frame.overlay.extend(
            self._draw(partial(self.toasts.draw, in_play=top.is_play), seconds).canvas
        )
        self.pointer.hotspots = pen.hotspots
        return frame

    def _work_menus(self) -> None:
        screen = self.top
        for press in self.hub.menu_presses() + self.pointer.work(screen.device, screen.is_play):
            if self.top is screen:
                self.diary.note(self.stack, press)
                screen.press(press)

    def _content(self) -> "Catalog | None":
        """None stands for the built-in content, which the main menu must not wait for."""
        contents = (screen.content for screen in reversed(self.stack))
        return next(filter(None, contents), self.home.mods.modded)

    def _mod_texts(self) -> ModTexts:
        return content.texts if (content := self._content()) else {}

    def _draw(self, draw: Callable[[Painter], None], seconds: float) -> Painter:
        pen = Painter(Canvas(self.record_text), self.settings.text_size / 100, seconds)
        draw(pen)
        return pen

    def _set_stack(self, stack: list[Screen]) -> None:
        gone, self.stack = [screen for screen in self.stack if screen not in stack], stack
        for screen in reversed(gone):
            screen.close()
        self.fit_choices()
        self.top.age = 0
        self.pointer.hotspots = []
        self.hub.set_playing(self.top.is_play)

    def _apply_settings(self) -> None:
        settings = self.home.settings
        self.words = translator_for(language_for(settings.language), self._mod_texts)
        self.hub.prompts.words = self.words
        volumes = settings.master / 100, settings.sfx / 100, settings.music / 100
        self.speaker.set_volumes(*volumes, settings.mono)

    def _show_warning(self, text: str) -> None:
        self.toasts.show(self.words("notice.title"), text, palette.HP_MEDIUM)

    def _collect_notices(self) -> None:
        for notice in self.home.take_notices():
            self._show_warning(file_notices.describe(self.words, *notice))
        if self.speaker.take_no_device_notice():
            self.warn("notice.no_audio")
