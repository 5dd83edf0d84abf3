"""Post-processing of the drawn panes: bloom, blur and colour grading."""

import math
from itertools import pairwise

import moderngl
import numpy as np

from riftrune.engine.render.frame import HEIGHT, SCREEN, WIDTH, Grade, Size
from riftrune.engine.render.gpu import Gpu, PixelRect, RenderTarget, bind
from riftrune.engine.render.quality import Quality

# Fractions of the logical size, so that the bloom is equally wide at any resolution.
_BLOOM_DIVISORS = {"low": (), "medium": (4, 8, 16, 32), "high": (2, 4, 8, 16, 32)}
_BLOOM_THRESHOLD = 0.25
_BLOOM_GAIN = 3.0
_COARSE_WEIGHT = 0.62
_BLUR_SIZE = (WIDTH // 4, HEIGHT // 4)
_BLUR_DESATURATION = 0.65


class PostProcessor:
    """Draw the panes into `scene`, then call `finish`."""

    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._shrink = gpu.quads("quad", "shrink")
        self._spread = gpu.quads("quad", "spread")
        self._blur = gpu.quads("quad", "blur")
        self._grades = [gpu.quads("rects", "grade", ("in_rect",), BLOOM=flag) for flag in (0, 1)]
        self._format: tuple[Size, Quality] | None = None
        self._targets: list[RenderTarget] = []

    def scene(self, size: Size, quality: Quality) -> RenderTarget:
        """Where to draw the panes before `finish`."""
        if self._format != (size, quality):
            self.release()
            self._format = (size, quality)
            levels = [(WIDTH // divisor, HEIGHT // divisor) for divisor in _BLOOM_DIVISORS[quality]]
            dtype = "f2" if levels else "f1"
            sizes = (size, _BLUR_SIZE, _BLUR_SIZE, *levels)
            self._targets = [self._gpu.render_target(each, dtype) for each in sizes]
        return self._targets[0]

    def finish(self, grade: Grade, target: moderngl.Framebuffer, viewport: PixelRect) -> None:
        scene, blurred, spare, *levels = self._targets
        uniforms: dict[str, object] = {"flash": grade.flash}
        if levels:
            self._bloom(scene, levels)
            levels[0].texture.use(1)
            uniforms |= {"glare": 1, "bloom": grade.bloom * _BLOOM_GAIN, "vignette": grade.vignette}
        passes = [(scene, np.array([SCREEN]), grade.desaturation, 1.0)]
        if grade.blur > 0 and grade.blur_rects:
            self._blur_scene(scene, blurred, spare)
            if grade.blur >= 1 and SCREEN in grade.blur_rects:
                passes.clear()
            desaturation = max(grade.desaturation, _BLUR_DESATURATION)
            passes.append((blurred, np.array(grade.blur_rects), desaturation, min(grade.blur, 1.0)))
        bind(target, viewport)
        for source, rects, desaturation, opacity in passes:
            self._gpu.upload((rects / (WIDTH, HEIGHT, WIDTH, HEIGHT)).astype("f4").tobytes())
            uniforms |= {"desaturation": desaturation, "opacity": opacity}
            quads = self._grades[bool(levels)]
            self._gpu.draw(quads, source.texture, len(rects), opacity < 1, **uniforms)

    def release(self) -> None:
        for target in self._targets:
            target.release()

    def _reduce(self, source: RenderTarget, target: RenderTarget, threshold: float = 0.0) -> None:
        target.use()
        width, height = target.texture.size
        self._gpu.draw(
            self._shrink,
            source.texture,
            blend=False,
            texel=(1 / width, 1 / height),
            taps=max(2, math.ceil(source.texture.width / width)),
            threshold=threshold,
        )

    def _bloom(self, scene: RenderTarget, levels: list[RenderTarget]) -> None:
        self._reduce(scene, levels[0], _BLOOM_THRESHOLD)
        for fine, coarse in pairwise(levels):
            self._reduce(fine, coarse)
        for coarse, fine in pairwise(reversed(levels)):
            fine.use()
            texel = (1 / coarse.texture.width, 1 / coarse.texture.height)
            self._gpu.draw(self._spread, coarse.texture, texel=texel, share=_COARSE_WEIGHT)

    def _blur_scene(self, scene: RenderTarget, blurred: RenderTarget, spare: RenderTarget) -> None:
        self._reduce(scene, blurred)
        spare.use()
        self._gpu.draw(self._blur, blurred.texture, blend=False, stride=(1 / _BLUR_SIZE[0], 0))
        blurred.use()
        self._gpu.draw(self._blur, spare.texture, blend=False, stride=(0, 1 / _BLUR_SIZE[1]))
