"""Each seat's final inputs. A seat's stream only ever grows, and no seat waits for another."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from riftrune.engine.timing import TICK_RATE
from riftrune.sim import buttons

KEPT_FRAMES: Final = 60 * TICK_RATE


class Run(NamedTuple):
    """The inputs of one seat for the ticks that follow `after`."""

    after: int
    values: Sequence[int]

    @property
    def end(self) -> int:
        return self.after + len(self.values)


class Stream:
    def __init__(self, after: int) -> None:
        self.after = after
        self._values: list[int] = []

    @property
    def end(self) -> int:
        return self.after + len(self._values)

    def at(self, tick: int) -> int:
        """Past the end, the prediction: whatever was held last stays held."""
        if tick <= self.end:
            return self._values[tick - self.after - 1]
        last = self._values[-1] if self._values else 0
        return buttons.VACANT if last & buttons.ORDER else last

    def since(self, after: int, most: int) -> Run:
        start = min(max(after, self.after), self.end)
        return Run(start, self._values[start - self.after : start - self.after + most])

    def append(self, value: int) -> None:
        self._values.append(value)
        if len(self._values) > 2 * KEPT_FRAMES:
            del self._values[:KEPT_FRAMES]
            self.after += KEPT_FRAMES

    def extend(self, run: Run) -> None:
        """Take what is new in `run`. One that would leave a gap is of no use."""
        if run.after <= self.end:
            for value in run.values[self.end - run.after :]:
                self.append(value)
