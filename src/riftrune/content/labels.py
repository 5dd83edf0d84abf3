"""The display names and descriptions of a mod and its entries. The rules never read them."""

from typing import Any, Final, Literal, NamedTuple

from riftrune.engine.errors import unknown
from riftrune.engine.files.schema import Place, decode, table
from riftrune.engine.text.translator import readable

LANGUAGES: Final = ("en", "de")
LONGEST_NAME: Final = 40
LONGEST_DESCRIPTION: Final = 300
MANIFEST_VERSION: Final = 1

Label = dict[str, str]  # by language: all of them, or none


class Manifest(NamedTuple):
    name: Label
    description: Label


def manifest_of(typed: object, place: Place) -> Manifest:
    values = table(typed, place)
    version = values.pop("version", MANIFEST_VERSION)
    if type(version) is int and version > MANIFEST_VERSION:
        raise place.at("version").error(f"is for a newer game; this one reads {MANIFEST_VERSION}")
    decode(version, Literal[1], place.at("version"))
    manifest = take_labels(values, place)
    for key in values:
        raise place.error(unknown("key", key, ("version", *Manifest._fields)))
    return manifest


def take_labels(values: dict[str, Any], place: Place) -> Manifest:
    return Manifest(
        _label(values.pop("name", {}), LONGEST_NAME, place.at("name")),
        _label(values.pop("description", {}), LONGEST_DESCRIPTION, place.at("description")),
    )


def blank_labels(entry_id: str) -> Manifest:
    """Labels that hide the game's translations for an id that a mod has replaced."""
    return Manifest(dict.fromkeys(LANGUAGES, readable(entry_id)), dict.fromkeys(LANGUAGES, ""))


def one_line(text: str) -> str:
    """The text on one line, without control characters."""
    return "".join(char for char in " ".join(text.split()) if char.isprintable())


def _label(typed: object, longest: int, place: Place) -> Label:
    """One text for all languages, or a table by language in which the first fills any gap."""
    if not isinstance(typed, dict):
        given = {LANGUAGES[0]: _text(typed, longest, place)}
    else:
        given = {}
        for language, text in table(typed, place).items():
            if language not in LANGUAGES:
                raise place.error(unknown("language", language, LANGUAGES))
            given[language] = _text(text, longest, place.at(language))
    filled = [text for text in given.values() if text]
    return {language: given.get(language) or filled[0] for language in LANGUAGES} if filled else {}


def _text(typed: object, longest: int, place: Place) -> str:
    text = one_line(decode(typed, str, place))
    if len(text) > longest:
        raise place.error(f"has {len(text)} characters, and may have {longest}")
    return text
