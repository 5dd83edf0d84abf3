"""Hands back to Linux what compiling leaves in memory: over 100 MB that play has no use for."""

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


def after_compiling() -> None:
    """Only free heap goes, and code that equals its file, which is mapped again if it runs."""
    if sys.platform == "linux":
        libc = ctypes.CDLL(None)
        with suppress(AttributeError):  # only glibc has it
            libc.malloc_trim(0)
        with suppress(OSError):
            parts = _PART.findall(Path("/proc/self/smaps").read_text("latin-1"))
            for start, end, changed, swapped in parts:
                if changed == swapped == "0":
                    size = ctypes.c_size_t(int(end, 16) - int(start, 16))
                    libc.madvise(ctypes.c_void_p(int(start, 16)), size, mmap.MADV_DONTNEED)
