"""Finds a mod's .po files, and refuses those that cannot be used at all."""

import re
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, Final, NamedTuple

from riftrune.engine.text.language_codes import language_code

if TYPE_CHECKING:
    from riftrune.sim.definitions.catalog import Mod

MOST_CHARACTERS: Final = 500_000  # of one file
MOST_LINES: Final = 30_000

_HEADER: Final = re.compile(r'^"Language: *([\w-]{2,20})', re.MULTILINE)


class PoFile(NamedTuple):
    name: str
    language: str  # "" if it names none
    text: str

    @property
    def fault(self) -> str:
        """Why the whole file is refused, or ""."""
        if not self.language:
            return "is not named by a language's code, as in it.po"
        if len(self.text) > MOST_CHARACTERS or self.text.count("\n") > MOST_LINES:
            return f"may have {MOST_CHARACTERS} characters in {MOST_LINES} lines"
        if "\N{REPLACEMENT CHARACTER}" in self.text or "\0" in self.text:
            return "cannot be read as text; save it as UTF-8"
        return ""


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
