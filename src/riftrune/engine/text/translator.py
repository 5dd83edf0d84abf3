"""Looks up a text by its dotted key in the TOML files of one language."""

import tomllib
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

ModTexts = Mapping[str, Mapping[str, str]]  # by key and language


class Translator:
    def __init__(
        self, folder: Path, language: str, mod_texts: Callable[[], ModTexts] = dict
    ) -> None:
        """`folder` has one subfolder of TOML files for each language."""
        self.language = language
        self._mod_texts = mod_texts
        self._texts = load_texts(folder / language)

    def __call__(self, key: str, **values: object) -> str:
        """The text, with `values` in its {placeholders}."""
        return self._texts[key].format_map(values)

    def get(self, key: str) -> str:
        """The text, or an empty one if there is none."""
        return self._texts.get(key, "")

    def name(self, kind: str, content_id: str) -> str:
        """The text `kind.content_id`, from the mods first.

        A missing name is made from the id. A missing description (a kind "about...") is empty.
        """
        key = f"{kind}.{content_id}"
        if label := self._mod_texts().get(key):
            return label[self.language]
        is_description = kind.startswith("about")
        return self._texts.get(key) or ("" if is_description else readable(content_id))

    def decimal(self, number: float) -> str:
        """With one digit after the language's decimal mark."""
        return f"{number:.1f}".replace(".", self._texts["value.decimal_mark"])


def readable(content_id: str) -> str:
    return content_id.replace("_", " ").title()


@cache
def load_texts(folder: Path) -> dict[str, str]:
    files = sorted(folder.glob("*.toml"))
    return dict(entry for file in files for entry in _flat(tomllib.loads(file.read_text("utf-8"))))


def _flat(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
