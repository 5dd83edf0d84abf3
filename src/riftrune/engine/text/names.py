"""The name of a thing that has one for some languages, or only an id."""

from collections.abc import Mapping

from riftrune.engine.text.language_codes import ENGLISH, with_parent


def pick(by_language: Mapping[str, str], language: str) -> str:
    """The text in that language, or else in English, or else the first."""
    codes = *with_parent(language), ENGLISH, *by_language
    return next((by_language[code] for code in codes if code in by_language), "")


def readable(content_id: str) -> str:
    return content_id.replace("_", " ").title()
