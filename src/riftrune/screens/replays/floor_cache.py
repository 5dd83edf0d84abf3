"""Reuses the baked floor after a seek, since baking it takes software OpenGL half a second.

Each seek makes a new view with new static layers. Their pictures are mostly those of the old ones,
so the renderer is handed the old layers, with only the differences marked.
"""

from typing import Final

import numpy as np

from riftrune.engine.render import instances
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.frame import Frame, Rect, StaticLayer

_CELL_PX: Final = 256
_LENGTHS: Final = [
    *range(instances.SIZES, instances.SIZES + 4),
    instances.RIM_WIDTH,
    instances.GLOW_RADIUS,
]


class FloorCache:
    def __init__(self) -> None:
        self._baked: StaticLayer | None = None
        self._source: StaticLayer | None = None
        self._changes_seen = 0

    def reuse_in(self, frame: Frame) -> Frame:
        for pane in frame.panes:
            if pane.static:
                pane.static = self._copy_of(pane.static)
        return frame

    def _copy_of(self, layer: StaticLayer) -> StaticLayer:
        baked = self._baked
        if not baked or (baked.bounds, baked.zooms) != (layer.bounds, layer.zooms):
            baked = self._baked = StaticLayer(layer.bounds, layer.canvas, layer.pulse, layer.zooms)
        elif layer is self._source:
            baked.changes += layer.changes[self._changes_seen :]
        else:
            baked.changes += _differences(baked.canvas, layer.canvas)
        baked.canvas, self._source, self._changes_seen = layer.canvas, layer, len(layer.changes)
        return baked


def _differences(old: Canvas, new: Canvas) -> list[Rect]:
    """For each cell of the floor, the box around the shapes that only one canvas has."""
    whole = f"V{instances.RECORD.size}"
    first, second = (set(np.frombuffer(bytes(one.data), whole).tolist()) for one in (old, new))
    shapes = np.frombuffer(b"".join(first ^ second), np.float32).reshape(-1, instances.FLOATS)
    positions = shapes[:, [instances.X, instances.Y]]
    reach = np.abs(shapes[:, _LENGTHS]).sum(axis=1, keepdims=True) + 4
    cells, boxes = positions // _CELL_PX, []
    for cell in np.unique(cells, axis=0):
        within = (cells == cell).all(axis=1)
        low, high = (positions - reach)[within].min(axis=0), (positions + reach)[within].max(axis=0)
        boxes.append(Rect(*low.tolist(), *(high - low).tolist()))
    return boxes
