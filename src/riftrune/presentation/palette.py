"""The game's colours."""

from typing import Literal, NamedTuple

from riftrune.engine.render.colors import NEAR_BLACK, Color, from_hex
from riftrune.engine.widgets import theme

ColorVision = Literal["normal", "deuteranopia", "protanopia"]


BACKGROUND = NEAR_BLACK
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

TEXT = theme.TEXT
TEXT_SECONDARY = theme.TEXT_SECONDARY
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
# What a creature is about to strike; and, in a hue that nothing else on the floor has, what is so
# low that a hop clears it.
DANGER = from_hex("#FF2840")
LOW_DANGER = from_hex("#FFE020")
ENEMY_SHOT = from_hex("#FF28F0")  # in Survival, of nothing else


class PlayerColors(NamedTuple):
    """What tells one player from the others. `Canvas.emblem` draws the shape."""

    primary: Color
    accent: Color
    shape: str


def _identities(*pairs: str) -> tuple[PlayerColors, ...]:
    shapes = ("circle", "triangle", "square", "star")
    return tuple(
        PlayerColors(from_hex(primary), from_hex(accent), shape)
        for (primary, accent), shape in zip(map(str.split, pairs), shapes, strict=True)
    )


# Without red-green vision, players differ along blue-yellow and in lightness.
PLAYERS: dict[ColorVision, tuple[PlayerColors, ...]] = {
    "normal": _identities(
        "#00D4FF #FFFFFF", "#FF0080 #FF6600", "#70FF20 #FFFFFF", "#FFD700 #FF2200"
    ),
    "deuteranopia": _identities(
        "#2E86FF #FFFFFF", "#FF7300 #FFE0B0", "#F2F8FF #2E86FF", "#FFF566 #FFFFFF"
    ),
    "protanopia": _identities(
        "#2E86FF #FFFFFF", "#FFE600 #FFFFFF", "#F2F8FF #2E86FF", "#E0762E #FFE600"
    ),
}
# The primary and the accent of each colour that a profile can choose.
PROFILE_COLORS: dict[str, tuple[Color, Color]] = {
    "cyan": PLAYERS["normal"][0][:2],
    "magenta": PLAYERS["normal"][1][:2],
    "lime": PLAYERS["normal"][2][:2],
    "gold": PLAYERS["normal"][3][:2],
    "blue": (from_hex("#3D6BFF"), from_hex("#B0E0FF")),
    "purple": (from_hex("#C830FF"), from_hex("#FFFFFF")),
    "peach": (from_hex("#FFB0A0"), from_hex("#FF4060")),
    "orange": (from_hex("#FF7010"), from_hex("#FFE0B0")),
    "mint": (from_hex("#20FFA0"), from_hex("#FFFFFF")),
}
