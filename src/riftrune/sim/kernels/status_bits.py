"""The statuses of a body, for kernels. `sim/status_sets.py` does the same for Python."""

from typing import Final

from riftrune.sim.kernels.jit import kernel
from riftrune.sim.rows import STATUS_WORD_BITS, Body

NO_STATUS: Final = 3 * STATUS_WORD_BITS


@kernel
def words_of(body: Body) -> tuple[int, int, int]:
    return body.statuses, body.statuses_2, body.statuses_3


@kernel
def is_empty(words: tuple[int, int, int]) -> bool:
    return words[0] | words[1] | words[2] == 0


@kernel
def contains(words: tuple[int, int, int], kind: int) -> bool:
    if kind < STATUS_WORD_BITS:
        return words[0] >> kind & 1 != 0
    word = words[1] if kind < 2 * STATUS_WORD_BITS else words[2]
    return word >> kind % STATUS_WORD_BITS & 1 != 0


@kernel
def toggle(body: Body, kind: int) -> None:
    bit = 1 << kind % STATUS_WORD_BITS
    if kind < STATUS_WORD_BITS:
        body.statuses ^= bit
    elif kind < 2 * STATUS_WORD_BITS:
        body.statuses_2 ^= bit
    else:
        body.statuses_3 ^= bit


@kernel
def is_marked(marks: int, kind: int) -> bool:
    return contains((marks, marks, marks), kind)


@kernel
def next_in(words: tuple[int, int, int], first: int) -> int:
    """The lowest status of a set from `first` on, or NO_STATUS. Most sets hold few of many."""
    for word in range(first // STATUS_WORD_BITS, len(words)):
        kind = max(first, word * STATUS_WORD_BITS)
        bits = words[word] >> kind - word * STATUS_WORD_BITS
        if bits:
            for span in (32, 16, 8, 4, 2, 1):
                skipped = span * (bits & (1 << span) - 1 == 0)
                bits, kind = bits >> skipped, kind + skipped
            return kind
    return NO_STATUS
