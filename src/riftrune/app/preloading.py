"""Loads kernels, screens and pictures in the background, and shows the loading screen."""

import gc
import threading
from collections.abc import Callable
from contextlib import suppress
from math import tau
from typing import Final

from riftrune.app.compiler import Compilation, is_compiled
from riftrune.engine.input.menu import Press
from riftrune.engine.render.frame import WIDTH
from riftrune.engine.system import memory, paths
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import ACCENT, FAINT, MUTED
from riftrune.presentation import palette
from riftrune.registry import DEFAULT_MODE, MODES
from riftrune.screens.screen import MARGIN, Screen, Ui
from riftrune.sim.kernels.jit import kernel_cache_dir

_COMPILING_SHARE: Final = 0.95  # of the progress; the rest is for loading the result


class _AbandonedError(Exception):
    pass


class Preloader:
    """Works through the modes that the player has opened, on one background thread at a time."""

    def __init__(self) -> None:
        self.share = 0.0
        self.is_compiling = False  # which takes many seconds, where loading takes a moment
        self._compilation: Compilation | None = None
        self._abandoned = False
        self._modes = {DEFAULT_MODE}  # every mode needs its kernels
        self._thread: threading.Thread | None = None

    @property
    def is_done(self) -> bool:
        """Without `start` there is nothing to wait for: each part then loads on first use."""
        return not (self._thread and self._thread.is_alive())

    def start(self) -> None:
        if not is_compiled():
            self._start_compiling(crowds=False)
        self._queue(DEFAULT_MODE)

    def include(self, mode: str) -> None:
        """Queue what only this mode needs. Call it when the player opens the mode."""
        if self._thread and mode not in self._modes:
            self._modes.add(mode)
            self._queue(mode)

    def collect_garbage(self) -> None:
        """Free earlier matches now, or they pile up until a collection in mid-fight."""
        if self._thread and self.is_done:  # before that, the collector would walk all of Numba
            gc.collect()

    def close(self) -> None:
        """Wait for the thread's current kernel: ending in the middle of one can crash."""
        self._abandoned = True
        if compilation := self._compilation:
            compilation.kill()
        if self._thread:
            self._thread.join()

    def _queue(self, mode: str) -> None:
        self._thread = threading.Thread(target=self._work, args=(self._thread, mode))
        self._thread.start()

    def _work(self, earlier: threading.Thread | None, mode: str) -> None:
        if earlier:
            earlier.join()
            self.share = 0.0
        try:
            with suppress(_AbandonedError):
                self._report(0, 1)
                self._prepare(mode)
                memory.trim()
                # Numba leaves many lasting objects. Walking them would be a hitch in mid-fight.
                gc.freeze()
        finally:
            self._stop_compiling()

    def _prepare(self, mode: str) -> None:
        from riftrune.match.mode_specs import MODE_SPECS  # late, as it brings in the simulation

        if mode not in MODE_SPECS:  # a replay may be of a mode that this version lacks
            return
        if not is_compiled(crowds := MODE_SPECS[mode].has_crowds):
            self._start_compiling(crowds)
        _load_screens_and_pictures(mode)
        if self._compilation and not self._abandoned:
            self._compilation.wait()
        self._report(0, 1)
        MODE_SPECS[mode].warm_up(self._report)

    def _start_compiling(self, crowds: bool) -> None:
        """In other processes. What they leave undone, this one compiles on loading."""
        self.is_compiling = True
        if not self._compilation and paths.is_writable(kernel_cache_dir()):
            self._compilation = Compilation(crowds, lambda s: self._advance(s * _COMPILING_SHARE))

    def _stop_compiling(self) -> None:
        if self._compilation:
            self._compilation.kill()
            self._compilation.wait()
        self.is_compiling, self._compilation = False, None

    def _advance(self, share: float) -> None:
        self.share = max(self.share, share)

    def _report(self, done: int, total: int) -> None:
        self._advance(done / total)
        if self._abandoned:
            raise _AbandonedError


def _load_screens_and_pictures(mode: str) -> None:
    # Late, as these bring in every mode.
    import babel.messages  # noqa: F401  the first plural would import it in play
    import numpy.ma  # noqa: F401  `np.unique` would import it in play

    from riftrune.content.loader import built_in_catalog
    from riftrune.presentation.view import view_spec
    from riftrune.screens.screens_spec import screens_spec

    # Importing a screen at the press of a button would freeze the picture.
    for each in MODES:
        screens_spec(each)
    view_spec(mode).prepare(built_in_catalog())


def draw_progress_note(screen: Screen[Ui], painter: Painter, share: float) -> None:
    """At the right end of the line of prompts."""
    x, y = WIDTH - MARGIN - 11, 692
    painter.canvas.ring(x, y, 10, FAINT, 2.5)
    painter.canvas.arc(x, y, 10, -tau / 4, tau * share, ACCENT, 2.5, 4)
    painter.text(x - 22, y, f"{screen.tr('loading.title')} {share:3.0%}", 14, MUTED, 420, "right")


class LoadingScreen(Screen[Ui]):
    """Shows the progress, and calls `then` when everything is loaded."""

    backdrop_brightness = 0.15

    def __init__(
        self, ui: Ui, preloader: Preloader, then: Callable[[], object], can_leave: bool = False
    ) -> None:
        super().__init__(ui)
        self._preloader = preloader
        self._then = then
        self._can_leave = can_leave

    def press(self, press: Press) -> None:
        if self._can_leave:
            super().press(press)

    def tick(self) -> None:
        if self._preloader.is_done:
            self.router.pop()
            self._then()

    def draw(self, painter: Painter) -> None:
        x, y, share, tr = WIDTH / 2, 290, self._preloader.share, self.tr
        painter.canvas.ring(x, y, 70, FAINT, 4)
        painter.canvas.arc(x, y, 70, -tau / 4, tau * share, ACCENT, 4, 8)
        painter.canvas.ring(x, y, 88, palette.RUNE_VIOLET, 2, 5, dashes=9, angle=painter.seconds)
        painter.text(x, y, f"{share:.0%}", 24, align="center", bold=True)
        painter.text(x, 440, tr("loading.title"), 24, align="center", bold=True)
        painter.text(x, 490, tr("loading.once"), 16, MUTED, align="center")
        if self._can_leave:
            self.draw_prompts(painter, [("back", "back")])
