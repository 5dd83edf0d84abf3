"""Versioned file formats: converts a value to TOML or JSON and back, with migrations."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated, Any, Final, Generic, NamedTuple, TypeVar

import msgspec

from riftrune.engine.errors import BadInputError
from riftrune.engine.files.schema import Number, Place, as_id, decode
from riftrune.engine.files.toml_reading import parse_toml
from riftrune.engine.system import product

T = TypeVar("T")
Tables = dict[str, Any]

_Version = Annotated[int, Number(1, 2**63)]

# A truncated TOML file often still parses, so a file with our first line must have our last.
_FIRST_LINE: Final = f"# Written by {product.name}. You may edit this file, but keep its last line."
_LAST_LINE: Final = "# End of file."


class NewerVersionError(Exception):
    """The file comes from a later release of the game."""


class Versioned(msgspec.Struct):
    """What is read first of a JSON file, since a later version's other keys may mean anything."""

    version: Annotated[int, msgspec.Meta(ge=1)]


def check_version(version: int, newest: int) -> None:
    if version > newest:
        raise NewerVersionError(f"version {version}; this game reads up to {newest}")


def decode_json(data: bytes | str, kind: type[T], newest: int) -> T:
    """Raises NewerVersionError, and ValueError for anything else that is no `kind`."""
    try:
        check_version(msgspec.json.decode(data, type=Versioned).version, newest)
        return msgspec.json.decode(data, type=kind)
    except (RecursionError, msgspec.DecodeError) as error:
        raise ValueError(str(error)) from None


def convert(tables: Tables, kind: type[T], place: Place) -> T:
    """For a file that is useless if any entry is wrong. Raises BadInputError."""
    try:
        return msgspec.convert(tables, kind)
    except msgspec.ValidationError as error:
        raise place.error(str(error)) from None


class Previous(NamedTuple):
    """The file that a save replaces."""

    text: str = ""
    tables: Tables | None = None  # what it stands for, if it is faultless and of today's version


class Syntax(NamedTuple):
    parse: Callable[[str, str], object]
    render: Callable[[Tables, Previous], str]
    is_truncated: Callable[[str], bool]


@dataclass(frozen=True)
class FileFormat(Generic[T]):
    """`from_tables` raises BadInputError for a useless file, and lists the faults it can skip."""

    name: str
    syntax: Syntax
    from_tables: Callable[[Tables, Place, list[str]], T]
    to_tables: Callable[[T], Tables]
    # The first turns the tables of version 1 into those of version 2, and so on.
    migrations: tuple[Callable[[Tables], Tables], ...] = ()

    @property
    def version(self) -> int:
        return len(self.migrations) + 1

    def dump(self, value: T, over: str = "") -> bytes:
        """`over` is the text that it replaces, which must parse. Its comments and layout stay."""
        previous = Previous(over)
        if over:
            old, faults, version = self._parse(over)
            if not faults and version == self.version:
                previous = Previous(over, self.to_tables(old))
        tables = {"version": self.version, **self.to_tables(value)}
        return self.syntax.render(tables, previous).encode()

    def parse(self, text: str) -> tuple[T, list[str]]:
        """The value, and the faults of the entries that were skipped."""
        return self._parse(text)[:2]

    def _parse(self, text: str) -> tuple[T, list[str], int]:
        place = Place(self.name)
        tables = self.syntax.parse(text, self.name) if text.strip() else {}
        if not tables or not isinstance(tables, dict):
            raise place.error("is empty")
        key = next((key for key in tables if as_id(key) == "version"), "version")
        version = decode(tables.pop(key, 1), _Version, place.at("version"))
        check_version(version, self.version)
        if self.syntax.is_truncated(text):
            raise place.error("is cut short: its last line is missing")
        for migrate in self.migrations[version - 1 :]:
            tables = migrate(tables)
        faults: list[str] = []
        return self.from_tables(tables, place, faults), faults, version


@contextmanager
def skipping(faults: list[str]) -> Iterator[None]:
    """Note a wrong entry and go on with the next."""
    try:
        yield
    except BadInputError as error:
        faults.append(str(error))


def entries(value: object, place: Place, faults: list[str]) -> Tables:
    """A table with normalised keys. Unlike `schema.table`, it keeps what it can."""
    if not isinstance(value, dict):
        faults.append(str(place.error("expected a table")))
        return {}
    found: Tables = {}
    for key, entry in value.items():
        if as_id(key) in found:
            faults.append(str(place.error(f"{as_id(key)!r} is given twice")))
        found.setdefault(as_id(key), entry)
    return found


def _render_toml(tables: Tables, previous: Previous) -> str:
    from riftrune.engine.files.toml_editing import edited  # late: only a save needs tomlkit

    own_lines = (_FIRST_LINE.lower(), _LAST_LINE.lower())
    lines = (line for line in previous.text.split("\n") if line.strip().lower() not in own_lines)
    text = edited("\n".join(lines).strip("\n") + "\n", previous.tables or {}, tables).strip("\n")
    return f"{_FIRST_LINE}\n{text}\n\n{_LAST_LINE}\n"


def _toml_is_truncated(text: str) -> bool:
    return _FIRST_LINE.lower() in text.lower() and _LAST_LINE.lower() not in text.lower()


def _parse_json(text: str, source: str) -> object:
    try:
        return msgspec.json.decode(text, type=dict)
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        raise BadInputError(f"{source}: is not valid JSON: {error}") from None


def _render_json(tables: Tables, _previous: Previous) -> str:
    return msgspec.json.format(msgspec.json.encode(tables)).decode() + "\n"


TOML: Final = Syntax(parse_toml, _render_toml, _toml_is_truncated)
JSON: Final = Syntax(_parse_json, _render_json, is_truncated=lambda _: False)  # never parses
