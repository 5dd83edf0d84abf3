"""Formats numbers for display, in the language of the player."""

from typing import Final

from riftrune.engine.text.translator import Translator

_SUFFIXES: Final = "kMGTPE"


def abbreviated(tr: Translator, number: float) -> str:
    """At most five characters: 9999, 12.3k, 123k, 1.2M."""
    if abs(round(number)) < 10_000:
        return str(round(number))
    for suffix in _SUFFIXES:
        number /= 1000
        if abs(round(number)) < 1000:
            return (tr.decimal(number) if abs(number) < 99.95 else f"{number:.0f}") + suffix
    return "∞"
