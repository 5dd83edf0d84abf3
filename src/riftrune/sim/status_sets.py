"""A set of statuses, as one Python integer with a bit for each, and as the words of a row."""

from typing import Any, Final, Protocol

from riftrune.sim.rows import STATUS_COLUMNS, STATUS_WORD_BITS

MOST_STATUSES: Final = len(STATUS_COLUMNS) * STATUS_WORD_BITS
_WORD: Final = (1 << STATUS_WORD_BITS) - 1


class HasStatuses(Protocol):
    statuses: int
    statuses_2: int
    statuses_3: int


def bits_of(row: HasStatuses) -> int:
    if not (row.statuses_2 or row.statuses_3):
        return row.statuses
    return row.statuses | (row.statuses_2 | row.statuses_3 << STATUS_WORD_BITS) << STATUS_WORD_BITS


def words_of(bits: int) -> tuple[int, int, int]:
    return bits & _WORD, bits >> STATUS_WORD_BITS & _WORD, bits >> 2 * STATUS_WORD_BITS


def store(row: HasStatuses, bits: int) -> None:
    row.statuses, row.statuses_2, row.statuses_3 = words_of(bits) if bits > _WORD else (bits, 0, 0)


def holders(bodies: Any, bits: int = (1 << MOST_STATUSES) - 1) -> Any:
    """For each row of an array, whether it has one of these statuses; by default, any."""
    first, *others = zip(STATUS_COLUMNS, words_of(bits), strict=True)
    held = bodies[first[0]] & first[1]
    for column, word in others:
        if word:
            held |= bodies[column] & word
    return held != 0


def mark_of(numbers: Any) -> Any:
    """The bit of `Body.marks` for a status's number, or for each of an array."""
    return 1 << numbers % STATUS_WORD_BITS
