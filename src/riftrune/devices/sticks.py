"""Analogue positions as button bits. Positions run from -1 to 1, with x right and y down."""

import math
from typing import Final

from riftrune.sim import buttons

# A thumb that rests on an edge must not flicker across it: that would spell out a motion.
RELEASE_SHARE_OF_DEADZONE: Final = 0.8
STICKY_DEGREES: Final = 6

EIGHT_WAY: Final = tuple(buttons.ARROWS)  # clockwise from up
FOUR_WAY: Final = EIGHT_WAY[::2]


def is_tilted(x: float, y: float, deadzone_percent: int, was_tilted: bool) -> bool:
    edge = deadzone_percent / 100 * (RELEASE_SHARE_OF_DEADZONE if was_tilted else 1)
    return math.hypot(x, y) > edge


def direction(
    x: float, y: float, deadzone_percent: int, before: int, ways: tuple[int, ...] = EIGHT_WAY
) -> int:
    """The direction bits of a stick that last gave `before`."""
    if not is_tilted(x, y, deadzone_percent, bool(before)):
        return 0
    sector_degrees = 360 / len(ways)
    degrees = math.degrees(math.atan2(x, -y))
    if before in ways:
        off_centre = math.remainder(degrees - ways.index(before) * sector_degrees, 360)
        if abs(off_centre) <= sector_degrees / 2 + STICKY_DEGREES:
            return before
    return ways[round(degrees / sector_degrees) % len(ways)]


def aim_along(x: float, y: float) -> int:
    """The aim bits for a vector of any length, such as from a fighter to the mouse pointer."""
    if x == y == 0:
        return 0
    return buttons.aim_bits(round(math.atan2(y, x) / math.tau * buttons.AIM_STEPS))
