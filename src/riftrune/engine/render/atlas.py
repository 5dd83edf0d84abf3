"""The one texture that shapes use: a distance field of each glyph, and noise for clouds."""

import contextlib
import math
import os
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import xxhash
from numpy.typing import NDArray

from riftrune.engine.files.guards import read_head
from riftrune.engine.render.font import CHARACTERS, FILES, FIRST_ON_DEMAND
from riftrune.engine.system.paths import cache_dir

# In texels. A texel holds 0.5 on a glyph's outline, and 1 at SPREAD or further outside it.
EM = 64
SPREAD = 11
CELL_WIDTH, CELL_HEIGHT = 64, 104
ORIGIN_X, ORIGIN_Y = 13, 76
COLUMNS = 32
NOISE_SIZE = 256
WIDTH = COLUMNS * CELL_WIDTH
_BUILT_ROWS = math.ceil(FIRST_ON_DEMAND / COLUMNS)
BUILT_HEIGHT = NOISE_SIZE + _BUILT_ROWS * CELL_HEIGHT
SPARE_CELLS = range(_BUILT_ROWS * COLUMNS, _BUILT_ROWS * COLUMNS + 512)  # for glyphs on demand
HEIGHT = NOISE_SIZE + SPARE_CELLS.stop // COLUMNS * CELL_HEIGHT
OVERSAMPLING = 4
MAX_CACHE_BYTES = 16 << 20

_HERE = Path(__file__)
_BLUR_TEXELS = 0.45
_SPAN_STEP = 16  # oversampled pixels; it divides both sides of a cell
_LIGATURES = {"Ĳ": "IJ", "ĳ": "ij"}  # the font lacks them

Field = NDArray[np.float64]


def load_atlas() -> bytes:
    """WIDTH x BUILT_HEIGHT 16-bit texels, from the cache if it holds an undamaged copy."""
    recipe = b"".join(source.read_bytes() for source in (_HERE, *FILES)) + CHARACTERS.encode()
    path = cache_dir() / f"glyphs-{xxhash.xxh3_64_hexdigest(recipe)}.bin"
    with contextlib.suppress(OSError):
        stored = read_head(path, MAX_CACHE_BYTES)
        if xxhash.xxh3_64_digest(texels := stored[8:]) == stored[:8]:
            return texels
    texels = _build().tobytes()
    temporary = path.with_suffix(f".{os.getpid()}")
    with contextlib.suppress(OSError):  # without a cache, the next start is merely slower
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            temporary.write_bytes(xxhash.xxh3_64_digest(texels) + texels)
            temporary.replace(path)
        finally:
            temporary.unlink(missing_ok=True)
    return texels


def cell_box(cell: int) -> tuple[int, int, int, int]:
    """Its left, top, width and height."""
    row, column = divmod(cell, COLUMNS)
    return column * CELL_WIDTH, NOISE_SIZE + row * CELL_HEIGHT, CELL_WIDTH, CELL_HEIGHT


def distance_field(coverage: NDArray[np.uint8]) -> NDArray[np.uint16]:
    """Blur an oversampled cell with a Gaussian, then undo the bell curve to get distances.

    At distance d from an edge the blur leaves erfc(d) of the ink, which float64 resolves far
    out. Unlike a distance transform of pixels, this keeps the outline's sub-pixel position.
    """
    # Only the box around the ink is blurred. All outside it is paper.
    rows, columns = _inked_span(coverage.any(axis=1)), _inked_span(coverage.any(axis=0))
    down, above_and_below = _gaussian(CELL_HEIGHT, *rows)
    across, beside = _gaussian(CELL_WIDTH, *columns)
    box = coverage[slice(*rows), slice(*columns)]
    ink, paper = (across @ (down @ (side / 255)).T for side in (box, 255 - box))
    paper += above_and_below + np.outer(beside, 1 - above_and_below)
    distance = np.interp(np.log(np.minimum(ink, paper) + 1e-300), *_log_tails())
    signed = np.copysign(distance, paper - ink).T
    return np.ascontiguousarray((0.5 + signed / (2 * SPREAD)) * 0xFFFF, np.uint16)


def _build() -> NDArray[np.uint16]:
    atlas = np.full((BUILT_HEIGHT, WIDTH), 0xFFFF, np.uint16)
    atlas[:NOISE_SIZE, :NOISE_SIZE] = _noise() * 0xFFFF
    for cell, coverage in enumerate(_rasterise()):
        left, top, width, height = cell_box(cell)
        atlas[top : top + height, left : left + width] = distance_field(coverage)
    return atlas


@cache
def _log_tails() -> tuple[Field, Field]:
    """The logarithm of the ink that the blur leaves at each of some distances, and those."""
    distances = np.linspace(SPREAD, 0, 256)
    return np.log([math.erfc(d / _BLUR_TEXELS / math.sqrt(2)) / 2 for d in distances]), distances


def _inked_span(is_inked: Any) -> tuple[int, int]:
    """Widened to whole steps, so that many glyphs share a matrix."""
    first, last = np.flatnonzero(is_inked)[[0, -1]] // _SPAN_STEP if is_inked.any() else (0, 0)
    return int(first) * _SPAN_STEP, int(last + 1) * _SPAN_STEP


@lru_cache(32)
def _gaussian(texels: int, start: int, stop: int) -> tuple[Any, Field]:
    """The matrix that blurs a span of oversampled pixels to `texels`, and the weight outside it.

    It is sparse, since a dense product waits for BLAS's threads on a busy machine.
    """
    from scipy.sparse import csr_array

    weights = _gaussian_weights(texels)
    outside = weights[:, :start].sum(axis=1) + weights[:, stop:].sum(axis=1)
    return csr_array(weights[:, start:stop]), outside


@cache
def _gaussian_weights(texels: int) -> Field:
    pixels = (np.arange(texels * OVERSAMPLING) + 0.5) / OVERSAMPLING
    offsets = np.arange(texels)[:, None] + 0.5 - pixels
    weights = np.exp(-0.5 * (offsets / _BLUR_TEXELS) ** 2) * (np.abs(offsets) < SPREAD + 0.5)
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def _rasterise() -> Iterator[NDArray[np.uint8]]:
    import pygame.freetype

    pygame.freetype.init()
    for path in FILES:
        font = pygame.freetype.Font(path, EM * OVERSAMPLING)
        for character in CHARACTERS:
            text = _LIGATURES.get(character, character)
            raw, (width, height) = font.render_raw(text)
            ink = np.frombuffer(raw, np.uint8).reshape(height, width)[:, :: len(text)]
            bearing = font.get_rect(text)
            top = ORIGIN_Y * OVERSAMPLING - bearing.y
            left = ORIGIN_X * OVERSAMPLING + bearing.x // len(text)
            cell = np.zeros((CELL_HEIGHT * OVERSAMPLING, CELL_WIDTH * OVERSAMPLING), np.uint8)
            cell[top : top + height, left : left + ink.shape[1]] = ink
            yield cell


def _noise() -> Field:
    """Soft billows between 0 and 1."""
    frequencies = np.fft.fftfreq(NOISE_SIZE, 1 / NOISE_SIZE)
    frequency = np.hypot(frequencies[:, None], frequencies)
    white = np.random.default_rng(7).normal(size=frequency.shape)
    billows = np.fft.ifft2(np.fft.fft2(white) / (frequency**2 + 49) ** 1.5).real
    return np.asarray(0.5 + 0.5 * np.tanh(0.5 * (billows - billows.mean()) / billows.std()))
