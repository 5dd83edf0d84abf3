"""The rows of the world buffer.

A row type is written once, as an annotated class. Kernels see it as a NumPy record. Python sees
the same bytes as a ctypes structure, whose fields are plain integers and read ten times as fast.
"""

import ctypes
from functools import cache
from typing import Any, Final, Generic, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

NOBODY: Final = -1

# Body.traits: the first two are the body's own, the rest come from its statuses.
ALIVE: Final = 1 << 0
FALLING: Final = 1 << 1
ROOTED: Final = 1 << 2
HELPLESS: Final = 1 << 3
HIDDEN: Final = 1 << 4
BLIND: Final = 1 << 5
GUARDED: Final = 1 << 6
OWN_TRAITS: Final = ALIVE | FALLING

# Tile.flags
FOOTING: Final = 1 << 0
WALL: Final = 1 << 1
OPAQUE: Final = 1 << 2
RAMP: Final = 1 << 3
CRUMBLING: Final = 1 << 4
ABYSS: Final = 1 << 5


class Body:
    """Anything that walks and can be hit. The fighters are the first rows."""

    traits: int
    team: int
    x: int
    y: int
    radius: int
    level: int
    speed: int
    step_x: int  # where it wants to go this frame
    step_y: int
    push_x: int  # knockback still to travel
    push_y: int
    moved_x: int  # where it really went
    moved_y: int
    face_x: int
    face_y: int
    pause_frames: int
    hitstun_frames: int
    invulnerable_until: int  # a tick, included
    fall_frames: int
    hp: int
    max_hp: int
    statuses: int  # one bit for each status of the catalog
    owner: int  # the player that it is or stands for, or NOBODY
    attacker: int
    hurt_tick: int


class Affliction:
    """One status on one body."""

    frames_left: int
    stacks: int
    first_stack_tick: int
    last_stack_tick: int
    source: int


class Shot:
    """A projectile. Live shots are the first `shot_count` rows."""

    id: int
    x: int
    y: int
    dx: int
    dy: int
    speed: int
    radius: int
    level: int
    range_left: int
    team: int
    owner: int
    move: int  # numbers in the catalog
    effect: int
    perfect: int


class Impact:
    """A shot's report of what stopped it."""

    shot: int
    body: int  # or NOBODY
    tile: int  # index of the wall that it hit, or NOBODY


class Tile:
    """A square of ground, and the block (pillar, wall) that stands on it."""

    flags: int
    level: int
    ground: int  # tile kinds, by their number in the catalog
    ground_due: int  # the tick on which it turns into something else, or 0
    block: int  # or NOBODY
    block_due: int
    block_hp: int
    group: int  # blocks of one group share their hit points; 0 for none
    breaker: int
    changed_tick: int


Row = TypeVar("Row")
Row_co = TypeVar("Row_co", covariant=True)


class Rows(Protocol[Row_co]):
    """A kernel's view of a table."""

    def __getitem__(self, index: int, /) -> Row_co: ...
    def __len__(self) -> int: ...


class Ints(Protocol):
    """A kernel's view of a plain int64 array."""

    def __getitem__(self, index: int, /) -> int: ...
    def __setitem__(self, index: int, value: int, /) -> None: ...
    def __len__(self) -> int: ...


def new_ints(count: int) -> Any:
    return np.zeros(count, np.int64)


@cache
def dtype_of(row_type: type) -> np.dtype[np.void]:
    return np.dtype([(name, np.int64) for name in row_type.__annotations__])


@cache
def _structure_of(row_type: type) -> Any:
    fields = [(name, ctypes.c_int64) for name in row_type.__annotations__]
    return type(row_type.__name__, (ctypes.Structure,), {"_fields_": fields})


def words_in(row_type: type) -> int:
    return len(row_type.__annotations__)


class Table(Generic[Row]):
    """Rows that live in `memory`: `at[i]` for Python, `array` for kernels and NumPy."""

    def __init__(self, row_type: type[Row], memory: NDArray[np.int64]) -> None:
        hashable: type = row_type
        self.array: Any = memory.view(dtype_of(hashable))
        self.at: Rows[Row] = (_structure_of(hashable) * len(self.array)).from_buffer(memory)
        self.words = memory.reshape(-1, words_in(row_type))

    def blank(self, index: int) -> Row:
        self.words[index] = 0
        return self.at[index]
