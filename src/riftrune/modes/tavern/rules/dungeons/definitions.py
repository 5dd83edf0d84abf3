"""A dungeon room as content: a drawn grid, and what its characters stand for."""

from typing import Annotated, Final, Literal

from msgspec import Struct

from riftrune.engine.files.schema import Id, Number
from riftrune.sim.definitions.base import Definition
from riftrune.sim.definitions.tiles import SurfaceId, TileId

RoomId = Annotated[str, Id("room")]
RoomKind = Literal["ordinary", "special", "entrance", "lair"]
Access = Literal["open", "locked", "secret"]
LayoutName = Literal["loop", "branches", "caves", "keep"]
Lock = Literal["", "iron", "lair"]  # also the kind of key that opens it

MOST_FORCED: Final = 4  # rooms that a scenario asks for
DEEPEST: Final = 3
Depth = Annotated[int, Number(1, DEEPEST)]

ROCK, GROUND, EXIT, DOOR, STAIRS, THEME_SURFACE, THEME_TRAP = "#.+D<~^"
MELEE_POST, RANGED_POST, CACHE = "melee", "ranged", "cache"  # markers that the dungeon reads
LONGEST_MARKER: Final = 40  # it is part of every snapshot


class RoomCell(Struct, frozen=True, kw_only=True):
    """What a character of a room's grid stands for."""

    char: str
    ground: TileId = "stone"
    block: TileId | None = None
    surface: SurfaceId | None = None  # it lies until something changes it
    marker: str = ""  # the name under which the placed room lists these tiles

    def __post_init__(self) -> None:
        if len(self.char) != 1 or self.char.isspace():
            raise ValueError(f"char: expected one visible character, found {self.char[:40]!r}")
        if self.char in (ROCK, EXIT, DOOR, STAIRS):
            raise ValueError(f"char: {self.char!r} cannot be given another meaning")
        if len(self.marker) > LONGEST_MARKER:
            raise ValueError(f"marker: has over {LONGEST_MARKER} characters")


# The grounds and blocks of the characters that a legend cannot change.
FIXED_CELLS: Final = {
    ROCK: ("stone", "ruin"),
    EXIT: ("stone", None),
    DOOR: ("doorway", "door"),
    STAIRS: ("stairs", None),
}
# The theme fills in the surface of `~`, and the kind of `^`.
COMMON_CELLS: Final = (
    RoomCell(char=GROUND),
    RoomCell(char=THEME_SURFACE),
    RoomCell(char=THEME_TRAP, ground="spike_trap"),
    RoomCell(char="P", block="pillar"),
    RoomCell(char="x", block="crate"),
    RoomCell(char="_", ground="chasm"),
    RoomCell(char="=", ground="bridge"),
    RoomCell(char="S", ground="spike_trap"),
    RoomCell(char="F", ground="flame_trap"),
    RoomCell(char="V", ground="venom_trap"),
    RoomCell(char="m", marker=MELEE_POST),
    RoomCell(char="r", marker=RANGED_POST),
    RoomCell(char="*", marker=CACHE),
)
TRAP_TILES: Final = "spike_trap", "flame_trap", "venom_trap"


class RoomDef(Definition, frozen=True, kw_only=True):
    """The grid includes the outer wall, in which each `+` is a place for a doorway."""

    grid: str
    kind: RoomKind = "ordinary"
    access: Access = "open"  # of a special room
    weight: Annotated[int, Number(0, 1000)] = 10
    min_depth: Depth = 1
    max_depth: Depth = DEEPEST
    haunts: tuple[Annotated[str, Id("haunt")], ...] = ()  # none stands for all
    legend: tuple[RoomCell, ...] = ()
    crowd_percent: Annotated[int, Number(0, 200)] = 100  # of the usual number of enemies
    mood: Literal["mixed", "asleep", "awake"] = "mixed"
    pack: bool = False  # all its enemies are of one kind

    def __post_init__(self) -> None:
        if self.min_depth > self.max_depth:
            raise ValueError("min_depth: is greater than max_depth")
        if self.access != "open" and self.kind != "special":
            raise ValueError("access: only a special room can be locked or secret")
        chars = [cell.char for cell in self.legend]
        if twice := [char for char in chars if chars.count(char) > 1]:
            raise ValueError(f"legend: {twice[0]!r} is given twice")

    @property
    def lines(self) -> list[str]:
        return self.grid.split()

    @property
    def cells(self) -> dict[str, RoomCell]:
        """What each character stands for, but for those in FIXED_CELLS."""
        return {cell.char: cell for cell in (*COMMON_CELLS, *self.legend)}
