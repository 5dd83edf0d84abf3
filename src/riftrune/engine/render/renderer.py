"""Draws a `Frame` into a framebuffer of any size."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

import moderngl

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, CLEAR
from riftrune.engine.render.frame import (
    HEIGHT,
    WIDTH,
    Camera,
    Frame,
    Grade,
    HalfPlane,
    Pane,
    Size,
    Sprites,
    StaticLayer,
    letterbox,
)
from riftrune.engine.render.gpu import EVERYWHERE, Gpu, PixelRect, RenderTarget, Side, View, bind
from riftrune.engine.render.layers import LayerCache
from riftrune.engine.render.post_processing import PostProcessor
from riftrune.engine.render.quality import Quality
from riftrune.engine.system import memory

_CLIP_DISTANCE_0 = 0x3000


class Renderer:
    """Set `quality` at any time. `draw_calls` counts those of the last frame."""

    def __init__(self, context: moderngl.Context, quality: Quality) -> None:
        self.quality = quality
        self.name = str(context.info["GL_RENDERER"])
        self._gpu = Gpu(context)
        self._layers = LayerCache(self._gpu)
        self._post = PostProcessor(self._gpu)
        self._tint = self._gpu.quads("quad", "tint")
        self._scale = 1.0
        self._warmed_up: set[tuple[Quality, bool]] = set()

    @property
    def draw_calls(self) -> int:
        return self._gpu.draw_calls

    def draw(self, frame: Frame, target: moderngl.Framebuffer, size: Size) -> None:
        if self._scale != (scale := letterbox(size)[2] / WIDTH):
            self._scale = scale
            self._layers.release()
        shown = [layer for pane in frame.panes for layer in _baked_layers(pane)]
        self._layers.allocate([*shown, *frame.upcoming], scale)
        variant = self.quality, any(pane.static for pane in frame.panes)  # or else sprites
        if shown and variant not in self._warmed_up:
            self._warmed_up.add(variant)
            for warm_up in _warm_up_frames(frame):
                self._draw(warm_up, target, size)
            memory.trim()
        self._gpu.draw_calls = 0
        self._draw(frame, target, size)

    def release(self) -> None:
        self._layers.release()
        self._post.release()
        self._gpu.release()

    def _draw(self, frame: Frame, target: moderngl.Framebuffer, size: Size) -> None:
        left, top, width, height = letterbox(size)
        picture = (left, size[1] - top - height, width, height)
        bakes = self._bake(frame)
        if (width, height) != size:
            bind(target, (0, 0, *size))
            target.clear(alpha=1.0, viewport=(0, 0, *size))

        # In software, a pass over every pixel takes a third of the frame's time.
        grade = frame.grade
        if self.quality == "low" and not (grade.blur or grade.desaturation):
            self._draw_panes(frame, bakes, target, picture)
            if grade.flash != CLEAR:
                bind(target, picture)
                self._gpu.draw(self._tint, None, tint=grade.flash)
        else:
            scene = self._post.scene((width, height), self.quality)
            self._draw_panes(frame, bakes, scene, (0, 0, width, height))
            self._post.finish(grade, target, picture)
        bind(target, picture)
        self._gpu.draw_canvas(frame.overlay, _view(Pane()), 1 / self._scale, snap_text=True)

    def _bake(self, frame: Frame) -> list[dict[StaticLayer, RenderTarget]]:
        """The textures of each pane. A frame with nothing to bake bakes a piece for later."""
        layers, calls = self._layers, self._gpu.draw_calls
        bakes = [
            {layer: layers.prepare(layer, pane.camera.zoom) for layer in _baked_layers(pane)}
            for pane in frame.panes
        ]
        if calls == self._gpu.draw_calls:
            layers.bake_ahead([*chain(*bakes), *frame.upcoming])
        return bakes

    def _draw_panes(
        self,
        frame: Frame,
        bakes: list[dict[StaticLayer, RenderTarget]],
        target: moderngl.Framebuffer,
        picture: PixelRect,
    ) -> None:
        gpu = self._gpu
        bind(target, picture)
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


def _baked_layers(pane: Pane) -> list[StaticLayer]:
    sheets = [layer.sheet for layer in pane.layers if isinstance(layer, Sprites)]
    return [pane.static, *sheets] if pane.static else sheets


def _warm_up_frames(frame: Frame) -> Iterator[Frame]:
    """Variants of the first frame that use every shader.

    A driver compiles a shader when it first draws with it, which would be a hitch in mid-fight.
    """
    glow, cloud, line, star = Canvas(), Canvas(), Canvas(), Canvas()
    cloud.cloud(0, 0, 1, CLEAR)
    glow.glow(0, 0, 1, CLEAR)
    line.line(0, 0, 1, 1, CLEAR)
    star.star(0, 0, 2, 1, 4, CLEAR)
    pane = replace(frame.panes[0], layers=[*frame.panes[0].layers, glow, cloud, line, star])
    yield Frame([pane, replace(pane, side=HalfPlane(0, 0, -1, 0))], grade=Grade(flash=BLACK))
    yield Frame([pane], grade=Grade(desaturation=1))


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
