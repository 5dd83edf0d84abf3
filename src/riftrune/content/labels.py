"""The display names and descriptions of a mod and its entries. The rules never read them."""

from typing import TYPE_CHECKING, Any, Final, NamedTuple

from riftrune.engine.files.schema import Place, decode, table
from riftrune.engine.text.language_codes import ENGLISH, language_code
from riftrune.engine.text.names import readable

if TYPE_CHECKING:
    from riftrune.sim.definitions.catalog import Section

LONGEST_NAME: Final = 40
LONGEST_DESCRIPTION: Final = 300

Label = dict[str, str]  # by language


class Labels(NamedTuple):
    name: Label
    description: Label


def take_labels(values: dict[str, Any], place: Place) -> Labels:
    return Labels(
        _label(values.pop("name", {}), LONGEST_NAME, place.at("name")),
        _label(values.pop("description", {}), LONGEST_DESCRIPTION, place.at("description")),
    )


def text_keys(section: "Section[Any]", entry_id: str) -> dict[str, str]:
    """For each label that an entry may have, the key of its text in the translations."""
    heading = section.text_heading or section.name
    keys = {"name": f"{heading}.{entry_id}", "description": f"about_{heading}.{entry_id}"}
    for label in section.labels:
        part, _, kind = label.rpartition("_")  # as in "passive_description"
        if part:
            keys[label] = f"{'about_' * (kind == 'description')}{part}.{entry_id}"
    return keys


def take_texts(keys: dict[str, str], values: dict[str, Any], place: Place) -> dict[str, Label]:
    """Take an entry's labels out of its values, by their `text_keys`."""
    texts = {}
    for label, key in keys.items():
        longest = LONGEST_NAME if label.endswith("name") else LONGEST_DESCRIPTION
        if label in values and (text := _label(values.pop(label), longest, place.at(label))):
            texts[key] = text
    return texts


def blank_texts(keys: dict[str, str], entry_id: str) -> dict[str, Label]:
    """Labels that hide the game's translations for an id that a mod has replaced."""
    return {
        key: {ENGLISH: readable(entry_id) if label.endswith("name") else ""}
        for label, key in keys.items()
    }


def one_line(text: str) -> str:
    """The text on one line, without control characters."""
    line = " ".join(text.split())
    return line if line.isprintable() else "".join(filter(str.isprintable, line))


def _label(typed: object, longest: int, place: Place) -> Label:
    """One text for all languages, or a table by language."""
    if not isinstance(typed, dict):
        given = {ENGLISH: _text(typed, longest, place)}
    else:
        given = {}
        for language, text in table(typed, place).items():
            if language_code(language) != language:
                raise place.error(f"unknown language {language[:40]!r}; use a code, as in de")
            given[language] = _text(text, longest, place.at(language))
    return {language: text for language, text in given.items() if text}


def _text(typed: object, longest: int, place: Place) -> str:
    text = one_line(decode(typed, str, place))
    if len(text) > longest:
        raise place.error(f"has {len(text)} characters, and may have {longest}")
    return text
