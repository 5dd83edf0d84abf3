"""Shrinks part of a canvas into a small picture. A canvas cannot clip, so shapes are cut here."""

from typing import Any, Final

import numpy as np

from riftrune.engine.render import instances as record
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.frame import Rect

THINNEST: Final = 0.45  # half the width of a stroke, in pixels of the picture
OVERHANG: Final = 3.0  # a shape fades out as it sticks out so far

_SIZES: Final = slice(record.SIZES, record.SIZES + 4)
_DASH: Final = record.FLOATS - 1
# By kind, which of its four sizes are lengths.
_LENGTHS: Final = {
    "GLOW": "1100",
    "CLOUD": "1100",
    "GLYPH": "0000",
    "FACET": "1111",
    "BOX": "1110",
    "LINE": "1111",
    "ARC": "1100",
    "PIE": "1100",
    "STAR": "1100",
    "KITE": "1110",
}
_IS_LENGTH: Final = np.array([[bit == "1" for bit in _LENGTHS[kind]] for kind in record.KINDS])


def shrunk(canvas: Canvas, area: Rect, zoom: float) -> Canvas:
    """What lies in `area`, without text, times `zoom`. The area's centre comes to (0, 0)."""
    rows = canvas.rows()
    rows = rows[rows[:, record.KIND] != record.GLYPH]
    kinds = rows[:, record.KIND]
    rows[:, :2] = (rows[:, :2] - area.centre) * zoom
    rows[:, _SIZES] *= np.where(_IS_LENGTH[kinds.astype(np.intp)], zoom, 1)
    styled = kinds != record.FACET
    rows[styled, record.RIM_WIDTH] = np.maximum(rows[styled, record.RIM_WIDTH] * zoom, 2 * THINNEST)
    rows[styled, record.GLOW_RADIUS] *= zoom
    rows[:, _DASH] *= zoom
    is_line, is_arc = kinds == record.LINE, kinds == record.ARC
    strokes = is_line | is_arc
    rows[strokes, record.SIZES + 1] = np.maximum(rows[strokes, record.SIZES + 1], THINNEST)

    half = np.array([area.width, area.height]) * zoom / 2
    opacity = 1 - np.clip(_overhang(rows, half) / OVERHANG, 0, 1)
    if is_line.any():
        rows[is_line] = _cut_lines(rows[is_line], half)
        opacity[is_line] = rows[is_line, record.SIZES] >= 0
    rows[:, record.FILL.start : record.RIM.stop] *= opacity[:, None]
    picture = Canvas()
    picture.data += rows[opacity > 0].tobytes()
    return picture


def _overhang(rows: Any, half: Any) -> Any:
    """About how far each shape reaches beyond the picture. A large arc counts part by part."""
    kinds, parts, size = rows[:, record.KIND], rows[:, record.PART], rows[:, record.SIZES]
    is_part = (kinds == record.ARC) & (parts > 0)
    along = (2 * parts - 1) / record.ARC_PARTS - 1
    angle = rows[:, record.ANGLE] + along * rows[:, record.SIZES + 2]
    at = rows[:, :2] + (is_part * size)[:, None] * np.stack([np.cos(angle), np.sin(angle)], 1)
    is_faint = (kinds <= record.CLOUD) | (kinds == record.PIE) | (kinds == record.KITE)
    reach = np.abs(size) * np.where(is_part, 0.1, np.where(is_faint, 0.5, 0.85))
    return (np.abs(at) - half).max(axis=1) + reach


def _cut_lines(rows: Any, half: Any) -> Any:
    """Each keeps its part within the picture. One that has none gets a negative length."""
    angle = rows[:, record.ANGLE]
    way = np.stack([np.cos(angle), np.sin(angle)], 1)
    way[np.abs(way) < 1e-6] = 1e-6
    ends = (-half - rows[:, :2]) / way, (half - rows[:, :2]) / way
    enters = np.maximum(np.minimum(*ends).max(axis=1), 0)
    leaves = np.minimum(np.maximum(*ends).min(axis=1), rows[:, record.SIZES])
    rows[:, :2] += way * enters[:, None]
    rows[:, record.SIZES] = leaves - enters
    return rows
