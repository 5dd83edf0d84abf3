"""A dungeon room as content: a drawn grid, and what its characters stand for."""

from typing import Annotated, Final, Literal

from msgspec import Struct

from riftrune.engine.files.schema import Id, Number
from riftrune.sim.definitions.base import Definition
from riftrune.sim.definitions.tiles import SurfaceId, TileId

RoomId = Annotated[str, Id("room")]
RoomKind = Literal["ordinary", "special", "entrance", "lair"]
Access = Literal["open", "locked", "secret"]

DEEPEST: Final = 3
Depth = Annotated[int, Number(1, DEEPEST)]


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

    @property
    def lines(self) -> list[str]:
        return self.grid.split()
