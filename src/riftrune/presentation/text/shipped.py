"""The game's own texts: one .po file for each language, and the English names in the base pack."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

from riftrune.engine.files.toml_cache import read_cached
from riftrune.engine.system.paths import cache_dir
from riftrune.engine.text.language_codes import ENGLISH
from riftrune.engine.text.plurals import Forms

if TYPE_CHECKING:
    from riftrune.engine.text.po_files import Entry

FOLDER: Final = Path(__file__).parents[2] / "packs" / "base" / "languages"
LANGUAGES: Final = tuple(sorted(file.stem for file in FOLDER.glob("*.po")))


def shipped_entries(language: str) -> list["Entry"]:
    from riftrune.engine.text.po_files import parse_po  # a warm start does without Babel

    return parse_po((FOLDER / f"{language}.po").read_text("utf-8").split("\n"))


@cache
def shipped_texts(language: str) -> dict[str, Forms]:
    """Those of its file. English has no names of things there."""
    if language not in LANGUAGES:
        return {}
    files, cache_file = [FOLDER / f"{language}.po"], cache_dir() / f"texts-{language}.json"
    (texts,) = read_cached(files, cache_file, _read)
    return {key: tuple(forms) for key, forms in texts.items()}


def _read(file: Path) -> dict[str, Any]:
    entries = shipped_entries(file.stem)
    texts = {
        each.key: each.english if file.stem == ENGLISH else each.translated for each in entries
    }
    return {key: list(forms) for key, forms in texts.items() if forms}


def built_in_labels() -> dict[str, str]:
    """The English names and descriptions of things. The main menu must not wait for them."""
    from riftrune.content.loader import built_in_catalog

    return built_in_catalog().built_in_texts
