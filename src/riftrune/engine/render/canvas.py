"""A list of shapes and text, drawn in order by one draw call. It needs no OpenGL to fill.

Lengths are world or logical pixels and y points down. Angles are radians from +x towards +y,
so clockwise on screen. Colours are premultiplied (see `colors.py`).

Closed shapes share four arguments: `fill` (`CLEAR` for an outline), `rim`, the rim's `width`
(centred on the edge), and `glow`, the reach of a halo in the rim's colour, or in the fill's
if there is no rim.

Software GL pays for area: about 8 ms for each screenful covered, halos included. A canvas of
glows and clouds alone is cheapest, and next one without rings, arcs, pies, polygons, stars and
kites. Bake large things that stand still into a `StaticLayer`.
"""

from functools import lru_cache
from math import atan2, hypot, pi, tau
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from riftrune.engine.render import instances
from riftrune.engine.render.colors import CLEAR, WHITE, Color
from riftrune.engine.render.font import ADVANCE, CAP_HEIGHT, DESCENT, glyphs, text_width
from riftrune.engine.render.instances import (
    ARC,
    BOX,
    CLOUD,
    FACET,
    GLOW,
    GLYPH,
    KITE,
    LINE,
    PIE,
    STAR,
)

__all__ = ["Align", "Canvas", "TextBox", "new_records", "text_width"]

Align = Literal["left", "center", "right"]

_ALIGNMENT = {"left": 0.0, "center": 0.5, "right": 1.0}
HOLLOW_RADIUS = 36  # from here on, leaving out the middle saves more than the parts cost
_record, _head, _tail = instances.RECORD.pack, instances.HEAD.pack, instances.TAIL.pack


class TextBox(NamedTuple):
    """The room a line of text takes, from the top of its capitals to its descenders."""

    text: str
    left: float
    top: float
    right: float
    bottom: float


@lru_cache(maxsize=1024)
def _glyph_tails(text: str, bold: bool) -> tuple[bytes, ...]:
    return (b"", *(_tail(*glyph) for glyph in glyphs(text, bold)))


@lru_cache(maxsize=256)
def _part_tails(parts: int, dash: float) -> tuple[bytes, ...]:
    return (b"", *(_tail(part + 1, dash) for part in range(parts)))


def new_records(count: int) -> NDArray[np.float32]:
    """Room for so many shapes, for a kernel to fill and `Canvas.append` to take."""
    return np.empty((count, instances.FLOATS), np.float32)


# fmt: off
class Canvas:
    """Later shapes cover earlier ones. With `record_text`, `text_boxes` lists all text drawn."""

    __slots__ = ("data", "record_text", "text_boxes")

    def __init__(self, record_text: bool = False) -> None:
        self.data = bytearray()
        self.record_text = record_text
        self.text_boxes: list[TextBox] = []

    def __len__(self) -> int:
        """The number of quads: one for most shapes and each glyph, several for a large ring."""
        return len(self.data) // instances.RECORD.size

    def clear(self) -> None:
        self.data.clear()
        self.text_boxes.clear()

    def rows(self) -> NDArray[np.float32]:
        """A copy of the records."""
        return np.frombuffer(self.data.copy(), np.float32).reshape(-1, instances.FLOATS)

    def append(self, records: NDArray[np.float32], count: int) -> None:
        """Append the first `count` of some records."""
        if count:
            self.data += records.data[:count]

    def between(self, top: float, bottom: float) -> "Canvas":
        """The shapes that are placed between two heights."""
        part = Canvas()
        if self.data:
            rows = np.frombuffer(self.data, np.float32).reshape(-1, instances.FLOATS)
            part.data += instances.between(rows, top, bottom).data
        return part

    def extend(self, other: "Canvas", dx: float = 0.0, dy: float = 0.0,
               opacity: float = 1.0) -> None:
        """Append a canvas built earlier, optionally moved and faded."""
        data = other.data
        if dx or dy or opacity != 1.0:
            data = data.copy()
        if dx or dy:
            np.frombuffer(data, np.complex64)[:: instances.FLOATS // 2] += complex(dx, dy)
        if opacity != 1.0:
            rows = np.frombuffer(data, np.float32).reshape(-1, instances.FLOATS)
            rows[:, instances.FILL.start : instances.RIM.stop] *= opacity
        self.data += data
        if self.record_text:
            self.text_boxes += [TextBox(text, left + dx, top + dy, right + dx, bottom + dy)
                                for text, left, top, right, bottom in other.text_boxes]

    def disc(self, x: float, y: float, radius: float, fill: Color, rim: Color = CLEAR,
             width: float = 1.5, glow: float = 0.0) -> None:
        """A filled circle. For a bare outline, `ring` is faster."""
        self.data += _record(x, y, 0.0, BOX, radius, radius, radius, 0.0,
                             *fill, *rim, width, glow, 0.0, 0.0)

    def ring(self, x: float, y: float, radius: float, color: Color, width: float = 1.5,
             glow: float = 0.0, dashes: int = 0, angle: float = 0.0) -> None:
        """A circle's outline, optionally in so many `dashes`, turned by `angle`."""
        self.arc(x, y, radius, angle, tau, color, width, glow,
                 tau * radius / dashes if dashes else 0.0)

    def arc(self, x: float, y: float, radius: float, start: float, sweep: float, color: Color,
            width: float = 1.5, glow: float = 0.0, dash: float = 0.0) -> None:
        """Part of a ring, with round ends. `dash` is the length of a dash plus its gap."""
        head = _head(x, y, start + sweep / 2, ARC, radius, width / 2, abs(sweep) / 2, 0.0,
                     *color, 0.0, 0.0, 0.0, 0.0, 0.0, glow)
        if radius > HOLLOW_RADIUS:
            self.data += head.join(_part_tails(instances.ARC_PARTS, dash))
        else:
            self.data += head + _tail(0.0, dash)

    def pie(self, x: float, y: float, radius: float, start: float, sweep: float, fill: Color,
            rim: Color = CLEAR, width: float = 1.5, glow: float = 0.0) -> None:
        """A slice of a disc. A cone that faces `a` starts at `a - sweep / 2`."""
        if abs(sweep) >= tau:
            self.disc(x, y, radius, fill, rim, width, glow)
        elif sweep:
            self.data += _record(x, y, start + sweep / 2, PIE, radius, 0.0, abs(sweep) / 2, 0.0,
                                 *fill, *rim, width, glow, 0.0, 0.0)

    def line(self, x0: float, y0: float, x1: float, y1: float, color: Color, width: float = 1.5,
             glow: float = 0.0, end_width: float | None = None, end_color: Color | None = None,
             dash: float = 0.0, dash_offset: float = 0.0) -> None:
        """A stroke with round ends, which may taper to `end_width` and blend to `end_color`.

        `dash` is the length of a dash plus its gap; a growing `dash_offset` moves them along.
        """
        dx, dy = x1 - x0, y1 - y0
        self.data += _record(x0, y0, atan2(dy, dx), LINE, hypot(dx, dy), width / 2,
                             (width if end_width is None else end_width) / 2, dash_offset,
                             *color, *(end_color or color), 0.0, glow, 0.0, dash)

    def box(self, x: float, y: float, w: float, h: float, fill: Color, rim: Color = CLEAR,
            width: float = 1.5, glow: float = 0.0, corner: float = 0.0,
            angle: float = 0.0) -> None:
        """A rectangle around the centre (x, y). A large `corner` radius makes it a capsule."""
        if fill == CLEAR and min(w, h) > 2 * HOLLOW_RADIUS:
            self.data += _head(x, y, angle, BOX, w / 2, h / 2, corner, 0.0,
                               *fill, *rim, width, glow).join(_part_tails(4, 0.0))
        else:
            self.data += _record(x, y, angle, BOX, w / 2, h / 2, corner, 0.0,
                                 *fill, *rim, width, glow, 0.0, 0.0)

    def rect(self, left: float, top: float, w: float, h: float, fill: Color, rim: Color = CLEAR,
             width: float = 1.5, glow: float = 0.0, corner: float = 0.0) -> None:
        """An upright `box`, placed by its top left corner."""
        self.box(left + w / 2, top + h / 2, w, h, fill, rim, width, glow, corner)

    def polygon(self, x: float, y: float, radius: float, sides: int, fill: Color,
                rim: Color = CLEAR, width: float = 1.5, glow: float = 0.0,
                angle: float = 0.0) -> None:
        """A regular polygon with one corner at `radius` in the direction `angle`."""
        self.data += _record(x, y, angle, STAR, radius, -1.0, sides, 0.0,
                             *fill, *rim, width, glow, 0.0, 0.0)

    def star(self, x: float, y: float, radius: float, inner_radius: float, points: int,
             fill: Color, rim: Color = CLEAR, width: float = 1.5, glow: float = 0.0,
             angle: float = 0.0) -> None:
        """A star with one point in the direction `angle`."""
        self.data += _record(x, y, angle, STAR, radius, inner_radius, points, 0.0,
                             *fill, *rim, width, glow, 0.0, 0.0)

    def kite(self, x: float, y: float, front: float, back: float, span: float, fill: Color,
             rim: Color = CLEAR, width: float = 1.5, glow: float = 0.0,
             angle: float = 0.0) -> None:
        """A blade or shard, `span` wide at (x, y), with tips `front` ahead and `back` behind.

        A `back` of 0 gives a triangle, and a negative one an arrowhead.
        """
        self.data += _record(x, y, angle, KITE, front, back, span / 2, 0.0,
                             *fill, *rim, width, glow, 0.0, 0.0)

    def facet(self, corners: tuple[complex, complex, complex], fill: Color, end_fill: Color,
              shares: tuple[float, float, float] = (0.0, 0.0, 0.0)) -> None:
        """A triangle with hard edges, to draw an outline over.

        Each corner's colour lies its share of the way from `fill` to `end_fill`.
        """
        a, b, c = corners[0], corners[1] - corners[0], corners[2] - corners[0]
        self.data += _record(a.real, a.imag, 0.0, FACET, b.real, b.imag, c.real, c.imag,
                             *fill, *end_fill, *shares, 0.0)

    def emblem(self, x: float, y: float, radius: float, shape: str, fill: Color,
               rim: Color = CLEAR, width: float = 1.5, glow: float = 0.0) -> None:
        """An upright circle, triangle, square or star that looks as large as a disc of `radius`."""
        style = (fill, rim, width, glow)
        match shape:
            case "circle":
                self.disc(x, y, radius, *style)
            case "triangle":
                self.polygon(x, y + radius * 0.2, radius * 1.3, 3, *style, -pi / 2)
            case "square":
                self.box(x, y, radius * 1.75, radius * 1.75, *style)
            case "star":
                self.star(x, y, radius * 1.35, radius * 0.6, 4, *style)
            case _:
                raise ValueError(f"unknown emblem {shape!r}")

    def glow(self, x: float, y: float, radius: float, color: Color, stretch: float = 1.0,
             angle: float = 0.0) -> None:
        """A soft spot that fades out at `radius`, `stretch` times longer along `angle`.

        It is light in an `additive` colour, and a shadow in black.
        """
        self.data += _record(x, y, angle, GLOW, radius * stretch, radius, 0.0, 0.0,
                             *color, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0)

    def cloud(self, x: float, y: float, radius: float, color: Color, phase: float = 0.0,
              stretch: float = 1.0, angle: float = 0.0) -> None:
        """A billowing `glow`. It drifts as `phase` grows: try seconds, plus an offset each."""
        self.data += _record(x, y, angle, CLOUD, radius * stretch, radius, phase, 0.0,
                             *color, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0)

    def text(self, x: float, y: float, text: str, size: float = 16.0, color: Color = WHITE,
             align: Align = "left", bold: bool = False, spacing: float = 0.0, glow: float = 0.0,
             rim: Color = CLEAR, width: float = 1.5) -> float:
        """Draw one line with the middle of its capitals at `y`, and return its width.

        A column is 0.6 `size` wide, plus `spacing`. The `rim` lies outside the letters;
        it and the `glow` together reach at most a sixth of `size`.
        """
        extent = text_width(text, size, spacing)
        left, baseline = x - extent * _ALIGNMENT[align], y + size * CAP_HEIGHT / 2
        self.data += _head(left, baseline, 0.0, GLYPH, size, size * ADVANCE + spacing, 0.0, 0.0,
                           *color, *rim, width, glow).join(_glyph_tails(text, bold))
        if self.record_text and text.strip():
            self.text_boxes.append(TextBox(text, left, baseline - size * CAP_HEIGHT,
                                           left + extent, baseline + size * DESCENT))
        return extent
# fmt: on
