"""Looks up a text by its key, such as `words("spell.fireball")`."""

import tomllib
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, Final

from riftrune.content import labels

LANGUAGES: Final = labels.LANGUAGES


ModTexts = Mapping[str, Mapping[str, str]]  # by key and language


class Translator:
    def __init__(self, language: str = "en", mod_texts: Callable[[], ModTexts] = dict) -> None:
        self.language = language
        self._mod_texts = mod_texts
        self._texts = texts_of(language)

    def __call__(self, key: str, **values: object) -> str:
        """The text, with `values` in its {placeholders}."""
        return self._texts[key].format_map(values)

    def name(self, kind: str, content_id: str) -> str:
        """The name of a spell, weapon or arena. Content without one is called by its id."""
        key = f"{kind}.{content_id}"
        if label := self._mod_texts().get(key):
            return label[self.language]
        is_description = kind.startswith("about")
        return self._texts.get(key) or ("" if is_description else labels.readable(content_id))

    def decimal(self, number: float) -> str:
        """With one digit after the point, or the comma."""
        return f"{number:.1f}".replace(".", self._texts["value.decimal_mark"])


@cache
def texts_of(language: str) -> dict[str, str]:
    files = sorted((Path(__file__).parent / language).glob("*.toml"))
    return dict(entry for file in files for entry in _flat(tomllib.loads(file.read_text("utf-8"))))


def _flat(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
