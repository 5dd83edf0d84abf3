"""Where a floor's devices and lasting surfaces are, and how far into its cycle each device is.

All of it follows from the layout and from `State.device_frames`, so devices have no other state.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, Final, Literal, NamedTuple

import numpy as np

from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.devices import Bumper, Conveyor, Device, Teleporter, Wind
from riftrune.sim.definitions.tiles import PHASES, Cell, Facing
from riftrune.sim.geometry import Vector
from riftrune.sim.kernels.surfaces import stands_on_floor
from riftrune.sim.rows import FIRST_OF_CROWD, Body
from riftrune.sim.state import Floor
from riftrune.sim.units import ONE, TILE
from riftrune.sim.world import World

Stage = Literal["rest", "warning", "active"]
WAYS: Final[dict[Facing, Vector]] = {
    "up": (0, -ONE),
    "right": (ONE, 0),
    "down": (0, ONE),
    "left": (-ONE, 0),
}


class Group:
    """The tiles of one device that act together."""

    def __init__(self, device: Device, phase: int, link: int, width: int) -> None:
        self.device, self.link, self.width = device, link, width
        self.tiles: dict[int, Cell] = {}
        self.lead_frames = device.period_frames * phase // PHASES
        self.active_from = device.period_frames - device.active_frames
        self.warning_from = self.active_from - device.warning_frames

    @property
    def centre(self) -> Vector:
        count = len(self.tiles)
        x = sum(index % self.width for index in self.tiles) * TILE // count
        y = sum(index // self.width for index in self.tiles) * TILE // count
        return x + TILE // 2, y + TILE // 2

    def time_in(self, world: World) -> tuple[int, int]:
        """The cycles that have ended, and the frames since."""
        frames, period = world.state.device_frames - 1, self.device.period_frames
        return divmod(frames + self.lead_frames, period) if period else (0, 0)

    def stage_in(self, world: World) -> Stage:
        frame = self.time_in(world)[1]
        if frame < self.warning_from or not self.device.period_frames:
            return "rest"
        return "warning" if frame < self.active_from else "active"

    def way_at(self, world: World, index: int) -> Vector:
        """The facing of one of its tiles, which turns around with each cycle."""
        x, y = WAYS[self.tiles[index].facing]
        return (-x, -y) if self.time_in(world)[0] % 2 else (x, y)

    def is_held_at(self, world: World, index: int) -> bool:
        """Whether its ground is still there. An ice bridge over the hole does not count."""
        return "footing" in world.catalog.tiles[world.tiles.at[index].ground].flags

    def works_at(self, world: World, index: int) -> bool:
        """Whether the floor still holds it there, and no surface jams it."""
        tile = world.tiles.at[index]
        is_jammed = tile.surface_due and (
            world.catalog.surfaces[tile.surface].id in self.device.jammed_by
        )
        return self.is_held_at(world, index) and not is_jammed


class Fixture(NamedTuple):
    """A teleporter or a bumper, which acts on what comes near."""

    group: Group
    tile: int
    exit: int  # of a teleporter


class Plan:
    def __init__(self, catalog: Catalog, floor: Floor, width: int) -> None:
        self.cells: dict[int, Cell] = dict(_cells_of(catalog, floor, width))
        groups: dict[tuple[str, int, int], Group] = {}
        covered: dict[str, list[int]] = {}
        for index, cell in self.cells.items():
            if cell.surface:
                covered.setdefault(cell.surface, []).append(index)
            if cell.device:
                device = catalog.devices[cell.device]
                phase = cell.phase * ("phase" in device.settings)
                link = cell.link * ("link" in device.settings)
                if (key := (device.id, phase, link)) not in groups:
                    groups[key] = Group(device, phase, link, width)
                groups[key].tiles[index] = cell
        self.groups = list(groups.values())
        self.surfaces: dict[str, Any] = {name: np.array(tiles) for name, tiles in covered.items()}
        self.cyclic = [group for group in self.groups if group.device.period_frames]
        self.winds = self.of_type(Wind)
        self.belts = {index: group for group in self.of_type(Conveyor) for index in group.tiles}
        self.fixtures = [
            Fixture(group, index, tiles[(number + 1) % len(tiles)])
            for group in self.of_type(Teleporter, Bumper)
            for tiles in [list(group.tiles)]
            for number, index in enumerate(tiles)
        ]
        self.fixtures_near: dict[int, list[Fixture]] = {}  # on a tile and the eight around it
        for fixture in self.fixtures:
            for step in (row + column for row in (-width, 0, width) for column in (-1, 0, 1)):
                self.fixtures_near.setdefault(fixture.tile + step, []).append(fixture)

    def of_type(self, *types: type[Device]) -> list[Group]:
        return [group for group in self.groups if isinstance(group.device, types)]


def plan_of(world: World) -> Plan:
    return _plan(world.catalog, world.state.floors[0], world.width)


def standing_bodies(world: World) -> Iterator[tuple[int, Body]]:
    """Those before the crowd that are on their feet and not dodging."""
    tick = world.state.tick
    for index in range(min(world.state.body_count, FIRST_OF_CROWD)):
        if stands_on_floor(world.bodies.array, index, tick):
            yield index, world.bodies.at[index]


_plan = lru_cache(maxsize=32)(Plan)


def _cells_of(catalog: Catalog, floor: Floor, width: int) -> Iterator[tuple[int, Cell]]:
    layout = catalog.arenas.get(floor.layout)
    # A replay may show a layout that has been changed or removed since.
    if layout and (layout.width, layout.height) == (floor.width, floor.height):
        cells = catalog.cells_of(layout)
        for row, line in enumerate(layout.lines, start=floor.top):
            for column, char in enumerate(line, start=floor.left):
                yield row * width + column, cells[char]
