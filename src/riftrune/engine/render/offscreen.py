"""Drawing without a window, for screenshots and tests."""

import sys
from functools import cache
from pathlib import Path
from typing import Any

import moderngl
import numpy as np
from numpy.typing import NDArray

from riftrune.engine.errors import BadInputError, MissingSystemError
from riftrune.engine.render.frame import HEIGHT, WIDTH, Frame, Size
from riftrune.engine.render.quality import Quality
from riftrune.engine.render.renderer import Renderer

Pixels = NDArray[np.uint8]

_EGL: dict[str, Any] = {"backend": "egl", "libgl": "libGL.so.1", "libegl": "libEGL.so.1"}


def no_opengl(cause: object) -> MissingSystemError:
    return MissingSystemError(
        f"OpenGL 3.3 is not available ({cause}). Install or update the graphics driver; "
        "on Debian or Ubuntu: sudo apt install libegl1 libgl1 libgl1-mesa-dri"
    )


@cache
def windowless_context() -> moderngl.Context:
    """The process's one context without a window."""
    failures = []
    for settings in (_EGL, {}) if sys.platform == "linux" else ({},):
        try:
            return moderngl.create_context(require=330, standalone=True, **settings)
        except Exception as failure:  # the backends raise nothing more specific
            failures.append(failure)
    raise no_opengl(failures[0])


def read_pixels(source: moderngl.Framebuffer, size: Size) -> Pixels:
    """RGB bytes, indexed [y, x] from the top left."""
    raw = source.read(viewport=(0, 0, *size), components=3)
    return np.frombuffer(raw, np.uint8).reshape(size[1], size[0], 3)[::-1].copy()


def save_png(pixels: Pixels, path: Path | str) -> None:
    import pygame

    image = pygame.image.frombytes(pixels.tobytes(), (pixels.shape[1], pixels.shape[0]), "RGB")
    try:
        with Path(path).open("wb") as file:
            pygame.image.save(image, file, "png")
    except (OSError, pygame.error) as error:
        raise BadInputError(f"{path}: cannot write the picture: {error}") from error


class Offscreen:
    """A picture in memory: `save_png(Offscreen().capture(frame), path)`.

    Keep one for many frames. In a process with a window, use `Window.capture` instead.
    """

    def __init__(
        self, size: Size = (WIDTH, HEIGHT), quality: Quality = "high", is_live: bool = False
    ) -> None:
        """With `is_live` it draws as a window does (see `Renderer`)."""
        self._context = windowless_context()
        limit = self._context.info["GL_MAX_TEXTURE_SIZE"]
        if not 1 <= min(size) <= max(size) <= limit:
            raise BadInputError(f"picture size {size[0]}x{size[1]}: a side must be 1 to {limit}")
        self.size = size
        self.renderer = Renderer(self._context, quality, is_live)
        self._target = self.renderer.new_target(size)

    def draw(self, frame: Frame) -> None:
        """Draw, and wait until it is done."""
        self.renderer.draw(frame, self._target.framebuffer, self.size)
        self._context.finish()

    def capture(self, frame: Frame) -> Pixels:
        """Draw, and return the picture's RGB bytes, indexed [y, x]."""
        self.draw(frame)
        return read_pixels(self._target.framebuffer, self.size)

    def close(self) -> None:
        self.renderer.release()
        self._target.release()
