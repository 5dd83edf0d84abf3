"""Compiles a mode's kernels into the cache, as a process of its own.

Compiling leaves some 85 MB behind that a process never gives back, and holds the interpreter lock.
This one writes a line for each kernel, and ends at the first line that nobody reads.
"""

import sys

from riftrune.match.kits import KITS

if __name__ == "__main__":
    KITS[sys.argv[1]].warm_up(lambda done, total: print(done, "of", total, flush=True))
