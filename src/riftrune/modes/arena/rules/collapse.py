"""The collapse ends a stalled round: the floor falls away ring by ring, and nothing stops it."""

from typing import Final

from riftrune.modes.arena.rules.state import ArenaState, CollapseBegan
from riftrune.sim import terrain
from riftrune.sim.rows import FOOTING, NOBODY
from riftrune.sim.units import FPS
from riftrune.sim.world import World

CALM_FRAMES: Final = 30 * FPS
RING_FRAMES: Final = 3 * FPS


def advance(world: World, state: ArenaState) -> None:
    if not state.collapse_frames:
        state.calm_frames += 1
        if state.calm_frames < CALM_FRAMES:
            return
        world.emit(CollapseBegan())
    ring, frame = divmod(state.collapse_frames, RING_FRAMES)
    state.collapse_frames += 1
    if frame == 0:
        _collapse_ring(world, ring)


def _collapse_ring(world: World, ring: int) -> None:
    floor = world.state.floors[0]
    for row in range(floor.height):
        for column in range(floor.width):
            if min(row, column, floor.height - 1 - row, floor.width - 1 - column) == ring:
                index = (floor.top + row) * world.width + floor.left + column
                doom(world, index)


def doom(world: World, index: int) -> None:
    """The tile cracks, and then gives way to the abyss."""
    kind = "collapsing" if world.tiles.at[index].flags & FOOTING else "collapsing_hole"
    terrain.set_ground(world, index, kind, NOBODY)
