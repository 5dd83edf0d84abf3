"""The definitions of tiles, and of the arena layouts that are made of them."""

from typing import Annotated, Final, Literal

from msgspec import Struct

from riftrune.engine.files.schema import Id, Number
from riftrune.sim.definitions.base import Definition
from riftrune.sim.units import TILE, Amount, Frames

TileId = Annotated[str, Id("tile")]
SurfaceId = Annotated[str, Id("surface")]
ArenaId = Annotated[str, Id("arena")]
DeviceId = Annotated[str, Id("device")]
Facing = Literal["up", "right", "down", "left"]
Offset = Annotated[int, Number(-128, 128, TILE)]
TileFlag = Literal["footing", "wall", "opaque", "ramp", "crumbling", "abyss", "door"]

PHASES: Final = 8
LINKS: Final = 8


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
    clear: bool = False  # ground that is drawn as glass
    leaves: SurfaceId | None = None  # of a block, when it ends
    of_device: bool = False  # a device draws it, so the floor's picture leaves it out


class Cell(Struct, frozen=True, kw_only=True):
    """What a character of an arena's grid stands for."""

    char: str
    ground: TileId = ""  # `Catalog.cells_of` fills in that of its device, or floor
    block: TileId | None = None
    level: Annotated[int, Number(0, 3)] = 0
    surface: SurfaceId | None = None  # it lasts, and comes back after it was changed
    device: DeviceId | None = None
    facing: Facing = "right"
    phase: Annotated[int, Number(0, PHASES - 1)] = 0  # eighths of a period by which it is ahead
    link: Annotated[int, Number(0, LINKS - 1)] = 0  # which tiles of a device belong together

    def __post_init__(self) -> None:
        if len(self.char) != 1 or self.char.isspace():
            raise ValueError(f"char: expected one visible character, found {self.char[:40]!r}")


class Symbol(Cell, frozen=True, kw_only=True):
    """A cell that every arena can use."""

    id: str
    looks_like: str = ""  # as of a `Definition`, which a struct cannot have as a second base
    ground: TileId


class Layout(Definition, frozen=True, kw_only=True):
    grid: str
    spawns: tuple[tuple[Offset, Offset], ...]
    edge: TileId = "wall"
    legend: tuple[Cell, ...] = ()  # its own characters, which go before the symbols
    players: tuple[Annotated[int, Number(2, 4)], ...] = (2, 3, 4)  # the counts that it suits

    @property
    def lines(self) -> list[str]:
        return self.grid.split()

    @property
    def width(self) -> int:
        return len(self.lines[0])

    @property
    def height(self) -> int:
        return len(self.lines)
