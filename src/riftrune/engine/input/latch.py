"""Turns presses and releases, which come at any time, into button bits once a tick."""

from collections import Counter
from typing import Final

# After a long frame, at most two presses of a button are played back, so input never lags far.
MAX_WAITING_EDGES: Final = 4


class Latch:
    """Each button changes at most once a tick, so that the game sees every press and release."""

    def __init__(self) -> None:
        self._bits_by_source: dict[str, int] = {}
        self._held = 0
        self._reported = 0
        self._waiting_edges: Counter[int] = Counter()

    @property
    def held(self) -> int:
        return self._held

    def hold(self, source: str, bits: int) -> None:
        """Say what one key, pad button or stick holds now; 0 releases it."""
        self._bits_by_source[source] = bits
        held = 0
        for source_bits in self._bits_by_source.values():
            held |= source_bits
        changed, self._held = held ^ self._held, held
        while changed:
            bit = changed & -changed
            changed ^= bit
            self._waiting_edges[bit] += 1 if self._waiting_edges[bit] < MAX_WAITING_EDGES else -1

    def limit(self, source: str, bits: int) -> None:
        """Release all that one source holds but `bits`."""
        self.hold(source, self._bits_by_source.get(source, 0) & bits)

    def take(self) -> int:
        for bit, edges in self._waiting_edges.items():
            if edges:
                self._reported ^= bit
                self._waiting_edges[bit] -= 1
        return self._reported

    def restart(self, keep: int = 0) -> None:
        """Forget all but the held buttons in `keep`. The others count again once pressed anew."""
        self._bits_by_source = {
            source: bits & keep for source, bits in self._bits_by_source.items()
        }
        self._reported = self._held = self._held & keep
        self._waiting_edges.clear()
