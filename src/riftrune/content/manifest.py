"""A mod's `[mod]` table: what it is called, who made it, and which other mods it needs."""

from decimal import Decimal
from typing import Final, Literal, NamedTuple

from riftrune.content import labels
from riftrune.engine.errors import unknown
from riftrune.engine.files.schema import MAX_BITS, Place, decode, table

SECTION: Final = "mod"
VERSION: Final = 1
LONGEST_CREDIT: Final = 100
MOST_REQUIRED: Final = 32


class Manifest(NamedTuple):
    name: labels.Label
    description: labels.Label
    author: str = ""
    release: str = ""  # the mod's own version, as free text
    requires: tuple[str, ...] = ()  # the names of mods that load before it


def decode_manifest(typed: object, place: Place) -> Manifest:
    values = table(typed, place)
    version = values.pop("version", VERSION)
    if type(version) is int and version > VERSION:
        cause = f"is for a newer game; this one reads {VERSION}. A mod's own version is 'release'"
        raise place.at("version").error(cause)
    if isinstance(version, Decimal | str) and "." in str(version).removesuffix(".0"):
        cause = f"is the format's version, {VERSION}. A mod's own version is 'release'"
        raise place.at("version").error(cause)
    decode(version, Literal[1], place.at("version"))
    manifest = Manifest(
        *labels.take_labels(values, place),
        author=", ".join(_lines(values.pop("author", []), place.at("author"))),
        release=_line(values.pop("release", ""), place.at("release")),
        requires=_lines(values.pop("requires", []), place.at("requires")),
    )
    for key in values:
        raise place.error(unknown("key", key, ("version", *Manifest._fields)))
    return manifest


def _lines(typed: object, place: Place) -> tuple[str, ...]:
    listed = typed if isinstance(typed, list) else [typed]
    if len(listed) > MOST_REQUIRED:
        raise place.error(f"expected up to {MOST_REQUIRED} names, found {len(listed)}")
    return tuple(filter(None, (_line(each, place) for each in listed)))


def _line(typed: object, place: Place) -> str:
    """A release is often typed without quotes, as a number or a date."""
    is_huge = isinstance(typed, int) and typed.bit_length() > MAX_BITS
    is_bare = not (is_huge or isinstance(typed, dict | list))
    text = labels.one_line(str(typed) if is_bare else decode(typed, str, place))
    if len(text) > LONGEST_CREDIT:
        raise place.error(f"has {len(text)} characters, and may have {LONGEST_CREDIT}")
    return text
