"""Lets the game save when the X server goes away or destroys its window.

Xlib reports both to a handler that calls C's `exit`, which runs no Python code. Wayland needs
nothing here, because SDL turns a lost compositor into a QUIT event.
"""

import ctypes
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Final

import pygame

EXIT_STATUS: Final = 1


@contextmanager
def handled_by(save: Callable[[], object]) -> Iterator[None]:
    """`save` runs inside the call that failed and must leave the window alone. Then it exits."""

    def save_and_exit() -> int:
        try:
            save()
        finally:
            os._exit(EXIT_STATUS)

    handler = ctypes.CFUNCTYPE(ctypes.c_int)(save_and_exit)
    with ExitStack() as undo:
        if pygame.display.get_driver() == "x11":
            xlib = ctypes.CDLL("libX11.so.6")
            for install in (xlib.XSetIOErrorHandler, xlib.XSetErrorHandler):
                install.argtypes, install.restype = [ctypes.c_void_p], ctypes.c_void_p
                undo.callback(install, install(handler))
        yield
