"""Numbers the glyphs, and says how much room text takes. Lengths are in ems.

Text lies on a grid of columns. An East Asian character takes two, and a combining mark none.
"""

import unicodedata
from functools import lru_cache
from pathlib import Path

ADVANCE = 0.6
CAP_HEIGHT = 0.73
DESCENT = 0.2

FILES = [
    Path(__file__).parent / "fonts" / f"JetBrainsMono-{weight}.ttf"
    for weight in ("Medium", "ExtraBold")
]

REPLACEMENT = "�"
# Those of the game's own texts, which are always in the atlas. Others are rasterised on demand.
CHARACTERS = (
    "".join(map(chr, (*range(0x21, 0x7F), *range(0xA1, 0x180), *range(0x410, 0x450))))
    + "Ёёẞ‘’‚“”„‹›–—…•←↑→↓↖↗↘↙✕◯□△▲▼◀▶●■◆◇✓∞−≤≥≈€™⚠⇧"
    + REPLACEMENT
)
FIRST_ON_DEMAND = 2 * len(CHARACTERS)  # a glyph with a lower number has that cell in the atlas

_INDEX = {character: index for index, character in enumerate(CHARACTERS)}
_INDEX |= {"○": _INDEX["◯"], "✖": _INDEX["✕"]}
_MOST_MARKS = 2  # on one character


def glyph_number(character: str, bold: bool) -> int:
    if character in _INDEX:
        return _INDEX[character] + bold * len(CHARACTERS)
    return FIRST_ON_DEMAND + 2 * ord(character) + bold


def glyph_of(number: int) -> tuple[str, bool]:
    """The character and the weight of a glyph that is rasterised on demand."""
    code, bold = divmod(number - FIRST_ON_DEMAND, 2)
    return chr(code), bool(bold)


def columns_of(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    is_assigned = unicodedata.category(character) != "Cn"
    return 2 if is_assigned and unicodedata.east_asian_width(character) in "WF" else 1


def glyphs(text: str, bold: bool) -> list[tuple[int, int]]:
    """The number and the column of each visible glyph."""
    placed, end, start, marks = [], 0, 0, 0
    for character in unicodedata.normalize("NFC", text):
        if width := 1 if character in _INDEX else columns_of(character):
            start, end, marks = end, end + width, 0
        elif (marks := marks + 1) > _MOST_MARKS or not end or _is_invisible(character):
            continue
        if not character.isspace():
            shown = character if character in _INDEX or character.isprintable() else REPLACEMENT
            placed.append((glyph_number(shown, bold), start))
    return placed


@lru_cache(maxsize=1024)
def columns(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(map(columns_of, unicodedata.normalize("NFC", text)))


def split_columns(text: str, most: int) -> list[str]:
    """The text in pieces of at most so many columns, or of one character."""
    if columns(text) <= most:
        return [text]
    pieces, used = [""], 0
    for character in text:
        if (used := used + (width := columns_of(character))) > most and width and pieces[-1]:
            pieces.append("")
            used = width
        pieces[-1] += character
    return pieces


def text_width(text: str, size: float, spacing: float = 0.0) -> float:
    """The width of one line as `Canvas.text` draws it, in either weight."""
    count = columns(text)
    return count * (size * ADVANCE + spacing) - spacing if count else 0.0


def fitted(text: str, size: float, room: float) -> float:
    """`size`, or less if the text would be wider than `room`."""
    return min(size, room / max(text_width(text, 1.0), 0.1))


def _is_invisible(character: str) -> bool:
    return not character.isprintable() or "VARIATION" in unicodedata.name(character, "")
