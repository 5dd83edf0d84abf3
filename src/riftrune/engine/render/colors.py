"""The colour type, and functions that fade, brighten and mix colours.

A colour is (red, green, blue, alpha), premultiplied: alpha says how much of the background is
hidden, and the rest is light added to it. So use `fade` for translucency and `additive` for
pure light; lowering only the alpha makes a colour brighter, not fainter.
"""

import re

Color = tuple[float, float, float, float]


def from_hex(code: str) -> Color:
    """Read `#RRGGBB` or `#RRGGBBAA`."""
    if not re.fullmatch(r"#([0-9a-fA-F]{2}){3,4}", code):
        raise ValueError(f"{code!r} is not a colour; write #RRGGBB or #RRGGBBAA")
    red, green, blue, alpha = (byte / 255 for byte in bytes.fromhex(code[1:] + "ff")[:4])
    return (red * alpha, green * alpha, blue * alpha, alpha)


def fade(color: Color, opacity: float) -> Color:
    """Invisible at 0, unchanged at 1."""
    red, green, blue, alpha = color
    return (red * opacity, green * opacity, blue * opacity, alpha * opacity)


def additive(color: Color, strength: float = 1.0) -> Color:
    """Light that brightens what lies beneath and hides nothing."""
    return (color[0] * strength, color[1] * strength, color[2] * strength, 0.0)


def shade(color: Color, brightness: float) -> Color:
    """Darker below 1; above 1 it blooms harder. It stays as opaque as it was."""
    red, green, blue, alpha = color
    return (red * brightness, green * brightness, blue * brightness, alpha)


def mix(start: Color, end: Color, fraction: float) -> Color:
    """`start` at 0, `end` at 1."""
    keep = 1.0 - fraction
    return (
        start[0] * keep + end[0] * fraction,
        start[1] * keep + end[1] * fraction,
        start[2] * keep + end[2] * fraction,
        start[3] * keep + end[3] * fraction,
    )


CLEAR: Color = (0.0, 0.0, 0.0, 0.0)
BLACK = from_hex("#000000")
WHITE = from_hex("#FFFFFF")
NEAR_BLACK = from_hex("#0A0A12")
