"""Hands back to Linux the memory that play has no use for: over 100 MB after compiling."""

import ctypes
import mmap
import re
import sys
from contextlib import suppress
from pathlib import Path
from typing import Final

# A read-only part of LLVM, of which Numba and Mesa have one each; and how much of that part
# differs from its file, in memory and in swap.
_PART: Final = re.compile(
    r"^(\w+)-(\w+) r-.p [^\n]*/lib(?:llvmlite|LLVM)[^/\n]*$.*?^Anonymous: +(\d+).*?^Swap: +(\d+)",
    re.MULTILINE | re.DOTALL,
)


def trim() -> None:
    """Large arrays come and go, and the C library keeps the gaps that they leave."""
    if sys.platform == "linux":
        with suppress(AttributeError):  # only glibc has it
            ctypes.CDLL(None).malloc_trim(0)


def after_compiling() -> None:
    """Only free heap goes, and code that equals its file, which is mapped again if it runs."""
    trim()
    if sys.platform == "linux":
        libc = ctypes.CDLL(None)
        with suppress(OSError):
            parts = _PART.findall(Path("/proc/self/smaps").read_text("latin-1"))
            for start, end, changed, swapped in parts:
                if changed == swapped == "0":
                    size = ctypes.c_size_t(int(end, 16) - int(start, 16))
                    libc.madvise(ctypes.c_void_p(int(start, 16)), size, mmap.MADV_DONTNEED)
