"""Keeps the overlay in a texture for software GL, and shades only the parts that have changed.

Most of a HUD is the same from frame to frame, and a copy costs a sixth of what shading does.
"""

from typing import Any, Final

import moderngl
import numpy as np
from numpy.typing import NDArray

from riftrune.engine.render import atlas, instances
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import CLEAR
from riftrune.engine.render.frame import HEIGHT, WIDTH
from riftrune.engine.render.gpu import Gpu, PixelRect, RenderTarget, View, bind

Cells = NDArray[np.bool_]  # one for each row and column of the grid

_CELL_PX: Final = 16
_COLUMNS, _ROWS = WIDTH // _CELL_PX, HEIGHT // _CELL_PX
_MOST_CHANGED: Final = 0.6  # of the covered cells; with more, keeping them gains nothing
_MARGIN_PX: Final = 2.5  # for soft edges and snapped text, down to the smallest window
_DEPTHS: Final = 4096  # each repaint has one of its own, so the mask needs no clearing
_MIXERS: Final = np.random.default_rng(1).integers(1 << 62, size=instances.FLOATS // 2) * 2 + 1

_GLYPH: Final = np.array((atlas.CELL_WIDTH, atlas.CELL_HEIGHT)) / 2 / atlas.EM
_GLYPH_MIDDLE: Final = _GLYPH - np.array((atlas.ORIGIN_X, atlas.ORIGIN_Y)) / atlas.EM
_NONE, _FIRST, _SECOND, _BOTH = (0, 0, 0, 0), (1, 0, 0, 0), (0, 1, 0, 0), (1, 1, 0, 0)
# By kind: the box around a shape before it is turned, as weights of its four sizes. They give its
# middle's x and y, and half its width and height.
_BOXES: Final = {
    "GLOW": (_NONE, _NONE, _FIRST, _SECOND),
    "CLOUD": (_NONE, _NONE, _FIRST, _SECOND),
    "GLYPH": tuple((weight, 0, 0, 0) for weight in (*_GLYPH_MIDDLE, *_GLYPH)),
    "FACET": (_NONE, _NONE, (1, 0, 1, 0), (0, 1, 0, 1)),
    "BOX": (_NONE, _NONE, _FIRST, _SECOND),
    "LINE": ((0.5, 0, 0, 0), _NONE, (0.5, 1, 1, 0), (0, 1, 1, 0)),
    "ARC": (_NONE, _NONE, _BOTH, _BOTH),
    "PIE": (_NONE, _NONE, _FIRST, _FIRST),
    "STAR": (_NONE, _NONE, _BOTH, _BOTH),
    "KITE": (_NONE, _NONE, _BOTH, (0, 0, 1, 0)),
}
_WEIGHTS: Final = np.array([_BOXES[kind] for kind in instances.KINDS], np.float32)


class OverlayCache:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._mask = gpu.quads("rects", "tint", ("in_rect",))
        self._copy = gpu.quads("rects", "copy", ("in_rect",))
        self._target: RenderTarget | None = None
        self._hashes: Any = np.zeros(0, np.int64)  # of the last frame's records
        self._corners: Any = np.zeros((4, 0), np.intp)
        self._is_current = False  # the texture shows that frame
        self._repaints = 0

    def draw(
        self, overlay: Canvas, view: View, target: moderngl.Framebuffer, picture: PixelRect
    ) -> None:
        rows, pixel = overlay.rows(), WIDTH / picture[2]
        hashes, corners = _hashes_of(rows), _corners_of(rows)
        covered = _cells_in(corners)
        changed = self._changed_cells(hashes, corners)
        self._hashes, self._corners = hashes, corners
        if changed is None or changed.sum() > _MOST_CHANGED * covered.sum():
            self._is_current = False
            self._gpu.draw_canvas(overlay, view, pixel, snap_text=True)
            return
        kept = self._target_of(picture[2:])
        if not self._is_current or self._repaints == _DEPTHS:
            self._is_current, self._repaints, changed = True, 0, np.ones_like(changed)
        if changed.any():
            touching = Canvas()
            touching.data += rows[_touch(corners, changed)].tobytes()
            self._repaint(kept, changed, touching, view, pixel)
        bind(target, picture)
        self._gpu.flush()
        self._gpu.draw(self._copy, kept.texture, self._upload(covered))

    def release(self) -> None:
        if self._target:
            self._target.framebuffer.depth_attachment.release()
            self._target.release()
        self._target, self._is_current = None, False

    def _changed_cells(self, hashes: Any, corners: Any) -> Cells | None:
        """Those of the shapes that have come or gone. None if the others are in a new order."""
        stays, stayed = _are_in(hashes, self._hashes), _are_in(self._hashes, hashes)
        if hashes[stays].tobytes() != self._hashes[stayed].tobytes():
            return None
        return _cells_in(np.hstack((corners[:, ~stays], self._corners[:, ~stayed])))

    def _target_of(self, size: tuple[int, int]) -> RenderTarget:
        if not self._target or self._target.texture.size != size:
            self.release()
            self._target = self._gpu.render_target(size, has_depth=True)
            self._target.texture.filter = moderngl.NEAREST, moderngl.NEAREST
        return self._target

    def _repaint(
        self, kept: RenderTarget, cells: Cells, shapes: Canvas, view: View, pixel: float
    ) -> None:
        """The depth buffer is the mask, which spares the shader all pixels outside the cells."""
        gpu, depth = self._gpu, self._repaints / _DEPTHS
        self._repaints += 1
        kept.use()
        gpu.depth_test = "1"  # always
        gpu.draw(self._mask, None, self._upload(cells), False, tint=CLEAR, depth=depth)
        gpu.depth_test = "=="
        gpu.draw_canvas(shapes, view, pixel, snap_text=True, depth=depth)
        gpu.depth_test = ""

    def _upload(self, cells: Cells) -> int:
        """A rectangle for each run of cells in a row. Returns their number."""
        padded = np.zeros((_ROWS, _COLUMNS + 2), np.bool_)
        padded[:, 1:-1] = cells
        row, edge = (padded[:, 1:] != padded[:, :-1]).nonzero()
        rects = np.empty((len(row) // 2, 4), np.float32)
        rects[:, 0], rects[:, 2] = edge[::2] / _COLUMNS, (edge[1::2] - edge[::2]) / _COLUMNS
        rects[:, 1], rects[:, 3] = row[::2] / _ROWS, 1 / _ROWS
        self._gpu.upload(rects.tobytes())
        return len(rects)


def _hashes_of(rows: NDArray[np.float32]) -> Any:
    words = rows.view(np.int64)
    return (words ^ words >> 29) @ _MIXERS


def _are_in(hashes: Any, others: Any) -> Any:
    if not len(others):
        return np.zeros(len(hashes), np.bool_)
    ordered = np.sort(others)
    return ordered.take(ordered.searchsorted(hashes), mode="clip") == hashes


def _corners_of(rows: NDArray[np.float32]) -> Any:
    """Left, top, right and bottom of the cells that each shape may touch; the last two are past."""
    kinds, sizes = rows[:, instances.KIND], np.abs(rows[:, instances.SIZES : instances.SIZES + 4])
    x, y, across, down = np.einsum("nij,nj->in", _WEIGHTS[kinds.astype(np.intp)], sizes)
    x += (kinds == instances.GLYPH) * rows[:, -1] * rows[:, instances.SIZES + 1]  # its column
    reach = np.abs(rows[:, instances.RIM_WIDTH]) / 2 + np.abs(rows[:, instances.GLOW_RADIUS])
    cos, sin = np.cos(rows[:, instances.ANGLE]), np.sin(rows[:, instances.ANGLE])
    middle = rows[:, :2].T + np.array((x * cos - y * sin, x * sin + y * cos))
    cos, sin = np.abs(cos), np.abs(sin)
    half = np.array((across * cos + down * sin, across * sin + down * cos)) + (reach + _MARGIN_PX)
    edges = np.concatenate((middle - half, middle + half + _CELL_PX)) / _CELL_PX
    limits = np.array([[_COLUMNS], [_ROWS]] * 2, np.float32)
    return np.fmin(np.fmax(edges, 0), limits).astype(np.intp)


def _cells_in(corners: Any) -> Cells:
    """Each box adds one at two corners and takes it away at the others, and the sums fill it."""
    (left, top, right, bottom), pitch = corners, _COLUMNS + 1
    top, bottom, size = top * pitch, bottom * pitch, (_ROWS + 1) * pitch
    steps = np.bincount(np.concatenate((top + left, bottom + right)), minlength=size)
    steps -= np.bincount(np.concatenate((top + right, bottom + left)), minlength=size)
    cells: Cells = steps.reshape(-1, pitch).cumsum(0).cumsum(1)[:-1, :-1] > 0
    return cells


def _touch(corners: Any, cells: Cells) -> Any:
    """For each box, whether any of the cells is in it, by a summed-area table."""
    sums = np.zeros((_ROWS + 1, _COLUMNS + 1), np.intp)
    sums[1:, 1:] = cells.cumsum(0).cumsum(1)
    left, top, right, bottom = corners
    return sums[bottom, right] + sums[top, left] > sums[top, right] + sums[bottom, left]
