"""Loads kernels, screens and pictures in the background, and shows the loading screen."""

import gc
import re
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from math import tau
from subprocess import DEVNULL, PIPE, Popen
from typing import Final

from riftrune.engine.input.menu import Press
from riftrune.engine.render.frame import WIDTH
from riftrune.engine.system import memory, paths
from riftrune.engine.system.processes import python_module
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import ACCENT, FAINT, MUTED
from riftrune.presentation import palette
from riftrune.registry import DEFAULT_MODE, MODES
from riftrune.screens.screen import Screen, Ui
from riftrune.sim.kernels.jit import kernel_cache_dir
from riftrune.sim.kernels.warm_up import is_cached

_PROGRESS: Final = re.compile(rb"(\d+) of (\d+)")


class _AbandonedError(Exception):
    pass


class Preloader:
    """Works through the modes that the player has opened, on one background thread at a time."""

    def __init__(self) -> None:
        self.share = 0.0
        self._abandoned = False
        self._modes = {DEFAULT_MODE}  # every mode needs its kernels
        self._thread: threading.Thread | None = None

    @property
    def is_done(self) -> bool:
        """Without `start` there is nothing to wait for: each part then loads on first use."""
        return not (self._thread and self._thread.is_alive())

    def start(self) -> None:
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
        """Wait for the current kernel: ending in the middle of a compilation can crash."""
        self._abandoned = True
        if self._thread:
            self._thread.join()

    def _queue(self, mode: str) -> None:
        self._thread = threading.Thread(target=self._work, args=(self._thread, mode))
        self._thread.start()

    def _work(self, earlier: threading.Thread | None, mode: str) -> None:
        if earlier:
            earlier.join()
        with suppress(_AbandonedError):
            self.share = 0.0
            self._report(0, 1)
            self._prepare(mode)
            memory.trim()
            # Numba leaves many lasting objects. Walking them would be a hitch in mid-fight.
            gc.freeze()

    def _prepare(self, mode: str) -> None:
        # Late, as these bring in every mode.
        import babel.messages  # noqa: F401  the first plural would import it in play
        import numpy.ma  # noqa: F401  `np.unique` would import it in play

        from riftrune.content.loader import built_in_catalog
        from riftrune.match.mode_specs import MODE_SPECS
        from riftrune.presentation.view import view_spec
        from riftrune.screens.screens_spec import screens_spec

        if mode not in MODE_SPECS:  # a replay may be of a mode that this version lacks
            return
        with _compiling(mode, MODE_SPECS[mode].has_crowds) as progress:
            # Importing a screen at the press of a button would freeze the picture.
            for each in MODES:
                screens_spec(each)
            view_spec(mode).prepare(built_in_catalog())
            for done, total in progress:
                self._report(done, total + 1)  # loading them is one more step
        MODE_SPECS[mode].warm_up(self._report)

    def _report(self, done: int, total: int) -> None:
        self.share = max(self.share, done / total)
        if self._abandoned:
            raise _AbandonedError


@contextmanager
def _compiling(mode: str, has_crowds: bool) -> Iterator[Iterator[tuple[int, int]]]:
    """Has another process fill the cache. What it leaves undone, this one compiles on loading."""
    with ExitStack() as stack:
        lines: Iterable[bytes] = ()
        if not is_cached(crowds=has_crowds) and paths.is_writable(kernel_cache_dir()):
            command = [*python_module("riftrune.app.compiler"), mode]
            with suppress(OSError):
                process = Popen(command, stdout=PIPE, stderr=DEVNULL)
                lines = stack.enter_context(process).stdout or ()
        yield ((int(m[1]), int(m[2])) for m in map(_PROGRESS.match, lines) if m)


class LoadingScreen(Screen[Ui]):
    """Shows the progress, and calls `then` when everything is loaded."""

    backdrop_brightness = 0.15

    def __init__(self, ui: Ui, preloader: Preloader, then: Callable[[], object]) -> None:
        super().__init__(ui)
        self._preloader = preloader
        self._then = then

    def press(self, press: Press) -> None:
        """There is nothing to choose."""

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
