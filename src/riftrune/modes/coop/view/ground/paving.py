"""Draws a seamlessly tiling square of a biome's floor."""

import cmath
from collections.abc import Callable
from functools import partial
from itertools import pairwise, product
from math import pi, sin, tau
from random import Random
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import additive, mix, shade
from riftrune.modes.coop.view.ground.themes import Biome
from riftrune.presentation.strokes import noise

PATCH_PX: Final = 768

_CELLS: Final = 12  # along each side
_CELL: Final = PATCH_PX / _CELLS
_FOG_PX: Final = 120

Stone = list[complex]


def _chance(at: complex, key: int = 0) -> float:
    """From -1 to 1, and the same in every copy of the square."""
    x, y = round(at.real + 0.013) % PATCH_PX, round(at.imag + 0.013) % PATCH_PX
    return noise(x * 131 + y * 977 + key)


def _knot(column: int, row: int, jitter: float) -> complex:
    """A corner of a lattice of triangles."""
    at = complex(column + row % 2 / 2, row) * _CELL
    return at + complex(_chance(at), _chance(at, 5)) * jitter


def _around(column: int, row: int, jitter: float) -> list[complex]:
    odd = row % 2
    steps = ((1, 0), (odd, 1), (odd - 1, 1), (-1, 0), (odd - 1, -1), (odd, -1))
    return [_knot(column + dx, row + dy, jitter) for dx, dy in steps]


def _cells(jitter: float, column: int, row: int) -> list[Stone]:
    hub, ring = _knot(column, row, jitter), _around(column, row, jitter)
    return [[(hub + a + b) / 3 for a, b in pairwise([*ring, ring[0]])]]


def _shards(column: int, row: int) -> list[Stone]:
    hub, (east, south_east, south_west, *_) = _knot(column, row, 17), _around(column, row, 17)
    return [[hub, east, south_east], [hub, south_east, south_west]]


def _box(corner: complex, width: float, height: float) -> Stone:
    return [corner, corner + width, corner + complex(width, height), corner + height * 1j]


def _flagstones(column: int, row: int) -> list[Stone]:
    corner, half = complex(column, row) * _CELL, _CELL / 2
    width, height = (half if _chance(corner, key) > 0.25 else _CELL for key in (0, 9))
    offsets = product(range(0, int(_CELL), int(width)), range(0, int(_CELL), int(height)))
    return [_box(corner + complex(x, y), width, height) for x, y in offsets]


def _bricks(column: int, row: int) -> list[Stone]:
    corner, half = complex(column, row) * _CELL, _CELL / 2
    if (column + row) % 2:
        return [_box(corner + x, half, _CELL) for x in (0, half)]
    return [_box(corner + y * 1j, _CELL, half) for y in (0, half)]


def _diamonds(column: int, row: int) -> list[Stone]:
    middles = (complex(column + shift, row + shift) * _CELL for shift in (0, 0.5))
    return [[middle + _CELL / 2 * 1j**turn for turn in range(4)] for middle in middles]


def _scales(column: int, row: int) -> list[Stone]:
    """Each row covers the lower half of the one before."""
    middles = (complex(column + shift, row + shift) * _CELL for shift in (0, 0.5))
    return [
        [
            *(middle + cmath.rect(_CELL / 2, pi + pi * n / 8) for n in range(9)),
            middle + _CELL / 2 * 1j,
        ]
        for middle in middles
    ]


_PATTERNS: Final[dict[str, Callable[[int, int], list[Stone]]]] = {
    "flagstones": _flagstones,
    "bricks": _bricks,
    "diamonds": _diamonds,
    "scales": _scales,
    "shards": _shards,
    "cells": partial(_cells, 22),
    "honeycomb": partial(_cells, 0),
}


def _swell(at: complex) -> float:
    """Slow hills and valleys, from about -1 to 1."""
    x, y = at.real * tau / PATCH_PX, at.imag * tau / PATCH_PX
    return (sin(x + 1.3 * sin(y + 1)) + sin(2 * y + x + 2) * 0.7 + sin(y - 2 * x) * 0.6) / 1.7


def paint_paving(biome: Biome) -> Canvas:
    canvas, veins = Canvas(), Canvas()
    canvas.rect(-4, -4, PATCH_PX + 8, PATCH_PX + 8, shade(biome.ground, 0.5))
    span = range(-1, _CELLS + 1)
    stones = [stone for r, c in product(span, span) for stone in _PATTERNS[biome.paving](c, r)]
    for stone in sorted(stones, key=lambda stone: round(sum(stone).imag / len(stone))):
        _paint_stone(canvas, veins, biome, stone)
    rng = Random(biome.id)
    for _ in range(14):
        x, y, phase = (rng.uniform(0, PATCH_PX) for _ in range(3))
        fog = additive(biome.fog, rng.uniform(0.1, 0.22))
        for dx, dy in product((-PATCH_PX, 0, PATCH_PX), repeat=2):
            if max(abs(x + dx - PATCH_PX / 2), abs(y + dy - PATCH_PX / 2)) < PATCH_PX / 2 + _FOG_PX:
                canvas.cloud(x + dx, y + dy, _FOG_PX, fog, phase)
    canvas.extend(veins)
    return canvas


def _paint_stone(canvas: Canvas, veins: Canvas, biome: Biome, stone: Stone) -> None:
    middle = sum(stone) / len(stone)
    tone = 0.82 + 0.16 * _chance(middle) + 0.2 * _swell(middle)
    lit, dark = shade(biome.ground, tone * 1.2), shade(biome.ground, tone * 0.68)
    if _chance(middle, 3) > 0.93:
        lit = mix(lit, biome.vein, 0.1)
    edges = list(pairwise([*stone, stone[0]]))
    for a, b in edges:
        first, second = (0.5 + ((p - middle) * (0.5 - 0.85j)).real / _CELL for p in (a, b))
        canvas.facet((middle, a, b), lit, dark, (0.5, first, second))
    for a, b in edges[:-2] if biome.paving == "scales" else edges:
        canvas.line(a.real, a.imag, b.real, b.imag, shade(biome.ground, 0.3), 1.6)
        # The joints glow along the line where hill meets valley.
        start, end = (max(0.0, 1 - abs(_swell(p + 200j)) / (2.2 * biome.veins)) for p in (a, b))
        if start or end:
            hue = mix(biome.vein, biome.second, max(0.0, _swell(a * 1j + 300)) * 0.8)
            lights = additive(hue, 0.27 * start**2), additive(hue, 0.27 * end**2)
            veins.line(a.real, a.imag, b.real, b.imag, lights[0], 1.2, 6, end_color=lights[1])
