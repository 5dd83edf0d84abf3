"""The record of one shape, as `shaders/shape.vert` reads it: twenty floats.

    x, y, angle, kind | four sizes | fill | rim | rim width, glow, part, dash

A hollow shape is drawn as several parts that leave out its middle. A glyph keeps its
number in `part` and its column in `dash`. These two come last, so that the records of a whole
ring or line of text are one `head.join(tails)`.

A facet is a bare triangle. Its sizes lead from its first corner to the other two, and in place of
rim width, glow and part it says how far each corner's colour lies from the fill towards the rim.
"""

from struct import Struct

import numpy as np
from numpy.typing import NDArray

# From the cheapest to shade to the costliest.
KINDS = ("GLOW", "CLOUD", "GLYPH", "FACET", "BOX", "LINE", "ARC", "PIE", "STAR", "KITE")
GLOW, CLOUD, GLYPH, FACET, BOX, LINE, ARC, PIE, STAR, KITE = map(float, range(len(KINDS)))
ARC_PARTS = 10

FLOATS = 20
X, Y, ANGLE, KIND = range(4)
SIZES = 4
FILL, RIM = slice(8, 12), slice(12, 16)
RIM_WIDTH, GLOW_RADIUS, PART = 16, 17, 18

RECORD = Struct(f"{FLOATS}f")
HEAD = Struct(f"{FLOATS - 2}f")
TAIL = Struct("2f")


def between(rows: NDArray[np.float32], top: float, bottom: float) -> NDArray[np.float32]:
    """The records that are placed between two heights."""
    return rows.compress((rows[:, Y] > top) & (rows[:, Y] < bottom), axis=0)
