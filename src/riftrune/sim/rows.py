"""The rows of the world buffer.

A row type is written once, as an annotated class. Kernels see it as a NumPy record. Python sees
the same bytes as a ctypes structure, whose fields are plain integers and read ten times as fast.

Files store a column under its own name, or under the one given as `Annotated[int, "stored_name"]`.
"""

import ctypes
from functools import cache, cached_property
from typing import Annotated, Any, Final, Generic, Protocol, TypeVar, get_args

import numpy as np
from numpy.typing import NDArray

NOBODY: Final = -1
# Rows from here on are the crowd, which only kernels loop over. Fighters and bosses come before.
FIRST_OF_CROWD: Final = 32
HORDE: Final = 0  # the team of all creatures

# Body.traits: the first two are the body's own, the rest come from its statuses and kind.
ALIVE: Final = 1 << 0
FALLING: Final = 1 << 1
ROOTED: Final = 1 << 2
HELPLESS: Final = 1 << 3
HIDDEN: Final = 1 << 4
BLIND: Final = 1 << 5
GUARDED: Final = 1 << 6
FLYING: Final = 1 << 7
PHASING: Final = 1 << 8  # passes through walls
STEADY: Final = 1 << 9  # cannot be pushed or staggered, nor controlled, unless it is a boss
UNSETTLED: Final = 1 << 10  # of the crowd: its statuses changed, so its stats are out of date
AFRAID: Final = 1 << 11
SLIDING: Final = 1 << 12  # of the crowd: it stood on a slippery tile when that was last looked at
CALM: Final = 1 << 13  # of a great crowd: it has nothing urgent to decide, so it steers seldom
OWN_TRAITS: Final = ALIVE | FALLING

# A set of statuses takes these columns. See `status_sets.py`.
STATUS_COLUMNS: Final = "statuses", "statuses_2", "statuses_3"
STATUS_WORD_BITS: Final = 62

# Body.act
WALKING: Final = 0
WINDING_UP: Final = 1
RECOVERING: Final = 2
LEAPING: Final = 3
WITHDRAWN: Final = 4
ASLEEP: Final = 5
MARCHING: Final = 6  # straight along its facing, until its `rest_frames` run out

# AiState.behaviour
SLEEPING: Final = 1
WANDERING: Final = 2
HUNTING: Final = 3
FLEEING: Final = 4

# Tile.flags
FOOTING: Final = 1 << 0
WALL: Final = 1 << 1
OPAQUE: Final = 1 << 2
RAMP: Final = 1 << 3
CRUMBLING: Final = 1 << 4
ABYSS: Final = 1 << 5
DOOR: Final = 1 << 6  # opens for whoever comes, so paths lead through it
SLIPPERY: Final = 1 << 7

# A Tile.surface_due from here on is that of a surface which lasts until something changes it.
LASTING_DUE: Final = 1 << 30


class Body:
    """Anything that walks and can be hit. The fighters are the first rows.

    The columns that each frame reads of the whole crowd come first, to share few cache lines.
    """

    team: int
    hp: int
    traits: int
    x: int
    y: int
    radius: int
    marks: int  # a bit of any word of statuses whose status rows are in use, past ones included
    step_x: int  # where it wants to go this frame
    step_y: int
    push_x: int  # knockback still to travel
    push_y: int
    moved_x: int  # where it really went
    moved_y: int
    hitstun_frames: int
    act: int
    kind: int  # a creature's number in the catalog, or NOBODY
    rest_frames: int  # until a creature may use its move again
    stray_frames: int  # spent standing out of view; while MARCHING, its pace in percent
    pressed_until: int  # one of the crowd is in a throng, which carries it over edges
    speed: int
    face_x: int
    face_y: int
    act_tick: int  # when that began
    statuses: int  # one bit for each status of the catalog, going on in the next two columns
    statuses_2: int
    statuses_3: int
    invulnerable_until: int  # a tick, included
    airborne_until: int
    pause_frames: int
    paused_tick: int  # when its last hit-pause began
    fall_frames: int
    level: int
    max_hp: int
    shield: int  # is lost before health
    damage_taken: int  # as a share
    damage_added: int  # to each hit, by the flat modifiers of `damage_taken`
    owner: int  # the player that it is or stands for, or NOBODY
    attacker: int
    hurt_tick: int
    last_damage: int  # 0 if that hit was blocked
    born: int
    pusher: int  # of one of the crowd: the body and the move that last gave it knockback
    push_move: int


class AiState:
    """The AI of the body in the same row. Without these rows, enemies chase the nearest target."""

    floor: int
    threat: int  # of a fighter, in whole points
    level: int  # the party's, when it was made
    damage_factor: Annotated[int, "might"]  # or 0 for none
    summon_factor: Annotated[int, "brood"]  # of the health and damage of those that it summons
    is_elite: int
    attacks_structures: Annotated[int, "marches"]  # 1 if it attacks the players' structures
    behaviour: Annotated[int, "mood"]  # or 0 for what does not think
    behaviour_tick: Annotated[int, "mood_tick"]  # when that began
    target: Annotated[int, "goal"]  # the body that it hunts or flees, or NOBODY
    seen_tick: int  # when it last saw that
    alert_frames: Annotated[int, "stir"]  # frames for which it has been noticing someone
    last_hp: Annotated[int, "felt_hp"]  # its health when the AI last ran
    has_fled: int
    # After a death, its row stays empty until then: its shots may still fly.
    reserved_tick: Annotated[int, "kept_tick"]


class StatusInstance:
    """One status on one body."""

    frames_left: int
    stacks: int
    first_stack_tick: int
    last_stack_tick: int
    source: int
    potency: int  # the share of the status's damage that it deals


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
    age: int
    pierce: int  # how many more enemies it passes through
    damage: int  # to those of a crowd
    potency: int
    turn: int  # how sharply it steers toward `chases`
    chases: int  # a body, or NOBODY
    straight_frames: int  # before it begins to steer
    struck: int  # one bit for each body before the crowd that it has passed through
    element: int  # its place in `TRIGGERS`, or 0
    is_charged: int  # 1 if that element is a charge
    rank: int  # in a clash; with 0 it passes through other shots
    reacted: int  # one bit for each reaction that it has set off


class Impact:
    """A shot's report of what stopped it."""

    shot: int
    body: int  # or NOBODY
    tile: int  # index of the wall that it hit, or NOBODY


class Corpse:
    """One of the crowd that died. The table is a ring, written at `state.death_count`."""

    tick: int
    kind: int
    x: int
    y: int
    push_x: int
    push_y: int
    statuses: int  # the first word
    killer: int  # a player, or NOBODY
    fell: int  # 1 if into a hole; then the push is its last step


class Drop:
    """Something to pick up. Live drops are the first `drop_count` rows."""

    kind: int  # its number in the catalog
    x: int
    y: int
    born: int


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
    surface: int  # its number in the catalog
    surface_due: int  # the tick on which that ends; 0 without a surface
    surface_owner: int  # the player who made it, or NOBODY
    break_move: int  # that of `breaker`, or NOBODY


_MOST_HANDLES: Final = 2048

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
def _stored_dtype_of(row_type: type) -> np.dtype[np.void]:
    hints = row_type.__annotations__.items()
    names = (get_args(hint)[1] if get_args(hint) else name for name, hint in hints)
    return np.dtype([(name, np.int64) for name in names])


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
        self._row_type = hashable
        self.array: Any = memory.view(dtype_of(hashable))
        self.at: Rows[Row] = (_structure_of(hashable) * len(self.array)).from_buffer(memory)
        self.flat: Any = memory
        self.words = memory.reshape(-1, words_in(row_type))
        # Snapshots copy through this, since slicing it costs a fraction of slicing an array.
        self.bytes = memory.view(np.uint8).data
        self.row_bytes = self.array.itemsize

    @cached_property
    def stored(self) -> Any:
        """The same rows as `array`, with the column names that files use."""
        return self.flat.view(_stored_dtype_of(self._row_type))

    def keep_handles(self) -> None:
        """Make the object for each row once, and not at each `at[i]`, unless they are too many."""
        if len(self.at) <= _MOST_HANDLES:
            self.at = [self.at[index] for index in range(len(self.at))]

    def blank(self, index: int) -> Row:
        self.words[index] = 0
        return self.at[index]


def new_table(row_type: type[Row], count: int) -> Table[Row]:
    """A table of zeroed rows with memory of its own, outside the world's buffer."""
    return Table(row_type, new_ints(count * words_in(row_type)))
