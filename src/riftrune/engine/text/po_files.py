"""Reads and writes gettext's .po files. An entry's `msgctxt` is the key of its text.

A file's header is not interpreted. Its `Plural-Forms` is a program, so Babel's rule for the
language applies instead.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from io import BytesIO
from typing import Final, NamedTuple

from babel.messages import Catalog, Message
from babel.messages.pofile import PoFileError, PoFileParser, write_po

from riftrune.engine.files.schema import Place, PlacedError
from riftrune.engine.text.plurals import Forms, rule_of

_MOST_FORMS: Final = 6  # Arabic has that many
_KEYWORD: Final = re.compile(r"(msgctxt|msgid_plural|msgid|msgstr(?:\[[0-5]\])?|)\s*(.*)", re.I)
_QUOTED: Final = re.compile(r'["“”„](.*)["“”]')


class Entry(NamedTuple):
    key: str
    english: Forms
    translated: Forms  # empty if it is untranslated or marked as fuzzy


class _Collector(Catalog):
    """Takes the parser's messages in place of a catalog, which would obey the header."""

    def __init__(self) -> None:
        super().__init__()
        self.entries: list[Entry] = []

    @property
    def num_plurals(self) -> int:
        return _MOST_FORMS

    def __setitem__(self, _: object, message: Message) -> None:
        english = _forms(message.id)
        translated = () if "fuzzy" in message.flags else _forms(message.string)
        if key := message.context or "".join(english[:1]):
            self.entries.append(Entry(key, english, translated))


def parse_po(lines: Iterable[str]) -> list[Entry]:
    """The entries of a well-formed file."""
    collector = _Collector()
    PoFileParser(collector, ignore_obsolete=True, abort_invalid=True).parse(lines)
    return collector.entries


def parse_typed_po(text: str, place: Place, faults: list[PlacedError]) -> list[Entry]:
    """The entries of a file that someone has typed, but for those that cannot be read."""
    try:
        return parse_po(_checked_lines(text, place, faults))
    except PoFileError as error:
        faults.append(place.error(f"line {error.lineno + 1} begins an entry that is incomplete"))
        return []


def format_po(language: str, english: Mapping[str, Forms], known: Mapping[str, Forms]) -> str:
    """A file with an entry for each English text, filled in with the `known` translations."""
    forms, rule = rule_of(language)
    headers = {
        "Language": language,
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": f"nplurals={forms}; plural={rule};",
    }
    catalog = Catalog()
    catalog.mime_headers = [("Plural-Forms", headers["Plural-Forms"])]
    for key, source in english.items():
        text = known.get(key, ("",))
        if len(source) > 1:
            catalog.add(source, (text + text[-1:] * forms)[:forms], context=key).flags.clear()
        else:
            catalog.add(source[0], text[0], context=key).flags.clear()
    write_po(body := BytesIO(), catalog, width=0, omit_header=True)
    header = "".join(f'"{name}: {value}\\n"\n' for name, value in headers.items())
    return f'msgid ""\nmsgstr ""\n{header}\n{body.getvalue().decode().rstrip()}\n'


def _forms(text: str | Iterable[str] | None) -> Forms:
    forms = [text] if isinstance(text, str) else list(text or ())
    while forms and not forms[-1]:
        forms.pop()
    return tuple(forms)


def _checked_lines(text: str, place: Place, faults: list[PlacedError]) -> Iterator[str]:
    """One line for each. Babel would take any first and last character for the quotes."""
    at, previous = place, ""
    for number, typed in enumerate(text.split("\n"), start=1):
        line = typed.strip().strip("\ufeff\x1a")
        if not line or line.startswith("#"):
            yield line if line.startswith("#,") else ""
            continue
        parts = _KEYWORD.match(line)
        keyword, value = (parts[1].lower(), parts[2]) if parts else ("", line)
        quoted = _QUOTED.fullmatch(value)
        if keyword == "msgctxt" or (keyword == "msgid" and previous != "msgctxt"):
            at = place.at(quoted[1][:80]) if quoted and quoted[1] else place
        if keyword.startswith("msgstr") and previous in ("", "msgctxt"):
            faults.append(at.error(f"line {number} has no msgid before it"))
            yield ""
            continue
        if not quoted:
            faults.append(at.error(f"line {number} is not a keyword and a text in quotes"))
        previous = keyword or previous
        yield f'{keyword} "{quoted[1] if quoted else ""}"' if previous else ""
