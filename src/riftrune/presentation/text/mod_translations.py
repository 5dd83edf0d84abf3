"""Reads and checks the .po files of mods. A faulty text is left out, and the rest applies."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import Final, NamedTuple

from riftrune.content.labels import LONGEST_DESCRIPTION, LONGEST_NAME, one_line
from riftrune.content.translation_files import PoFile
from riftrune.engine.files.schema import Place, PlacedError
from riftrune.engine.text.language_codes import ENGLISH
from riftrune.engine.text.plurals import Forms, plural_rule
from riftrune.presentation.text.shipped import shipped_texts

LONGEST_TEXT: Final = 400
MOST_FAULTS: Final = 10  # that are named, of one file

# A value, a button's cap, or a button's name. Any brace that is not a value's counts as well.
SLOT: Final = re.compile(r"\{[^{}]{0,40}\}|[{}]|\[\w+\]|<\w+>")
_NO_BREAK_SPACES: Final = re.compile("[\u00a0\u202f]")


class Translation(NamedTuple):
    texts: dict[str, Forms]
    faults: list[PlacedError]


@lru_cache(maxsize=64)
def read_translation(file: PoFile) -> Translation:
    from riftrune.engine.text.po_files import parse_typed_po  # a start without mods needs none

    place = Place(file.name)
    if cause := file.fault:
        return Translation({}, [place.error(cause)])
    texts: dict[str, Forms] = {}
    faults: list[PlacedError] = []
    for entry in parse_typed_po(file.text, place, faults):
        key, forms = entry.key.strip().lower(), tuple(map(_plain, entry.translated))
        if cause := fault_of(key, forms, file.language):
            faults.append(place.at(one_line(key[:80])).error(cause))
        elif any(forms):
            texts[key] = forms
    return Translation(texts, faults[:MOST_FAULTS])


def fault_of(key: str, forms: Forms, language: str) -> str:
    """Why a translation cannot be used, or ""."""
    english = shipped_texts(ENGLISH).get(key)
    of_thing = LONGEST_DESCRIPTION if key.startswith("about") else LONGEST_NAME
    longest, length = LONGEST_TEXT if english else of_thing, max(map(len, forms), default=0)
    if length > longest:
        return f"has {length} characters, and may have {longest}"
    if len(forms) > 1 and (len(forms) < plural_rule(language).fewest or not all(forms)):
        return f"needs {plural_rule(language).forms} plural forms"
    if english:  # a thing's name has no placeholders, and is shown as it is
        given = slots_in(english)
        for slot, times in slots_in(forms).items():
            if slot not in given:
                return f"has the placeholder {slot}, which the English text lacks"
            if times > given[slot] + 1:
                return f"repeats the placeholder {slot} too often"
    return ""


def slots_in(forms: Iterable[str]) -> Counter[str]:
    """Each placeholder, with the most times that one form has it."""
    slots: Counter[str] = Counter()
    for form in forms:
        slots |= Counter(SLOT.findall(form))
    return slots


def _plain(text: str) -> str:
    return "\u00a0".join(map(one_line, _NO_BREAK_SPACES.split(text)))
