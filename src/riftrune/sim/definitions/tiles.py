"""The definitions of tiles, and of the arena layouts that are made of them."""

from typing import Annotated, Literal

from riftrune.engine.files.schema import Id, Number
from riftrune.sim.definitions.base import Definition
from riftrune.sim.units import TILE, Amount, Frames

TileId = Annotated[str, Id("tile")]
SurfaceId = Annotated[str, Id("surface")]
ArenaId = Annotated[str, Id("arena")]
Offset = Annotated[int, Number(-128, 128, TILE)]
TileFlag = Literal["footing", "wall", "opaque", "ramp", "crumbling", "abyss", "door"]


class TileKind(Definition, frozen=True, kw_only=True):
    """Ground, or a block that stands on it. Its record names what it turns into."""

    flags: tuple[TileFlag, ...] = ()
    breaks_into: TileId | None = None
    lasts_frames: Frames = 0
    then: TileId | None = None
    # As `then` and `lasts_frames`, but only in the modes whose floor must last for a whole run.
    closes_into: TileId | None = None
    closes_frames: Frames = 0
    hp: Amount = 0  # of a block; 0 cannot be hurt
    mends_into: TileId | None = None  # of crumbling ground
    leaves: SurfaceId | None = None  # of a block, when it ends


class Symbol(Definition, frozen=True, kw_only=True):
    """What a character of an arena's grid stands for."""

    char: str
    ground: TileId
    block: TileId | None = None
    level: Annotated[int, Number(0, 3)] = 0

    def __post_init__(self) -> None:
        if len(self.char) != 1 or self.char.isspace():
            raise ValueError(f"char: expected one visible character, found {self.char[:40]!r}")


class Layout(Definition, frozen=True, kw_only=True):
    grid: str
    spawns: tuple[tuple[Offset, Offset], ...]
    edge: TileId = "wall"

    @property
    def lines(self) -> list[str]:
        return self.grid.split()

    @property
    def width(self) -> int:
        return len(self.lines[0])

    @property
    def height(self) -> int:
        return len(self.lines)
