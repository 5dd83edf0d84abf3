"""Which characters the font has, and how much room text takes. Lengths are in ems."""

import unicodedata
from functools import lru_cache

ADVANCE = 0.6
CAP_HEIGHT = 0.73
DESCENT = 0.2

REPLACEMENT = "�"
CHARACTERS = (
    "".join(map(chr, (*range(0x21, 0x7F), *range(0xA1, 0x180))))
    + "ẞ‘’‚“”„‹›–—…•←↑→↓↖↗↘↙✕◯□△▲▼◀▶●■◆◇✓∞−≤≥≈€™⚠⇧"
    + REPLACEMENT
)
_INDEX = {character: index for index, character in enumerate(CHARACTERS)}
_INDEX |= {"○": _INDEX["◯"], "✖": _INDEX["✕"]}


@lru_cache(maxsize=1024)
def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def glyphs(text: str, bold: bool) -> list[tuple[int, int]]:
    """The atlas cell and the column of each visible character."""
    first = len(CHARACTERS) if bold else 0
    return [
        (first + _INDEX.get(character, _INDEX[REPLACEMENT]), column)
        for column, character in enumerate(_composed(text))
        if not character.isspace()
    ]


def text_width(text: str, size: float, spacing: float = 0.0) -> float:
    """The width of one line as `Canvas.text` draws it, in either weight."""
    count = len(_composed(text))
    return count * (size * ADVANCE + spacing) - spacing if count else 0.0


def fitted(text: str, size: float, room: float) -> float:
    """`size`, or less if the text would be wider than `room`."""
    return min(size, room / max(text_width(text, 1.0), 0.1))
