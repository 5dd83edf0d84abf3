"""Lets go of Numba's compiler once the kernels are loaded: some 60 MB that play never runs."""

import ctypes
import mmap
import re
import sys
from contextlib import suppress
from pathlib import Path
from typing import Final

# A read-only part of the library, and how much of it differs from the file, in memory and in swap.
_PART: Final = re.compile(
    r"^(\w+)-(\w+) r-.p [^\n]*libllvmlite[^\n]*$.*?^Anonymous: +(\d+).*?^Swap: +(\d+)",
    re.MULTILINE | re.DOTALL,
)


def unload_compiler() -> None:
    """Only pages that equal the file go, so Linux maps them again if they are needed after all."""
    if sys.platform == "linux":
        with suppress(OSError):
            parts = _PART.findall(Path("/proc/self/smaps").read_text("latin-1"))
            for start, end, changed, swapped in parts:
                if changed == swapped == "0":
                    size = ctypes.c_size_t(int(end, 16) - int(start, 16))
                    address = ctypes.c_void_p(int(start, 16))
                    ctypes.CDLL(None).madvise(address, size, mmap.MADV_DONTNEED)
