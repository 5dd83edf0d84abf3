"""Compiles a catalog's drawings on first use, and paints many of them with one kernel call."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cached_property, lru_cache
from math import inf
from struct import Struct
from typing import Final

import numpy as np

from riftrune.content.loader import built_in_catalog, is_built_in
from riftrune.engine.files.schema import Place, PlacedError
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.frame import Rect
from riftrune.engine.render.instances import FLOATS, RECORD
from riftrune.presentation.drawings import interpreter
from riftrune.presentation.drawings.emitter import Emitter
from riftrune.presentation.drawings.interpreter import Instructions, Integers, Matrix, Registers
from riftrune.presentation.drawings.layers import compile_drawing
from riftrune.presentation.drawings.program import MOST_STEPS, Program
from riftrune.sim.definitions.catalog import Asset

MOST_INSTRUCTIONS_IN_ALL: Final = 300_000  # of the drawings of mods
MOST_RECORDS: Final = 8192  # of one call; what comes later is not drawn

_EVERYWHERE: Final = np.array([[-1e9, -1e9, 2e9, 2e9]])
_ROW: Final = Struct(f"{interpreter.COLUMNS}d")
_SAMPLES: Final = Emitter(0, 0, radius=64), Emitter(0, 0, radius=24, length=300)


def views_of(areas: Iterable[Rect] | None) -> Matrix:
    """As kernels take them. None is everywhere."""
    return _EVERYWHERE if areas is None else _views(*areas)


@lru_cache(maxsize=8)
def _views(*areas: Rect) -> Matrix:
    return np.array(areas, np.float64).reshape(-1, 4)


class Drawing:
    """If its source is broken, the game's own drawing named `fallback` takes its place."""

    def __init__(self, library: "Drawings", source: Asset, fallback: str = "") -> None:
        self.source = source
        self._library, self._fallback = library, fallback

    def instance(self, emitter: Emitter, born: float, frames: float) -> bytes:
        """One playing of it, for `Drawings.paint`."""
        x, y, color, tint, seed, radius, angle, length, sweep = emitter
        return _ROW.pack(
            x, y, *color, *tint, seed, radius, angle, length, sweep, born, frames, self.start
        )

    def paint(self, canvas: Canvas, emitter: Emitter, t: float) -> None:
        """Paint it alone, at a share `t` of a second."""
        self._library.paint_one(canvas, self.instance(emitter, 0, 60), 60 * t)

    def prepare(self) -> None:
        """Compile it now, and not when it first plays."""
        _ = self.start

    def check(self, samples: Iterable[Emitter] = _SAMPLES) -> None:
        """Raises PlacedError if it is broken, or covers too much of a sample's surroundings."""
        self.start = self._library.compile(self.source)
        for emitter in samples:
            for t in (0.0, 0.1, 0.5, 0.9, 1.0):
                self.paint(Canvas(), emitter, t)
                if self._library.spare_area < 0:
                    limit = f"{interpreter.MOST_AREA_PX:,} pixels"
                    raise self.source.place.error(f"covers over {limit}; make its shapes smaller")

    @cached_property
    def start(self) -> int:
        """The number of its first instruction."""
        with suppress(PlacedError):  # `check` is how a player is told
            return self._library.compile(self.source)
        built_in = built_in_catalog().assets["drawing"]
        layers = self._fallback if self._fallback in built_in else []
        return self._library.compile(Asset(layers, Place("")), built_in)


class Drawings:
    def __init__(self, named: Mapping[str, Asset]) -> None:
        self._named = named
        self._by_name: dict[str, Drawing] = {}
        self._program, self._spent_by_mods = Program(), 0
        self._records = np.empty((MOST_RECORDS, FLOATS), np.float32)
        self._bytes = self._records.data.cast("B")
        self._single = np.empty((1, interpreter.COLUMNS))
        self._single_bytes = self._single.data.cast("B")

    def __getitem__(self, name: str) -> Drawing:
        """The drawing of a `[drawing.NAME]` table."""
        if name not in self._by_name:
            self._by_name[name] = Drawing(self, Asset(name, self._named[name].place), name)
        return self._by_name[name]

    def of(self, source: Asset, fallback: str = "") -> Drawing:
        """The drawing of a name, a layer or a list of layers."""
        if isinstance(source.value, str) and source.value in self._named:
            return self[source.value]
        return Drawing(self, source, fallback)

    def checked(self, source: Asset, most_steps: int = MOST_STEPS) -> Drawing | None:
        """Compiled at once, or None for an empty list. Raises PlacedError."""
        if source.value == []:
            return None
        drawing = Drawing(self, source)
        drawing.start = self.compile(source)
        if self._program.steps > most_steps:
            raise source.place.error(f"takes over {most_steps:,} steps to draw")
        return drawing

    def compile(self, source: Asset, named: Mapping[str, Asset] | None = None) -> int:
        """Return the number of its first instruction. Raises PlacedError."""
        is_modded, before = (
            named is None and not is_built_in(source.place),
            self._program.operations,
        )
        if is_modded and self._spent_by_mods > MOST_INSTRUCTIONS_IN_ALL:
            limit = f"{MOST_INSTRUCTIONS_IN_ALL:,} operations"
            raise source.place.error(f"takes the looks of mods past the limit of {limit}")
        self.__dict__.pop("_arrays", None)
        try:
            return compile_drawing(self._program, source, self._named if named is None else named)
        finally:
            self._spent_by_mods += is_modded * (self._program.operations - before)

    def paint(
        self,
        canvas: Canvas,
        instances: Iterable[bytes],
        clock: float,
        areas: Iterable[Rect] | None = None,
        most_area_px: float = inf,
    ) -> None:
        """With `areas`, instances that are far from all of them are left out."""
        if joined := bytearray().join(instances):
            rows = np.ndarray((len(joined) // _ROW.size, interpreter.COLUMNS), np.float64, joined)
            self.paint_rows(canvas, rows, clock, areas, most_area_px)

    def paint_one(self, canvas: Canvas, instance: bytes, clock: float) -> None:
        self._single_bytes[:] = instance
        self.paint_rows(canvas, self._single, clock)

    def paint_rows(
        self,
        canvas: Canvas,
        instances: Matrix,
        clock: float,
        areas: Iterable[Rect] | None = None,
        most_area_px: float = inf,
    ) -> None:
        """Once the instances have covered `most_area_px`, the rest are left out."""
        limits = views_of(areas), float(most_area_px)
        count = interpreter.draw(*self._arrays, instances, float(clock), *limits, self._records)
        canvas.data += self._bytes[: count * RECORD.size]

    @property
    def spare_area(self) -> float:
        """What the last instance that was painted had left of its limit, in pixels."""
        return float(self._arrays[2][interpreter.START])

    @cached_property
    def _arrays(self) -> tuple[Instructions, Integers, Registers]:
        return self._program.arrays()
