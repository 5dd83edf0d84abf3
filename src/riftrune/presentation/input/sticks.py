"""A pad's sticks, and the mouse's aim, as button bits."""

import math
from typing import Final

from riftrune.engine.input.pads import Pad
from riftrune.sim import buttons

_DIRECTION_OF_SECTOR: Final = tuple(buttons.ARROWS)  # clockwise from up


def stick_bits(pad: Pad, deadzone_percent: int) -> int:
    """The left stick's direction, in the walking bits, and the right stick's aim. Once a tick."""
    sector, aim = pad.move_sector(deadzone_percent), pad.aim(deadzone_percent)
    direction = 0 if sector is None else _DIRECTION_OF_SECTOR[sector]
    return direction << buttons.WALK_SHIFT | (aim_along(*aim) if aim else 0)


def aim_along(x: float, y: float) -> int:
    """The aim bits for a vector of any length, such as from a fighter to the mouse pointer."""
    if x == y == 0:
        return 0
    return buttons.aim_bits(round(math.atan2(y, x) / math.tau * buttons.AIM_STEPS))
