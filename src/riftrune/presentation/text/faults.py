"""Translates the message of a faulty file, which the loader writes in English for the terminal.

Each text `fault.*` is a cause as the loader words it, with placeholders for what varies. A
message that ends in none of them stays English.
"""

import re
from functools import cache, lru_cache
from typing import Final

from riftrune.engine.text.language_codes import ENGLISH
from riftrune.engine.text.translator import PLACEHOLDER, Translator
from riftrune.presentation.text.shipped import shipped_texts

_LONGEST: Final = 600
_GROUPS: Final = {"count": r"\d{1,9}", "what": r"\w+"}


def describe_fault(tr: Translator, fault: str) -> str:
    if not (found := _cause_of(fault[:_LONGEST])):
        return fault
    key, cause = found
    values: dict[str, object] = dict(cause.groupdict())
    if "count" in values:
        values["count"] = int(cause["count"])
    if "what" in values:
        values["what"] = tr.get(f"fault_word.{cause['what']}") or cause["what"]
    return fault[: cause.start()] + tr(key, **values)


@lru_cache(maxsize=64)
def _cause_of(fault: str) -> tuple[str, re.Match[str]] | None:
    return next(((key, at) for key, pattern in _causes() if (at := pattern.search(fault))), None)


@cache
def _causes() -> list[tuple[str, re.Pattern[str]]]:
    """The longest first, since a shorter one may be its beginning."""
    texts = shipped_texts(ENGLISH).items()
    causes = [(key, form) for key, forms in texts if key.startswith("fault.") for form in forms]
    causes.sort(key=lambda cause: -len(PLACEHOLDER.sub("", cause[1])))
    return [(key, _pattern(form)) for key, form in causes]


def _pattern(form: str) -> re.Pattern[str]:
    parts = PLACEHOLDER.split(form)
    parts[::2] = map(re.escape, parts[::2])
    parts[1::2] = (f"(?P<{name}>{_GROUPS.get(name, '.+?')})" for name in parts[1::2])
    return re.compile(f"(?<=: ){''.join(parts)}$")
