"""Removes the instructions whose results no shape uses, such as a default that was overridden."""

from collections.abc import Sequence
from itertools import accumulate

from riftrune.engine.render.instances import FLOATS
from riftrune.presentation.drawings import interpreter as ops

Instruction = tuple[int, int, int, int, int]

_CONTROL = frozenset((ops.EMIT, ops.SKIP, ops.REPEAT, ops.END))


def without_dead_code(
    code: Sequence[Instruction], start: int, lists: Sequence[int]
) -> list[Instruction]:
    """`code` is one drawing, whose first instruction has the number `start`."""
    needed: set[int] = set()
    is_kept, known = [False] * len(code), -1
    while known < len(needed):  # a loop can read what its end has written
        known = len(needed)
        for index in reversed(range(len(code))):
            op, target, a, b, c = code[index]
            if is_kept[index] or not (op in _CONTROL or target in needed):
                continue
            is_kept[index] = True
            if op == ops.EMIT:
                needed.update(lists[a : a + FLOATS + 2])
            elif op == ops.PICK:
                needed.update((a, *lists[b : b + c]))
            elif op == ops.SKIP:
                needed.add(a)
            else:
                needed.update((target,) if op == ops.REPEAT else (a, b, c))
    moved = list(accumulate(is_kept, initial=start))
    return [
        (op, target, a, moved[b - start] if op in (ops.SKIP, ops.REPEAT) else b, c)
        for (op, target, a, b, c), keeps in zip(code, is_kept, strict=True)
        if keeps
    ]
