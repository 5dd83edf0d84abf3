"""One seat's inputs by tick. A queue only grows at its end, and no seat waits for another."""

from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

from riftrune.engine.timing import TICK_RATE

KEPT_FRAMES: Final = 60 * TICK_RATE


class InputRun(NamedTuple):
    """The inputs of one seat for the ticks that follow `after`."""

    after: int
    values: Sequence[int]

    @property
    def end(self) -> int:
        return self.after + len(self.values)


class InputQueue:
    """Holds the inputs for the ticks from `after + 1` to `end`."""

    def __init__(self, after: int, predict: Callable[[int], int]) -> None:
        self._predict = predict
        self.after = after
        self._values: list[int] = []

    @property
    def end(self) -> int:
        return self.after + len(self._values)

    def at(self, tick: int) -> int:
        """The input for `tick`; past the end, a prediction from the last one."""
        if tick <= self.end:
            return self._values[tick - self.after - 1]
        return self._predict(self._values[-1] if self._values else 0)

    def since(self, after: int, limit: int) -> InputRun:
        start = min(max(after, self.after), self.end)
        return InputRun(start, self._values[start - self.after : start - self.after + limit])

    def append(self, value: int) -> None:
        self._values.append(value)
        if len(self._values) > 2 * KEPT_FRAMES:
            del self._values[:KEPT_FRAMES]
            self.after += KEPT_FRAMES

    def extend(self, run: InputRun) -> None:
        """Append what is new in `run`. A run that would leave a gap is ignored."""
        if run.after <= self.end:
            for value in run.values[self.end - run.after :]:
                self.append(value)
