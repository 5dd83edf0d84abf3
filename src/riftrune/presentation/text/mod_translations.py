"""Reads and checks the .po files of mods. A faulty text is left out, and the rest applies."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, Final, NamedTuple

from riftrune.content.labels import LONGEST_DESCRIPTION, LONGEST_NAME, one_line
from riftrune.engine.files.schema import Place, PlacedError
from riftrune.engine.text.language_codes import ENGLISH, language_code
from riftrune.engine.text.plurals import Forms, plural_rule
from riftrune.presentation.text.shipped import shipped_texts

if TYPE_CHECKING:
    from riftrune.sim.definitions.catalog import Mod

MOST_CHARACTERS: Final = 500_000  # of one file
MOST_LINES: Final = 30_000
LONGEST_TEXT: Final = 400
MOST_FAULTS: Final = 10  # that are named, of one file

# A value, a button's cap, or a button's name. Any brace that is not a value's counts as well.
SLOT: Final = re.compile(r"\{[^{}]{0,40}\}|[{}]|\[\w+\]|<\w+>")
_HEADER: Final = re.compile(r'^"Language: *([\w-]{2,20})', re.MULTILINE)
_NO_BREAK_SPACES: Final = re.compile("[\u00a0\u202f]")


class PoFile(NamedTuple):
    name: str
    language: str  # "" if it names none
    text: str


class Translation(NamedTuple):
    texts: dict[str, Forms]
    faults: list[PlacedError]


def po_files(mod: "Mod") -> list[PoFile]:
    """A file's language is its name, or else the one in its header."""
    found = []
    for path, text in mod.files:
        name = f"{mod.folder}/{path}" if path else mod.folder
        if name.lower().endswith(".po"):
            header = _HEADER.search(text, 0, 4096)
            code = language_code(PurePosixPath(name).stem)
            found.append(PoFile(name, code or language_code(header[1] if header else ""), text))
    return found


@lru_cache(maxsize=64)
def read_translation(file: PoFile) -> Translation:
    from riftrune.engine.text.po_files import parse_typed_po  # a start without mods needs none

    place = Place(file.name)
    if not file.language:
        return Translation({}, [place.error("is not named by a language's code, as in it.po")])
    if len(file.text) > MOST_CHARACTERS or file.text.count("\n") > MOST_LINES:
        cause = f"may have {MOST_CHARACTERS} characters in {MOST_LINES} lines"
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
