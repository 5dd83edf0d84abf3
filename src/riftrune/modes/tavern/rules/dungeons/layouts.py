"""The layouts of a floor: which room is joined to which, and by what kind of corridor.

A floor grows from its lair, which is the hardest room to fit, and so the entrance is far from it.
"""

from collections.abc import Sequence
from typing import Final, NamedTuple

from riftrune.modes.tavern.rules.dungeons import masks
from riftrune.modes.tavern.rules.dungeons.definitions import LayoutName, RoomDef, RoomKind
from riftrune.modes.tavern.rules.dungeons.selection import RoomPicker
from riftrune.modes.tavern.rules.dungeons.shapes import shapes_of
from riftrune.modes.tavern.rules.dungeons.sketch import HEIGHT, WIDTH, Cost, Placed, Sketch
from riftrune.sim.geometry import BY_DEGREE, Vector, degrees, length
from riftrune.sim.units import ONE

LAIR: Final = 0  # its number in a sketch
ROOMS_TRIED: Final = 3
LONGEST_SHORTCUT: Final = 9
LONGEST_RING_LINK: Final = 22
WIDE_RING_ROOMS: Final = 6  # ordinary ones; with fewer, a ring around the lair is mostly corridor


class Style(NamedTuple):
    lengths: tuple[int, int]  # of a corridor; 0 is a doorway in a shared wall
    wide_percent: int  # of the corridors, which are two tiles wide and not one
    door_percent: int
    shortcuts: int = 0  # further links, which make small loops
    spacing: int = 0  # rooms keep apart if it is above 0, and together if below
    is_ring: bool = False
    is_eroded: bool = False


STYLES: Final[dict[LayoutName, Style]] = {
    "loop": Style((1, 8), 100, 35, is_ring=True),
    "branches": Style((3, 6), 15, 70, spacing=1),
    "caves": Style((3, 6), 100, 0, shortcuts=2, spacing=1, is_eroded=True),
    "keep": Style((0, 2), 50, 100, shortcuts=4, spacing=-1),
}


class Quota(NamedTuple):
    ordinary: int
    special: int
    trunk: int  # the ordinary rooms between the entrance and the lair, outside a loop


class Arranger:
    """Makes one attempt at a floor. It may come out with fewer rooms than its quota."""

    def __init__(
        self, sketch: Sketch, style: Style, picker: RoomPicker, pool: Sequence[RoomDef]
    ) -> None:
        self._sketch, self._style, self._picker, self._rng = sketch, style, picker, sketch.rng
        self._pools = {
            kind: [room for room in pool if room.kind == kind]
            for kind in ("ordinary", "special", "entrance", "lair")
        }
        self._forced: list[RoomDef] = []

    def arrange(self, quota: Quota, forced: Sequence[RoomDef]) -> int | None:
        """Returns the number of the entrance, or None if it found no place."""
        self._forced = list(forced)
        is_central = self._style.is_ring and quota.ordinary >= WIDE_RING_ROOMS
        self._place_lair(is_central)
        entrance = self._ring(quota, is_central) if self._style.is_ring else self._trunk(quota)
        if entrance is None:
            return None
        main = self._ordinary()  # side rooms join only these, so that no dead end is long
        specials = max(quota.special, sum(room.kind == "special" for room in forced))
        for turn in range(max(specials, quota.ordinary)):
            if len(self._ordinary()) < quota.ordinary or self._next_forced("ordinary"):
                self._attach("ordinary", [entrance, *main], self._style.lengths, self._cost_of)
            if turn < specials:
                hubs = self._ordinary() or [entrance]
                self._attach("special", hubs, (0, self._style.lengths[1]), self._cost_of)
        self._add_shortcuts(entrance)
        return entrance

    def _ordinary(self) -> list[int]:
        return [n for n, one in enumerate(self._sketch.rooms) if one.room.kind == "ordinary"]

    def _next_forced(self, kind: RoomKind) -> RoomDef | None:
        return next((room for room in self._forced if room.kind == kind), None)

    def _take(self, room: RoomDef) -> None:
        self._picker.take(room)
        self._forced = [other for other in self._forced if other is not room]

    def _place_lair(self, is_central: bool) -> None:
        room = self._next_forced("lair") or self._picker.pick(self._pools["lair"])
        assert room
        shape, rng = self._rng.pick(shapes_of(room)), self._rng
        right, bottom = WIDTH - shape.width, HEIGHT - shape.height
        if is_central:
            x, y = right // 2 + rng.between(-3, 3), bottom // 2
        elif self._style.is_ring or rng.chance(50):
            x, y = rng.pick((0, right)), rng.pick((0, bottom // 2, bottom))
        else:
            x, y = rng.between(0, right), rng.pick((0, bottom))
        self._sketch.add(Placed(room, shape, masks.spot_of(x, y)))
        self._take(room)

    def _attach(
        self, kind: RoomKind, parents: Sequence[int], lengths: tuple[int, int], cost: Cost
    ) -> int | None:
        tried: list[RoomDef] = []
        for _ in range(ROOMS_TRIED):
            room = self._next_forced(kind) or self._picker.pick(self._pools[kind], tried)
            if not room:
                break
            if (number := self._sketch.attach(room, parents, lengths, cost)) is not None:
                self._take(room)
                return number
            tried.append(room)
        return None

    def _cost_of(self, placed: Placed) -> int:
        """Near the floor's middle, and near other rooms or clear of them."""
        off_centre = _gap(placed.centre, (WIDTH // 2, HEIGHT // 2))
        return off_centre + self._style.spacing * self._sketch.contact(placed)

    def _trunk(self, quota: Quota) -> int | None:
        """A chain of rooms that leads away from the lair, and ends at the entrance."""
        lair, last = self._sketch.rooms[LAIR], LAIR

        def cost(placed: Placed) -> int:
            return self._cost_of(placed) - 2 * _gap(placed.centre, lair.centre)

        for _ in range(quota.trunk):
            if (
                last := self._attach("ordinary", [last], self._style.lengths, cost) or LAIR
            ) == LAIR:
                return None
        return self._attach("entrance", [last], self._style.lengths, cost)

    def _ring(self, quota: Quota, is_central: bool) -> int | None:
        """Rooms on an ellipse around the lair or beside it, the entrance opposite its door."""
        lair, count, rng = self._sketch.rooms[LAIR], quota.ordinary + 1, self._rng
        if is_central:
            centre, radii = (WIDTH // 2, HEIGHT // 2), (WIDTH // 2 - 7, HEIGHT // 2 - 5)
            first = rng.between(0, 359)
        else:
            radii, side = (2 * count, 2 * count), 1 if lair.centre[0] < WIDTH // 2 else -1
            centre = lair.centre[0] + side * (lair.shape.width // 2 + radii[0] + 5), HEIGHT // 2
            first = degrees(lair.centre[0] - centre[0], lair.centre[1] - centre[1])
        turn, ring, entrance = rng.pick((-360, 360)), [LAIR], None
        for place in range(count):
            x, y = BY_DEGREE[(first + turn * place // count) % 360]
            cost = _towards((centre[0] + x * radii[0] // ONE, centre[1] + y * radii[1] // ONE))
            kind: RoomKind = "entrance" if place == count // 2 else "ordinary"
            if (number := self._attach(kind, ring[-1:], self._style.lengths, cost)) is None:
                return None
            ring.append(number)
            entrance = number if kind == "entrance" else entrance
        return entrance if self._sketch.join(ring[-1], ring[1], LONGEST_RING_LINK) else None

    def _add_shortcuts(self, entrance: int) -> None:
        """None brings the lair nearer to the entrance by more than one room."""
        sketch, left, rooms = self._sketch, self._style.shortcuts, self._ordinary()
        pairs = [(one, other) for one in rooms for other in rooms if one < other]
        steps = sketch.steps_from(entrance)
        for one, other in self._rng.shuffled(pairs) if left else ():
            if left and abs(steps[one] - steps[other]) <= 2:
                left -= sketch.join(one, other, LONGEST_SHORTCUT)


def _gap(one: Vector, other: Vector) -> int:
    return length(one[0] - other[0], one[1] - other[1])


def _towards(goal: Vector) -> Cost:
    return lambda placed: _gap(placed.centre, goal)
