"""Decodes parsed TOML into structs, guided by their annotations and the markers `Number` and `Id`.

Beyond what `msgspec.convert` does, it converts units to integers, ignores letter case, checks
ids, and says of every fault where it is and what was probably meant.
"""

import unicodedata
from collections.abc import Collection, Mapping
from decimal import Decimal, InvalidOperation
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Final, Literal, NamedTuple, TypeVar, Union, get_args, get_origin

from msgspec import Struct, structs

from riftrune.engine.errors import BadInputError, unknown

T = TypeVar("T")

MAX_DEPTH: Final = 16
MAX_BITS: Final = 128
MAX_LIST: Final = 1000  # the rules walk some lists on every hit or tick

_NO_ORIGINS: Final[Mapping[Any, "Place"]] = {}


class Number(NamedTuple):
    """The range that a number may have in a file, and the factor that scales it to an integer.

    A `float` is rounded in the same way, and then scaled back.
    """

    low: int
    high: int
    factor: int = 1


class Id(NamedTuple):
    """A string that must be one of the ids in `Place.known[what]`."""

    what: str


class PlacedError(BadInputError):
    """Bad input, with its file and key path. `unknown_id` is set if that is the cause."""

    def __init__(self, text: str, file: str, path: tuple[str | int, ...], unknown_id: str) -> None:
        super().__init__(text)
        self.file = file
        self.path = path
        self.unknown_id = unknown_id


class Place(NamedTuple):
    """A value's file and key path, and the ids that it may refer to."""

    file: str
    known: Mapping[str, Collection[str]] = {}
    path: tuple[str | int, ...] = ()
    origins: Mapping[Any, "Place"] = {}  # of keys that were written elsewhere, such as in a parent
    aliases: Mapping[tuple[str, str], str] = {}  # the new ids of entries that a mod has displaced

    def at(self, *steps: str | int) -> "Place":
        file, known, path, origins, aliases = self
        if origins and steps and steps[0] in origins:
            return origins[steps[0]].at(*steps[1:])
        # A load makes some 20,000 places, and the usual constructor takes twice as long.
        return tuple.__new__(Place, (file, known, path + steps, _NO_ORIGINS, aliases))

    def error(self, cause: str, unknown_id: str = "") -> PlacedError:
        key = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in self.path)
        text = f"{self.file}: {key[1:]}: {cause}" if key else f"{self.file}: {cause}"
        return PlacedError(text, self.file, self.path, unknown_id)


def as_id(text: str) -> str:
    """Ids and keys are the same in any letter case, and with spaces or hyphens for `_`."""
    if text.isascii() and text.isidentifier():  # as nearly all are
        return text.lower()
    plain = unicodedata.normalize("NFKC", text)
    return plain.strip().lower().replace("-", "_").replace(" ", "_")


def table(value: object, place: Place) -> dict[str, Any]:
    """`value` as a table with normalised keys."""
    if not isinstance(value, dict):
        raise place.error(f"expected a table, found {_show(value)}")
    normalised: dict[str, Any] = {}
    for key, entry in value.items():
        if (name := as_id(key)) in normalised:
            raise place.error(f"{name!r} is given twice")
        normalised[name] = entry
    return normalised


def decode_struct(
    value: object,
    struct_type: type[T],
    place: Place,
    taken: Collection[str] = (),
    /,
    **given: object,
) -> T:
    """Build a struct from a table. `given` fills fields that do not come from the file.

    `taken` are the keys that the caller has read itself, which a misspelt one may mean.
    A ValueError from the struct's `__post_init__` is reported at its place.
    """
    entries = table(value, place)
    concrete = _tagged_subclass(struct_type, entries, place)
    fields = _fields_of(concrete)
    values = dict(given)
    for key, entry in entries.items():
        if key not in fields or key in given:
            typed_at = place.origins.get(key, place.at(key))
            holder = typed_at._replace(path=typed_at.path[:-1])
            known = [name for name in fields if name not in given]
            raise holder.error(unknown("key", key, dict.fromkeys((*known, *taken))))
        values[key] = decode(entry, fields[key].type, place.at(key))
    for name in _required_keys_of(concrete):
        if name not in values:
            raise place.error(f"the key {name!r} is missing")
    try:
        built: T = concrete(**{fields[key].name: value for key, value in values.items()})
    except ValueError as error:
        raise place.error(str(error)) from None
    return built


def decode(value: object, hint: Any, place: Place) -> Any:
    """Check and convert one value against its annotation."""
    if len(place.path) > MAX_DEPTH:
        raise place.error("is nested too deeply")
    if hint is bool:
        return _flag(value, place)
    if hint is str:
        if not isinstance(value, str):
            raise place.error(f"expected text in quotes, found {_show(value)}")
        return value
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated and isinstance(arguments[1], Number):
        scaled = _number(value, arguments[1], place)
        return scaled / arguments[1].factor if arguments[0] is float else scaled
    if origin is Annotated and isinstance(arguments[1], Id):
        section = arguments[1].what
        alias = place.aliases.get((section, as_id(_as_text(value))))
        return _choice(alias or value, section, place.known[section], place)
    if origin is Literal:
        return _choice(value, "value", arguments, place)
    if origin in (Union, UnionType):
        (present,) = (argument for argument in arguments if argument is not NoneType)
        return decode(value, present, place)
    if origin is tuple:
        return _sequence(value, arguments, place)
    if origin is dict:
        return {
            decode(key, arguments[0], place): decode(entry, arguments[1], place.at(key))
            for key, entry in table(value, place).items()
        }
    return decode_struct(value, hint, place)


def _number(value: object, number: Number, place: Place) -> int:
    if type(value) is int and number.low <= value <= number.high:
        return value * number.factor
    whole = number.factor == 1
    wanted = f"expected a {'whole ' if whole else ''}number from {number.low} to {number.high}"
    try:
        exact = Decimal(_as_text(value))
    except InvalidOperation:
        exact = None
    if (
        exact is None
        or not exact.is_finite()
        or not number.low <= exact <= number.high
        or (whole and exact != exact.to_integral_value())
    ):
        raise place.error(f"{wanted}, found {_show(value)}")
    return int((exact * number.factor).to_integral_value())


def _choice(value: object, what: str, choices: Collection[Any], place: Place) -> Any:
    if isinstance(value, str) and value in choices:
        return value
    by_id = {as_id(str(choice)): choice for choice in choices}
    if (name := as_id(_as_text(value))) in by_id:
        return by_id[name]
    if isinstance(value, str):
        raise place.error(unknown(what, name, by_id), unknown_id=name)
    raise place.error(f"expected one of {', '.join(by_id)}, found {_show(value)}")


def _flag(value: object, place: Place) -> bool:
    if (name := as_id(_as_text(value))) in ("true", "false"):
        return name == "true"
    raise place.error(f"expected true or false, found {_show(value)}")


def _sequence(value: object, hints: tuple[Any, ...], place: Place) -> tuple[Any, ...]:
    if hints[-1] is Ellipsis:
        # One entry may stand without its brackets.
        value = value if isinstance(value, list) else [value]
        if len(value) > MAX_LIST:
            raise place.error(f"has {len(value):,} entries; the limit is {MAX_LIST:,}")
        hints = hints[:1] * len(value)
    if not isinstance(value, list) or len(value) != len(hints):
        raise place.error(f"expected a list of {len(hints)} values, found {_show(value)}")
    return tuple(decode(value[i], hint, place.at(i)) for i, hint in enumerate(hints))


def _tagged_subclass(base: Any, entries: dict[str, Any], place: Place) -> Any:
    """The subclass that the table's `type` names, if `base` has tagged subclasses."""
    by_tag = {
        subclass.__struct_config__.tag: subclass
        for subclass in base.__subclasses__()
        if subclass.__struct_config__.tag
    }
    if not by_tag:
        return base
    if "type" not in entries:
        raise place.error(f"the key 'type' is missing; choose from: {', '.join(by_tag)}")
    return by_tag[_choice(entries.pop("type"), "type", by_tag, place.at("type"))]


@cache
def _fields_of(struct_type: type[Struct]) -> dict[str, structs.FieldInfo]:
    """By the key that is typed in a file, which `field(name=...)` can set."""
    return {field.encode_name: field for field in structs.fields(struct_type)}


@cache
def _required_keys_of(struct_type: type[Struct]) -> list[str]:
    return [key for key, field in _fields_of(struct_type).items() if field.required]


def _as_text(value: object) -> str:
    """A single value as text. Spelling out a huge integer would take minutes."""
    huge = isinstance(value, int) and value.bit_length() > MAX_BITS
    return "" if huge or isinstance(value, dict | list) else str(value)


def _show(value: object) -> str:
    if isinstance(value, dict | list):
        return "a table" if isinstance(value, dict) else f"a list of {len(value)}"
    if isinstance(value, int) and value.bit_length() > MAX_BITS:
        return "a far larger one"
    text = repr(value) if isinstance(value, str) else str(value).lower()
    return text if len(text) <= 40 else text[:40] + "..."
