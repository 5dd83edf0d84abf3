"""What each tile looks like, worked out from the world's rows."""

from enum import IntEnum
from typing import Final

import numpy as np
from numpy.typing import NDArray

from riftrune.presentation.strokes import TILE_PX
from riftrune.sim.definitions.tiles import TileKind
from riftrune.sim.rows import NOBODY
from riftrune.sim.world import World

Ints = NDArray[np.int64]


class Surface(IntEnum):
    """Those from SLAB on can be stood on."""

    VOID = 0
    PIT = 1
    WALL = 2
    SLAB = 3
    STONE = 4
    BRIDGE = 5
    RAMP = 6


_NAMED: Final = {"hole": Surface.PIT, "bridge": Surface.BRIDGE, "cracked_bridge": Surface.BRIDGE}


def surface_of(kind: TileKind) -> Surface:
    if kind.id in _NAMED:
        return _NAMED[kind.id]
    if "wall" in kind.flags:
        return Surface.WALL
    if "ramp" in kind.flags:
        return Surface.RAMP
    if "footing" not in kind.flags:
        return Surface.VOID
    return Surface.SLAB if kind.breaks_into or kind.then else Surface.STONE


class Plan:
    """The surface, level and lasting block of each tile, as last drawn."""

    def __init__(self, world: World) -> None:
        self.width = world.width
        self.kinds = kinds = world.catalog.tiles
        self._surfaces = np.array([surface_of(kind) for kind in kinds])
        solid = {kind.id for kind in kinds if "footing" in kind.flags}
        self._is_doomed = np.array(
            [bool(kind.then) and kind.then not in solid for kind in kinds], np.bool_
        )
        # The extra entry is the one that NOBODY finds.
        self.is_passing = np.array([kind.lasts_frames > 0 for kind in kinds] + [False])
        self.looks = self._read(world)
        self.rows: list[list[int]] = self.looks.tolist()

    def doomed(self, world: World) -> NDArray[np.bool_]:
        tiles = world.tiles.array
        doomed: NDArray[np.bool_] = self._is_doomed[tiles["ground"]] & (tiles["ground_due"] > 0)
        return doomed

    def wanted(self, world: World) -> Ints:
        """How each tile should look now. A collapsing tile keeps its surface, under its cracks."""
        looks, doomed = self._read(world), self.doomed(world)
        looks[doomed, 0] = self.looks[doomed, 0]
        return looks

    def _read(self, world: World) -> Ints:
        tiles = world.tiles.array
        block = np.where(self.is_passing[tiles["block"]], NOBODY, tiles["block"])
        surface = self._surfaces[tiles["ground"]]
        # Rows that no floor was laid on are all zeros.
        unlaid = (tiles["flags"] == 0) & (surface >= Surface.WALL)
        surface[unlaid], block[unlaid] = Surface.VOID, NOBODY
        return np.column_stack((surface, tiles["level"], block))

    def adopt(self, index: int, look: Ints) -> None:
        self.looks[index] = look
        self.rows[index] = look.tolist()

    def corner(self, index: int) -> tuple[int, int]:
        row, column = divmod(index, self.width)
        return column * TILE_PX, row * TILE_PX

    def beside(self, index: int) -> list[int]:
        """The tiles to the north, east, south and west; the tile itself past the grid's ends."""
        around = index - self.width, index + 1, index + self.width, index - 1
        return [other if 0 <= other < len(self.rows) else index for other in around]
