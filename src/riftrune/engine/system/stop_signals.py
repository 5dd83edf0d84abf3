"""Turns every way in which the system ends a program into one request to stop, so that it saves.

Windows sends no signal for a closed console, a log-off or a shutdown, and kills the process as
soon as a handler returns. So the handlers for those wait for the saving.
"""

import ctypes
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Final

from riftrune.engine.system import product

SIGNALS: Final = tuple(
    signal.Signals[name]
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")
    if name in signal.Signals.__members__
)
# A program that has not stopped after this long hangs, and another Ctrl-C interrupts it.
HANG_SECONDS: Final = 5
CTRL_CLOSE_EVENT: Final = 2
CTRL_LOGOFF_EVENT: Final = 5
CTRL_SHUTDOWN_EVENT: Final = 6
WM_ENDSESSION: Final = 0x16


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
            _watch_windows_shutdown(stop_and_wait)
        undo.callback(is_finished.set)
        yield
    if interrupted_at is not None:
        raise KeyboardInterrupt


def ends_process(console_event: int) -> bool:
    """The other events, Ctrl-C and Ctrl-Break, reach Python as signals."""
    return console_event in (CTRL_CLOSE_EVENT, CTRL_LOGOFF_EVENT, CTRL_SHUTDOWN_EVENT)


def ends_session(message: int, wparam: int) -> bool:
    """A `wparam` of 0 says that the log-off was cancelled."""
    return message == WM_ENDSESSION and wparam != 0


def _watch_windows_shutdown(stop_and_wait: Callable[[], object]) -> None:
    """For the rest of the process, Windows calls `stop_and_wait` on another thread."""
    threading.Thread(target=_listen, args=(stop_and_wait,), name="shutdown", daemon=True).start()


def _listen(stop_and_wait: Callable[[], object]) -> None:
    """Only windows are told of a log-off, and SDL 2 drops that message, so this has its own."""
    if sys.platform == "win32":
        from ctypes.wintypes import BOOL, DWORD, HWND, LPARAM, MSG, UINT, WPARAM

        user32, comctl32 = ctypes.WinDLL("user32"), ctypes.WinDLL("comctl32")
        user32.CreateWindowExW.restype = HWND
        comctl32.DefSubclassProc.argtypes = HWND, UINT, WPARAM, LPARAM
        comctl32.DefSubclassProc.restype = LPARAM

        def on_console_event(event: int) -> bool:
            if ends_process(event):
                stop_and_wait()
            return False

        def on_message(window: int, message: int, wparam: int, lparam: int, *_: int) -> int:
            if ends_session(message, wparam):
                stop_and_wait()
            return int(comctl32.DefSubclassProc(window, message, wparam, lparam))

        console_handler = ctypes.WINFUNCTYPE(BOOL, DWORD)(on_console_event)
        ctypes.WinDLL("kernel32").SetConsoleCtrlHandler(console_handler, True)
        procedure_type = ctypes.WINFUNCTYPE(LPARAM, HWND, UINT, WPARAM, LPARAM, WPARAM, WPARAM)
        procedure = procedure_type(on_message)
        hidden = user32.CreateWindowExW(0, "STATIC", product.name, 0, 0, 0, 0, 0, *[None] * 4)
        comctl32.SetWindowSubclass(HWND(hidden), procedure, WPARAM(0), WPARAM(0))
        message = MSG()
        while user32.GetMessageW(ctypes.byref(message), None, 0, 0) > 0:
            user32.DispatchMessageW(ctypes.byref(message))
