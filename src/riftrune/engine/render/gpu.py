"""Wraps the OpenGL context: compiles shaders, makes render targets and draws canvases."""

from pathlib import Path
from typing import Any, NamedTuple

import moderngl
import numpy as np
from numpy.typing import NDArray

from riftrune.engine.render import atlas, instances
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.font import FIRST_ON_DEMAND
from riftrune.engine.render.frame import Size
from riftrune.engine.render.glyph_cache import GlyphCache
from riftrune.engine.render.software import SoftwareGl, is_software

PixelRect = tuple[int, int, int, int]  # left, bottom, width, height, as OpenGL counts
View = tuple[float, float, float, float]  # scale and offset to clip space
Side = tuple[float, float, float]  # keeps the clip-space points with ax + by + c >= 0
EVERYWHERE: Side = (0.0, 0.0, 1.0)

_SHADERS = Path(__file__).parent / "shaders"
_SHAPE_CONSTANTS = {
    **{name: float(kind) for kind, name in enumerate(instances.KINDS)},
    "ARC_PARTS": float(instances.ARC_PARTS),
    "EM": float(atlas.EM),
    "SPREAD": float(atlas.SPREAD),
    "COLUMNS": float(atlas.COLUMNS),
    "NOISE_SIZE": float(atlas.NOISE_SIZE),
    "CELL": f"vec2({atlas.CELL_WIDTH}, {atlas.CELL_HEIGHT})",
    "ORIGIN": f"vec2({atlas.ORIGIN_X}, {atlas.ORIGIN_Y})",
    "ATLAS": f"vec2({atlas.WIDTH}, {atlas.HEIGHT})",
}
_LAST_KINDS = (instances.GLOW, instances.CLOUD, instances.LINE, instances.KITE)
_ALL_KINDS = bytes(range(len(instances.KINDS)))
_LONG_RUN = 200
_MAX_RUNS = 2
_SHAPE_INPUTS = ("in_place", "in_sizes", "in_fill", "in_rim", "in_style")


class RenderTarget(NamedTuple):
    """A texture and the framebuffer that draws into it."""

    texture: moderngl.Texture
    framebuffer: moderngl.Framebuffer

    def use(self) -> None:
        bind(self.framebuffer, (0, 0, self.texture.width, self.texture.height))

    def release(self) -> None:
        self.framebuffer.release()
        self.texture.release()


def bind(target: moderngl.Framebuffer, viewport: PixelRect) -> None:
    """Send what is drawn next to `viewport` of `target`."""
    target.use()
    target.viewport = viewport
    target.scissor = viewport


class Gpu:
    def __init__(self, context: moderngl.Context) -> None:
        self.context = context
        self.draw_calls = 0
        self.depth_test = ""  # moderngl's name of a comparison, or none
        self.software = SoftwareGl(context) if is_software(context.info["GL_RENDERER"]) else None
        self.records = context.buffer(reserve=instances.RECORD.size, dynamic=True)
        self._atlas = context.texture((atlas.WIDTH, atlas.HEIGHT), 1, dtype="nu2")
        self._atlas.write(atlas.load_atlas(), (0, 0, atlas.WIDTH, atlas.BUILT_HEIGHT))
        self._glyphs = GlyphCache(
            lambda cell, field: self._atlas.write(field, atlas.cell_box(cell))
        )
        self._atlas.repeat_x = self._atlas.repeat_y = False
        self._atlas.filter = moderngl.LINEAR, moderngl.LINEAR
        self._quads: list[moderngl.VertexArray] = []
        self._shapes: dict[tuple[float, bool], moderngl.VertexArray] = {}

    def quads(
        self, vertex: str, fragment: str, inputs: tuple[str, ...] = (), **constants: object
    ) -> moderngl.VertexArray:
        """Compile two shaders. `inputs` names the vec4s that each quad reads from `records`."""
        header = "#version 330 core\n"
        header += "".join(f"#define {name} {value}\n" for name, value in constants.items())
        program = self.context.program(
            header + (_SHADERS / f"{vertex}.vert").read_text("utf-8"),
            header + (_SHADERS / f"{fragment}.frag").read_text("utf-8"),
        )
        # The linker drops an input that the fragment shader has no use for.
        used = [name for name in inputs if program.get(name, None)]
        layout = " ".join("4f" if name in used else "4x4" for name in inputs) + "/i"
        content = [(self.records, layout, *used)] if inputs else []
        self._quads.append(self.context.vertex_array(program, content))
        return self._quads[-1]

    def render_target(self, size: Size, dtype: str = "f1", has_depth: bool = False) -> RenderTarget:
        texture = self.context.texture(size, 4, dtype=dtype)
        if self.software and dtype == "f1":
            self.software.store_as_bgra(texture)
        texture.repeat_x = texture.repeat_y = False
        depth = self.context.depth_renderbuffer(size) if has_depth else None
        return RenderTarget(texture, self.context.framebuffer([texture], depth))

    def flush(self) -> None:
        """Call before and after copies, so that software GL can take its fast path for them."""
        if self.software:
            self.software.flush()

    def upload(self, records: bytes | memoryview) -> None:
        self.records.orphan(memoryview(records).nbytes)
        self.records.write(records)

    def draw(
        self,
        quads: moderngl.VertexArray,
        source: moderngl.Texture | None,
        count: int = 1,
        blend: bool = True,
        **uniforms: Any,
    ) -> None:
        if source:
            source.use(0)
        for name, value in uniforms.items():
            quads.program[name] = value
        flags = moderngl.BLEND if blend else moderngl.NOTHING
        if self.depth_test:
            flags, self.context.depth_func = flags | moderngl.DEPTH_TEST, self.depth_test
        self.context.enable_only(flags)
        self.context.blend_func = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA
        quads.render(moderngl.TRIANGLE_STRIP, vertices=4, instances=count)
        self.draw_calls += 1

    def draw_canvas(
        self,
        canvas: Canvas | None,
        view: View,
        pixel: float,
        side: Side = EVERYWHERE,
        snap_text: bool = False,
        depth: float = 0.0,
    ) -> None:
        """`pixel` is the size of one of the target's pixels in the canvas's units."""
        if canvas:
            uniforms = {"view": view, "pixel": pixel, "side": side, "snap_text": snap_text}
            rows = np.frombuffer(canvas.data, "f4").reshape(-1, instances.FLOATS)
            if rows[:, instances.PART].max() >= FIRST_ON_DEMAND:
                rows = self._glyphs.resolved(rows)
            # Each shader compiles anew for a depth test, which would be a hitch in mid-fight.
            for batch in (rows,) if self.depth_test else _batches(rows):
                kinds = batch[:, instances.KIND].astype(np.uint8).tobytes()
                quads = self._shader_for(_ALL_KINDS if self.depth_test else kinds)
                self.upload(batch.data)
                self.draw(quads, self._atlas, len(batch), True, depth=depth, **uniforms)

    def _shader_for(self, kinds: bytes) -> moderngl.VertexArray:
        """The shortest that draws these kinds, since software GL runs all of it for each pixel."""
        costliest = next(kind for kind in reversed(_ALL_KINDS) if kind in kinds)
        last = next(last for last in _LAST_KINDS if last >= costliest)
        is_textured = int(instances.CLOUD) in kinds or int(instances.GLYPH) in kinds
        if (key := (last, is_textured)) not in self._shapes:
            options = {"LAST_KIND": last, "TEXTURED": int(is_textured), **_SHAPE_CONSTANTS}
            self._shapes[key] = self.quads("shape", "shape", _SHAPE_INPUTS, **options)
        return self._shapes[key]

    def release(self) -> None:
        for quads in self._quads:
            quads.program.release()
            quads.release()
        self.records.release()
        self._atlas.release()


def _batches(rows: NDArray[np.float32]) -> list[NDArray[np.float32]]:
    """In their order, with the longest runs of one kind apart, so they get their own shader."""
    if len(rows) < 2 * _LONG_RUN:
        return [rows]
    edges = np.diff(rows[:, instances.KIND], prepend=-1, append=-1).nonzero()[0]
    lengths = np.diff(edges) * (rows[edges[:-1], instances.KIND] <= instances.LINE)
    runs = [run for run in lengths.argsort()[-_MAX_RUNS:] if lengths[run] >= _LONG_RUN]
    cuts = sorted(edges[run + end] for run in runs for end in (0, 1))
    return [batch for batch in np.split(rows, cuts) if len(batch)]
