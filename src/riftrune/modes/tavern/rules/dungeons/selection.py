"""Picks the rooms of a floor, so that it has few in common with the run's recent ones."""

from collections.abc import Sequence
from typing import Final

from riftrune.modes.tavern.rules.dungeons.definitions import RoomDef
from riftrune.sim.rng import Rng

REMEMBERED_FLOORS: Final = 24
REMEMBERED_DUNGEONS: Final = 16
SHARED_PART: Final = (
    3  # two floors, or two dungeons, share at most one in so many of the smaller one's rooms
)
FRESH_FLOORS: Final = 6  # a room is rarer until so many floors have passed without it

History = tuple[tuple[str, ...], ...]  # the rooms of each floor, the latest last


class RoomPicker:
    def __init__(
        self,
        rng: Rng,
        history: History,
        size: int,
        dungeons: History = (),
        above: tuple[str, ...] = (),
    ) -> None:
        """`size` is the least number of rooms that the floor will have.

        `dungeons` are the run's others, and `above` has the rooms of this one's upper floors.
        """
        self._rng, self._count = rng, len(history)
        self._left = [min(size, len(floor)) // SHARED_PART for floor in history]  # to share
        self._left += [
            min(size + len(above), len(other)) // SHARED_PART - len({*other} & {*above})
            for other in dungeons
        ]
        self._left.append(0)  # with the floors above
        self._owners: dict[str, list[int]] = {}  # a room's places in `_left`
        for number, names in enumerate((*history, *dungeons, above)):
            for name in names:
                self._owners.setdefault(name, []).append(number)
        self._floors: dict[str, list[int]] = {}
        for number, floor in enumerate(history):
            for name in floor:
                self._floors.setdefault(name, []).append(number)
        self._taken: list[str] = []

    def pick(self, rooms: Sequence[RoomDef], tried: Sequence[RoomDef] = ()) -> RoomDef | None:
        """One that is not yet on the floor. It exceeds as few limits as it can."""
        left_out = {*self._taken, *(room.id for room in tried)}
        free = [room for room in rooms if room.id not in left_out]
        spent = {number for number, left in enumerate(self._left) if left <= 0}
        excesses = [len(spent.intersection(self._owners.get(room.id, ()))) for room in free]
        least = min(excesses, default=0)
        allowed = [room for room, excess in zip(free, excesses, strict=True) if excess == least]
        return self._rng.pick_weighted([(room, self._weight(room)) for room in allowed])

    def take(self, room: RoomDef) -> None:
        self._taken.append(room.id)
        for number in self._owners.get(room.id, ()):
            self._left[number] -= 1

    def _weight(self, room: RoomDef) -> int:
        floors = self._floors.get(room.id)
        age = min(FRESH_FLOORS, self._count - floors[-1]) if floors else 2 * FRESH_FLOORS
        uses = 1 + len(floors or ())  # an even use of all rooms leaves the most choice later
        return max(1, max(1, room.weight) * age * age * FRESH_FLOORS**2 // uses**2)


def most_shared_percent(rooms: Sequence[str], history: History) -> int:
    """The largest part of the smaller floor's rooms that these share with an earlier floor."""
    own = set(rooms)
    shares = (
        100 * len(own.intersection(floor)) // max(1, min(len(own), len(floor))) for floor in history
    )
    return max(shares, default=0)
