"""A recent snapshot and the inputs since, so that a crash can be undone and run again."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import Final, Generic, TypeVar

from riftrune.engine.inputs import Input

S = TypeVar("S")

LEG_FRAMES: Final = 600
MOST_FRAMES: Final = 2 * LEG_FRAMES


class History(Generic[S]):
    """A snapshot from 10 to 20 seconds ago, and every frame's inputs since."""

    def __init__(self, snapshot: Callable[[], S]) -> None:
        self.is_mid_step = False  # it stays so if the step fails, and the world is then half-made
        self._snapshot = snapshot
        self._legs: deque[tuple[S, list[tuple[Input, ...]]]] = deque(maxlen=2)

    @property
    def start(self) -> S:
        return self._legs[0][0] if self._legs else self._snapshot()

    @property
    def inputs(self) -> list[tuple[Input, ...]]:
        return [frame for _, frames in self._legs for frame in frames]

    def begin_step(self, inputs: Sequence[Input]) -> None:
        if not self._legs or len(self._legs[-1][1]) == LEG_FRAMES:
            self._legs.append((self._snapshot(), []))
        self._legs[-1][1].append(tuple(inputs))
        self.is_mid_step = True

    def restart(self, state: S | None = None) -> None:
        """Call when the world changes other than by a step. A known `state` saves a snapshot."""
        self.is_mid_step = False
        self._legs.clear()
        if state is not None:
            self._legs.append((state, []))
