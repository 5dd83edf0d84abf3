"""Drawings that Python code paints with inputs of its own, such as a pose or a health bar's share.

They are written in the notation of looks, in a TOML file beside the module that paints them.
`inputs = "here:point color:color share"` names the numbers that `paint` is given, in that order:
two for a point, four for a colour, and else one. `columns` names those of a row of `paint_rows`.
A call costs about as much as two shapes packed by `Canvas`, so it pays from three shapes on.
"""

from collections.abc import Callable
from functools import cache, cached_property, partial
from pathlib import Path
from struct import Struct
from typing import Final, NamedTuple

import numpy as np

from riftrune.content.loader import built_in_catalog
from riftrune.engine.files.schema import Place, table
from riftrune.engine.files.toml_reading import read_toml
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.instances import ARC_PARTS, FLOATS, RECORD
from riftrune.presentation.drawings.formulas import COLOR, NUMBER, POINT, Value
from riftrune.presentation.drawings.interpreter import (
    Instructions,
    Integers,
    Matrix,
    Registers,
    run,
    run_rows,
)
from riftrune.presentation.drawings.layers import compile_drawing
from riftrune.presentation.drawings.program import MOST_SHAPES, Program
from riftrune.sim.definitions.catalog import Asset

EMBLEMS: Final = {"circle": 0, "triangle": 1, "square": 2, "star": 3}  # for the drawing "emblem"

_TYPES: Final = {"": NUMBER, "point": POINT, "color": COLOR}
_RECORDS: Final = np.empty((MOST_SHAPES * ARC_PARTS, FLOATS), np.float32)
_BYTES: Final = _RECORDS.data.cast("B")
_SIZE: Final = RECORD.size
_DECLARED: Final[list["ParametricDrawing"]] = []


class _Compiled(NamedTuple):
    load: Callable[..., None]  # the inputs into their registers
    code: Instructions
    start: int
    lists: Integers
    registers: Registers


class ParametricDrawing:
    """The drawing `name` in the TOML file beside the module `source`. Paint from one thread."""

    def __init__(self, source: str, name: str) -> None:
        self._source, self._name = source, name
        _DECLARED.append(self)

    def paint(self, canvas: Canvas, *inputs: float) -> None:
        load, code, start, lists, registers = self.compiled
        load(*inputs)
        canvas.data += _BYTES[: run(code, start, lists, registers, _RECORDS, 0) * _SIZE]

    def paint_rows(self, canvas: Canvas, rows: Matrix, *inputs: float) -> None:
        """Paint it once for each row."""
        load, code, start, lists, registers = self.compiled
        load(*inputs)
        canvas.data += _BYTES[: run_rows(code, start, lists, registers, rows, _RECORDS) * _SIZE]

    @cached_property
    def compiled(self) -> _Compiled:
        named = _named(Path(self._source).with_suffix(".toml"))
        typed, place = named[self._name]
        keys, program = table(typed, place), Program(limits_area=False)
        scope = _declare(program, keys.pop("columns", ""))
        first = len(program.registers)
        scope |= _declare(program, keys.pop("inputs"))
        layout = Struct(f"{len(program.registers) - first}d")
        start = compile_drawing(program, Asset(keys, place), named, scope)
        code, lists, registers = program.arrays()
        load = partial(layout.pack_into, registers.data, first * registers.itemsize)
        return _Compiled(load, code, start, lists, registers)


def compile_all() -> None:
    """Compiles those of every module that has been imported, so that none compiles in play."""
    for drawing in _DECLARED.copy():
        _ = drawing.compiled


def _declare(program: Program, inputs: str) -> dict[str, Value]:
    typed = (each.partition(":") for each in inputs.split())
    return {name: program.inputs(_TYPES[kind]) for name, _, kind in typed}


@cache
def _named(path: Path) -> dict[str, Asset]:
    """What a file's drawings can include: each other, those of this folder, and the base pack's."""
    named = dict(built_in_catalog().assets["drawing"])
    for file in (Path(__file__).with_suffix(".toml"), path):
        named |= {key: Asset(one, Place(str(file)).at(key)) for key, one in read_toml(file).items()}
    return named
