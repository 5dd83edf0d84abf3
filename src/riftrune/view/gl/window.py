"""The game's window."""

import ctypes
import os
import sys
from functools import cache

import moderngl
import pygame

from riftrune.errors import MissingSystemError
from riftrune.view.gl.frame import HEIGHT, WIDTH, Frame, Point, Size, to_logical
from riftrune.view.gl.icon import icon
from riftrune.view.gl.offscreen import Pixels, no_opengl, read_pixels
from riftrune.view.gl.quality import AutoQuality, Quality
from riftrune.view.gl.renderer import Renderer

_BLIND_DRIVERS = ("offscreen", "dummy", "evdev")
_ICON_SIZE = 64


class Window:
    """Each frame: handle `pygame.event.get()`, then `draw` and `flip`.

    Without a `quality`, it starts at the one that suits the GL renderer. To follow the frame
    rate, set `renderer.quality = auto_quality.observe(frame_seconds)` after each frame.
    """

    def __init__(
        self,
        title: str,
        size: Size = (WIDTH, HEIGHT),
        fullscreen: bool = False,
        vsync: bool = True,
        quality: Quality | None = None,
    ) -> None:
        open_display()
        try:
            self._window = pygame.Window(
                title, size, opengl=True, resizable=True, allow_high_dpi=True
            )
            moderngl.init_context(_SdlLoader())
        except (pygame.error, moderngl.Error) as error:
            raise no_opengl(error) from error
        self._context = moderngl.get_context()
        if self._context.version_code < 330:
            raise no_opengl(f"the driver offers {self._context.info['GL_VERSION']}")
        self._window.minimum_size = (WIDTH // 4, HEIGHT // 4)
        self._window.set_icon(icon(_ICON_SIZE))
        self.auto_quality = AutoQuality(str(self._context.info["GL_RENDERER"]))
        self.renderer = Renderer(self._context, quality or self.auto_quality.quality)
        self.vsync = False
        self.set_mode(size, fullscreen, vsync)

    def set_mode(self, size: Size, fullscreen: bool, vsync: bool) -> None:
        """Switch at once; nothing on the GPU is lost. Fullscreen keeps the desktop's resolution.

        Afterwards `self.vsync` says whether the driver agreed to wait for the display. Some
        agree and do not wait, so limit the frame rate as well.
        """
        if fullscreen:
            self._window.set_fullscreen(desktop=True)
        else:
            self._window.set_windowed()
            if self._window.size != size:
                self._window.size = size
                self._window.position = pygame.WINDOWPOS_CENTERED
        self.vsync = _sdl().SDL_GL_SetSwapInterval(int(vsync)) == 0 and vsync

    @property
    def size(self) -> Size:
        """In real pixels, which on a HiDPI screen are more than the mouse counts."""
        width, height = ctypes.c_int(), ctypes.c_int()
        handle = ctypes.c_void_p(_sdl().SDL_GL_GetCurrentWindow())
        _sdl().SDL_GL_GetDrawableSize(handle, ctypes.byref(width), ctypes.byref(height))
        return max(width.value, 1), max(height.value, 1)

    def to_logical(self, mouse: Point) -> Point:
        """Where a mouse event's position lies in the 1280x720 picture."""
        return to_logical(mouse, self._window.size)

    def draw(self, frame: Frame) -> None:
        self.renderer.draw(frame, self._context.screen, self.size)

    def capture(self, frame: Frame) -> Pixels:
        """Draw, and return the picture's RGB bytes, indexed [y, x]."""
        self.draw(frame)
        return read_pixels(self._context.screen, self.size)

    def flip(self) -> None:
        """Show what was drawn."""
        self._window.flip()

    def close(self) -> None:
        self.renderer.release()
        self._window.destroy()


def open_display() -> None:
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    # The desktop entry's name, by which a dock finds the window's icon.
    for variable in ("SDL_VIDEO_X11_WMCLASS", "SDL_VIDEO_WAYLAND_WMCLASS"):
        os.environ.setdefault(variable, "riftrune")
    advice = "Start the game from a desktop; on a server, install xvfb and use xvfb-run."
    try:
        pygame.display.init()
    except pygame.error as error:
        raise MissingSystemError(f"There is no display ({error}). {advice}") from error
    # Without a display, SDL silently picks a driver that shows nothing.
    if pygame.display.get_driver() in _BLIND_DRIVERS:
        raise MissingSystemError(f"There is no display to open a window on. {advice}")
    for attribute, value in (
        (pygame.GL_CONTEXT_MAJOR_VERSION, 3),
        (pygame.GL_CONTEXT_MINOR_VERSION, 3),
        (pygame.GL_CONTEXT_PROFILE_MASK, pygame.GL_CONTEXT_PROFILE_CORE),
        (pygame.GL_CONTEXT_FORWARD_COMPATIBLE_FLAG, 1),
        (pygame.GL_DEPTH_SIZE, 0),
    ):
        pygame.display.gl_set_attribute(attribute, value)


@cache
def _sdl() -> ctypes.CDLL:
    """The SDL that pygame has loaded: `pygame.Window` has no vsync and no drawable size."""
    sdl = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.base.__file__)
    sdl.SDL_GL_GetCurrentWindow.restype = ctypes.c_void_p
    sdl.SDL_GL_GetProcAddress.restype = ctypes.c_void_p
    return sdl


class _SdlLoader:
    """Lets moderngl find OpenGL through SDL, which knows whether it chose GLX, EGL or WGL."""

    def load_opengl_function(self, name: str) -> int:
        return int(_sdl().SDL_GL_GetProcAddress(name.encode()) or 0)

    def __enter__(self) -> None:
        """SDL keeps the context current."""

    def __exit__(self, *_: object) -> None:
        """SDL keeps the context current."""

    def release(self) -> None:
        """The context goes with the window."""
