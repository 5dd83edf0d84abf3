"""Collects the instructions and constants of compiled drawings."""

from array import array
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Final

import numpy as np

from riftrune.presentation.drawings import interpreter
from riftrune.presentation.drawings.interpreter import Instructions, Integers, Registers
from riftrune.presentation.strokes import noise

MOST_STEPS: Final = 40_000  # that one instance may run
MOST_INSTRUCTIONS: Final = 6000  # of one drawing, with all that it includes
MOST_SHAPES: Final = 400  # that one instance may draw

_WIDTH: Final = 5


class TooCostlyError(Exception):
    """A drawing is past a limit. The text says which."""


class Program:
    """Each result has a register of its own, and what is computed already is used again."""

    def __init__(self) -> None:
        self.code, self.lists = array("i"), array("i")
        self.registers = array("d", [0.0] * interpreter.COLUMNS)
        self.registers.extend(map(noise, range(interpreter.NOISE_SIZE)))
        self._constants: dict[float, int] = {}
        self._computed: dict[tuple[int, int, int, int], int] = {}
        self._start = self._steps = self._shapes = 0
        self._repeats = 1

    def __len__(self) -> int:
        return len(self.code) // _WIDTH

    def begin(self) -> int:
        """Start a drawing, and return the number of its first instruction."""
        self._computed, self._start = {}, len(self)
        self._steps, self._shapes, self._repeats = 0, 0, 1
        return self._start

    def end(self) -> None:
        self._append(interpreter.END, 0)

    def arrays(self) -> tuple[Instructions, Integers, Registers]:
        """A copy for the interpreter."""
        code = np.array(self.code, np.int32).reshape(-1, _WIDTH)
        return code, np.array(self.lists, np.int32), np.array(self.registers, np.float64)

    def inputs(self, count: int) -> tuple[int, ...]:
        """Consecutive registers that the caller fills before each run."""
        return tuple(self._register() for _ in range(count))

    def constant(self, number: float) -> int:
        if number not in self._constants:
            self._constants[number] = self._register(number)
        return self._constants[number]

    def compute(self, op: int, a: int, b: int = 0, c: int = 0) -> int:
        key = op, a, b, c
        if key not in self._computed:
            self._computed[key] = self._append(op, self._register(), a, b, c)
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
        destination, outside = len(self.code) - 2, self._computed
        self._computed = dict(outside)
        yield
        self.code[destination], self._computed = len(self), outside

    def spend(self) -> None:
        """Count a step. The compiler calls this for work that may add no instruction, too."""
        self._steps += self._repeats
        if self._steps > MOST_STEPS:
            raise TooCostlyError(f"takes over {MOST_STEPS:,} steps to draw")

    def _register(self, number: float = 0.0) -> int:
        self.registers.append(number)
        return len(self.registers) - 1

    def _list(self, registers: Sequence[int]) -> int:
        self.lists.extend(registers)
        return len(self.lists) - len(registers)

    def _append(self, op: int, target: int, a: int = 0, b: int = 0, c: int = 0) -> int:
        self.spend()
        if len(self) - self._start >= MOST_INSTRUCTIONS:
            raise TooCostlyError(f"has over {MOST_INSTRUCTIONS:,} operations")
        self.code.extend((op, target, a, b, c))
        return target
