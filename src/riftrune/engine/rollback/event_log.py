"""Remembers which events were shown, so that a rollback neither repeats one nor loses one."""

from collections.abc import Callable, Hashable, Iterable
from typing import Final, Generic

from riftrune.engine.rollback.simulation import Event

# After a rollback, the same event may fall on a tick this much earlier or later.
SHIFT_FRAMES: Final = 12


class EventLog(Generic[Event]):
    def __init__(self, key_of: Callable[[Event], Hashable]) -> None:
        self._key_of = key_of
        self._shown: list[tuple[int, Hashable]] = []
        self._undone: list[tuple[int, Hashable]] = []  # shown, then rolled back

    def record(self, tick: int, events: Iterable[Event]) -> list[Event]:
        """Note a tick's events, and return those that were not shown before a rollback."""
        unseen = []
        for event in events:
            key = self._key_of(event)
            self._shown.append((tick, key))
            same = (e for e in self._undone if e[1] == key and abs(e[0] - tick) <= SHIFT_FRAMES)
            if earlier := next(same, None):
                self._undone.remove(earlier)
            else:
                unseen.append(event)
        return unseen

    def rewind(self, tick: int) -> None:
        """Call it before the frames after `tick` are run again."""
        self._undone += [entry for entry in self._shown if entry[0] > tick]
        self._shown = [entry for entry in self._shown if entry[0] <= tick]

    def discard_until(self, confirmed: int) -> None:
        """Drop the entries that no rollback can reach any more."""
        self._shown = [entry for entry in self._shown if entry[0] > confirmed]
        self._undone = [entry for entry in self._undone if entry[0] + SHIFT_FRAMES > confirmed]
