"""Keeps an online game ticking while the main thread is blocked in a call to the window system.

A hidden window may flip only once a second, and Windows holds the event pump for as long as a
window is dragged. One lock guards the whole game. The main thread owns it, and releases it only
around such calls, so the two threads never work on the game at the same time.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Final

from riftrune.sim.units import FPS

_POLL_SECONDS: Final = 0.5 / FPS
# Younger ticks are left to the main thread, which first reads the newest input.
_OVERDUE_SECONDS: Final = 2 / FPS


class BackgroundTicker:
    def __init__(self, tick_until: Callable[[float], object]) -> None:
        """`tick_until` runs the ticks that were due at the given `time.perf_counter`."""
        self._tick_until = tick_until
        self._released_at = 0.0
        self._lock = threading.RLock()
        self._lock.acquire()
        self._stopping = threading.Event()
        self._error: BaseException | None = None

    @property
    def has_failed(self) -> bool:
        return self._error is not None

    @contextmanager
    def running(self) -> Iterator[None]:
        thread = threading.Thread(target=self._work, name="background ticks", daemon=True)
        thread.start()
        try:
            yield
        finally:
            self._stopping.set()
            self._lock.release()
            thread.join()
            self._lock.acquire()

    @contextmanager
    def allowed(self) -> Iterator[None]:
        """The block must not touch the game. An error in a background tick is raised after it."""
        self._released_at = time.perf_counter()
        self._lock.release()
        try:
            yield
        finally:
            self._lock.acquire()
        if self._error:
            raise self._error

    def halt(self) -> None:
        """Stop the background ticks for good, from inside a blocked call that will never return."""
        self._lock.acquire()

    def _work(self) -> None:
        while not self._stopping.wait(_POLL_SECONDS):
            with self._lock:
                if self._stopping.is_set():
                    return
                try:
                    if (overdue_at := time.perf_counter() - _OVERDUE_SECONDS) > self._released_at:
                        self._tick_until(overdue_at)
                except BaseException as error:  # kept under the lock, so that no tick follows it
                    self._error = error
                    return
