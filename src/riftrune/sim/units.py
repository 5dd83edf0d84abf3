"""The integer units of the simulation, and how people write them in data files."""

from typing import Annotated, Final

from riftrune.engine import timing
from riftrune.engine.files.schema import Number

FPS: Final = timing.TICK_RATE

# A pixel is a multiple of FPS, so that any whole speed in px/s is exact per frame.
PX: Final = 240
TILE: Final = 32 * PX

# Fixed-point 1.0, for hit points, damage, ratios and the length of a direction.
ONE: Final = 10_000


def scale(value: int, numerator: int, denominator: int = ONE) -> int:
    """`value * numerator / denominator`, rounded toward zero so that mirrored play stays mirrored.

    The product is a Python integer, so it cannot overflow on the way.
    """
    product = value * numerator
    return product // denominator if product >= 0 else -(-product // denominator)


Frames = Annotated[int, Number(0, 60 * 60 * FPS)]
Count = Annotated[int, Number(0, 1000)]
Length = Annotated[int, Number(0, 64, TILE)]  # typed in tiles
Speed = Annotated[int, Number(0, 3000, PX // FPS)]  # typed in px/s
Amount = Annotated[int, Number(0, 1_000_000, ONE)]
SignedAmount = Annotated[int, Number(-1_000_000, 1_000_000, ONE)]
Share = Annotated[int, Number(0, 1, ONE)]
Degrees = Annotated[int, Number(0, 360)]
