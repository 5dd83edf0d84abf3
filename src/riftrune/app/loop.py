"""The main loop: runs 60 ticks a second whatever the display does, and draws in the window."""

import time
from contextlib import AbstractContextManager, nullcontext
from typing import Final

import pygame

from riftrune.app.background_ticker import BackgroundTicker
from riftrune.app.game import Game
from riftrune.app.preloading import LoadingScreen
from riftrune.engine.render.quality import AUTO_SCALE
from riftrune.engine.render.window import Window, pump_events
from riftrune.engine.system import threads
from riftrune.sim.units import FPS

# After a longer stall the game slows down, since the players could not react to a jump.
MOST_TICKS_AT_ONCE: Final = 6
# Online, a dropped tick is lost to every player, so more are made up for if they are quick.
MOST_TICKS_AT_ONCE_ONLINE: Final = FPS
CATCH_UP_SECONDS: Final = 0.1
# Without a graphics card, drawing at the full rate would take a whole core from the compilers.
COMPILING_FPS: Final = 20
COMPILING_FPS_WHILE_WAITING: Final = 10
VideoMode = tuple[tuple[int, int], bool, bool]  # size, fullscreen, vsync


class Pacer:
    """Turns real time into a number of ticks."""

    def __init__(self, now: float) -> None:
        self.between = 0.0  # how far real time is into the next tick, from 0 to 1
        self._last = now

    def ticks_due(self, now: float, most: int = MOST_TICKS_AT_ONCE) -> int:
        if now < self._last:
            return 0
        due, self.between = divmod(self.between + (now - self._last) * FPS, 1)
        self._last = now
        return min(int(due), most)


def frame_seconds(fps_limit: int, refresh_rate: int, vsync: bool) -> float:
    """The least time for a frame. A limit of 0 follows the display."""
    if fps_limit:
        return 1 / fps_limit
    # With vsync the display sets the pace. Staying a little ahead only stops a driver that lies.
    return (0.9 if vsync else 1) / (refresh_rate or FPS)


def pace_seconds(fps_limit: int, refresh_rate: int) -> float:
    """How long the display or the limit makes a frame last, however fast it is drawn."""
    return 1 / min(filter(None, (fps_limit, refresh_rate or FPS)))


def compiling_frame_seconds(game: Game) -> float:
    is_waiting = isinstance(game.top, LoadingScreen)
    return 1 / (COMPILING_FPS_WHILE_WAITING if is_waiting else COMPILING_FPS)


class Loop:
    def __init__(self, game: Game, window: Window) -> None:
        self.game = game
        self.window = window
        self.ticker = BackgroundTicker(lambda due_at: self._tick_until(due_at, updates_menus=False))
        self._mode: VideoMode | None = None
        self._takes_text = False
        self._frame_due = time.perf_counter()
        self._pacer = Pacer(self._frame_due)
        game.services.pointer.to_logical = window.to_logical

    def run(self) -> None:
        with self.ticker.running():
            while self.game.is_running:
                self.run_frame()

    def run_frame(self) -> None:
        """Run the ticks that are due, and draw one frame."""
        game, window = self.game, self.window
        began = time.perf_counter()
        threads.check()
        self.poll_events()
        self._tick_until(time.perf_counter(), updates_menus=True)
        self._update_window()
        settings, is_play = game.services.settings, game.top.is_play
        quality = window.auto_quality.quality if settings.quality == "auto" else settings.quality
        window.renderer.quality, game.services.is_cheap = quality, quality == "low"
        # A menu is worth its sharpness at any frame rate.
        window.renderer.world_scale = settings.world_scale or (AUTO_SCALE if is_play else 100)
        least_seconds = frame_seconds(settings.fps_limit, window.refresh_rate, window.vsync)
        if game.preloader.is_compiling and window.auto_quality.quality == "low" and not is_play:
            least_seconds = max(least_seconds, compiling_frame_seconds(game))
        window.draw(game.frame(self._pacer.between))
        with self._blocking():
            window.flip()
            # A window without the focus may be hidden, and then the desktop slows it down.
            if is_play and window.has_focus:
                pace = pace_seconds(settings.fps_limit, window.refresh_rate)
                window.auto_quality.observe(time.perf_counter() - began, pace)
            self._rest(least_seconds)

    def poll_events(self) -> None:
        if self._takes_text != (takes_text := self.game.top.takes_text):
            self._takes_text = takes_text
            (pygame.key.start_text_input if takes_text else pygame.key.stop_text_input)()
        with self._blocking():
            pump_events()
        for event in pygame.event.get(pump=False):
            self.game.handle(event)

    def _blocking(self) -> AbstractContextManager[None]:
        """For calls that may block. Offline nobody else waits, so the game waits for its player."""
        return self.ticker.allowed() if self.game.is_online else nullcontext()

    def _tick_until(self, due_at: float, updates_menus: bool) -> None:
        most = MOST_TICKS_AT_ONCE_ONLINE if self.game.is_online else MOST_TICKS_AT_ONCE
        deadline = time.perf_counter() + CATCH_UP_SECONDS
        for done in range(self._pacer.ticks_due(due_at, most)):
            if done >= MOST_TICKS_AT_ONCE and time.perf_counter() > deadline:
                return
            self.game.tick(updates_menus)

    def _update_window(self) -> None:
        game, window, settings = self.game, self.window, self.game.services.settings
        hub, top = game.hub, game.top
        mode = settings.resolution, settings.fullscreen, settings.vsync
        is_pointing = not hub.last_used.is_pad and not hub.mouse.attacks
        shows_pointer = hub.mouse.aiming or not top.is_play or is_pointing
        confines_mouse = top.is_mouse_aiming
        with self._blocking():
            if self._mode != mode:
                self._mode = mode
                window.set_mode(*mode)
            window.confine_mouse(confines_mouse)
        if shows_pointer != pygame.mouse.get_visible():
            pygame.mouse.set_visible(shows_pointer)

    def _rest(self, least_seconds: float) -> None:
        now = time.perf_counter()
        self._frame_due = max(self._frame_due + least_seconds, now)
        time.sleep(self._frame_due - now)
