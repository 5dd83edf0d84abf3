"""Gets a match's heavy parts ready in the background, while the menu is already up."""

import gc
import threading
from collections.abc import Callable

from riftrune.sim.kernels.warm_up import warm_up

_Report = Callable[[int, int], None]


class _AbandonedError(Exception):
    pass


class Preparation:
    def __init__(self) -> None:
        self.share = 0.0
        self._abandoned = False
        self._modes = {"arena"}
        self._thread: threading.Thread | None = None

    @property
    def is_done(self) -> bool:
        """Without `start` there is nothing to wait for: each part then loads on first use."""
        return not (self._thread and self._thread.is_alive())

    def start(self) -> None:
        """With what the Arena needs, and so every mode."""
        self._queue(warm_up)

    def include(self, mode: str) -> None:
        """What only this mode needs is left until somebody heads for it."""
        if self._thread and mode not in self._modes:
            from riftrune.match.kits import KITS  # late: it brings in every mode

            self._modes.add(mode)
            if kit := KITS.get(mode):  # a replay may be of a mode that this version lacks
                self._queue(kit.warm_up)

    def close(self) -> None:
        """Wait for the kernel in hand: ending in the middle of a compilation can crash."""
        self._abandoned = True
        if self._thread:
            self._thread.join()

    def _queue(self, job: Callable[[_Report], object]) -> None:
        self._thread = threading.Thread(target=self._work, args=(self._thread, job))
        self._thread.start()

    def _work(self, earlier: threading.Thread | None, job: Callable[[_Report], object]) -> None:
        if earlier:
            earlier.join()
        try:
            job(self._report)
        except _AbandonedError:
            return
        # Numba leaves a million lasting objects. Walking them would be a hitch in mid-fight.
        gc.freeze()

    def _report(self, done: int, total: int) -> None:
        self.share = done / total
        if self._abandoned:
            raise _AbandonedError
