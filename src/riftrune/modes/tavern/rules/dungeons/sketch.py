"""A floor in the making: places rooms beside one another, and digs the corridors between them.

Its grid includes the wall around the floor. Rooms may share a wall. A corridor touches no other,
so a locked or secret room has only the one way in.
"""

from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

from riftrune.modes.tavern.rules.dungeons import masks
from riftrune.modes.tavern.rules.dungeons.definitions import RoomDef
from riftrune.modes.tavern.rules.dungeons.masks import STEPS, STRIDE
from riftrune.modes.tavern.rules.dungeons.shapes import Exit, Shape, shapes_of
from riftrune.modes.tavern.rules.floors import DUNGEON_ROWS, SIDE_TILES
from riftrune.sim.geometry import Vector
from riftrune.sim.rng import Rng

WIDTH: Final = SIDE_TILES + 2
HEIGHT: Final = DUNGEON_ROWS + 2
FLOOR: Final = masks.rectangle(SIDE_TILES, DUNGEON_ROWS) << STRIDE + 1
DOORWAY_GAP_TILES: Final = 6  # between two of one room, so that the way leads through it
SHAPES_TRIED: Final = 4
PLACES_TRIED: Final = 3


class Placed(NamedTuple):
    room: RoomDef
    shape: Shape
    corner: int

    @property
    def box(self) -> int:
        return self.shape.box << self.corner

    @property
    def inside(self) -> int:
        return self.shape.inside << self.corner

    @property
    def centre(self) -> Vector:
        x, y = masks.place_of(self.corner)
        return x + self.shape.width // 2, y + self.shape.height // 2

    @property
    def exits(self) -> list[Exit]:
        return [Exit(self.corner + spot, outward) for spot, outward in self.shape.exits]


class Link(NamedTuple):
    """A way between two rooms, by their numbers. In a shared wall, both doorways are one tile."""

    start: int
    end: int
    doorways: tuple[Exit, Exit]
    path: tuple[int, ...]  # the spots between them


Cost = Callable[[Placed], int]  # of a place for a room; the lowest is taken


class Sketch:
    def __init__(self, rng: Rng) -> None:
        self.rng = rng
        self.rooms: list[Placed] = []
        self.links: list[Link] = []
        self.boxes = 0  # the rooms with their walls
        self.corridors = 0
        self._insides = 0
        self._free_exits: list[list[Exit]] = []

    def add(self, placed: Placed) -> int:
        self.rooms.append(placed)
        self._free_exits.append(placed.exits)
        self.boxes, self._insides = self.boxes | placed.box, self._insides | placed.inside
        return len(self.rooms) - 1

    def attach(
        self, room: RoomDef, parents: Sequence[int], lengths: tuple[int, int], cost: Cost
    ) -> int | None:
        """Place a room at the end of a corridor from one of the parents. Returns its number."""
        for placed in sorted(self._places(room, parents, lengths), key=cost)[:PLACES_TRIED]:
            rock = self._rock() & ~placed.box
            if link := self._dig(parents, len(self.rooms), placed.exits, rock, lengths[1] + 2):
                self.add(placed)
                self._add_link(link)
                return link.end
        return None

    def join(self, one: int, other: int, longest: int) -> bool:
        """Dig a corridor between two rooms, unless they have one or it would be too long."""
        if any({link.start, link.end} == {one, other} for link in self.links):
            return False
        if link := self._dig([one], other, self._free_exits[other], self._rock(), longest):
            self._add_link(link)
        return link is not None

    def steps_from(self, first: int) -> dict[int, int]:
        """For each room, the number of links between it and that one."""
        steps, queue = {first: 0}, [first]
        for here in queue:
            for link in self.links:
                for near, far in ((link.start, link.end), (link.end, link.start)):
                    if near == here and far not in steps:
                        steps[far] = steps[here] + 1
                        queue.append(far)
        return steps

    def contact(self, placed: Placed) -> int:
        """The percentage of the tiles near a room that are of other rooms, or off the floor."""
        around = masks.padded(masks.padded(placed.box)) & ~placed.box
        ring = (placed.shape.width + 4) * (placed.shape.height + 4) - placed.box.bit_count()
        return 100 - 100 * (around & FLOOR & ~self.boxes).bit_count() // ring

    def _rock(self) -> int:
        """Where a corridor can be dug."""
        return FLOOR & ~self.boxes & ~masks.padded(self.corridors)

    def _waves(self, exits: Sequence[Exit], rock: int, longest: int, goal: int = 0) -> list[int]:
        """The tiles that are 1, 2, 3… steps from the exits. It stops at the goal."""
        waves = [masks.of(spot + outward for spot, outward in exits if spot + outward > 0) & rock]
        while waves[-1] and not waves[-1] & goal and len(waves) < longest:
            rock &= ~waves[-1]
            waves.append(masks.grown(waves[-1]) & rock)
        return waves

    def _places(
        self, room: RoomDef, parents: Sequence[int], lengths: tuple[int, int]
    ) -> list[Placed]:
        """Some of the places where it fits, with an exit at such a distance from the parents."""
        exits = [one for parent in parents for one in self._free_exits[parent]]
        shared = masks.of(spot for spot, _ in exits) if lengths[0] == 0 else 0
        reach = sum(self._waves(exits, self._rock(), lengths[1])[max(0, lengths[0] - 1) :])
        taken, places = self._insides | self.corridors, []
        for shape in self.rng.shuffled(shapes_of(room))[:SHAPES_TRIED]:
            fits = masks.rectangle(WIDTH - shape.width + 1, HEIGHT - shape.height + 1)
            fits &= ~masks.covering(taken, shape.width, shape.height)
            for spot, outward in shape.exits:
                if corners := (masks.shifted(reach, -outward) | shared) >> spot & fits:
                    ends = {masks.first(corners), corners.bit_length() - 1}
                    places += [Placed(room, shape, corner) for corner in sorted(ends)]
        return places

    def _dig(
        self, starts: Sequence[int], end: int, targets: Sequence[Exit], rock: int, longest: int
    ) -> Link | None:
        """The shortest link from one of the rooms to one of the exits, as straight as it can be."""
        owners = {one: start for start in starts for one in self._free_exits[start]}
        for target in targets:
            if (facing := Exit(target.spot, -target.outward)) in owners:
                return Link(owners[facing], end, (facing, target), ())
        mouths = {one.spot + one.outward: one for one in targets if one.spot + one.outward > 0}
        waves = self._waves(list(owners), rock, longest, goal := masks.of(mouths))
        if not waves[-1] & goal:
            return None
        path = [masks.first(waves[-1] & goal)]
        target = mouths[path[0]]
        heading = target.outward
        for wave in waves[-2::-1]:
            heading = next(step for step in (heading, *STEPS) if masks.has(wave, path[-1] + step))
            path.append(path[-1] + heading)
        source = next(one for one in owners if one.spot + one.outward == path[-1])
        return Link(owners[source], end, (source, target), tuple(path[::-1]))

    def _add_link(self, link: Link) -> None:
        self.links.append(link)
        self.corridors |= masks.of(link.path)
        for number, doorway in zip(link[:2], link.doorways, strict=True):
            self._free_exits[number] = [
                one
                for one in self._free_exits[number]
                if _gap(one.spot, doorway.spot) >= DOORWAY_GAP_TILES
            ]


def _gap(one: int, other: int) -> int:
    return abs(one % STRIDE - other % STRIDE) + abs(one // STRIDE - other // STRIDE)
