"""Draws a `Frame` into a framebuffer of any size."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from time import perf_counter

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
from riftrune.engine.render.overlay_cache import OverlayCache
from riftrune.engine.render.post_processing import PostProcessor
from riftrune.engine.render.quality import AUTO_SCALE, AutoScale, Quality
from riftrune.engine.system import memory

_CLIP_DISTANCE_0 = 0x3000


class Renderer:
    """Set `quality` and `world_scale` at any time. `draw_calls` counts those of the last frame.

    The panes are drawn at `world_scale` percent of the picture's size, and the overlay always at
    all of it. `AUTO_SCALE` is 100 on a graphics card, and else follows the time that drawing takes.
    """

    def __init__(self, context: moderngl.Context, quality: Quality, is_live: bool = False) -> None:
        """`is_live` says that each frame follows on the last, so that keeping parts of it pays."""
        self.quality = quality
        self.world_scale = 100
        self.auto_scale = AutoScale()
        self.name = str(context.info["GL_RENDERER"])
        self._gpu = Gpu(context)
        self._layers = LayerCache(self._gpu)
        self._post = PostProcessor(self._gpu)
        self._overlay = OverlayCache(self._gpu) if is_live and self._gpu.software else None
        self._tint = self._gpu.quads("quad", "tint")
        self._copy = self._gpu.quads("quad", "copy")
        self._scale = 1.0
        self._shrinks = self._overlay is not None  # the world may be drawn at a lower scale
        self._warmed_up: set[tuple[Quality, bool]] = set()

    @property
    def draw_calls(self) -> int:
        return self._gpu.draw_calls

    def new_target(self, size: Size) -> RenderTarget:
        """A picture in memory, stored as that of a window is. The caller releases it."""
        return self._gpu.render_target(size)

    def draw(self, frame: Frame, target: moderngl.Framebuffer, size: Size) -> None:
        began, world_scale = perf_counter(), (self.world_scale or self.auto_scale.scale) / 100
        scale, shrinks = letterbox(size)[2] / WIDTH, self._shrinks or world_scale < 1
        if (self._scale, self._shrinks) != (scale, shrinks):
            self._scale, self._shrinks = scale, shrinks
            self._layers.release()
        shown = [layer for pane in frame.panes for layer in _baked_layers(pane)]
        self._layers.allocate([*shown, *frame.upcoming], scale, shrinks)
        variant = self.quality, any(pane.static for pane in frame.panes)  # or else sprites
        if shown and variant not in self._warmed_up:
            self._warmed_up.add(variant)
            for warm_up in _warm_up_frames(frame):
                self._draw(warm_up, target, size, world_scale)
            memory.trim()
        self._gpu.draw_calls = 0
        self._draw(frame, target, size, world_scale)
        if self.world_scale == AUTO_SCALE and self._gpu.software:
            self._gpu.context.finish()  # showing the picture would wait for it anyway
            self.auto_scale.observe(perf_counter() - began)

    def release(self) -> None:
        self._layers.release()
        self._post.release()
        if self._overlay:
            self._overlay.release()
        self._gpu.release()

    def _draw(
        self, frame: Frame, target: moderngl.Framebuffer, size: Size, world_scale: float
    ) -> None:
        left, top, width, height = letterbox(size)
        picture = (left, size[1] - top - height, width, height)
        bakes = self._bake(frame, world_scale)
        if (width, height) != size:
            bind(target, (0, 0, *size))
            target.clear(alpha=1.0, viewport=(0, 0, *size))

        # In software, a graded pass over every pixel takes a third of the frame's time.
        grade = frame.grade
        is_graded = self.quality != "low" or grade.blur or grade.desaturation
        if is_graded or world_scale < 1:
            shrunk = max(1, round(width * world_scale)), max(1, round(height * world_scale))
            scene = self._post.scene(shrunk, self.quality)
            self._draw_panes(frame, bakes, scene.framebuffer, (0, 0, *shrunk), world_scale)
        else:
            self._draw_panes(frame, bakes, target, picture, world_scale)
        if is_graded:
            self._post.finish(grade, target, picture)
        elif grade.flash != CLEAR:
            self._gpu.draw(self._tint, None, tint=grade.flash)
        if world_scale < 1 and not is_graded:
            bind(target, picture)
            self._gpu.draw(self._copy, scene.texture, blend=False)
            self._gpu.flush()
        bind(target, picture)
        if self._overlay and frame.overlay:
            self._overlay.draw(frame.overlay, _view(Pane()), target, picture)
        else:
            self._gpu.draw_canvas(frame.overlay, _view(Pane()), 1 / self._scale, snap_text=True)

    def _bake(self, frame: Frame, world_scale: float) -> list[dict[StaticLayer, RenderTarget]]:
        """The textures of each pane. A frame with nothing to bake bakes a piece for later."""
        layers, calls = self._layers, self._gpu.draw_calls
        bakes = [
            {
                layer: layers.prepare(layer, pane.camera.zoom, world_scale)
                for layer in _baked_layers(pane)
            }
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
        world_scale: float,
    ) -> None:
        """Every pane's floor comes first, so that software GL meets those copies on their own."""
        gpu, layers, pixel = self._gpu, self._layers, 1 / (self._scale * world_scale)
        seconds = None if self.quality == "low" else frame.seconds
        bind(target, picture)
        target.clear(*frame.background[:3], 1.0, viewport=picture)
        for pane, bake in zip(frame.panes, bakes, strict=True):
            view, side = self._clip_to(pane, target, picture)
            if pane.backdrop:
                x, y, zoom = pane.camera
                far = Camera(x * pane.parallax, y * pane.parallax, zoom**pane.parallax)
                far_view = _view(replace(pane, camera=far))
                gpu.draw_canvas(pane.backdrop, far_view, pixel / far.zoom, side)
                gpu.flush()
            if pane.static:
                layers.draw(pane.static, bake[pane.static], view, side, seconds)
            if ground := _opaque_ground(pane):
                layers.draw_sprites(ground, bake[ground.sheet], view, side)
        gpu.flush()
        for pane, bake in zip(frame.panes, bakes, strict=True):
            view, side = self._clip_to(pane, target, picture)
            for layer in (*pane.layers[bool(_opaque_ground(pane)) :], pane.world):
                if isinstance(layer, Sprites):
                    layers.draw_sprites(layer, bake[layer.sheet], view, side)
                else:
                    gpu.draw_canvas(layer, view, pixel / pane.camera.zoom, side)
        gpu.context.disable_direct(_CLIP_DISTANCE_0)
        target.scissor = picture

    def _clip_to(
        self, pane: Pane, target: moderngl.Framebuffer, picture: PixelRect
    ) -> tuple[View, Side]:
        context = self._gpu.context
        target.scissor = _scissor(pane, picture)
        (context.enable_direct if pane.side else context.disable_direct)(_CLIP_DISTANCE_0)
        return _view(pane), _side(pane)


def _opaque_ground(pane: Pane) -> Sprites | None:
    """The first layer, if it is a plain copy."""
    first = pane.layers[0] if pane.layers else None
    return first if isinstance(first, Sprites) and first.is_opaque else None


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
    canvases = [glow, cloud, line, star]
    for plain in (line, star):
        canvases.append(with_text := Canvas())
        with_text.extend(plain)
        with_text.text(0, 0, ".", 1, CLEAR)
    pane = replace(frame.panes[0], layers=[*frame.panes[0].layers, *canvases])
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
