"""Ends a stalled round: the floor falls away from the edge, ring by ring."""

from typing import Final

from riftrune.modes.arena.rules.events import CollapseBegan
from riftrune.modes.versus.rules.state import VersusState
from riftrune.sim import terrain
from riftrune.sim.rows import FOOTING, NOBODY
from riftrune.sim.units import FPS
from riftrune.sim.world import World

CALM_FRAMES: Final = 30 * FPS
RING_FRAMES: Final = 3 * FPS


def advance(world: World, state: VersusState) -> None:
    """Once begun, the collapse goes on whatever happens, so that every round ends."""
    if not state.collapse_frames:
        state.calm_frames += 1
        if state.calm_frames < CALM_FRAMES:
            return
        world.emit(CollapseBegan())
    ring, frame = divmod(state.collapse_frames, RING_FRAMES)
    state.collapse_frames += 1
    if frame == 0:
        _doom_ring(world, ring)


def _doom_ring(world: World, ring: int) -> None:
    floor = world.state.floors[0]
    for row in range(floor.height):
        for column in range(floor.width):
            if min(row, column, floor.height - 1 - row, floor.width - 1 - column) == ring:
                index = (floor.top + row) * world.width + floor.left + column
                solid = world.tiles.at[index].flags & FOOTING
                terrain.set_ground(
                    world, index, "collapsing" if solid else "collapsing_hole", NOBODY
                )
