"""Compiles a mode's kernels into the cache, as a process of its own.

Compiling leaves some 85 MB behind that a process never gives back, and holds the interpreter lock.
This one writes a line for each kernel, and ends at the first line that nobody reads.
A second process compiles the picture's kernels meanwhile.
"""

import sys
from subprocess import Popen
from typing import Final

from riftrune.engine.system import memory
from riftrune.engine.system.processes import python_module
from riftrune.match.mode_specs import MODE_SPECS
from riftrune.sim.kernels.jit import CORE, KERNELS

_PICTURE: Final = "--picture"  # in place of a mode


def _compile_for_picture() -> None:
    first = len(KERNELS[CORE])
    # Importing these adds their kernels.
    from riftrune.presentation.drawings import interpreter  # noqa: F401
    from riftrune.presentation.effects import particles  # noqa: F401
    from riftrune.presentation.surfaces import mesh  # noqa: F401

    for kernel in KERNELS[CORE][first:]:
        _ = kernel.compiled


def _compile_for_mode(mode: str) -> None:
    with Popen([*python_module("riftrune.app.compiler"), _PICTURE]) as picture:
        try:
            MODE_SPECS[mode].warm_up(lambda done, total: print(done, "of", total, flush=True))
        except OSError:
            picture.kill()
            raise


if __name__ == "__main__":
    with memory.rare_collections():
        if sys.argv[1] == _PICTURE:
            _compile_for_picture()
        else:
            _compile_for_mode(sys.argv[1])
