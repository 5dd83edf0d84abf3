"""Bakes static layers to textures, and keeps them up to date."""

import math
import weakref
from dataclasses import dataclass

import numpy as np

from riftrune.view.gl import instances as record
from riftrune.view.gl.canvas import Canvas
from riftrune.view.gl.frame import Rect, StaticLayer
from riftrune.view.gl.gpu import Gpu, Sheet, Side, View

# One bake for each, rather than mipmaps: those blur thin lines, and cannot be renewed in part.
_ZOOMS = (0.7, 1.0, 1.5)
_MAX_TEXELS = 4096


@dataclass(slots=True)
class _Bake:
    sheet: Sheet
    changes_seen: int = 0


class LayerCache:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._quad = gpu.quads("layer", "layer")
        self._bakes: dict[weakref.ref[StaticLayer], list[_Bake]] = {}

    def prepare(self, layer: StaticLayer, zoom: float, scale: float) -> Sheet:
        """The current bake that suits `zoom`, at `scale` screen pixels to a logical one."""
        for gone in [key for key in self._bakes if key() is None]:
            self._forget(gone)
        key = weakref.ref(layer)
        if key not in self._bakes:
            self._bakes[key] = [self._bake(layer, level * scale) for level in _ZOOMS]
        bake = self._bakes[key][sum(zoom > level * 1.05 for level in _ZOOMS[:-1])]
        if changes := layer.changes[bake.changes_seen :]:
            self._paint(layer, bake, changes)
        return bake.sheet

    def draw(
        self, layer: StaticLayer, sheet: Sheet, view: View, side: Side, seconds: float
    ) -> None:
        self._gpu.draw(
            self._quad,
            sheet.texture,
            view=view,
            side=side,
            bounds=tuple(layer.bounds),
            pulse=layer.pulse,
            seconds=seconds,
        )

    def release(self) -> None:
        for key in list(self._bakes):
            self._forget(key)

    def _forget(self, key: weakref.ref[StaticLayer]) -> None:
        for bake in self._bakes.pop(key):
            bake.sheet.release()

    def _bake(self, layer: StaticLayer, density: float) -> _Bake:
        _, _, width, height = layer.bounds
        density = min(density, _MAX_TEXELS / max(width, height))
        bake = _Bake(self._gpu.sheet((math.ceil(width * density), math.ceil(height * density))))
        self._paint(layer, bake, [layer.bounds])
        return bake

    def _paint(self, layer: StaticLayer, bake: _Bake, dirty: list[Rect]) -> None:
        """Paint the one rectangle that holds all the `dirty` ones."""
        bake.changes_seen = len(layer.changes)
        left, top, width, height = layer.bounds
        columns, rows = bake.sheet.texture.size
        xs = [(x - left) / width * columns for r in dirty for x in (r.left, r.left + r.width)]
        ys = [(1 - (y - top) / height) * rows for r in dirty for y in (r.top, r.top + r.height)]
        x0, x1 = max(math.floor(min(xs)), 0), min(math.ceil(max(xs)), columns)
        y0, y1 = max(math.floor(min(ys)), 0), min(math.ceil(max(ys)), rows)
        if x0 >= x1 or y0 >= y1:
            return
        bake.sheet.use()
        bake.sheet.framebuffer.scissor = area = (x0, y0, x1 - x0, y1 - y0)
        bake.sheet.framebuffer.clear(viewport=area)
        view = (2 / width, -2 / height, -1 - 2 * left / width, 1 + 2 * top / height)
        pixel = width / columns
        painted = Rect(
            left + x0 * pixel,
            top + (rows - y1) * height / rows,
            (x1 - x0) * pixel,
            (y1 - y0) * pixel,
        )
        self._gpu.draw_canvas(_near(layer.canvas, painted, 3 * pixel), view, pixel)


def _near(canvas: Canvas, area: Rect, margin: float) -> Canvas:
    """The shapes that may touch `area`: no shape reaches further than the sum of its sizes."""
    rows = canvas.rows()
    lengths = [
        record.SIZES,
        record.SIZES + 1,
        record.SIZES + 2,
        record.RIM_WIDTH,
        record.GLOW_RADIUS,
    ]
    reach = np.abs(rows[:, lengths]).sum(axis=1) + margin
    beside = np.abs(rows[:, record.X] - area.left - area.width / 2) - area.width / 2
    above = np.abs(rows[:, record.Y] - area.top - area.height / 2) - area.height / 2
    is_text = rows[:, record.KIND] == record.GLYPH
    near = Canvas()
    near.data += rows[is_text | (np.maximum(beside, above) < reach)].tobytes()
    return near
