"""Turns every way in which the system ends a program into one request to stop, so that it saves."""

import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Final

from riftrune.engine.system import windows_shutdown

SIGNALS: Final = tuple(
    signal.Signals[name]
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")
    if name in signal.Signals.__members__
)
# A program that has not stopped after this long hangs, and another Ctrl-C interrupts it.
HANG_SECONDS: Final = 5


@contextmanager
def handled_by(request_stop: Callable[[], object]) -> Iterator[None]:
    """Use it on the main thread, around both the main loop and the saving that follows.

    `request_stop` is called at any moment and on any thread, so it should only set a flag.
    After Ctrl-C, leaving the block raises `KeyboardInterrupt`, which sets the exit status.
    """
    interrupted_at: float | None = None
    is_finished = threading.Event()

    def on_signal(number: int, _frame: object) -> None:
        nonlocal interrupted_at
        request_stop()
        if number != signal.SIGINT:
            return
        if interrupted_at is None:
            interrupted_at = time.monotonic()
        elif time.monotonic() - interrupted_at > HANG_SECONDS:
            raise KeyboardInterrupt

    def stop_and_wait() -> None:
        request_stop()
        is_finished.wait()

    with ExitStack() as undo:
        for number in SIGNALS:
            if signal.getsignal(number) != signal.SIG_IGN:  # `nohup` asks for that
                undo.callback(signal.signal, number, signal.signal(number, on_signal))
        if sys.platform == "win32":
            windows_shutdown.watch(stop_and_wait)
        undo.callback(is_finished.set)
        yield
    if interrupted_at is not None:
        raise KeyboardInterrupt
