"""The seeded generator (SplitMix64). Its whole state is one integer, so it snapshots for free."""

from collections.abc import Sequence
from typing import Final, TypeVar

from msgspec import Struct

T = TypeVar("T")

_MASK: Final = (1 << 64) - 1
MAX_SEED: Final = (1 << 63) - 1


class Rng(Struct, array_like=True):
    state: int

    def draw(self) -> int:
        """The next 64 bits."""
        self.state = bits = (self.state + 0x9E3779B97F4A7C15) & _MASK
        bits = ((bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
        bits = ((bits ^ (bits >> 27)) * 0x94D049BB133111EB) & _MASK
        return bits ^ (bits >> 31)

    def between(self, low: int, high: int) -> int:
        """A number from `low` to `high`, both included."""
        return low + self.draw() % (high - low + 1)

    def chance(self, percent: int) -> bool:
        return self.draw() % 100 < percent

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.draw() % len(choices)]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        left = list(items)
        return [left.pop(self.draw() % len(left)) for _ in items]

    def pick_weighted(self, options: Sequence[tuple[T, int]], least_total: int = 1) -> T | None:
        """One option by its weight. If they add up to less than `least_total`, perhaps none."""
        roll = self.between(1, max(least_total, sum(weight for _, weight in options)))
        for option, weight in options:
            roll -= weight
            if roll <= 0:
                return option
        return None
