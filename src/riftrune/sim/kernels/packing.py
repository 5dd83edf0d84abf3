"""Packs status rows for a snapshot. Of each body's rows, only those in its `marks` are in use."""

from typing import Final

from riftrune.sim.kernels.jit import kernel
from riftrune.sim.kernels.status_bits import is_marked
from riftrune.sim.rows import Body, Ints, Rows, StatusInstance, words_in

WORDS: Final = words_in(StatusInstance)
PACK: Final = 1
UNPACK: Final = 2
ERASE: Final = 3


@kernel
def visit_marked(
    bodies: Rows[Body], count: int, kinds: int, status_rows: Ints, packed: Ints, job: int
) -> int:
    """PACK, UNPACK or ERASE every status row in use. Returns the number of their words."""
    total = 0
    for index in range(count):
        marks = bodies[index].marks
        if marks == 0:
            continue
        for kind in range(kinds):
            if is_marked(marks, kind):
                start = (index * kinds + kind) * WORDS
                for word in range(start, start + WORDS):
                    if job == PACK:
                        packed[total] = status_rows[word]
                    else:
                        status_rows[word] = packed[total] if job == UNPACK else 0
                    total += 1
    return total
