"""Bakes static layers to textures, and keeps them up to date."""

import math
import weakref
from dataclasses import dataclass, field
from functools import cached_property

import moderngl
import numpy as np

from riftrune.view.gl import instances as record
from riftrune.view.gl.canvas import Canvas
from riftrune.view.gl.frame import Rect, Sprites, StaticLayer
from riftrune.view.gl.gpu import Gpu, Sheet, Side, View

_MAX_TEXELS = 4096
_PIECE_AREA = 96 * 96
_LENGTHS = (*range(record.SIZES, record.SIZES + 4), record.RIM_WIDTH, record.GLOW_RADIUS)
_SPRITE_INPUTS = ("in_place", "in_cell", "in_pose", "in_tint")


@dataclass(slots=True)
class _Bake:
    sheet: Sheet
    changes_seen: int
    stale: list[Rect] = field(default_factory=list)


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
            self._bakes[key] = [self._bake(layer, level * scale) for level in layer.zooms]
        bakes = self._bakes[key]
        for bake in bakes:
            for change in layer.changes[bake.changes_seen :]:
                _merge(bake.stale, change)
            bake.changes_seen = len(layer.changes)
        shown = bakes[sum(zoom > level * 1.05 for level in layer.zooms[:-1])]
        if shown.stale:
            self._paint(layer, shown.sheet, shown.stale)
            shown.stale.clear()
        elif behind := next((bake for bake in bakes if bake.stale), None):
            # The others catch up in quiet frames, so that a change of zoom finds them ready.
            self._paint(layer, behind.sheet, [_take_piece(behind.stale)])
        return shown.sheet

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

    def draw_sprites(self, sprites: Sprites, sheet: Sheet, view: View, side: Side) -> None:
        if count := len(sprites.records):
            self._gpu.upload(sprites.records.tobytes())
            uniforms = {"view": view, "side": side, "extent": sprites.sheet.bounds[2:]}
            self._gpu.draw(self._sprite, sheet.texture, count, not sprites.is_opaque, **uniforms)

    @cached_property
    def _sprite(self) -> moderngl.VertexArray:
        """Compiled on first use, because the menu starts without it."""
        return self._gpu.quads("sprite", "sprite", _SPRITE_INPUTS)

    def release(self) -> None:
        for key in list(self._bakes):
            self._forget(key)

    def _forget(self, key: weakref.ref[StaticLayer]) -> None:
        for bake in self._bakes.pop(key):
            bake.sheet.release()

    def _bake(self, layer: StaticLayer, density: float) -> _Bake:
        _, _, width, height = layer.bounds
        density = min(density, _MAX_TEXELS / max(width, height))
        sheet = self._gpu.sheet((math.ceil(width * density), math.ceil(height * density)))
        self._paint(layer, sheet, [layer.bounds])
        return _Bake(sheet, len(layer.changes))

    def _paint(self, layer: StaticLayer, sheet: Sheet, dirty: list[Rect]) -> None:
        left, top, width, height = layer.bounds
        columns, rows = sheet.texture.size
        view = (2 / width, -2 / height, -1 - 2 * left / width, 1 + 2 * top / height)
        pixel = width / columns
        for rect in dirty:
            x0 = max(math.floor((rect.left - left) / pixel), 0)
            x1 = min(math.ceil((rect.left + rect.width - left) / pixel), columns)
            y0 = max(math.floor((1 - (rect.top + rect.height - top) / height) * rows), 0)
            y1 = min(math.ceil((1 - (rect.top - top) / height) * rows), rows)
            if x0 < x1 and y0 < y1:
                sheet.use()
                sheet.framebuffer.scissor = area = (x0, y0, x1 - x0, y1 - y0)
                sheet.framebuffer.clear(viewport=area)
                self._gpu.draw_canvas(_near(layer.canvas, rect, 4 * pixel), view, pixel)


def _merge(rects: list[Rect], new: Rect) -> None:
    """Add a rectangle, joined to those with which it is no more work than apart."""
    for old in rects:
        left, top = min(old.left, new.left), min(old.top, new.top)
        width = max(old.left + old.width, new.left + new.width) - left
        height = max(old.top + old.height, new.top + new.height) - top
        if width * height <= old.width * old.height + new.width * new.height:
            rects.remove(old)
            _merge(rects, Rect(left, top, width, height))
            return
    rects.append(new)


def _take_piece(rects: list[Rect]) -> Rect:
    """Remove and return as much of the last rectangle as is quickly painted."""
    left, top, width, height = rects.pop()
    while width * height > _PIECE_AREA:
        if width > height:
            width /= 2
            rects.append(Rect(left + width, top, width, height))
        else:
            height /= 2
            rects.append(Rect(left, top + height, width, height))
    return Rect(left, top, width, height)


def _near(canvas: Canvas, area: Rect, margin: float) -> Canvas:
    """The shapes that may touch `area`: no shape reaches further than the sum of its sizes."""
    rows = np.frombuffer(canvas.data, np.float32).reshape(-1, record.FLOATS)
    reach = sum(np.abs(rows[:, column]) for column in _LENGTHS) + margin
    beside = np.abs(rows[:, record.X] - (area.left + area.width / 2)) - area.width / 2
    above = np.abs(rows[:, record.Y] - (area.top + area.height / 2)) - area.height / 2
    is_text = rows[:, record.KIND] == record.GLYPH
    near = Canvas()
    near.data += rows.compress(is_text | (np.maximum(beside, above) < reach), axis=0).tobytes()
    return near
