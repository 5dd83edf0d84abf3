"""An OpenGL window, opened through SDL.

The calls that may block go through ctypes, which releases the interpreter lock. pygame keeps it
for all of them but `flip`, and no other thread could run meanwhile.
"""

import ctypes
import os
import sys
from collections.abc import Callable
from functools import cache

import moderngl
import pygame

from riftrune.engine.errors import MissingSystemError
from riftrune.engine.render.frame import HEIGHT, WIDTH, Frame, Point, Size, to_logical
from riftrune.engine.render.offscreen import Pixels, no_opengl, read_pixels
from riftrune.engine.render.quality import AutoQuality, Quality
from riftrune.engine.render.renderer import Renderer
from riftrune.engine.system import product

_ICON_SIZE = 64
_HEADLESS_DRIVERS = ("offscreen", "dummy", "evdev")
_SDL_WINDOW_FULLSCREEN_DESKTOP = 0x1001
_GL_COLOR_BUFFER_BIT = 0x4000


class Window:
    """Each frame: `pump_events` and handle them, then `draw` and `flip`.

    Without a `quality`, it starts at the one that suits the GL renderer. To follow the frame
    rate, set `renderer.quality = auto_quality.observe(frame_seconds)` after each frame.
    `icon` draws the window's icon at a given size in pixels.
    """

    def __init__(
        self,
        title: str,
        size: Size = (WIDTH, HEIGHT),
        fullscreen: bool = False,
        vsync: bool = True,
        quality: Quality | None = None,
        icon: Callable[[int], pygame.Surface] | None = None,
    ) -> None:
        open_display()
        first_size = _shrunk_to(size, _usable_area(0).size)
        try:
            self._window = pygame.Window(
                title, first_size, opengl=True, resizable=True, allow_high_dpi=True
            )
            moderngl.init_context(_SdlLoader())
        except (pygame.error, moderngl.Error) as error:
            raise no_opengl(error) from error
        self._context = moderngl.get_context()
        if self._context.version_code < 330:
            raise no_opengl(f"the driver offers {self._context.info['GL_VERSION']}")
        self._handle = ctypes.c_void_p(_sdl().SDL_GL_GetCurrentWindow())
        self._gl_clear = ctypes.CFUNCTYPE(None, ctypes.c_uint)(_gl_address("glClear"))
        self._gl_get_error = ctypes.CFUNCTYPE(ctypes.c_uint)(_gl_address("glGetError"))
        self._chosen_size: Size | None = None
        self._window.minimum_size = (WIDTH // 4, HEIGHT // 4)
        if icon:
            self._window.set_icon(icon(_ICON_SIZE))
        self.auto_quality = AutoQuality(str(self._context.info["GL_RENDERER"]))
        self.renderer = Renderer(self._context, quality or self.auto_quality.quality, is_live=True)
        self.vsync = False
        self.set_mode(size, fullscreen, vsync)

    def set_mode(self, size: Size, fullscreen: bool, vsync: bool) -> None:
        """Switch at once; nothing on the GPU is lost. Fullscreen keeps the desktop's resolution.

        Afterwards `self.vsync` says whether the driver agreed to wait for the display. Some
        agree and do not wait, so limit the frame rate as well.
        """
        self.set_fullscreen(fullscreen)
        # Otherwise the window keeps the size that the player has dragged it to.
        if not fullscreen and size != self._chosen_size:
            self._chosen_size = size
            self._resize(size)
        self.vsync = _sdl().SDL_GL_SetSwapInterval(int(vsync)) == 0 and vsync

    def set_fullscreen(self, fullscreen: bool) -> None:
        _sdl().SDL_SetWindowFullscreen(self._handle, fullscreen * _SDL_WINDOW_FULLSCREEN_DESKTOP)

    def confine_mouse(self, is_confined: bool) -> None:
        """SDL frees the mouse by itself for as long as the window lacks the focus."""
        if is_confined != self._window.grab_mouse:
            _sdl().SDL_SetWindowMouseGrab(self._handle, is_confined)

    @property
    def has_focus(self) -> bool:
        return self._window.focused

    @property
    def refresh_rate(self) -> int:
        """In Hz, of the display that the window is on; 0 if that is unknown."""
        rates = dict(enumerate(pygame.display.get_desktop_refresh_rates()))
        return rates.get(_sdl().SDL_GetWindowDisplayIndex(self._handle), 0)

    @property
    def size(self) -> Size:
        """In real pixels, which on a HiDPI screen are more than the mouse counts."""
        width, height = ctypes.c_int(), ctypes.c_int()
        _sdl().SDL_GL_GetDrawableSize(self._handle, ctypes.byref(width), ctypes.byref(height))
        return max(width.value, 1), max(height.value, 1)

    def to_logical(self, mouse: Point) -> Point:
        """Where a mouse event's position lies in the 1280x720 picture."""
        return to_logical(mouse, self._window.size)

    def draw(self, frame: Frame) -> None:
        self.renderer.draw(frame, self._context.screen, self.size)

    def capture(self, frame: Frame) -> Pixels:
        """Draw, and return the picture's RGB bytes, indexed [y, x]. The world is sharp."""
        chosen, self.renderer.world_scale = self.renderer.world_scale, 100
        self.draw(frame)
        self.renderer.world_scale = chosen
        return read_pixels(self._context.screen, self.size)

    def flip(self) -> None:
        """Show what was drawn, and wait until the next picture can be drawn."""
        self._window.flip()
        # A driver may put off its wait for a free buffer until something is drawn, and moderngl
        # would sit that out with the interpreter lock. The query waits for a threaded driver.
        self._gl_clear(_GL_COLOR_BUFFER_BIT)
        self._gl_get_error()

    def close(self) -> None:
        self.renderer.release()
        self._window.destroy()

    def _resize(self, size: Size) -> None:
        """To `size` or as near as fits, with its frame, on the display that it is on."""
        room = _usable_area(_sdl().SDL_GetWindowDisplayIndex(self._handle))
        borders = [ctypes.c_int() for _ in range(4)]
        _sdl().SDL_GetWindowBordersSize(self._handle, *map(ctypes.byref, borders))
        top, left, bottom, right = (border.value for border in borders)
        room.update(room.x + left, room.y + top, room.w - left - right, room.h - top - bottom)
        place = pygame.Rect((0, 0), _shrunk_to(size, room.size)).move_to(center=room.center)
        if self._window.size != place.size:
            _sdl().SDL_SetWindowSize(self._handle, *place.size)
            _sdl().SDL_SetWindowPosition(self._handle, *place.topleft)


def pump_events() -> None:
    """Fetch the system's events, for `pygame.event.get(pump=False)`."""
    _sdl().SDL_PumpEvents()


def open_display() -> None:
    # At a Windows display scale of 150%, a window of 1280x720 then has 1920x1080 pixels.
    os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")
    # The desktop entry's name, by which a dock finds the window's icon.
    for variable in ("SDL_VIDEO_X11_WMCLASS", "SDL_VIDEO_WAYLAND_WMCLASS"):
        os.environ.setdefault(variable, product.slug)
    advice = "Start the game from a desktop; on a server, install xvfb and use xvfb-run."
    try:
        pygame.display.init()
    except pygame.error as error:
        raise MissingSystemError(f"There is no display ({error}). {advice}") from error
    # Without a display, SDL silently picks a driver that shows nothing.
    if pygame.display.get_driver() in _HEADLESS_DRIVERS:
        raise MissingSystemError(f"There is no display to open a window on. {advice}")
    for attribute, value in (
        (pygame.GL_CONTEXT_MAJOR_VERSION, 3),
        (pygame.GL_CONTEXT_MINOR_VERSION, 3),
        (pygame.GL_CONTEXT_PROFILE_MASK, pygame.GL_CONTEXT_PROFILE_CORE),
        (pygame.GL_CONTEXT_FORWARD_COMPATIBLE_FLAG, 1),
        (pygame.GL_DEPTH_SIZE, 0),
    ):
        pygame.display.gl_set_attribute(attribute, value)


def _usable_area(display: int) -> pygame.Rect:
    """The display without its task bars and docks. It is empty if the system does not say."""
    area = (ctypes.c_int * 4)()
    _sdl().SDL_GetDisplayUsableBounds(display, area)
    return pygame.Rect(*area)


def _shrunk_to(size: Size, room: Size) -> Size:
    """With the same proportions."""
    scale = min(1, room[0] / size[0], room[1] / size[1])
    return (round(size[0] * scale), round(size[1] * scale)) if scale > 0 else size


def _gl_address(name: str) -> int:
    return int(_sdl().SDL_GL_GetProcAddress(name.encode()) or 0)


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
        return _gl_address(name)

    def __enter__(self) -> None:
        """SDL keeps the context current."""

    def __exit__(self, *_: object) -> None:
        """SDL keeps the context current."""

    def release(self) -> None:
        """The context goes with the window."""
