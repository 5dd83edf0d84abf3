"""The `kernel` decorator: Numba, imported only when needed, with a cache that cannot go stale."""

import platform
import sys
from collections.abc import Callable
from functools import cache, cached_property
from operator import attrgetter
from pathlib import Path
from typing import Any, Final, Self, TypeVar, cast, get_args, get_origin, get_type_hints

import numpy as np
import xxhash

from riftrune.engine import timing
from riftrune.engine.system import memory, paths
from riftrune.sim.rows import Ints, Rows, Table, dtype_of

Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels compile in stages, so that the Arena need not wait for those that only crowds use.
CORE: Final = ""
CROWD: Final = "crowd"
KERNELS: dict[str, list["Kernel"]] = {CORE: [], CROWD: []}

# Numba asks these in turn. Its own serve other code in the process, such as an agent's trainer.
_CACHE_LOCATORS: Final = (
    f"{__name__}.CacheLocator,"
    "UserProvidedCacheLocator,InTreeCacheLocator,UserWideCacheLocator,IPythonCacheLocator"
)


class Kernel:
    # Only the tests check the types of a call's arguments: it slows a frame by up to a tenth.
    # In the game, an array of the wrong kind would be misread.
    checks_types = False

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        self.stage = _stage_of(function)
        self.is_inlined = False

    @cached_property
    def compiled(self) -> Any:
        """Compiled once, for the annotated types: literal arguments would compile it again."""
        numba, can_cache = _load_numba()
        hints = get_type_hints(self.function)
        del hints["return"]
        if numba.config.DISABLE_JIT:
            return lambda *arguments: self.function(*map(_plain, arguments, hints.values()))
        signature = tuple(_numba_type(numba, hint) for hint in hints.values())
        numba.config.reload_config()  # now, so that no later reload undoes the next line
        numba.config.CACHE_LOCATOR_CLASSES = _CACHE_LOCATORS
        # No kernel allocates, and counting references to arrays costs more than most loop bodies.
        options = {"boundscheck": True, "nogil": True, "_nrt": False, "no_cfunc_wrapper": True}
        options["forceinline"] = self.is_inlined
        return numba.njit(signature, cache=can_cache, **options)(self.function)

    @cached_property
    def entry(self) -> Any:
        """What a call from Python runs."""
        if self.checks_types or _load_numba()[0].config.DISABLE_JIT:
            return self.compiled
        return self.compiled.get_overload(self.compiled.signatures[0])

    @property
    def _numba_type_(self) -> Any:
        """Numba reads this when one kernel calls another."""
        return self.compiled._numba_type_

    # A method that passed the call on would cost as much as most kernels do.
    __call__ = property(attrgetter("entry"))


class CacheLocator:
    """Tells Numba where a kernel is cached. Its own locators key on the path of the source."""

    def __init__(self, function: Callable[..., Any], source: str) -> None:
        self._function = function
        self._py_file = source  # Numba reads this name

    @classmethod
    def from_function(cls, function: Callable[..., Any], source: str) -> Self | None:
        is_kernel = any(made.function is function for made in KERNELS[_stage_of(function)])
        return cls(function, source) if is_kernel else None

    def get_cache_path(self) -> str:
        return str(kernel_cache_dir(_stage_of(self._function)))

    def ensure_cache_path(self) -> None:
        Path(self.get_cache_path()).mkdir(parents=True, exist_ok=True)

    def get_source_stamp(self) -> str:
        return source_stamp(Path(self._py_file).parent)

    def get_disambiguator(self) -> str:
        return str(self._function.__code__.co_firstlineno)


def kernel(function: Function) -> Function:
    made = Kernel(function)
    KERNELS[made.stage].append(made)
    return cast(Function, made)


def inlined(made: Function) -> Function:
    """For a kernel in a hot loop that is too long for the compiler to inline by its own choice."""
    cast(Kernel, made).is_inlined = True
    return made


def kernel_cache_dir(stage: str = CORE) -> Path:
    return paths.cache_dir() / "kernels" / _digest(stage)


def _stage_of(function: Callable[..., Any]) -> str:
    return CROWD if f".{CROWD}." in function.__module__ else CORE


@cache
def _digest(stage: str) -> str:
    """Of all that a stage's kernels can see, since Numba notices changes in one file only."""
    here = Path(__file__).parent
    sources = [here.parent / "rows.py", here.parent / "units.py", Path(timing.__file__)]
    for folder in (here, here / stage):
        sources += sorted(folder.glob("*.py"))
    texts = [source.read_bytes() for source in sources]
    return xxhash.xxh3_64_hexdigest(b"".join([_compiler(), *texts]))


@cache
def source_stamp(folder: Path) -> str:
    """Of what kernels outside this package see besides: the modules beside them, and `sim`'s."""
    here = Path(__file__).parent
    if folder.is_relative_to(here):
        return ""
    sources = sorted(here.parent.glob("*.py")) + sorted(folder.glob("*.py"))
    return xxhash.xxh3_64_hexdigest(b"".join(source.read_bytes() for source in sources))


def _compiler() -> bytes:
    """Numba compiles again when any of this changes, so a full folder would be no promise."""
    from importlib.metadata import version  # late: it is slow to import

    return ascii((version("numba"), sys.implementation.cache_tag, platform.machine())).encode()


@cache
def _load_numba() -> tuple[Any, bool]:
    with memory.rare_collections():
        import numba
    return numba, paths.is_writable(kernel_cache_dir())


def _plain(argument: Any, hint: Any) -> Any:
    """For the interpreter, under NUMBA_DISABLE_JIT: NumPy's rows have no attributes there."""
    if isinstance(argument, np.void):  # a view and no copy, since a kernel may write to the row
        return Table(hint, np.asarray(argument).reshape(1).view(np.int64)).at[0]
    if not isinstance(argument, np.ndarray) or get_origin(hint) is np.ndarray:
        return argument
    return argument.data if hint is Ints else Table(get_args(hint)[0], argument.view(np.int64)).at


def _numba_type(numba: Any, hint: Any) -> Any:
    types = numba.types
    if hint is int:
        return types.int64
    if hint is float:
        return types.float64
    if hint is Ints:
        return types.int64[::1]
    if get_origin(hint) is Rows:
        return numba.from_dtype(dtype_of(get_args(hint)[0]))[::1]
    if get_origin(hint) is np.ndarray:
        shape, (item,) = map(get_args, get_args(hint))
        return types.Array(numba.from_dtype(np.dtype(item)), len(shape), "C")
    if get_origin(hint) is tuple:
        return types.UniTuple(types.int64, len(get_args(hint)))
    return numba.from_dtype(dtype_of(hint))
