"""The game's icon, at any size: a glowing rune diamond, torn by a rift."""

from itertools import pairwise
from typing import Final

import numpy as np
import pygame
from numpy.typing import NDArray

from riftrune.presentation import palette

# Places are complex numbers, from -1-1j at the top left to 1+1j.
_DIAMOND: Final = (-0.7j, 0.7, 0.7j, -0.7, -0.7j)
_RIFT: Final = (0.3 - 0.68j, -0.17 + 0.05j, 0.17 - 0.05j, -0.3 + 0.68j)

Places = NDArray[np.complex64]
Field = NDArray[np.float32]


def icon(size: int) -> pygame.Surface:
    pixel = 2 / size
    axis = (np.arange(size, dtype=np.float32) + 0.5) * pixel - 1
    places = axis + 1j * axis[:, None]

    def inside(distance: Field) -> Field:
        return np.clip(0.5 - distance / pixel, 0, 1)[..., None]

    def neon(picture: Field, distance: Field, color: Field, core: float) -> Field:
        picture = picture + color * 0.6 * np.exp(-9 * distance.clip(0))[..., None]
        picture += (color - picture) * inside(distance)
        lit: Field = picture + (1 - picture) * 0.8 * inside(distance + core)
        return lit

    colors = palette.BACKGROUND, palette.RUNE_BLUE, palette.GLYPH_TRANSFORM, palette.RIFT_ORANGE
    night, blue, violet, orange = (np.array(color[:3], np.float32) for color in colors)
    rift = _distance_to(_RIFT, places) - 0.125 * (1 - np.abs(places.imag))
    diamond = np.maximum(_distance_to(_DIAMOND, places) - 0.055, 0.07 - rift)
    tint = blue + (violet - blue) * (0.5 + 0.7 * places.real).clip(0, 1)[..., None]
    picture = neon(neon(night, diamond, tint, core=0.04), rift, orange, core=0.05)
    corner = (np.abs(axis) - 0.625).clip(0)
    plate = inside(np.hypot(corner, corner[:, None]) - 0.3125)
    rgba = (np.dstack([picture, plate]).clip(0, 1) * 255).round().astype(np.uint8)
    return pygame.image.frombytes(rgba.tobytes(), (size, size), "RGBA")


def _distance_to(corners: tuple[complex, ...], places: Places) -> Field:
    distances = []
    for start, end in pairwise(corners):
        along = ((places - start) / (end - start)).real.clip(0, 1)
        distances.append(np.abs(places - start - along * (end - start)))
    return np.asarray(np.min(distances, axis=0))
