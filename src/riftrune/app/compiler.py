"""Compiles a mode's kernels into the cache, as a process of its own.

Compiling leaves some 85 MB behind that a process never gives back, and holds the interpreter lock.
This one writes a line for each kernel, and ends at the first line that nobody reads.
"""

import sys

from riftrune.match.mode_specs import MODE_SPECS
from riftrune.presentation.drawings import interpreter
from riftrune.presentation.effects import particles

_PICTURE_KERNELS = interpreter, particles  # importing adds them to those that a mode warms up

if __name__ == "__main__":
    MODE_SPECS[sys.argv[1]].warm_up(lambda done, total: print(done, "of", total, flush=True))
