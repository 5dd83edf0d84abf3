"""Gets a match's heavy parts ready in the background, while the menu is already up."""

import gc
import threading

from riftrune.sim.kernels.warm_up import warm_up


class _AbandonedError(Exception):
    pass


class Preparation:
    def __init__(self) -> None:
        self.share = 0.0
        self._abandoned = False
        self._thread = threading.Thread(target=self._work)

    @property
    def is_done(self) -> bool:
        """Without `start` there is nothing to wait for: each part then loads on first use."""
        return not self._thread.is_alive()

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        """Wait for the kernel in hand: ending in the middle of a compilation can crash."""
        self._abandoned = True
        if not self.is_done:
            self._thread.join()

    def _work(self) -> None:
        try:
            warm_up(self._report)
        except _AbandonedError:
            return
        # Numba leaves a million lasting objects. Walking them would be a hitch in mid-fight.
        gc.freeze()

    def _report(self, done: int, total: int) -> None:
        self.share = done / total
        if self._abandoned:
            raise _AbandonedError
