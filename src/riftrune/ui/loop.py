"""Runs a game in a window, in real time."""

import time

import pygame

from riftrune import threads
from riftrune.storage.settings import Settings
from riftrune.ui.game import Game
from riftrune.ui.pacing import Pacer, frame_seconds
from riftrune.view.gl.window import Window

VideoMode = tuple[tuple[int, int], bool, bool]  # size, fullscreen, vsync


class Loop:
    def __init__(self, game: Game, window: Window) -> None:
        self.game = game
        self.window = window
        self._mode: VideoMode | None = None
        self._frame_due = time.perf_counter()
        self._pacer = Pacer(self._frame_due)
        game.pointer.to_logical = window.to_logical

    def run(self) -> None:
        while self.game.is_running:
            self.turn()

    def turn(self) -> None:
        """One picture, and the ticks that are due before it."""
        game, window = self.game, self.window
        began = time.perf_counter()
        threads.check()
        self.hear()
        for _ in range(self._pacer.ticks_due(began)):
            game.tick()
        self._follow_settings()
        window.draw(game.frame(self._pacer.between))
        window.flip()
        if game.top.is_play:
            window.auto_quality.observe(time.perf_counter() - began)
        self._rest()

    def hear(self) -> None:
        for event in pygame.event.get():
            self.game.handle(event)

    def _follow_settings(self) -> None:
        game, window, settings = self.game, self.window, self.game.settings
        if self._mode != (mode := _video_mode(settings)):
            self._mode = mode
            window.set_mode(*mode)
        quality = window.auto_quality.quality if settings.quality == "auto" else settings.quality
        window.renderer.quality, game.is_cheap = quality, quality == "low"
        mouse, is_at_desk = game.hub.mouse, not game.hub.last_used.is_pad
        shows_pointer = mouse.aiming or not game.top.is_play or (is_at_desk and not mouse.fights)
        if shows_pointer != pygame.mouse.get_visible():
            pygame.mouse.set_visible(shows_pointer)

    def _rest(self) -> None:
        refresh_rate = max(pygame.display.get_desktop_refresh_rates(), default=0)
        least = frame_seconds(self.game.settings.fps_limit, refresh_rate, self.window.vsync)
        now = time.perf_counter()
        self._frame_due = max(self._frame_due + least, now)
        time.sleep(self._frame_due - now)


def _video_mode(settings: Settings) -> VideoMode:
    return settings.resolution, settings.fullscreen, settings.vsync
