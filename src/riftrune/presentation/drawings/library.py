"""Holds compiled drawings, and draws many instances of them with one call of the kernel."""

from collections.abc import Mapping
from functools import cached_property
from struct import Struct
from typing import Final, NewType

import numpy as np

from riftrune.engine.files.schema import Place
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.instances import FLOATS
from riftrune.presentation.drawings import interpreter
from riftrune.presentation.drawings.interpreter import Instructions, Integers, Matrix, Registers
from riftrune.presentation.drawings.layers import Source, compile_drawing
from riftrune.presentation.drawings.program import Program
from riftrune.presentation.effects.marks import Mark

Drawing = NewType("Drawing", int)  # the number of its first instruction

EVERYWHERE: Final = np.array([[-1e9, -1e9, 2e9, 2e9]])
MOST_RECORDS: Final = 8192  # of one call; what comes later is not drawn

_ROW: Final = Struct(f"{interpreter.COLUMNS}d")


def instance(drawing: Drawing, mark: Mark, born: float, frames: float) -> bytes:
    """One playing of a drawing. Join any number of them for `Drawings.paint`."""
    x, y, color, tint, seed, radius, angle, length, sweep = mark
    return _ROW.pack(x, y, *color, *tint, seed, radius, angle, length, sweep, born, frames, drawing)


class Drawings:
    def __init__(self, named: Mapping[str, Source]) -> None:
        self._named = named
        self._program = Program()
        self._by_name: dict[str, Drawing] = {}
        self._records = np.empty((MOST_RECORDS, FLOATS), np.float32)

    def __getitem__(self, name: str) -> Drawing:
        """The drawing of a `[drawing.NAME]` table."""
        return self._by_name.get(name) or self.compile(Source(name, Place(name)))

    def compile(self, source: Source) -> Drawing:
        """Raises PlacedError."""
        if isinstance(source.value, str) and source.value in self._by_name:
            return self._by_name[source.value]
        self.__dict__.pop("_arrays", None)
        drawing = Drawing(compile_drawing(self._program, source, self._named))
        if isinstance(source.value, str):
            self._by_name[source.value] = drawing
        return drawing

    def paint(
        self, canvas: Canvas, instances: bytes, clock: float, views: Matrix = EVERYWHERE
    ) -> None:
        if instances:
            rows = np.frombuffer(bytearray(instances)).reshape(-1, interpreter.COLUMNS)
            count = interpreter.draw(*self._arrays, rows, float(clock), views, self._records)
            canvas.data += self._records[:count].data

    @cached_property
    def _arrays(self) -> tuple[Instructions, Integers, Registers]:
        program = self._program
        code = np.array(program.code, np.int32).reshape(len(program), -1)
        return code, np.array(program.lists, np.int32), np.array(program.registers, np.float64)
