"""The `kernel` decorator: Numba, imported only when needed, with a cache that cannot go stale."""

import os
from collections.abc import Callable
from functools import cache, cached_property
from pathlib import Path
from typing import Any, TypeVar, cast, get_args, get_origin, get_type_hints

import numpy as np
import xxhash

from riftrune import paths
from riftrune.sim.rows import Ints, Rows, Table, dtype_of

Function = TypeVar("Function", bound=Callable[..., Any])

KERNELS: list["Kernel"] = []


class Kernel:
    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function

    @cached_property
    def compiled(self) -> Any:
        """Compiled once, for the annotated types: literal arguments would compile it again."""
        numba, can_cache = _load_numba()
        hints = get_type_hints(self.function)
        del hints["return"]
        if numba.config.DISABLE_JIT:
            return lambda *arguments: self.function(*map(_plain, arguments, hints.values()))
        signature = tuple(_numba_type(numba, hint) for hint in hints.values())
        return numba.njit(signature, cache=can_cache, boundscheck=True, nogil=True)(self.function)

    @property
    def _numba_type_(self) -> Any:
        """Numba reads this when one kernel calls another."""
        return self.compiled._numba_type_

    def __call__(self, *arguments: Any) -> Any:
        return self.compiled(*arguments)


def kernel(function: Function) -> Function:
    KERNELS.append(Kernel(function))
    return cast(Function, KERNELS[-1])


def kernel_cache_dir() -> Path:
    """Named for all that kernels can see, since Numba notices changes in one file only."""
    sim = Path(__file__).parent.parent
    sources = [*sorted((sim / "kernels").glob("*.py")), sim / "rows.py", sim / "units.py"]
    digest = xxhash.xxh3_64_hexdigest(b"".join(source.read_bytes() for source in sources))
    return paths.cache_dir() / "kernels" / digest


@cache
def _load_numba() -> tuple[Any, bool]:
    folder = kernel_cache_dir()
    os.environ["NUMBA_CACHE_DIR"] = str(folder)
    import numba

    numba.config.reload_config()
    return numba, paths.is_writable(folder)


def _plain(argument: Any, hint: Any) -> Any:
    """For the interpreter, under NUMBA_DISABLE_JIT: NumPy's rows have no attributes there."""
    if isinstance(argument, np.void):
        return Table(hint, np.array(argument.item(), np.int64)).at[0]
    if not isinstance(argument, np.ndarray):
        return argument
    return argument.data if hint is Ints else Table(get_args(hint)[0], argument.view(np.int64)).at


def _numba_type(numba: Any, hint: Any) -> Any:
    types = numba.types
    if hint is int:
        return types.int64
    if hint is Ints:
        return types.int64[::1]
    if get_origin(hint) is Rows:
        return numba.from_dtype(dtype_of(get_args(hint)[0]))[::1]
    if get_origin(hint) is tuple:
        return types.UniTuple(types.int64, len(get_args(hint)))
    return numba.from_dtype(dtype_of(hint))
