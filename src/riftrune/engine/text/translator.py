"""Looks up a text by its dotted key, picks its plural form and fills in its placeholders."""

import re
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Final, NamedTuple, Self

from riftrune.engine.text.language_codes import ENGLISH
from riftrune.engine.text.names import pick, readable
from riftrune.engine.text.plurals import Forms, plural_rule

PLACEHOLDER: Final = re.compile(r"\{(\w+)\}")


class Text(NamedTuple):
    forms: Forms
    language: str  # whose plural rule applies


class Texts(NamedTuple):
    """All texts of one language, with its gaps filled."""

    language: str
    by_key: Mapping[str, Text]
    slow: Callable[[], Mapping[str, str]]  # more of them, loaded only when a key is not found


@dataclass(frozen=True, eq=False)
class Translator:
    """Follows its `sources` as they change. `merge` is asked at each look-up, so it must cache."""

    wanted: tuple[str, ...]  # languages, the favourite first
    sources: Callable[[], Iterable[Hashable]]
    merge: Callable[[tuple[str, ...], tuple[Any, ...]], Texts]

    @property
    def language(self) -> str:
        return self._texts().language

    def __call__(self, key: str, /, **values: object) -> str:
        """The text, with `values` in its {placeholders}. The value `count` picks the plural."""
        texts = self._texts()
        forms, language = texts.by_key.get(key) or Text((texts.slow()[key],), ENGLISH)
        text = forms[0]
        if len(forms) > 1 and isinstance(count := values.get("count"), int):
            text = forms[min(plural_rule(language).form_of(abs(count)), len(forms) - 1)]
        if not values:
            return text
        return PLACEHOLDER.sub(lambda found: str(values.get(found[1], found[0])), text)

    def get(self, key: str) -> str:
        """The text, or an empty one if there is none. It never waits for the slow texts."""
        text = self._texts().by_key.get(key)
        return text.forms[0] if text else ""

    def name(self, kind: str, content_id: str) -> str:
        """The text `kind.content_id`.

        A missing name is made from the id. A missing description (a kind "about_...") is empty.
        """
        texts, key = self._texts(), f"{kind}.{content_id}"
        if text := texts.by_key.get(key):
            return text.forms[0]
        return texts.slow().get(key) or ("" if kind.startswith("about") else readable(content_id))

    def pick(self, by_language: Mapping[str, str]) -> str:
        return pick(by_language, self.language)

    def decimal(self, number: float) -> str:
        """With one digit after the language's decimal mark."""
        return f"{number:.1f}".replace(".", self("value.decimal_mark"))

    def with_source(self, source: Hashable) -> Self:
        """With one more source, on top of the present ones."""
        sources = *self.sources(), source
        return replace(self, sources=lambda: sources)

    def _texts(self) -> Texts:
        return self.merge(self.wanted, tuple(self.sources()))
