"""Knockouts on a ring over the abyss, where only a fall is one.

A fighter keeps their last hit point, and flies the further the more they have lost.
"""

from typing import Final

import numpy as np

from riftrune.modes.arena.rules.goals import shrinking, sites
from riftrune.modes.arena.rules.goals.knockouts import Knockouts
from riftrune.sim import terrain
from riftrune.sim.geometry import distance_between
from riftrune.sim.rows import NOBODY
from riftrune.sim.units import TILE
from riftrune.sim.world import World

_RIM_TILES: Final = 2  # between the ring and the walls, at least
_SPAWN_ROOM: Final = 5 * TILE // 2


class Sumo(Knockouts):
    def begin_round(self, world: World) -> None:
        world.only_falls_kill = True
        _cut_ring(world)
        super().begin_round(world)


def _cut_ring(world: World) -> None:
    """The smallest circle that has room for everyone where they start."""
    floor, starts = world.state.floors[0], [at for _, at in sites.standing_at(world)]
    spawns = [*starts, *map(floor.from_centre, world.catalog.arenas[floor.layout].spawns[:2])]
    radius = max(distance_between(at, floor.centre) for at in spawns) + _SPAWN_ROOM
    kept = sites.squared_distances(world, floor.centre) <= radius * radius
    kept &= shrinking.on_floor(world, _RIM_TILES)
    for at in starts:
        kept |= sites.squared_distances(world, at) <= _SPAWN_ROOM * _SPAWN_ROOM
    before = len(world.events)
    for index in np.flatnonzero(shrinking.on_floor(world) & ~kept).tolist():
        terrain.set_ground(world, index, "abyss", NOBODY)
    del world.events[before:]  # the ring is there from the start, so nothing is seen to fall
