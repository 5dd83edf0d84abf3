"""Returns free heap memory to the operating system."""

import ctypes
import sys
from contextlib import suppress


def trim() -> None:
    """The C library would otherwise keep the gaps that large arrays and the compilers leave."""
    if sys.platform == "linux":
        with suppress(AttributeError):  # only glibc has it
            ctypes.CDLL(None).malloc_trim(0)
