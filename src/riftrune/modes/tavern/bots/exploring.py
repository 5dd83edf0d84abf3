"""Where a bot goes next on a floor, judged by what the party has seen of it."""

from typing import Final, NamedTuple

from riftrune.modes.tavern.bots.pathfinding import Pathfinder
from riftrune.modes.tavern.rules.dungeons import discovery, fog
from riftrune.modes.tavern.rules.dungeons.doors import centre_of
from riftrune.modes.tavern.rules.state import Dungeon
from riftrune.sim import spatial
from riftrune.sim.geometry import Vector, along, direction
from riftrune.sim.units import FPS, TILE
from riftrune.sim.world import World

FRESH_FRAMES: Final = FPS // 2
CRACK_FRAMES: Final = 15 * FPS  # that it spends on a cracked wall
ROAMING_FRAMES: Final = 150 * FPS  # on a floor, after which it leaves the rest unseen
_SIDES: Final = (TILE, 0), (-TILE, 0), (0, TILE), (0, -TILE)


class Errand(NamedTuple):
    goal: Vector
    wall: Vector | None = None  # to strike from there


class Explorer:
    def __init__(self, pathfinder: Pathfinder, tick: int) -> None:
        self._last_call_tick = tick + ROAMING_FRAMES
        self._pathfinder = pathfinder
        self._errand: Errand | None = None
        self._tick = 0
        self._crack_ticks: dict[int, int] = {}  # when it set out for each

    def errand(self, world: World, dungeon: Dungeon, at: Vector, is_hurried: bool) -> Errand:
        if not self._errand or world.state.tick >= self._tick + FRESH_FRAMES:
            self._tick = world.state.tick
            self._errand = self._choose(world, dungeon, at, is_hurried)
        return self._errand

    def _choose(self, world: World, dungeon: Dungeon, at: Vector, is_hurried: bool) -> Errand:
        """A key, a side door that one fits, a cracked wall, the edge of the fog, or the lair.

        In a hurry, the lair comes before the fog.
        """
        paths, held = self._pathfinder, [key.lock for key in dungeon.keys if key.is_held]
        places = [spatial.centre_of(world, key.tile) for key in dungeon.keys if not key.is_held]
        places += [
            spatial.centre_of(world, door.tiles[0])
            for door in dungeon.doors[1:]
            if door.lock in held
        ]
        if place := paths.nearest_of(world, at, places):
            return Errand(place)
        if errand := self._crack(world, dungeon, at):
            return errand
        if not is_hurried and world.state.tick < self._last_call_tick:
            # A special room is done, or left out, by its own rules.
            closed = [dungeon.rooms[one.room] for one in dungeon.specials.placed]
            if place := paths.frontier(world, at, [*closed, dungeon.rooms[-1]]):
                return Errand(place)
        door = dungeon.doors[0] if dungeon.doors else None
        if discovery.has_found_lair(world, dungeon) and not (door and door.lock not in ("", *held)):
            lair = dungeon.rooms[-1].centre
            gates = [spatial.centre_of(world, door.tiles[0])] if door else []
            for goal in ([lair], gates):
                if place := paths.nearest_of(world, at, goal):
                    # Not the lair's middle: the known place nearest to that may be another room.
                    inside = along(place, direction(lair[0] - place[0], lair[1] - place[1]), TILE)
                    return Errand(inside if place != lair and _is_beside(place, at) else place)
        return Errand(paths.frontier(world, at) or at)

    def _crack(self, world: World, dungeon: Dungeon, at: Vector) -> Errand | None:
        tick = world.state.tick
        for crack in dungeon.cracks:
            x, y = wall = centre_of(world, crack.tiles)
            is_hopeful = tick < self._crack_ticks.get(crack.tiles[0], tick) + CRACK_FRAMES
            if crack.is_noticed and is_hopeful and fog.is_explored(world, wall):
                self._crack_ticks.setdefault(crack.tiles[0], tick)
                sides = [(x + across, y + down) for across, down in _SIDES]
                if place := self._pathfinder.nearest_of(world, at, sides):
                    return Errand(place, wall)
        return None


def _is_beside(one: Vector, other: Vector) -> bool:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1])) < 3 * TILE
