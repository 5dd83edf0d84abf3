"""Gets a match's heavy parts ready in the background, while the menu is already up."""

import gc
import subprocess
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from importlib import import_module
from typing import Final

from riftrune import paths
from riftrune.processes import python_module
from riftrune.sim.kernels.jit import kernel_cache_dir
from riftrune.sim.kernels.warm_up import is_cached
from riftrune.ui.spent_code import unload_compiler

_FIRST_MODE: Final = "arena"  # every mode needs its kernels
# What the main menu leads to. Importing one at the press of a button would freeze the picture.
_SCREENS: Final = ("screens.lobby", "screens.match", "survival.camp", "tavern.inn")


class _AbandonedError(Exception):
    pass


class Preparation:
    def __init__(self) -> None:
        self.share = 0.0
        self._abandoned = False
        self._modes = {_FIRST_MODE}
        self._thread: threading.Thread | None = None

    @property
    def is_done(self) -> bool:
        """Without `start` there is nothing to wait for: each part then loads on first use."""
        return not (self._thread and self._thread.is_alive())

    def start(self) -> None:
        self._queue(_FIRST_MODE)

    def include(self, mode: str) -> None:
        """What only this mode needs is left until somebody heads for it."""
        if self._thread and mode not in self._modes:
            self._modes.add(mode)
            self._queue(mode)

    def close(self) -> None:
        """Wait for the kernel in hand: ending in the middle of a compilation can crash."""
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
            self._report(0, 1)
            self._prepare(mode)
            unload_compiler()
            # Numba leaves many lasting objects. Walking them would be a hitch in mid-fight.
            gc.freeze()

    def _prepare(self, mode: str) -> None:
        # Late, as these bring in every mode.
        from riftrune.content.loader import built_in_catalog
        from riftrune.match.kits import KITS
        from riftrune.ui.presenters import PRESENTERS

        if mode not in KITS:  # a replay may be of a mode that this version lacks
            return
        with _compiler(mode) as await_kernel:
            for screen in _SCREENS:
                import_module(f"riftrune.ui.{screen}")
            PRESENTERS[mode].prepare(built_in_catalog())

            def report(done: int, total: int) -> None:
                self._report(done, total)
                await_kernel()

            report(0, 1)
            KITS[mode].warm_up(report)

    def _report(self, done: int, total: int) -> None:
        self.share = done / total
        if self._abandoned:
            raise _AbandonedError


@contextmanager
def _compiler(mode: str) -> Iterator[Callable[[], object]]:
    """Yields a way to wait until the next kernel is in the cache, or nobody will put it there."""
    with ExitStack() as stack:
        lines = None
        if not is_cached(crowds=mode != _FIRST_MODE) and paths.is_writable(kernel_cache_dir()):
            command = [*python_module("riftrune.ui.compiler"), mode]
            with suppress(OSError):
                process = subprocess.Popen(
                    command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
                )
                lines = stack.enter_context(process).stdout
        yield lines.readline if lines else lambda: None
