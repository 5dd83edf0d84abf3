"""Compiles a mode's kernels into the cache, as a process of its own.

Compiling leaves some 85 MB behind that a process never gives back, and holds the interpreter lock.
This one writes a line for each kernel, and ends at the first line that nobody reads.
A second process compiles the picture's kernels meanwhile.
"""

import sys
from multiprocessing import Process

from riftrune.engine.system import memory
from riftrune.match.mode_specs import MODE_SPECS
from riftrune.sim.kernels.jit import CORE, KERNELS


def _compile_for_picture() -> None:
    first = len(KERNELS[CORE])
    # Importing these adds their kernels.
    from riftrune.presentation.drawings import interpreter  # noqa: F401
    from riftrune.presentation.effects import particles  # noqa: F401

    for kernel in KERNELS[CORE][first:]:
        _ = kernel.compiled


if __name__ == "__main__":
    with memory.rare_collections():
        picture = Process(target=_compile_for_picture, daemon=True)
        picture.start()
        MODE_SPECS[sys.argv[1]].warm_up(lambda done, total: print(done, "of", total, flush=True))
        picture.join()
