"""The game's own texts: one .po file for each language, and the English names in the base pack."""

from functools import cache
from pathlib import Path
from typing import Final

from riftrune.engine.text.language_codes import ENGLISH
from riftrune.engine.text.po_files import Entry, Forms, parse_po

FOLDER: Final = Path(__file__).parents[2] / "packs" / "base" / "languages"
LANGUAGES: Final = tuple(sorted(file.stem for file in FOLDER.glob("*.po")))


def shipped_entries(language: str) -> list[Entry]:
    return parse_po((FOLDER / f"{language}.po").read_text("utf-8").split("\n"))


@cache
def shipped_texts(language: str) -> dict[str, Forms]:
    """Those of its file. English has no names of things there."""
    if language not in LANGUAGES:
        return {}
    if language == ENGLISH:
        return {entry.key: entry.english for entry in shipped_entries(language)}
    return {entry.key: entry.translated for entry in shipped_entries(language) if entry.translated}


@cache
def built_in_labels() -> dict[str, str]:
    """The English names and descriptions of things. The main menu must not wait for them."""
    from riftrune.content.loader import built_in_catalog

    return built_in_catalog().built_in_texts
