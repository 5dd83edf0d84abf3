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


def format_duration(seconds: int) -> str:
    """As 4:05, or as 1:04:05 from an hour on."""
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def format_decimal(tr: Translator, number: float, decimals: int = 2) -> str:
    """With at most so many decimals, and no trailing zeros."""
    return f"{round(number, decimals):g}".replace(".", tr("value.decimal_mark"))


def format_clock(seconds: int) -> str:
    """For the HUD's clock, which counts no hours: 4:05, or 60:00."""
    return f"{seconds // 60}:{seconds % 60:02}"
