"""Which tiles an element touches, and which bodies a surface acts on."""

from typing import Final

from riftrune.sim import rows
from riftrune.sim.kernels.areas import PackedShape, tiles_in
from riftrune.sim.kernels.ground import ABOVE_ALL, is_clear
from riftrune.sim.kernels.jit import kernel
from riftrune.sim.rows import Body, Ints, Rows, Tile
from riftrune.sim.units import TILE

CHECK_FRAMES: Final = 5  # between two looks at what the bodies stand on; it divides a pulse
SLIDE_FACTOR: Final = 2  # on a push that begins on a slippery tile


@kernel
def tiles_touched(
    tiles: Rows[Tile],
    width: int,
    shape: PackedShape,
    margin: int,
    triggers: Ints,
    wanted: int,
    found: Ints,
) -> int:
    """List the tiles in a shape that no wall hides from its origin.

    If a trigger's bit is `wanted`, only those with a crack, or a surface that has it in `triggers`.
    """
    listed = 0
    for entry in range(tiles_in(width, len(tiles) // width, shape, margin, found)):
        index = found[entry]
        tile = tiles[index]
        may_react = tile.surface_due != 0 and triggers[tile.surface] & wanted != 0
        if not wanted or may_react or tile.flags & rows.CRUMBLING:
            x, y = index % width * TILE + TILE // 2, index // width * TILE + TILE // 2
            if is_clear(tiles, width, (shape[0], shape[1], x, y), rows.WALL, ABOVE_ALL):
                found[listed] = index
                listed += 1
    return listed


@kernel
def stands_on_floor(bodies: Rows[Body], index: int, tick: int) -> bool:
    """Whether a surface can act on a body: not while it flies, hops, dodges or falls."""
    body = bodies[index]
    is_standing = body.traits & (rows.OWN_TRAITS | rows.FLYING) == rows.ALIVE and body.hp > 0
    return is_standing and body.invulnerable_until < tick and body.airborne_until < tick
