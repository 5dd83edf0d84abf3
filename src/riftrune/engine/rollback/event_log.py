"""Remembers which events were shown, so that a rollback neither repeats one nor loses one."""

from collections.abc import Hashable, Iterable
from typing import Final

from riftrune.sim.events import Event, TileEvent

# After a correction, the same deed may fall on a tick this much earlier or later.
SHIFT_FRAMES: Final = 12

_ACTORS: Final = ("player", "target", "body")


def identity(event: Event) -> Hashable:
    """What happened and to whom. Exactly where, when and how hard may change in a rollback."""
    fields = ((name, getattr(event, name)) for name in event.__struct_fields__)
    names = (value for name, value in fields if name in _ACTORS or isinstance(value, str))
    return type(event), *names, event.at if isinstance(event, TileEvent) else None


class EventLog:
    def __init__(self) -> None:
        self._shown: list[tuple[int, Hashable]] = []
        self._undone: list[tuple[int, Hashable]] = []  # shown, then rolled back

    def admit(self, tick: int, events: Iterable[Event]) -> list[Event]:
        """Those of a tick's events that are news. Final ones never are: they wait."""
        news = []
        for event in events:
            if event.is_final:
                continue
            key = identity(event)
            self._shown.append((tick, key))
            twins = (e for e in self._undone if e[1] == key and abs(e[0] - tick) <= SHIFT_FRAMES)
            if twin := next(twins, None):
                self._undone.remove(twin)
            else:
                news.append(event)
        return news

    def rewind(self, tick: int) -> None:
        """All that was shown after `tick` is about to be run again."""
        self._undone += [entry for entry in self._shown if entry[0] > tick]
        self._shown = [entry for entry in self._shown if entry[0] <= tick]

    def forget(self, confirmed: int) -> None:
        self._shown = [entry for entry in self._shown if entry[0] > confirmed]
        self._undone = [entry for entry in self._undone if entry[0] + SHIFT_FRAMES > confirmed]
