"""The game's languages, and a `Translator` for each."""

from collections.abc import Callable
from pathlib import Path
from typing import Final

from riftrune.content import labels
from riftrune.engine.text.translator import ModTexts, Translator, load_texts

LANGUAGES: Final = labels.LANGUAGES

_FOLDER: Final = Path(__file__).parent


def translator_for(language: str = "en", mod_texts: Callable[[], ModTexts] = dict) -> Translator:
    return Translator(_FOLDER, language, mod_texts)


def texts_of(language: str) -> dict[str, str]:
    return load_texts(_FOLDER / language)
