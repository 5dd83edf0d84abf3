"""What drawing without a graphics card needs to know about Mesa's llvmpipe.

It copies and stretches upright rectangles about three times as fast as it runs any shader. For
that, both textures must be stored as BGRA, as a window's picture is, the shader must be
`copy.frag`, and nothing else may be drawn on the same pixels before the next `flush`.
"""

import ctypes
from collections.abc import Callable

import moderngl

_NAMES = ("llvmpipe", "softpipe", "swrast", "swiftshader", "software", "basic render")
_TEXTURE_2D, _RGBA, _BGRA, _UNSIGNED_BYTE = 0x0DE1, 0x1908, 0x80E1, 0x1401


def is_software(renderer_name: str) -> bool:
    return any(word in renderer_name.lower() for word in _NAMES)


class SoftwareGl:
    """The two calls that moderngl lacks."""

    def __init__(self, context: moderngl.Context) -> None:
        address_of = context.mglo._context.load_opengl_function
        self.flush: Callable[[], None] = ctypes.CFUNCTYPE(None)(address_of("glFlush"))
        signature = ctypes.CFUNCTYPE(None, *[ctypes.c_int] * 8, ctypes.c_void_p)
        self._tex_image = signature(address_of("glTexImage2D"))

    def store_as_bgra(self, texture: moderngl.Texture) -> None:
        """Discards its pixels. Mesa stores a format without a size in the order of the data."""
        texture.use(0)
        self._tex_image(_TEXTURE_2D, 0, _RGBA, *texture.size, 0, _BGRA, _UNSIGNED_BYTE, None)
