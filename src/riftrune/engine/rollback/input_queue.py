"""One seat's inputs by tick. A queue only grows at its end, and no seat waits for another."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from riftrune.engine.inputs import Input, bits_of
from riftrune.engine.timing import TICK_RATE

KEPT_FRAMES: Final = 60 * TICK_RATE


class InputRun(NamedTuple):
    """The inputs of one seat for the ticks that follow `after`."""

    after: int
    values: Sequence[Input]

    @property
    def end(self) -> int:
        return self.after + len(self.values)


class InputQueue:
    """Holds the inputs for the ticks from `after + 1` to `end`."""

    def __init__(self, after: int) -> None:
        self.after = after
        self._values: list[Input] = []

    @property
    def end(self) -> int:
        return self.after + len(self._values)

    def at(self, tick: int) -> Input:
        """The input for `tick`; past the end, the prediction that the last buttons stay held."""
        if tick <= self.end:
            return self._values[tick - self.after - 1]
        return bits_of(self._values[-1]) if self._values else 0

    def since(self, after: int, limit: int) -> InputRun:
        start = min(max(after, self.after), self.end)
        return InputRun(start, self._values[start - self.after : start - self.after + limit])

    def append(self, value: Input) -> None:
        self._values.append(value)
        if len(self._values) > 2 * KEPT_FRAMES:
            del self._values[:KEPT_FRAMES]
            self.after += KEPT_FRAMES

    def extend(self, run: InputRun) -> None:
        """Append what is new in `run`. A run that would leave a gap is ignored."""
        if run.after <= self.end:
            for value in run.values[self.end - run.after :]:
                self.append(value)
