"""Reads directions as people type them: as arrows, emoji or words."""

import re
from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import Final

from riftrune.sim import buttons
from riftrune.sim.buttons import DOWN, LEFT, RIGHT, UP

_WORDS: Final = {"up": UP, "down": DOWN, "left": LEFT, "right": RIGHT}
_SYMBOLS: Final = {
    UP: "⬆⇧▲🔼👆☝",
    DOWN: "⬇⇩▼🔽👇",
    LEFT: "⬅⇦◀◄👈",
    RIGHT: "➡⮕⇨▶►👉➔",
    UP | LEFT: "⬉",
    UP | RIGHT: "⬈",
    DOWN | LEFT: "⬋",
    DOWN | RIGHT: "⬊",
}
_BY_SYMBOL: Final = {
    symbol: direction
    for direction, arrow in buttons.ARROWS.items()
    for symbol in arrow + _SYMBOLS.get(direction, "")
}
_WORD: Final = "|".join(_WORDS)
# Words that touch, or are joined by a hyphen or the like, are one direction.
_TOKEN: Final = re.compile(
    rf"(?P<words>(?:{_WORD})(?:[-+_/]?(?:{_WORD}))*)"
    r"|[\s,;>+\-\ufe0e\ufe0f\U0001f3fb-\U0001f3ff]|(?P<symbol>.)"
)
_LONGEST: Final = 200


def arrows(directions: Iterable[int]) -> str:
    return "".join(buttons.ARROWS[direction] for direction in directions)


def motion_of(typed: str, has_diagonals: bool) -> list[int]:
    """Its directions, with 0 for what is none. Without diagonals, `down-right` is ↓ →."""
    if has_diagonals and "," in typed.strip(" ,") and all(map(direction_of, typed.split(","))):
        return list(map(direction_of, typed.split(",")))
    groups = _groups(typed)
    if has_diagonals:
        return list(map(_combined, groups))
    return [direction for group in groups for direction in group]


def direction_of(typed: str) -> int:
    """One of the eight directions, or 0. Here `down right` is ↘."""
    parts = [direction for group in _groups(typed) for direction in group]
    is_words = not any(symbol in _BY_SYMBOL for symbol in typed)
    return _combined(parts) if is_words or len(parts) == 1 else 0


def _groups(typed: str) -> list[list[int]]:
    if len(typed.strip()) > _LONGEST:
        return [[0]]
    return [
        [_WORDS[word] for word in re.findall(_WORD, token["words"])]
        if token["words"]
        else [_BY_SYMBOL.get(token["symbol"], 0)]
        for token in _TOKEN.finditer(typed.lower())
        if token.lastgroup
    ]


def _combined(parts: list[int]) -> int:
    direction = reduce(or_, parts, 0)
    return direction if all(parts) and direction == sum(parts) in buttons.ARROWS else 0
