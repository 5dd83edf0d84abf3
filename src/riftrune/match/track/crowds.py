"""Large tables of things that move. They are sampled sparsely, rounded, and interpolated."""

from collections.abc import Sequence
from typing import Any, Final

import numpy as np

from riftrune.match.track.columns import StripReader, StripWriter
from riftrune.sim.rows import Table
from riftrune.sim.units import ONE, PX, TILE

LARGEST_EXACT_TABLE: Final = 64

_GRAINS: Final = {"x": 2 * PX, "y": 2 * PX, "face_x": ONE // 4, "face_y": ONE // 4}
_ROWS_PER_FRAME: Final = 60
_SHORTEST_GAP_FRAMES: Final = 6
_FASTEST: Final = TILE // 2  # in a frame; what went farther was replaced or has teleported


def is_crowd(table: Table[Any]) -> bool:
    return len(table.words) > LARGEST_EXACT_TABLE and {"x", "y"} <= {*table.array.dtype.names}


class CrowdWriter:
    def __init__(self, name: str, table: Table[Any]) -> None:
        names: Sequence[str] = table.array.dtype.names
        grains = {name: _GRAINS[name] for name in names if name in _GRAINS}
        self.strip = StripWriter(name, names, grains)
        self._steps = np.array([grains.get(name, 1) for name in names])
        self._due = 0

    def sample(self, frame: int, table: Table[Any], is_last: bool) -> None:
        if frame >= self._due or is_last:
            changed = self.strip.sample(frame, (table.words + self._steps // 2) // self._steps)
            self._due = frame + max(_SHORTEST_GAP_FRAMES, changed // _ROWS_PER_FRAME)


class CrowdReader(StripReader):
    pass
