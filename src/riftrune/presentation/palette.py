"""The game's colours.

A colour is (red, green, blue, alpha), premultiplied: alpha says how much of the background is
hidden, and the rest is light added to it. So use `fade` for translucency and `additive` for
pure light; lowering only the alpha makes a colour brighter, not fainter.
"""

import re
from typing import Literal, NamedTuple

Color = tuple[float, float, float, float]
ColorVision = Literal["normal", "deuteranopia", "protanopia"]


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


def mix(start: Color, end: Color, share: float) -> Color:
    """`start` at 0, `end` at 1."""
    keep = 1.0 - share
    return (
        start[0] * keep + end[0] * share,
        start[1] * keep + end[1] * share,
        start[2] * keep + end[2] * share,
        start[3] * keep + end[3] * share,
    )


CLEAR: Color = (0.0, 0.0, 0.0, 0.0)
BLACK = from_hex("#000000")
WHITE = from_hex("#FFFFFF")

BACKGROUND = from_hex("#0A0A12")
TILE = from_hex("#1A1A2E")
RIFT_ORANGE = from_hex("#FF6600")
HOLE = from_hex("#1A0000")
RUNE_BLUE = from_hex("#00AAFF")
RUNE_VIOLET = from_hex("#8B00FF")
WALL = from_hex("#2A2A3E")
WALL_CIRCUIT = from_hex("#0044FF")
GLYPH_NEUTRAL = from_hex("#0088FF")
GLYPH_TRANSFORM = from_hex("#AA00FF")
GLYPH_OVERCHARGE = from_hex("#FFAA00")

TEXT = WHITE
TEXT_SECONDARY = from_hex("#AAAAAA")
HP_FULL = from_hex("#00FF88")
HP_MEDIUM = from_hex("#FFCC00")
HP_CRITICAL = from_hex("#FF2200")
SLOT_EMPTY = from_hex("#333344")
COMBO_ACTIVE = from_hex("#FFD700")
COMBO_ERROR = from_hex("#FF4400")

NEUTRAL = from_hex("#D0D0D8")
ELEMENTS: dict[str, Color] = {
    "fire": from_hex("#FF4400"),
    "ice": from_hex("#88DDFF"),
    "lightning": from_hex("#FFFF88"),
    "earth": from_hex("#AA6600"),
    "shadow": from_hex("#440066"),
    "light": from_hex("#FFFFAA"),
}
# Shadow's own colour vanishes on the floor.
SHADOW_OUTLINE = from_hex("#C77DFF")

POISON = from_hex("#98E838")
# What a beast is about to strike; and, in a hue that nothing else on the floor has, what is so
# low that a hop clears it.
DANGER = from_hex("#FF2840")
LOW_DANGER = from_hex("#FFE020")


class Identity(NamedTuple):
    """What tells one player from the others. `Canvas.emblem` draws the shape."""

    primary: Color
    accent: Color
    shape: str


def _identities(*pairs: str) -> tuple[Identity, ...]:
    shapes = ("circle", "triangle", "square", "star")
    return tuple(
        Identity(from_hex(primary), from_hex(accent), shape)
        for (primary, accent), shape in zip(map(str.split, pairs), shapes, strict=True)
    )


# Without red-green vision, players differ along blue-yellow and in lightness.
PLAYERS: dict[ColorVision, tuple[Identity, ...]] = {
    "normal": _identities(
        "#00D4FF #FFFFFF", "#FF0080 #FF6600", "#A0FF00 #FFFFFF", "#FFD700 #FF2200"
    ),
    "deuteranopia": _identities(
        "#2E86FF #FFFFFF", "#FF7300 #FFE0B0", "#F2F8FF #2E86FF", "#FFF566 #FFFFFF"
    ),
    "protanopia": _identities(
        "#2E86FF #FFFFFF", "#FFE600 #FFFFFF", "#F2F8FF #2E86FF", "#E0762E #FFE600"
    ),
}
