"""Returns free heap memory to the operating system, and spares a start the garbage collector."""

import atexit
import ctypes
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Final

_LOADING_THRESHOLD: Final = 200_000  # new objects from one collection to the next


def trim() -> None:
    """The C library would otherwise keep the gaps that large arrays and the compilers leave."""
    if sys.platform == "linux":
        with suppress(AttributeError):  # only glibc has it
            ctypes.CDLL(None).malloc_trim(0)


def skip_last_collections() -> None:
    """Python would walk all of Numba's objects several times as it exits, to no purpose."""
    atexit.register(gc.freeze)


@contextmanager
def rare_collections() -> Iterator[None]:
    """For imports and loading, whose objects nearly all last. Walking them takes a tenth of it."""
    usual = gc.get_threshold()
    gc.set_threshold(_LOADING_THRESHOLD)
    try:
        yield
    finally:
        if not gc.get_freeze_count():
            gc.freeze()
            gc.unfreeze()  # now they are of the oldest generation, without having been walked
        gc.set_threshold(*usual)
