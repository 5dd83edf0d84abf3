"""The application: routes events, ticks and drawing to the screens. `loop.py` adds the window."""

from pathlib import Path
from typing import TYPE_CHECKING, Final

import pygame
from pygame.event import Event

from riftrune.app.crashes.menu_log import MenuLog
from riftrune.app.dropped_mods import DroppedMods
from riftrune.app.main_menu import MainMenu
from riftrune.app.preloading import Preloader
from riftrune.app.router import AppRouter, ScreenStack
from riftrune.app.services import Services
from riftrune.engine.audio.system import AudioSystem
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.frame import Frame
from riftrune.engine.system import memory
from riftrune.engine.widgets.painter import Painter
from riftrune.presentation.text import notices
from riftrune.presentation.text.faults import describe_fault
from riftrune.profile.career.goals import achievements_in
from riftrune.profile.controls import KEYBOARD_PROFILES, Controls
from riftrune.profile.home import Home
from riftrune.screens.backdrop import backdrop
from riftrune.screens.screen import Screen, Ui
from riftrune.sim.units import FPS

if TYPE_CHECKING:
    from riftrune.online.steam.client import Steam

_ENTRANCE_TICKS: Final = 9
_TRIM_TICKS: Final = 20 * FPS
_ENTER: Final = (pygame.KSCAN_RETURN, pygame.KSCAN_KP_ENTER)
_ALT_KEYS: Final = {"left_alt": pygame.KMOD_LALT, "right_alt": pygame.KMOD_RALT}


class Game:
    """Hand it every event, call `tick` 60 times a second, and draw `frame` as often as you like."""

    def __init__(
        self,
        home: Home,
        speaker: AudioSystem,
        record_text: bool = False,
        steam: "Steam | None" = None,
    ) -> None:
        self.stack = ScreenStack()
        self.services = services = Services(home, speaker, self.stack.content, record_text, steam)
        self.preloader = Preloader()
        self.router = services.router = AppRouter(self.stack, services, self.preloader)
        self.home, self.speaker, self.hub = home, speaker, services.hub
        self.menu_log = MenuLog()
        self.is_running = True
        self._dropped_mods = DroppedMods(services, self.router)
        self.stack.append(MainMenu(services, self.router, self.quit))
        self.router.go_home()
        for fault in home.mods.faults:
            services.warn("notice.mod_broken", detail=describe_fault(services.tr, fault))
        for notice in home.mods.take_new_notices():
            detail = notices.describe_mod_notice(services.tr, notice)
            services.warn("notice.mod_conflict", detail=detail)

    @property
    def top(self) -> Screen[Ui]:
        return self.stack[-1]

    @property
    def is_online(self) -> bool:
        return any(screen.is_online for screen in self.stack)

    def toggle_fullscreen(self) -> None:
        """It needs no trial, since the same key undoes it."""
        services = self.services
        fullscreen = not services.settings.fullscreen
        if services.video_trial:
            services.video_trial = services.video_trial.replace(fullscreen=fullscreen)
        services.change_settings(fullscreen=fullscreen)

    def quit(self) -> None:
        self.is_running = False

    def close(self) -> bool:
        """Returns whether everything is saved."""
        self.router.show(self.stack[:1])
        is_saved = self.home.wait_for_saves() & self.home.save()
        if steam := self.services.steam:
            steam.achievements.mirror(achievements_in(self.home.progress))
            steam.close()
        self.hub.close()
        self.speaker.close()
        self.preloader.close()
        return is_saved

    def handle(self, event: Event) -> None:
        if event.type in (pygame.QUIT, pygame.APP_TERMINATING):
            is_forced = event.type != pygame.QUIT or getattr(event, "is_forced", False)
            if is_forced or not any(each.asks_before_quitting(self.quit) for each in self.stack):
                self.quit()
        if event.type == pygame.DROPFILE:
            self._dropped_mods.drop(Path(event.file))
        elif toggles_fullscreen(event, self.home.controls) and not self.hub.capturing:
            self.toggle_fullscreen()
        elif not self.top.handle_event(event):
            for change in self.hub.handle(event):
                self.top.handle_change(change)

    def tick(self, updates_menus: bool = True) -> None:
        """Pass False while no events are read, or a released button would repeat for ever."""
        self.services.ticks += 1
        if updates_menus:
            self._update_menus()
            self._dropped_mods.tick()
        if steam := self.services.steam:
            self._tick_steam(steam)
        self.stack.tick_covered()
        if self.top.is_play and not self.top.age:
            self.preloader.collect_garbage()
        self.top.age += 1
        self.top.tick()
        if self.services.ticks == self.services.save_tick:
            self.home.save()
        if self.services.ticks % _TRIM_TICKS == 0:
            memory.trim()
        self._collect_notices()
        if sound := self.services.toasts.tick(self.top.is_fighting):
            self.speaker.play(sound)
        self.services.load_sounds()
        self.speaker.update()

    def frame(self, between: float = 1.0) -> Frame:
        top, seconds = self.top, (self.services.ticks + between) / FPS
        frame = self.stack.scene(between)
        frame = frame or backdrop(seconds, top.backdrop_brightness, self.services.record_text)
        assert frame.overlay is not None
        entered = 1 if top.is_play else min(1, (top.age + between) / _ENTRANCE_TICKS)
        painter = self._new_painter(seconds, top.is_play)
        toasts = self._new_painter(seconds, top.is_fighting)
        top.draw(painter)
        frame.overlay.extend(painter.canvas, dy=14 * (1 - entered) ** 2, opacity=entered)
        self.services.toasts.draw(toasts, top.is_play)
        frame.overlay.extend(toasts.canvas)
        self.services.pointer.hotspots = painter.hotspots
        return frame

    def _update_menus(self) -> None:
        screen, pointer = self.top, self.services.pointer
        for press in self.hub.menu_presses() + pointer.update(screen.device, screen.is_play):
            if self.top is screen:
                self.menu_log.note(self.stack, press)
                screen.press(press)

    def _tick_steam(self, steam: "Steam") -> None:
        steam.tick()
        if self.services.ticks % FPS == 1:
            steam.achievements.mirror(achievements_in(self.home.progress))
        if trouble := steam.trouble:
            steam.trouble = None
            self.services.warn(f"notice.steam.{trouble.reason}", detail=trouble)
        if lobby := steam.invitation:
            steam.invitation = 0
            self.router.follow_invitation(lobby)

    def _new_painter(self, seconds: float, in_play: bool) -> Painter:
        scale = self.services.settings.text_size / 100
        return Painter(Canvas(self.services.record_text), scale, seconds, in_play)

    def _collect_notices(self) -> None:
        for notice in self.home.take_notices():
            self.services.show_warning(notices.describe_file_notice(self.services.tr, *notice))
        if self.speaker.take_no_device_notice():
            self.services.warn("notice.no_audio")


def toggles_fullscreen(event: Event, controls: Controls) -> bool:
    """Whether `event` is F11 or Alt+Enter. A key that is bound to a button stays that button."""
    if event.type != pygame.KEYDOWN:
        return False
    if event.scancode == pygame.KSCAN_F11:
        keys = ["f11"]
    elif event.scancode in _ENTER:
        keys = [key for key, bit in _ALT_KEYS.items() if getattr(event, "mod", 0) & bit]
    else:
        return False
    return any(not controls.users(KEYBOARD_PROFILES[0], key) for key in keys)
