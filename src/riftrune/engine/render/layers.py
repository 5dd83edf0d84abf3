"""Bakes static layers to textures, and keeps them up to date."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import moderngl
import numpy as np

from riftrune.engine.render import instances as record
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.frame import Rect, Sprites, StaticLayer
from riftrune.engine.render.gpu import Gpu, RenderTarget, Side, View

_MAX_TEXELS = 4096
_PIECE_AREA = 96 * 96
_HALF_BELOW = 0.55
_LENGTHS = (*range(record.SIZES, record.SIZES + 4), record.RIM_WIDTH, record.GLOW_RADIUS)
_SPRITE_INPUTS = ("in_place", "in_cell", "in_pose", "in_tint")


@dataclass(slots=True)
class _Bake:
    target: RenderTarget
    changes_seen: int
    stale: list[Rect]


class LayerCache:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._pulsing, self._plain = gpu.quads("layer", "layer"), gpu.quads("layer", "copy")
        self._bakes: dict[StaticLayer, list[_Bake]] = {}

    def allocate(self, wanted: Sequence[StaticLayer], scale: float, shrinks: bool) -> None:
        """Give each layer its blank textures, at `scale` screen pixels to a logical one.

        If any is new, the layers that are no longer wanted lose theirs. Where the world
        `shrinks`, a sprite sheet gets one of half its size too, or its thin lines would shimmer.
        """
        if not (new := set(wanted) - self._bakes.keys()):
            return
        for layer in self._bakes.keys() - wanted:
            self._forget(layer)
        for layer in new:
            halves = (layer.zooms[0] / 2,) * (shrinks and len(layer.zooms) == 1)
            zooms = *layer.zooms, *halves
            self._bakes[layer] = [self._blank(layer, level * scale) for level in zooms]

    def prepare(self, layer: StaticLayer, zoom: float, world_scale: float) -> RenderTarget:
        """The current bake that suits `zoom`. When a layer first shows, every zoom is baked."""
        bakes, zoom = self._bakes[layer], zoom * world_scale
        for bake in bakes:
            for change in layer.changes[bake.changes_seen :]:
                _merge(bake.stale, change)
            bake.changes_seen = len(layer.changes)
        shown = bakes[sum(zoom > level * 1.05 for level in layer.zooms[:-1])]
        if world_scale < 1 and zoom < layer.zooms[0] * _HALF_BELOW and len(layer.zooms) == 1:
            shown = bakes[-1]
        for bake in bakes:
            if bake.stale and (bake is shown or bake.stale == [layer.bounds]):
                self._bake_rects(layer, bake.target, bake.stale)
                bake.stale.clear()
        return shown.target

    def bake_ahead(self, wanted: Sequence[StaticLayer]) -> None:
        """Paint one small piece, so that another zoom or an upcoming layer is ready in time."""
        for layer in wanted:
            for bake in self._bakes[layer]:
                if bake.stale:
                    self._bake_rects(layer, bake.target, [_take_piece(bake.stale)])
                    return

    def draw(
        self,
        layer: StaticLayer,
        target: RenderTarget,
        view: View,
        side: Side,
        seconds: float | None,
    ) -> None:
        """Without `seconds` it does not pulse, and is a plain copy."""
        place = {"view": view, "side": side, "bounds": tuple(layer.bounds)}
        if seconds is None:
            self._gpu.draw(self._plain, target.texture, 1, True, **place)
        else:
            pulse = {"pulse": layer.pulse, "seconds": seconds}
            self._gpu.draw(self._pulsing, target.texture, 1, True, **place, **pulse)

    def draw_sprites(self, sprites: Sprites, target: RenderTarget, view: View, side: Side) -> None:
        if count := len(sprites.records):
            self._gpu.upload(sprites.records.tobytes())
            uniforms = {"view": view, "side": side, "extent": sprites.sheet.bounds[2:]}
            quads = self._opaque_sprite if sprites.is_opaque else self._sprite
            self._gpu.draw(quads, target.texture, count, not sprites.is_opaque, **uniforms)

    @cached_property
    def _sprite(self) -> moderngl.VertexArray:
        """Compiled on first use, because the menu starts without it."""
        return self._gpu.quads("sprite", "sprite", _SPRITE_INPUTS)

    @cached_property
    def _opaque_sprite(self) -> moderngl.VertexArray:
        return self._gpu.quads("sprite", "copy", _SPRITE_INPUTS)

    def release(self) -> None:
        for layer in list(self._bakes):
            self._forget(layer)

    def _forget(self, layer: StaticLayer) -> None:
        for bake in self._bakes.pop(layer):
            bake.target.release()

    def _blank(self, layer: StaticLayer, density: float) -> _Bake:
        _, _, width, height = layer.bounds
        density = min(density, _MAX_TEXELS / max(width, height))
        target = self._gpu.render_target((math.ceil(width * density), math.ceil(height * density)))
        return _Bake(target, len(layer.changes), [layer.bounds])

    def _bake_rects(self, layer: StaticLayer, target: RenderTarget, dirty: list[Rect]) -> None:
        left, top, width, height = layer.bounds
        columns, rows = target.texture.size
        view = (2 / width, -2 / height, -1 - 2 * left / width, 1 + 2 * top / height)
        pixel = width / columns
        for rect in dirty:
            x0 = max(math.floor((rect.left - left) / pixel), 0)
            x1 = min(math.ceil((rect.left + rect.width - left) / pixel), columns)
            y0 = max(math.floor((1 - (rect.top + rect.height - top) / height) * rows), 0)
            y1 = min(math.ceil((1 - (rect.top - top) / height) * rows), rows)
            if x0 < x1 and y0 < y1:
                target.use()
                target.framebuffer.scissor = area = (x0, y0, x1 - x0, y1 - y0)
                target.framebuffer.clear(viewport=area)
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
