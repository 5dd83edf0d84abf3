"""Rasterises any character, from the bundled font or else from one of the system's."""

import warnings
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Final, NamedTuple

import numpy as np
import pygame
import pygame.freetype
from numpy.typing import NDArray

from riftrune.engine.render.font import FILES

MOST_SYSTEM_FONTS: Final = 40  # that are searched for a character

# Families that cover many scripts, on Linux, Windows and macOS. They are searched first.
_PREFERRED: Final = (
    *("notosanscjkjp", "ipagothic", "wenquanyimicrohei", "droidsansfallback", "nanumgothic"),
    *("yugothic", "msgothic", "microsoftyahei", "malgungothic", "segoeui", "segoeuisymbol"),
    *("hiraginosans", "pingfangsc", "applesdgothicneo", "arialunicodems"),
    *("dejavusans", "notosans", "notosansarabic", "notosanshebrew", "notosansthai"),
    *("notosansdevanagari", "leelawadeeui", "nirmalaui", "symbola", "freesans"),
)
_EXTRA_WEIGHT: Final = 0.012  # of a system font in bold, in ems on each side


class Ink(NamedTuple):
    coverage: NDArray[np.uint8]
    left: int  # from the pen
    rise: int  # of its top above the baseline
    advance: float


class FallbackFonts:
    """Opens fonts as they are needed. Keep one only for a moment: it holds their files open."""

    def __init__(self) -> None:
        pygame.freetype.init()
        self._opened: dict[str, pygame.freetype.Font | None] = {}

    def ink(self, character: str, bold: bool, size: float) -> Ink | None:
        """None if no font has the character."""
        for number, path in enumerate(_paths(bold)):
            try:
                font = self._open(path)
                if not font or not (metrics := font.get_metrics(character, size)[0]):
                    continue
                font.strong, font.strength = bold and number > 0, _EXTRA_WEIGHT
                raw, (width, height) = font.render_raw(character, size=size)
                bearing = font.get_rect(character, size=size)
            except (pygame.error, UnicodeError):
                continue
            coverage = np.frombuffer(raw, np.uint8).reshape(height, width)
            return Ink(coverage, bearing.x, bearing.y, metrics[4])
        return None

    def _open(self, path: str) -> pygame.freetype.Font | None:
        if path not in self._opened:
            try:
                font = pygame.freetype.Font(path, ucs4=True)
            except (OSError, pygame.error):
                font = None
            self._opened[path] = font if font and font.scalable else None
        return self._opened[path]


def _paths(bold: bool) -> Iterator[str]:
    yield str(FILES[bold])
    yield from system_fonts()


@cache
def system_fonts() -> Sequence[str]:
    """Their files. Listing them takes a moment, so it waits until the bundled font has a gap."""
    with warnings.catch_warnings(action="ignore"):  # of a system without fontconfig
        installed = pygame.font.get_fonts()
    families = [*(name for name in _PREFERRED if name in installed), *sorted(installed)]
    files = dict.fromkeys(filter(None, map(pygame.font.match_font, families)))
    return list(files)[:MOST_SYSTEM_FONTS]
