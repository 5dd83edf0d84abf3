"""Compiles the kernels into the cache, in two processes of their own.

Compiling leaves some 85 MB behind that a process never gives back, and holds the interpreter lock.
The two start from opposite ends of the list, and are ended when they meet.
They write a line for each kernel, and end at the first line that nobody reads.
"""

import gc
import re
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from typing import Final

from riftrune.engine.system.processes import python_module
from riftrune.sim.kernels.jit import CORE, CROWD, KERNELS, kernel_cache_dir, source_stamp

# The modules outside the simulation whose kernels the game needs.
PICTURE_MODULES: Final = (
    "riftrune.presentation.creatures.skeleton",
    "riftrune.presentation.crowd.corpses",
    "riftrune.presentation.crowd.living",
    "riftrune.presentation.crowd.records",
    "riftrune.presentation.crowd.shots",
    "riftrune.presentation.crowd.tiles",
    "riftrune.presentation.drawings.interpreter",
    "riftrune.presentation.effects.particles",
    "riftrune.presentation.surfaces.mesh",
)
_OPTIONS: Final = {CORE: "--core", CROWD: "--crowd"}
_BACKWARDS: Final = "--backwards"
_PROGRESS: Final = re.compile(rb"(\d+) of (\d+)")


def is_compiled(crowds: bool = False) -> bool:
    """Whether loading the kernels will take a moment, not many seconds."""
    return not _missing_stages(crowds)


class Compilation:
    """The running processes. Other threads call `report` with the share that is compiled."""

    def __init__(self, crowds: bool, report: Callable[[float], None] = lambda share: None) -> None:
        self._stages = _missing_stages(crowds)
        self._report = report
        self._done: set[int] = set()
        self._processes: list[Popen[bytes]] = []
        command = python_module("riftrune.app.compiler") + [_OPTIONS[s] for s in self._stages]
        with suppress(OSError):  # what they leave undone is compiled on loading
            for options in ([], [_BACKWARDS]) if self._stages else ():
                self._processes.append(Popen(command + options, stdout=PIPE, stderr=DEVNULL))
        self._readers = [threading.Thread(target=self._read, args=[p]) for p in self._processes]
        for reader in self._readers:
            reader.start()

    def wait(self) -> None:
        for reader in self._readers:
            reader.join()

    def kill(self) -> None:
        """The cache stays sound, since Numba writes each file in one step."""
        for process in self._processes:
            process.kill()

    def _read(self, process: Popen[bytes]) -> None:
        with process:
            for line in filter(None, map(_PROGRESS.match, process.stdout or ())):
                self._done.add(int(line[1]))
                self._report(share := len(self._done) / int(line[2]))
                if share == 1:
                    self._finish()

    def _finish(self) -> None:
        self.kill()
        with suppress(OSError):
            for stage in self._stages:
                _marker(stage).write_bytes(_stamp(stage))


def _missing_stages(crowds: bool) -> list[str]:
    return [stage for stage in ((CORE, CROWD) if crowds else (CORE,)) if not _is_complete(stage)]


def _is_complete(stage: str) -> bool:
    """Numba's own files cannot tell: a start may have been cut short, or a source have changed."""
    with suppress(OSError):
        return _marker(stage).read_bytes() == _stamp(stage)
    return False


def _marker(stage: str) -> Path:
    return kernel_cache_dir(stage) / "complete"


def _stamp(stage: str) -> bytes:
    """Of the sources that the name of the stage's folder does not cover."""
    root, modules = Path(__file__).parents[2], _picture_modules([stage])
    return " ".join(source_stamp(root.joinpath(*m.split(".")[:-1])) for m in modules).encode()


def _picture_modules(stages: list[str]) -> list[str]:
    return [name for name in PICTURE_MODULES if (CROWD if f".{CROWD}." in name else CORE) in stages]


def _compile(stages: list[str], backwards: bool) -> None:
    for module in ("riftrune.sim.kernels.warm_up", *_picture_modules(stages)):
        import_module(module)  # which adds its kernels
    kernels = list(enumerate((kernel for stage in stages for kernel in KERNELS[stage]), start=1))
    for number, kernel in reversed(kernels) if backwards else kernels:
        _ = kernel.compiled
        print(number, "of", len(kernels), flush=True)


if __name__ == "__main__":
    # Numba would import SciPy's linear algebra, which is slow and which no kernel uses.
    sys.modules["scipy"] = None  # type: ignore[assignment]
    gc.disable()  # collecting would add a tenth to the time
    _compile([stage for stage in _OPTIONS if _OPTIONS[stage] in sys.argv], _BACKWARDS in sys.argv)
