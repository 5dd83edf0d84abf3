"""Draws a `Frame` into a framebuffer of any size."""

from dataclasses import replace

import moderngl

from riftrune.view.gl.frame import (
    HEIGHT,
    WIDTH,
    Camera,
    Frame,
    Pane,
    Size,
    Sprites,
    StaticLayer,
    letterbox,
)
from riftrune.view.gl.gpu import EVERYWHERE, Gpu, PixelRect, Sheet, Side, View, aim
from riftrune.view.gl.layers import LayerCache
from riftrune.view.gl.post import Post
from riftrune.view.gl.quality import Quality
from riftrune.view.palette import CLEAR

_CLIP_DISTANCE_0 = 0x3000


class Renderer:
    """Set `quality` at any time. `draw_calls` counts those of the last frame."""

    def __init__(self, context: moderngl.Context, quality: Quality) -> None:
        self.quality = quality
        self.name = str(context.info["GL_RENDERER"])
        self._gpu = Gpu(context)
        self._layers = LayerCache(self._gpu)
        self._post = Post(self._gpu)
        self._tint = self._gpu.quads("quad", "tint")
        self._scale = 1.0

    @property
    def draw_calls(self) -> int:
        return self._gpu.draw_calls

    def draw(self, frame: Frame, target: moderngl.Framebuffer, size: Size) -> None:
        self._gpu.draw_calls = 0
        left, top, width, height = letterbox(size)
        picture = (left, size[1] - top - height, width, height)
        if self._scale != width / WIDTH:
            self._scale = width / WIDTH
            self._layers.release()
        bakes = [self._bakes_for(pane) for pane in frame.panes]
        if (width, height) != size:
            aim(target, (0, 0, *size))
            target.clear(alpha=1.0, viewport=(0, 0, *size))

        # In software, a pass over every pixel takes a third of the frame's time.
        grade = frame.grade
        if self.quality == "low" and not (grade.blur or grade.desaturation):
            self._draw_panes(frame, bakes, target, picture)
            if grade.flash != CLEAR:
                aim(target, picture)
                self._gpu.draw(self._tint, None, tint=grade.flash)
        else:
            scene = self._post.scene((width, height), self.quality)
            self._draw_panes(frame, bakes, scene, (0, 0, width, height))
            self._post.finish(grade, target, picture)
        aim(target, picture)
        self._gpu.draw_canvas(frame.overlay, _view(Pane()), 1 / self._scale, snap_text=True)

    def release(self) -> None:
        self._layers.release()
        self._post.release()
        self._gpu.release()

    def _bakes_for(self, pane: Pane) -> dict[StaticLayer, Sheet]:
        sheets = [layer.sheet for layer in pane.layers if isinstance(layer, Sprites)]
        return {
            layer: self._layers.prepare(layer, pane.camera.zoom, self._scale)
            for layer in (pane.static, *sheets)
            if layer
        }

    def _draw_panes(
        self,
        frame: Frame,
        bakes: list[dict[StaticLayer, Sheet]],
        target: moderngl.Framebuffer,
        picture: PixelRect,
    ) -> None:
        gpu = self._gpu
        aim(target, picture)
        target.clear(*frame.background[:3], 1.0, viewport=picture)
        for pane, bake in zip(frame.panes, bakes, strict=True):
            target.scissor = _scissor(pane, picture)
            side = _side(pane)
            if pane.side:
                gpu.context.enable_direct(_CLIP_DISTANCE_0)
            x, y, zoom = pane.camera
            far = Camera(x * pane.parallax, y * pane.parallax, zoom**pane.parallax)
            far_view = _view(replace(pane, camera=far))
            gpu.draw_canvas(pane.backdrop, far_view, 1 / (self._scale * far.zoom), side)
            view = _view(pane)
            if pane.static:
                self._layers.draw(pane.static, bake[pane.static], view, side, frame.seconds)
            for layer in (*pane.layers, pane.world):
                if isinstance(layer, Sprites):
                    self._layers.draw_sprites(layer, bake[layer.sheet], view, side)
                else:
                    gpu.draw_canvas(layer, view, 1 / (self._scale * zoom), side)
            gpu.context.disable_direct(_CLIP_DISTANCE_0)


def _view(pane: Pane) -> View:
    x, y = pane.to_screen(0.0, 0.0)
    zoom = pane.camera.zoom
    return (2 * zoom / WIDTH, -2 * zoom / HEIGHT, 2 * x / WIDTH - 1, 1 - 2 * y / HEIGHT)


def _side(pane: Pane) -> Side:
    if pane.side is None:
        return EVERYWHERE
    x, y, normal_x, normal_y = pane.side
    at_centre = normal_x * (WIDTH / 2 - x) + normal_y * (HEIGHT / 2 - y)
    return (normal_x * WIDTH / 2, -normal_y * HEIGHT / 2, at_centre)


def _scissor(pane: Pane, picture: PixelRect) -> PixelRect:
    """Edges are rounded one by one, so that neighbouring panes meet without a gap."""
    left, top, width, height = pane.rect
    x0, x1 = (round(min(max(x / WIDTH, 0), 1) * picture[2]) for x in (left, left + width))
    y0, y1 = (round(min(max(1 - y / HEIGHT, 0), 1) * picture[3]) for y in (top + height, top))
    return (picture[0] + x0, picture[1] + y0, x1 - x0, y1 - y0)
