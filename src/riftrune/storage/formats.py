"""How a value becomes a versioned file and back."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated, Any, Final, Generic, NamedTuple, TypeVar

import msgspec
import tomli_w

from riftrune.content.schema import Place, as_id, decode
from riftrune.content.typed_file import parse_toml
from riftrune.errors import BadInputError
from riftrune.sim.units import Number

T = TypeVar("T")
Tables = dict[str, Any]

_Version = Annotated[int, Number(1, 2**63)]

# A cut TOML file often still parses, so a file that opens with our first line must have our last.
_FIRST_LINE: Final = "# Written by Riftrune. You may edit this file, but keep its last line."
_LAST_LINE: Final = "# End of file."


class NewerVersionError(Exception):
    """The file comes from a later release of the game."""


class Versioned(msgspec.Struct):
    """What is read first of a JSON file, since a later version's other keys may mean anything."""

    version: Annotated[int, msgspec.Meta(ge=1)]


def decode_json(data: bytes | str, kind: type[T], newest: int) -> T:
    """Raises NewerVersionError, and ValueError for anything else that is no `kind`."""
    try:
        version = msgspec.json.decode(data, type=Versioned).version
        if version <= newest:
            return msgspec.json.decode(data, type=kind)
    except (RecursionError, msgspec.DecodeError) as error:
        raise ValueError(str(error)) from None
    raise NewerVersionError(f"version {version}; this game reads up to {newest}")


class Syntax(NamedTuple):
    parse: Callable[[str, str], object]
    render: Callable[[Tables], str]
    is_cut: Callable[[str], bool]


@dataclass(frozen=True)
class Format(Generic[T]):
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

    def dump(self, value: T) -> bytes:
        return self.syntax.render({"version": self.version, **self.to_tables(value)}).encode()

    def parse(self, text: str) -> tuple[T, list[str]]:
        """The value, and the faults of the entries that were skipped."""
        place = Place(self.name)
        tables = self.syntax.parse(text, self.name) if text.strip() else {}
        if not tables or not isinstance(tables, dict):
            raise place.error("is empty")
        key = next((key for key in tables if as_id(key) == "version"), "version")
        version = decode(tables.pop(key, 1), _Version, place.at("version"))
        if version > self.version:
            raise NewerVersionError(f"version {version}; this game reads up to {self.version}")
        if self.syntax.is_cut(text):
            raise place.error("is cut short: its last line is missing")
        for migrate in self.migrations[version - 1 :]:
            tables = migrate(tables)
        faults: list[str] = []
        return self.from_tables(tables, place, faults), faults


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


def _render_toml(tables: Tables) -> str:
    return f"{_FIRST_LINE}\n{tomli_w.dumps(tables)}\n{_LAST_LINE}\n"


def _toml_is_cut(text: str) -> bool:
    return _FIRST_LINE.lower() in text.lower() and _LAST_LINE.lower() not in text.lower()


def _parse_json(text: str, source: str) -> object:
    try:
        return msgspec.json.decode(text, type=dict)
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        raise BadInputError(f"{source}: is not valid JSON: {error}") from None


def _render_json(tables: Tables) -> str:
    return msgspec.json.format(msgspec.json.encode(tables)).decode() + "\n"


TOML: Final = Syntax(parse_toml, _render_toml, _toml_is_cut)
JSON: Final = Syntax(_parse_json, _render_json, is_cut=lambda _: False)  # cut JSON never parses
