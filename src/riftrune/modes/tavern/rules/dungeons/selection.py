"""Picks the rooms of a floor, so that it has few in common with the run's recent floors."""

from collections.abc import Sequence
from typing import Final

from riftrune.modes.tavern.rules.dungeons.definitions import RoomDef
from riftrune.sim.rng import Rng

REMEMBERED_FLOORS: Final = 24
SHARED_PART: Final = 3  # two floors share at most one in so many of the smaller one's rooms
FRESH_FLOORS: Final = 6  # a room is rarer until so many floors have passed without it

History = tuple[tuple[str, ...], ...]  # the rooms of each floor, the latest last


class RoomPicker:
    def __init__(self, rng: Rng, history: History, size: int) -> None:
        """`size` is the least number of rooms that the floor will have."""
        self._rng = rng
        self._left = [min(size, len(floor)) // SHARED_PART for floor in history]  # to share
        self._floors: dict[str, list[int]] = {}
        for number, floor in enumerate(history):
            for name in floor:
                self._floors.setdefault(name, []).append(number)
        self._taken: list[str] = []

    def pick(self, rooms: Sequence[RoomDef], tried: Sequence[RoomDef] = ()) -> RoomDef | None:
        """One that is not yet on the floor. It exceeds a limit only if all of them would."""
        left_out = {*self._taken, *(room.id for room in tried)}
        free = [room for room in rooms if room.id not in left_out]
        spent = {number for number, left in enumerate(self._left) if left <= 0}
        allowed = [room for room in free if spent.isdisjoint(self._floors.get(room.id, ()))]
        return self._rng.pick_weighted([(room, self._weight(room)) for room in allowed or free])

    def take(self, room: RoomDef) -> None:
        self._taken.append(room.id)
        for number in self._floors.get(room.id, ()):
            self._left[number] -= 1

    def _weight(self, room: RoomDef) -> int:
        floors = self._floors.get(room.id)
        age = min(FRESH_FLOORS, len(self._left) - floors[-1]) if floors else 2 * FRESH_FLOORS
        return max(1, room.weight) * age * age


def most_shared_percent(rooms: Sequence[str], history: History) -> int:
    """The largest part of the smaller floor's rooms that these share with an earlier floor."""
    own = set(rooms)
    shares = (
        100 * len(own.intersection(floor)) // max(1, min(len(own), len(floor))) for floor in history
    )
    return max(shares, default=0)
