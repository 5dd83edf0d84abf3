"""Collects the instructions and constants of compiled drawings."""

from array import array
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from operator import add, mul, sub
from typing import Final

import numpy as np

from riftrune.presentation.drawings import interpreter
from riftrune.presentation.drawings.dead_code import Instruction, without_dead_code
from riftrune.presentation.drawings.interpreter import Instructions, Integers, Registers
from riftrune.presentation.strokes import noise

MOST_STEPS: Final = 40_000  # that one instance may run
MOST_INSTRUCTIONS: Final = 6000  # of one drawing, with all that it includes
MOST_SHAPES: Final = 400  # that one instance may draw

_WIDTH: Final = 5
# What is worked out at once if its operands are constants.
_FOLDED: Final[dict[int, Callable[[float, float], float]]] = {
    interpreter.ADD: add,
    interpreter.SUBTRACT: sub,
    interpreter.MULTIPLY: mul,
    interpreter.DIVIDE: lambda a, b: a / b if b else 0.0,
    interpreter.MIN: min,
    interpreter.MAX: max,
}
# The second operand with which an operation gives its first.
_NEUTRAL: Final = {
    interpreter.ADD: 0,
    interpreter.SUBTRACT: 0,
    interpreter.MULTIPLY: 1,
    interpreter.DIVIDE: 1,
}


class TooCostlyError(Exception):
    """A drawing is past a limit. The text says which."""


class Program:
    """Each result has a register of its own, and what is computed already is used again."""

    def __init__(self, limits_area: bool = True) -> None:
        self.operations = 0  # that have been compiled, including those that were left out
        self._limits_area = limits_area
        self.code, self.lists = array("I"), array("I")
        self._drawing: list[Instruction] = []  # the one that is being compiled
        self.registers = array("d", [0.0] * interpreter.COLUMNS)
        self.registers.extend(map(noise, range(interpreter.NOISE_SIZE)))
        self._constants: dict[float, int] = {}
        self._values: dict[int, float] = {}  # of the constants' registers
        self._computed: dict[tuple[int, int, int, int], int] = {}
        self.steps = 0  # that an instance of the last drawing runs
        self._start = self._first_operation = self._shapes = 0
        self._repeats = 1

    def __len__(self) -> int:
        return len(self.code) // _WIDTH + len(self._drawing)

    def begin(self) -> int:
        """Start a drawing, and return the number of its first instruction."""
        self._drawing.clear()
        self._computed, self._start, self._first_operation = {}, len(self), self.operations
        self.steps, self._shapes, self._repeats = 0, 0, 1
        return self._start

    def end(self) -> None:
        self._append(interpreter.END, 0)
        self.code.extend(chain(*without_dead_code(self._drawing, self._start, self.lists)))
        self._drawing.clear()

    def arrays(self) -> tuple[Instructions, Integers, Registers]:
        """A copy for the interpreter."""
        code = np.array(self.code, np.uint32).reshape(-1, _WIDTH)
        return code, np.array(self.lists, np.uint32), np.array(self.registers, np.float64)

    def inputs(self, count: int) -> tuple[int, ...]:
        """Consecutive registers that the caller fills before each run."""
        return tuple(self._register() for _ in range(count))

    def constant(self, number: float) -> int:
        if number not in self._constants:
            self._constants[number] = self._register(number)
            self._values[self._constants[number]] = number
        return self._constants[number]

    def compute(self, op: int, a: int, b: int = 0, c: int = 0) -> int:
        key = op, a, b, c
        if key not in self._computed:
            if (result := self._folded(op, a, b)) is None:
                result = self._append(op, self._register(), a, b, c)
            else:
                self._count()
            self._computed[key] = result
        return self._computed[key]

    def copy(self, source: int, target: int | None = None) -> int:
        """For a register that is written more than once, and so must not be read by `compute`."""
        return self._append(
            interpreter.COPY, self._register() if target is None else target, source
        )

    def pick(self, index: int, choices: Sequence[int]) -> int:
        return self.compute(interpreter.PICK, index, self._list(choices), len(choices))

    def emit(self, record: Sequence[int]) -> None:
        self._shapes += self._repeats
        if self._shapes > MOST_SHAPES:
            raise TooCostlyError(f"draws over {MOST_SHAPES} shapes")
        if not self._limits_area:
            record = [*record[:-1], self.constant(0)]
        self._append(interpreter.EMIT, self._register(), self._list(record))

    @contextmanager
    def loop(self, count: int) -> Iterator[int]:
        """Repeat the instructions of the `with` block. Yields the register of the index."""
        index, outside = self.copy(self.constant(0)), self._computed
        first, self._computed = len(self), dict(outside)
        self._repeats *= count
        yield index
        self._append(interpreter.REPEAT, index, count, first)
        self._repeats //= count
        self._computed = outside

    @contextmanager
    def only_if(self, condition: int) -> Iterator[None]:
        self._append(interpreter.SKIP, 0, condition)
        skip, outside = len(self._drawing) - 1, self._computed
        self._computed = dict(outside)
        yield
        self._drawing[skip] = interpreter.SKIP, 0, condition, len(self), 0
        self._computed = outside

    def spend(self) -> None:
        """Count a step. The compiler calls this for work that may add no instruction, too."""
        self.steps += self._repeats
        if self.steps > MOST_STEPS:
            raise TooCostlyError(f"takes over {MOST_STEPS:,} steps to draw")

    def _folded(self, op: int, a: int, b: int) -> int | None:
        """The register that holds the result already, if it needs no instruction."""
        left, right = self._values.get(a), self._values.get(b)
        if right is None:
            commutes = op in (interpreter.ADD, interpreter.MULTIPLY)
            return b if commutes and left == _NEUTRAL[op] else None
        if left is not None and op in _FOLDED:
            result, largest = _FOLDED[op](left, right), interpreter.LARGEST
            return self.constant(min(max(result, -largest), largest))
        return a if _NEUTRAL.get(op) == right else None

    def _register(self, number: float = 0.0) -> int:
        self.registers.append(number)
        return len(self.registers) - 1

    def _list(self, registers: Sequence[int]) -> int:
        self.lists.extend(registers)
        return len(self.lists) - len(registers)

    def _append(self, op: int, target: int, a: int = 0, b: int = 0, c: int = 0) -> int:
        self._count()
        self._drawing.append((op, target, a, b, c))
        return target

    def _count(self) -> None:
        self.spend()
        if self.operations - self._first_operation >= MOST_INSTRUCTIONS:
            raise TooCostlyError(f"has over {MOST_INSTRUCTIONS:,} operations")
        self.operations += 1
