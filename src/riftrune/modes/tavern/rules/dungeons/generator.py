"""The plan of a floor, drawn from a seed: its rooms, corridors, doors, locks and keys."""

from functools import lru_cache
from typing import Final, NamedTuple

from riftrune.modes.tavern.rules.dungeons import masks, selection
from riftrune.modes.tavern.rules.dungeons.definitions import (
    CACHE,
    DOOR,
    EXIT,
    GROUND,
    LayoutName,
    Lock,
    RoomDef,
)
from riftrune.modes.tavern.rules.dungeons.layouts import LAIR, STYLES, Arranger, Quota, Style
from riftrune.modes.tavern.rules.dungeons.masks import STRIDE
from riftrune.modes.tavern.rules.dungeons.selection import History, RoomPicker
from riftrune.modes.tavern.rules.dungeons.shapes import Exit
from riftrune.modes.tavern.rules.dungeons.sketch import FLOOR, HEIGHT, Link, Placed, Sketch
from riftrune.sim.rng import Rng

QUOTAS: Final = Quota(7, 3, 4), Quota(5, 2, 3), Quota(4, 2, 2)  # by depth
LOCKED_LAIR_PERCENT: Final = 50
KEY_LINKS: Final = 2  # between a key and the room that its lock is off, where that can be
ATTEMPTS: Final = 6  # after which the best is taken
MOST_ATTEMPTS: Final = 40  # for forced rooms


class Request(NamedTuple):
    seed: int
    layout: LayoutName
    depth: int
    pool: tuple[RoomDef, ...]  # with at least one entrance and one lair
    history: History = ()
    forced: tuple[RoomDef, ...] = ()
    dungeons: History = ()  # the run's others
    above: tuple[str, ...] = ()  # the rooms of this dungeon's upper floors


class PlannedDoor(NamedTuple):
    spots: tuple[int, ...]
    lock: Lock = ""


class DungeonPlan(NamedTuple):
    """Places are spots and masks, in a grid that includes the wall around the floor."""

    layout: LayoutName
    rooms: tuple[Placed, ...]  # from the entrance to the lair
    doorways: tuple[tuple[int, ...], ...]  # of each room
    dug: int  # the corridors, doorways and caves
    doors: tuple[PlannedDoor, ...]
    cracks: tuple[tuple[int, ...], ...]  # the wall before each secret room
    keys: tuple[tuple[int, Lock], ...]


@lru_cache(maxsize=8)  # a rollback asks for the same floor again
def generate(request: Request) -> DungeonPlan:
    rng = Rng(request.seed)
    layout, sketch, entrance = _best_sketch(rng, request)
    return _Finisher(sketch, STYLES[layout], entrance).plan(layout)


def _best_sketch(rng: Rng, request: Request) -> tuple[LayoutName, Sketch, int]:
    quota, layout, attempts = QUOTAS[request.depth - 1], request.layout, 0
    size = 2 + sum(
        min(wanted, sum(room.kind == kind for room in request.pool))
        for kind, wanted in (("ordinary", quota.ordinary), ("special", quota.special))
    )
    found: list[tuple[tuple[int, bool, int], LayoutName, Sketch, int]] = []
    while True:
        sketch, attempts = Sketch(rng), attempts + 1
        picker = RoomPicker(rng, request.history, size - 1, request.dungeons, request.above)
        arranger = Arranger(sketch, STYLES[layout], picker, request.pool)
        if (entrance := arranger.arrange(quota, request.forced)) is not None:
            names = [placed.room.id for placed in sketch.rooms]
            shared = selection.most_shared_percent(names, request.history)
            whole = selection.most_shared_percent([*request.above, *names], request.dungeons)
            is_stale = not request.forced and max(shared, whole) > 100 // selection.SHARED_PART
            missing = sum(room.id not in names for room in request.forced)
            found.append(((missing, is_stale, max(0, size - len(names))), layout, sketch, entrance))
        if found:
            best = min(found, key=lambda one: one[0])
            if not any(best[0]) or attempts >= (MOST_ATTEMPTS if best[0][0] else ATTEMPTS):
                return best[1:]
        elif attempts >= 2 * ATTEMPTS:  # a mod's rooms may be too large for this layout
            layout, quota = "keep", quota._replace(trunk=max(0, quota.trunk - 1))


class _Finisher:
    """Widens the corridors of a sketch, and puts in its doors, cracked walls and keys."""

    def __init__(self, sketch: Sketch, style: Style, entrance: int) -> None:
        self._sketch, self._style, self._rng = sketch, style, sketch.rng
        self._steps = sketch.steps_from(entrance)
        self._doorways: list[list[int]] = [[] for _ in sketch.rooms]
        self._doors: list[PlannedDoor] = []
        self._cracks: list[tuple[int, ...]] = []
        self._keys: list[tuple[int, Lock]] = []
        self._dug = sketch.corridors
        self._sealed = 0  # what must keep the rock around it

    def plan(self, layout: LayoutName) -> DungeonPlan:
        rooms = self._sketch.rooms
        for link in self._sketch.links:
            self._open(link)
        for placed in rooms:
            inner = masks.where(placed.shape.lines, DOOR) if DOOR in placed.room.grid else 0
            self._doors += [PlannedDoor((spot,)) for spot in masks.spots(inner << placed.corner)]
        if self._style.is_eroded:
            self._erode()
        order = sorted(range(len(rooms)), key=lambda room: (room == LAIR, self._steps[room]))
        return DungeonPlan(
            layout,
            tuple(rooms[number] for number in order),
            tuple(tuple(self._doorways[number]) for number in order),
            self._dug,
            tuple(self._doors),
            tuple(self._cracks),
            tuple(self._keys),
        )

    def _open(self, link: Link) -> None:
        """The lair and special rooms are dead ends. The lair's link is the only one from it."""
        rng, rooms = self._rng, self._sketch.rooms
        is_lair, access = link.start == LAIR, rooms[link.end].room.access
        is_wide = access != "secret" and (is_lair or rng.chance(self._style.wide_percent))
        if is_wide:
            self._widen(link)
        start, end = self._cut_doorways(link, is_wide)
        if access == "secret":
            self._cracks.append(start)
            self._sealed |= masks.of((*start, *link.path))
        elif is_lair:
            is_locked = rng.chance(LOCKED_LAIR_PERCENT) and self._hide_key("lair", link.end)
            self._doors.insert(0, PlannedDoor(start, "lair" if is_locked else ""))
        elif access == "locked":
            self._doors.append(
                PlannedDoor(end, "iron" if self._hide_key("iron", link.start) else "")
            )
        elif rooms[link.end].room.kind != "special" and rng.chance(self._style.door_percent):
            self._doors.append(PlannedDoor(rng.pick((start, end))))

    def _widen(self, link: Link) -> None:
        path = masks.of(link.path)
        others = self._dug & ~path
        rock = FLOOR & ~self._sketch.boxes & ~masks.padded(others)
        beside = path << 1 | path << STRIDE | path << STRIDE + 1
        self._dug |= masks.flooded(path, beside & rock)

    def _cut_doorways(self, link: Link, is_wide: bool) -> tuple[tuple[int, ...], tuple[int, ...]]:
        start, end = (
            self._doorway(self._sketch.rooms[number], doorway, is_wide and bool(link.path))
            for number, doorway in zip(link[:2], link.doorways, strict=True)
        )
        if not link.path:
            start = end = start if start == end else (link.doorways[0].spot,)
        for number, spots in ((link.start, start), (link.end, end)):
            self._doorways[number] += spots
            self._dug |= masks.of(spots)
        return start, end

    def _doorway(self, placed: Placed, doorway: Exit, is_wide: bool) -> tuple[int, ...]:
        """With a second tile where the room draws one, or where a wide corridor meets ground."""
        spot, outward = doorway
        along = STRIDE if abs(outward) == 1 else 1
        for beside in (spot + along, spot - along):
            is_met = masks.has(self._dug & ~self._sketch.boxes, beside + outward)
            is_free = is_wide and _char_at(placed, beside - outward) == GROUND
            if is_met and (is_free or _char_at(placed, beside) == EXIT):
                return min(spot, beside), max(spot, beside)
        return (spot,)

    def _hide_key(self, lock: Lock, before: int) -> bool:
        """In an ordinary room no farther from the entrance than the one that the lock is off."""
        rooms, steps = self._sketch.rooms, self._steps
        taken = [spot for spot, _ in self._keys]
        places = [
            (number, spot)
            for number, placed in enumerate(rooms)
            if placed.room.kind == "ordinary" and steps[number] <= steps[before]
            for spot in marked(placed, CACHE)
            if spot not in taken
        ]
        back = self._sketch.steps_from(before)  # for whoever has missed it
        if places := [place for place in places if 0 < back[place[0]] <= KEY_LINKS] or places:
            self._keys.append((self._rng.pick(places)[1], lock))
        return bool(places)

    def _erode(self) -> None:
        """Eats into the rock around the corridors and the ordinary rooms."""
        rock, ground = FLOOR & ~masks.padded(self._sealed), self._dug
        for placed in self._sketch.rooms:
            if placed.room.kind in ("special", "lair"):
                rock, ground = rock & ~placed.box, ground & ~placed.box
            else:
                rock &= ~placed.inside
                ground |= masks.where(placed.shape.lines, GROUND) << placed.corner
        rock &= ~masks.padded(masks.of(spot for door in self._doors for spot in door.spots))
        noise = self._noise()
        for _ in range(2):
            eaten = masks.grown(ground) & rock & noise
            self._dug, ground, noise = self._dug | eaten, ground | eaten, noise & self._noise()

    def _noise(self) -> int:
        """About half of all tiles, in squares of 2 by 2."""
        even = sum(1 << column for column in range(0, STRIDE, 2))
        seeds = sum((self._rng.draw() & even) << row * STRIDE for row in range(0, HEIGHT, 2))
        return masks.covering(seeds, 2, 2)


def marked(placed: Placed, marker: str) -> list[int]:
    """The spots of a room that have a marker."""
    chars = [char for char, cell in placed.room.cells.items() if cell.marker == marker]
    return [
        placed.corner + masks.spot_of(x, y)
        for y, line in enumerate(placed.shape.lines)
        if any(char in line for char in chars)
        for x, char in enumerate(line)
        if char in chars
    ]


def _char_at(placed: Placed, spot: int) -> str:
    x, y = masks.place_of(spot - placed.corner)
    return placed.shape.lines[y][x]
